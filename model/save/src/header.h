// The 40 bytes that begin each of our formats. They keep their meaning in every version, so that
// any release can tell a newer save from a damaged one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "bytes.h"
#include "rondo/detail/array.h"
#include "rondo/save_format.h"

namespace rondo::detail {

inline constexpr std::string_view save_magic = "\x89RONDO";
inline constexpr std::size_t save_header_size = 40;

// The highest version of a format that this release reads.
constexpr std::uint32_t newest_version_of(SaveFormat format) noexcept {
    return format == SaveFormat::scene_state ? 2 : 1;
}
// That of a save whose header has been checked.
std::uint32_t format_version_of(std::string_view bytes) noexcept;

inline constexpr std::string_view damaged_save = "damaged-save";
inline constexpr std::string_view newer_save = "newer-save";
inline constexpr std::string_view wrong_save_format = "wrong-save-format";

// Also if they end inside the magic number.
constexpr bool begins_as_a_save(std::string_view bytes) noexcept {
    return save_magic.starts_with(bytes.substr(0, save_magic.size()));
}

// The CRC-32 of zlib and PNG.
std::uint32_t crc_of(std::string_view bytes) noexcept;

// Checks the header, the sizes and the body's CRC. The cursor is at the start of the body, and
// ends with it. Only an archive has anything after its body.
Result<ByteCursor> open_body(std::string_view bytes, SaveFormat format, const SaveOptions& options);

// Room for the header and a body of this size, which the caller fills from body_of().
Result<Array<char>> allocate_save(std::uint64_t body_size, const Allocator& allocator);
inline char* body_of(Array<char>& save) noexcept { return save.data() + save_header_size; }
// Fills in the header, once the body is written. `tail_size` bytes will follow in the file.
void seal(Array<char>& save, const SaveHeader& header, std::uint64_t tail_size = 0,
          std::uint32_t version = 1) noexcept;

inline Diagnostic damage(std::string message, const SaveOptions& options, std::uint64_t offset,
                         std::uint64_t length = 1) {
    return byte_error(damaged_save, std::move(message), options.file, offset, length);
}

// `what` is the subject of "needs N bytes".
Diagnostic over_memory_limit(std::string_view what, std::uint64_t size, const SaveOptions& options,
                             std::uint64_t offset = 0);

}  // namespace rondo::detail
