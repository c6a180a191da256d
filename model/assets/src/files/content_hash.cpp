#include "files/content_hash.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>

#include <absl/strings/ascii.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "rondo/detail/hex.h"
#include "rondo/path.h"

namespace rondo::detail {
namespace {

// Part of the `.meta` format: a change here would change the hashes of existing assets.
constexpr std::array<std::string_view, 50> text_extensions{
    ".atlas", ".c",   ".cfg", ".comp", ".cpp",  ".cs",     ".css", ".csv",  ".dae",   ".fnt",
    ".frag",  ".fx",  ".gd",  ".geom", ".glsl", ".gltf",   ".h",   ".hlsl", ".hpp",   ".htm",
    ".html",  ".ini", ".ink", ".js",   ".json", ".ldtk",   ".lua", ".md",   ".metal", ".mold",
    ".mtl",   ".obj", ".po",  ".py",   ".ron",  ".shader", ".svg", ".tmj",  ".tmx",   ".toml",
    ".ts",    ".tsv", ".tsx", ".txt",  ".vert", ".wgsl",   ".xml", ".yaml", ".yarn",  ".yml"};

bool is_text_type(std::string_view file) {
    std::string extension(path::extension(file));
    absl::AsciiStrToLower(&extension);
    return std::binary_search(text_extensions.begin(), text_extensions.end(), extension);
}

// Drops each CR that an LF follows, and returns the new size.
std::size_t drop_carriage_returns(char* text, std::size_t size) {
    const auto* first = static_cast<const char*>(std::memchr(text, '\r', size));
    if (first == nullptr) return size;
    auto kept = static_cast<std::size_t>(first - text);
    for (std::size_t i = kept; i < size; ++i) {
        if (text[i] != '\r' || i + 1 == size || text[i + 1] != '\n') text[kept++] = text[i];
    }
    return kept;
}

}  // namespace

Hash128 hash_bytes(std::string_view bytes, std::uint64_t seed) noexcept {
    const XXH128_hash_t hash = XXH3_128bits_withSeed(bytes.data(), bytes.size(), seed);
    return {hash.high64, hash.low64};
}

Hash128 hash_content(std::string_view path, std::string_view bytes) {
    if (!is_text_type(path) || bytes.find('\r') == std::string_view::npos) return hash_bytes(bytes);
    std::string text(bytes);
    return hash_bytes({text.data(), drop_carriage_returns(text.data(), text.size())});
}

Result<Hash128> hash_file(FileSystem& files, std::string_view path, std::uint64_t size) {
    const Result<std::unique_ptr<FileReader>> reader = files.open(path);
    if (!reader) return reader.error();
    const auto capacity = static_cast<std::size_t>(std::clamp<std::uint64_t>(size, 4096, 64 << 10));
    const std::unique_ptr<char[]> buffer(new char[capacity]);
    const bool is_text = is_text_type(path);
    XXH3_state_t state{};
    XXH3_128bits_reset(&state);
    // A CR at the end of a block is held at the start of the next, which may bring its LF.
    for (std::size_t held = 0;;) {
        const Result<std::size_t> count = (*reader)->read({buffer.get() + held, capacity - held});
        if (!count) return count.error();
        std::size_t filled = held + *count;
        if (is_text) filled = drop_carriage_returns(buffer.get(), filled);
        held = is_text && *count != 0 && buffer[filled - 1] == '\r' ? 1 : 0;
        XXH3_128bits_update(&state, buffer.get(), filled - held);
        if (*count == 0) break;
        if (held != 0) buffer[0] = '\r';
    }
    const XXH128_hash_t hash = XXH3_128bits_digest(&state);
    return Hash128{hash.high64, hash.low64};
}

AssetId derive_id(Hash128 content, std::string_view path, unsigned attempt) {
    const Hash128 hash =
        hash_bytes(to_hex128(content) + ":" + std::to_string(attempt) + ":" + std::string(path));
    return {hash.high, hash.low};
}

}  // namespace rondo::detail
