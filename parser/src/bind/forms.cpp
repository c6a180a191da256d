#include "bind/forms.h"

#include <algorithm>
#include <charconv>
#include <string>

#include "compact.h"
#include "rondo/detail/unicode.h"
#include "rondo/parser.h"
#include "storage.h"

namespace rondo::detail::binding {
namespace {

bool is_printable_ascii(char c) { return c >= ' ' && c <= '~'; }

// An integer's text without its sign and suffix.
std::string_view unsigned_part(const Value& integer) {
    std::string_view text = integer.text();
    text.remove_suffix(integer.suffix().size());
    if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
    return text;
}

int base_of(std::string_view number) {
    if (number.starts_with("0x")) return 16;
    if (number.starts_with("0o")) return 8;
    return number.starts_with("0b") ? 2 : 10;
}

RONDO_COMPACT std::string integer_like(const WideInteger& number, const Value& example) {
    std::string_view old = unsigned_part(example);
    if (number.high != 0) return {};
    if (old.starts_with('b')) {
        const char c = static_cast<char>(number.low);
        const bool needs_escape = !is_printable_ascii(c) || c == '\'' || c == '\\';
        return needs_escape ? std::string() : std::string("b'") + c + '\'';
    }
    const int base = base_of(old);
    std::string_view prefix = old.substr(0, base == 10 ? 0 : 2);
    old.remove_prefix(prefix.size());

    char room[64];
    std::string digits(room, std::to_chars(room, room + sizeof room, number.low, base).ptr);
    if (old.find_first_of("abcdef") == old.npos) {
        for (char& c : digits) c = is_letter(c) ? static_cast<char>(c - 'a' + 'A') : c;
    }
    const auto width =
        old.size() - static_cast<std::size_t>(std::count(old.begin(), old.end(), '_'));
    if (base != 10 && digits.size() < width) digits.insert(0, width - digits.size(), '0');
    // One decimal digit is the same in every base that has it.
    if (digits.size() == 1 && is_digit(digits[0])) prefix = {};
    const std::size_t group = old.find('_') == old.npos ? 0 : old.size() - old.rfind('_') - 1;
    for (std::size_t at = digits.size(); group != 0 && at > group;) digits.insert(at -= group, "_");
    return (number.negative ? "-" : "") + std::string(prefix) + digits +
           std::string(example.suffix());
}

// A raw string has no escapes, so it only takes the control characters that the example shows.
RONDO_COMPACT std::string raw_string_like(std::string_view content, const Value& example) {
    const std::string_view old = example.text();
    const bool is_bytes = example.kind() == Kind::bytes;
    const std::string_view prefix = is_bytes ? "br" : "r";
    std::size_t hashes = old.find('"') - prefix.size();
    bool may_stand[256] = {};
    for (const char c : old) may_stand[byte_of(c)] = true;
    for (std::size_t at = 0; at < content.size(); ++at) {
        const char c = content[at];
        if (is_ascii(c) ? !is_printable_ascii(c) && !may_stand[byte_of(c)] : is_bytes) return {};
        if (c != '"') continue;
        hashes =
            std::max(hashes, std::min(content.find_first_not_of('#', at + 1), content.size()) - at);
    }
    const std::string fence(hashes, '#');
    return std::string(prefix) + fence + '"' + std::string(content) + '"' + fence;
}

// Empty if the example's spelling does not suit the value.
RONDO_COMPACT std::string literal_like(const Value& value, const Value& example) {
    if (value.kind() != example.kind()) return {};
    if (value.kind() == Kind::integer) return integer_like(value.get_or(WideInteger()), example);
    if (value.kind() == Kind::floating) {
        return std::string(value.text()) + std::string(example.suffix());
    }
    if (value.kind() == Kind::string) return raw_string_like(value.get_or(""), example);
    const Bytes bytes = value.get_or(Bytes());
    return raw_string_like({reinterpret_cast<const char*>(bytes.data()), bytes.size()}, example);
}

}  // namespace

bool Forms::add(const BoundType& type, std::string_view field, const Value& value) {
    return in_field(type, field) || examples_.push_back({&type, field, value});
}

Value Forms::in_field(const BoundType& type, std::string_view field) const {
    for (const Example& example : examples_) {
        if (example.type == &type && example.field == field) return example.value;
    }
    return {};
}

Value Forms::nearest(const BoundType& type, std::string_view field) const {
    if (const Value own = in_field(type, field)) return own;
    for (const Example& example : examples_) {
        if (example.type == &type) return example.value;
    }
    return {};
}

bool has_own_spelling(const Value& example) {
    const std::string_view text = example.text();
    if (example.kind() == Kind::string) return text.starts_with('r');
    if (example.kind() == Kind::bytes) return text.starts_with("br");
    if (example.kind() == Kind::floating) return !example.suffix().empty();
    return example.kind() == Kind::integer && text.find_first_not_of("+-0123456789") != text.npos;
}

RONDO_COMPACT Result<Document> spelt_like(std::string_view plain, const Value& example) {
    const ParseOptions options{.allocator = ValueAccess::storage(example)->node_block.allocator()};
    Result<Document> wanted = parse(plain, options);
    if (!wanted) return wanted;
    // The parser judges whether the spelling holds the value, as `300u8` would not.
    Result<Document> spelt = parse(literal_like(wanted->root(), example), options);
    const bool serves =
        spelt ? equal(spelt->root(), wanted->root()) : spelt.error().code == out_of_memory().code;
    return std::move(serves ? spelt : wanted);
}

}  // namespace rondo::detail::binding
