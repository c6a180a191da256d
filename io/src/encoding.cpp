// UTF-16 to UTF-8 and back.
#include <string>
#include <utility>

#include "rondo/detail/heap_guard.h"
#include "rondo/detail/to_buffer.h"
#include "rondo/detail/unicode.h"
#include "rondo/files.h"

namespace rondo {
namespace {

constexpr char32_t first_high_surrogate = 0xD800;
constexpr char32_t first_low_surrogate = 0xDC00;
constexpr char32_t first_paired_character = 0x10000;

char32_t load_unit(const char* at, Encoding encoding) {
    const char32_t first = detail::byte_of(at[0]);
    const char32_t second = detail::byte_of(at[1]);
    return encoding == Encoding::utf16_le ? first | second << 8 : first << 8 | second;
}

char* store_unit(char32_t unit, Encoding encoding, char* out) {
    const bool little = encoding == Encoding::utf16_le;
    out[little ? 0 : 1] = static_cast<char>(unit & 0xFF);
    out[little ? 1 : 0] = static_cast<char>(unit >> 8);
    return out + 2;
}

// The first character of `bytes`. Its size is 0 if there is no whole one.
detail::Character first_utf16_character(std::string_view bytes, Encoding encoding) {
    if (bytes.size() < 2) return {};
    const char32_t unit = load_unit(bytes.data(), encoding);
    if (detail::is_scalar_value(unit)) return {unit, 2};
    if (unit >= first_low_surrogate || bytes.size() < 4) return {};
    const char32_t low = load_unit(bytes.data() + 2, encoding) - first_low_surrogate;
    if (low >= 0x400) return {};
    return {first_paired_character + ((unit - first_high_surrogate) << 10 | low), 4};
}

Place place_in_text(std::string_view text, std::size_t offset, std::string_view file) {
    if (text.size() > UINT32_MAX) return {std::string(file)};
    const auto at = static_cast<std::uint32_t>(offset);
    return Locator(text, file).place({at, at});
}

Result<Buffer> from_utf16(std::string_view rest, Encoding encoding, std::string_view file,
                          const Allocator& allocator) {
    constexpr std::size_t longest_character = 4;
    detail::Array<char> text(allocator);
    if (!text.reserve(rest.size() / 2 + longest_character)) return out_of_memory();
    while (!rest.empty()) {
        const detail::Character next = first_utf16_character(rest, encoding);
        if (next.size == 0) {
            return Diagnostic{"invalid-utf16",
                              rest.size() == 1
                                  ? "this UTF-16 file ends in the middle of a character"
                                  : "this UTF-16 file has half of a surrogate pair here",
                              place_in_text({text.data(), text.size()}, text.size(), file)};
        }
        if (!text.make_room(longest_character)) return out_of_memory();
        const char* end = detail::encode_utf8(next.value, text.end());
        text.set_size(static_cast<std::size_t>(end - text.data()));
        rest.remove_prefix(next.size);
    }
    return detail::to_buffer(std::move(text));
}

}  // namespace

Result<TextFile> decode_text(Buffer bytes, std::string_view file,
                             const Allocator& allocator) RONDO_TRY {
    using std::string_view_literals::operator""sv;
    const std::string_view all = bytes.view();
    if (all.starts_with("\xFF\xFE\0\0"sv) || all.starts_with("\0\0\xFE\xFF"sv)) {
        return Diagnostic{
            "unsupported-encoding", "the file is in UTF-32; save it as UTF-8", {std::string(file)}};
    }
    const bool little = all.starts_with("\xFF\xFE");
    if (!little && !all.starts_with("\xFE\xFF")) return TextFile{std::move(bytes), Encoding::utf8};

    const Encoding encoding = little ? Encoding::utf16_le : Encoding::utf16_be;
    Result<Buffer> text = from_utf16(all.substr(2), encoding, file, allocator);
    if (!text) return text.error();
    return TextFile{std::move(*text), encoding};
}
RONDO_OR_OUT_OF_MEMORY

Result<Buffer> encode_text(std::string_view text, Encoding encoding, std::string_view file,
                           const Allocator& allocator) RONDO_TRY {
    if (encoding == Encoding::utf8) return Buffer::borrow(text);
    detail::Array<char> bytes(allocator);
    // No character has more units than it has bytes in UTF-8.
    if (text.size() > SIZE_MAX / 4 || !bytes.reserve(2 * text.size() + 2)) return out_of_memory();

    char* out = store_unit(0xFEFF, encoding, bytes.data());
    for (std::size_t at = 0; at < text.size();) {
        const auto [value, size] = detail::decode_utf8(text.data() + at, text.data() + text.size());
        if (size == 0) {
            return Diagnostic{"invalid-utf8", "this is not UTF-8, so it cannot be saved as UTF-16",
                              place_in_text(text, at, file)};
        }
        if (value < first_paired_character) {
            out = store_unit(value, encoding, out);
        } else {
            const char32_t bits = value - first_paired_character;
            out = store_unit(first_high_surrogate + (bits >> 10), encoding, out);
            out = store_unit(first_low_surrogate + (bits & 0x3FF), encoding, out);
        }
        at += size;
    }
    bytes.set_size(static_cast<std::size_t>(out - bytes.data()));
    return detail::to_buffer(std::move(bytes));
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace rondo
