// Each of our formats as RON and back. A dump_ function that fails has written nothing.
#pragma once

#include <cstdint>
#include <string_view>

#include "rondo/detail/field_reader.h"
#include "rondo/save_dump.h"
#include "rondo/writer.h"

namespace rondo::detail {

inline constexpr std::string_view bank_dump_name = "SlotBank";
inline constexpr std::string_view archive_dump_name = "LevelArchive";
inline constexpr std::string_view state_dump_name = "SceneState";
inline constexpr std::string_view bad_save_dump = "bad-save-dump";

// With a layout that the bank does not fit, dump_bank() and pack_bank() fail.
Result<> dump_bank(Writer& out, std::string_view bytes, const DumpOptions& options);
Result<Buffer> pack_bank(const Value& dump, const DumpOptions& options);
// Whether the dump's `layout_hash` and `slot_count`, where it has them, are those of `layout`.
bool bank_dump_fits(const Value& dump, const SlotLayout& layout);

Result<> dump_state(Writer& out, std::string_view bytes, const DumpOptions& options);
Result<Buffer> pack_state(const Value& dump, const DumpOptions& options);

// Unlike the others, dump_archive() may fail half way, at a level that does not inflate.
Result<> dump_archive(Writer& out, std::string_view bytes, const DumpOptions& options);
Result<Buffer> pack_archive(const Value& dump, const DumpOptions& options);

// Opens the struct, and writes `version` and `game_version`.
void begin_dump(Writer& out, std::string_view name, std::string_view bytes);
// Checks `version`, and returns `game_version`.
std::uint32_t read_dump_versions(FieldReader& in, const Value& dump, std::uint32_t newest = 1);

// A string if they are UTF-8 without a NUL, and else a byte string.
void write_text_or_bytes(Writer& out, std::string_view bytes);
// The content of a string or a byte string.
std::string_view read_text_or_bytes(FieldReader& in, const Value& value);

inline SaveOptions save_options_of(const DumpOptions& options) {
    return {options.file, options.allocator, options.max_memory};
}

}  // namespace rondo::detail
