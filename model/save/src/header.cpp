#include "header.h"

#include <zlib.h>

#include <algorithm>
#include <array>

#include "game_format.h"
#include "rondo/detail/heap_guard.h"

namespace rondo {
namespace {

namespace header_at {
constexpr std::size_t tag = 6;
constexpr std::size_t version = 8;
constexpr std::size_t game_version = 12;
constexpr std::size_t file_size = 16;
constexpr std::size_t body_size = 24;
constexpr std::size_t body_crc = 32;
constexpr std::size_t header_crc = 36;
}  // namespace header_at

// Both in the order of SaveFormat.
constexpr std::array<std::string_view, 3> format_tags{"SB", "LA", "SS"};
constexpr std::array<std::string_view, 3> format_names{"a slot bank", "a level archive",
                                                       "scene state"};

std::string_view format_name(SaveFormat format) {
    return format_names[static_cast<std::size_t>(format)];
}

}  // namespace

std::uint32_t detail::crc_of(std::string_view bytes) noexcept {
    const auto* data = reinterpret_cast<const Bytef*>(bytes.data());
    return static_cast<std::uint32_t>(crc32_z(0, data, bytes.size()));
}

std::uint32_t detail::format_version_of(std::string_view bytes) noexcept {
    return load_le<std::uint32_t>(&bytes[header_at::version]);
}

Result<SaveHeader> read_save_header(std::string_view bytes, std::string_view file) RONDO_TRY {
    using detail::damage;
    using detail::load_le;
    const SaveOptions options{file};
    if (bytes.empty()) return damage("the file is empty", options, 0, 0);
    if (!detail::begins_as_a_save(bytes)) {
        return damage("the file does not begin as a save does", options, 0);
    }
    if (bytes.size() < detail::save_header_size) {
        return damage("the file ends inside its header", options, bytes.size());
    }
    if (load_le<std::uint32_t>(&bytes[header_at::header_crc]) !=
        detail::crc_of(bytes.substr(0, header_at::header_crc))) {
        return damage("the header does not match its CRC", options, header_at::header_crc, 4);
    }

    const auto format = static_cast<std::size_t>(
        std::find(format_tags.begin(), format_tags.end(), bytes.substr(header_at::tag, 2)) -
        format_tags.begin());
    const auto version = load_le<std::uint32_t>(&bytes[header_at::version]);
    if (version == 0) return damage("there is no format version 0", options, header_at::version, 4);
    if (format == format_tags.size() ||
        version > detail::newest_version_of(static_cast<SaveFormat>(format))) {
        return detail::byte_error(detail::newer_save,
                                  "the save is in a format that only a newer version can read",
                                  file, header_at::tag, 6);
    }
    return SaveHeader{static_cast<SaveFormat>(format),
                      load_le<std::uint32_t>(&bytes[header_at::game_version])};
}
RONDO_OR_OUT_OF_MEMORY

Result<detail::ByteCursor> detail::open_body(std::string_view bytes, SaveFormat format,
                                             const SaveOptions& options) {
    const auto is_another = [&](std::string_view found, std::uint64_t at, std::uint64_t length) {
        return byte_error(
            wrong_save_format,
            "this is " + std::string(found) + ", not " + std::string(format_name(format)),
            options.file, at, length);
    };
    if (const GameFormat* game = game_format_of(bytes)) return is_another(game->description, 0, 8);
    const Result<SaveHeader> header = read_save_header(bytes, options.file);
    if (!header) return header.error();
    if (header->format != format) return is_another(format_name(header->format), header_at::tag, 2);
    const auto file_size = load_le<std::uint64_t>(&bytes[header_at::file_size]);
    if (file_size != bytes.size()) {
        return damage("the file has " + std::to_string(bytes.size()) +
                          " bytes, but was saved with " + std::to_string(file_size),
                      options, std::min<std::uint64_t>(file_size, bytes.size()));
    }
    if (file_size > options.max_memory) return over_memory_limit("the save", file_size, options);

    ByteCursor rest(bytes, save_header_size);
    const std::string_view body = rest.take(load_le<std::uint64_t>(&bytes[header_at::body_size]));
    if (rest.overran() || (format != SaveFormat::level_archive && rest.left() != 0)) {
        return damage("the body's size does not fit the file", options, header_at::body_size, 8);
    }
    if (crc_of(body) != load_le<std::uint32_t>(&bytes[header_at::body_crc])) {
        return damage("the content does not match its CRC", options, save_header_size, body.size());
    }
    return ByteCursor(bytes.substr(0, rest.offset()), save_header_size);
}

Result<detail::Array<char>> detail::allocate_save(std::uint64_t body_size,
                                                  const Allocator& allocator) {
    if (body_size > SIZE_MAX / 2) return out_of_memory();
    const std::size_t size = save_header_size + static_cast<std::size_t>(body_size);
    Array<char> save(allocator);
    if (!save.reserve(size)) return out_of_memory();
    save.set_size(size);
    return save;
}

void detail::seal(Array<char>& save, const SaveHeader& header, std::uint64_t tail_size,
                  std::uint32_t version) noexcept {
    const std::string_view body(body_of(save), save.size() - save_header_size);
    char* out = std::copy(save_magic.begin(), save_magic.end(), save.data());
    out = std::copy_n(format_tags[static_cast<std::size_t>(header.format)].data(), 2, out);
    out = store_le<std::uint32_t>(out, version);
    out = store_le<std::uint32_t>(out, header.game_version);
    out = store_le<std::uint64_t>(out, save.size() + tail_size);
    out = store_le<std::uint64_t>(out, body.size());
    out = store_le<std::uint32_t>(out, crc_of(body));
    store_le<std::uint32_t>(out, crc_of({save.data(), header_at::header_crc}));
}

Diagnostic detail::over_memory_limit(std::string_view what, std::uint64_t size,
                                     const SaveOptions& options, std::uint64_t offset) {
    return byte_error("too-large",
                      std::string(what) + " needs " + std::to_string(size) +
                          " bytes, and the memory limit is " + std::to_string(options.max_memory),
                      options.file, offset, offset == 0 ? 0 : 1);
}

}  // namespace rondo
