#include <algorithm>
#include <cmath>
#include <cstring>

#include "format/layout.h"
#include "rondo/detail/array.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/detail/output.h"
#include "rondo/detail/unicode.h"
#include "rondo/json.h"
#include "storage.h"
#include "text/between.h"
#include "write/escapes.h"
#include "write/numbers.h"
#include "write/words.h"

namespace rondo::detail::json_output {
namespace {

// Gives a float's own digits in JSON's stricter grammar: `+01_0.e3f32` becomes `10.0e3`.
void put_float_spelling(Output& out, std::string_view text, std::string_view suffix) noexcept {
    text.remove_suffix(suffix.size());
    if (text[0] == '-') out.put('-');
    text.remove_prefix(std::min(text.find_first_not_of("+-0_"), text.size()));
    if (text.empty() || !is_digit(text[0])) out.put('0');
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] != '_') out.put(text[i]);
        if (text[i] == '.' && (i + 1 == text.size() || !is_digit(text[i + 1]))) out.put('0');
    }
    if (!suffix.empty() && text.find_first_of(".eE") == std::string_view::npos) out.put(".0");
}

void put_float(Output& out, const Value& value) noexcept {
    const double number = value.get_or(0.0);
    if (std::isfinite(number)) return put_float_spelling(out, value.text(), value.suffix());
    out.put(std::signbit(number) ? "\"-" : "\"");
    out.put(std::isnan(number) ? "NaN\"" : "inf\"");
}

// Whether two or more of DecimalBytes are a JSON number: `1.5` is; `01`, `1.` and `.5` are not.
bool has_json_digits(std::string_view text) noexcept {
    const char* const digits = text.data() + (text[0] == '-' ? 1 : 0);
    if (digits[0] == '0') return digits != &text.back() && digits[1] == '.' && text.back() != '.';
    return digits[0] != '.' && text.back() != '.';
}

// What a RON container has become: `{"Name": [` ... `]}` has both a wrapper and a closer.
struct OpenValue {
    const Node* first = nullptr;  // its first item
    const Node* end = nullptr;    // the node after its last
    char closer = 0;              // 0 if its one item stands for it
    bool has_wrapper = false;
};

class Converter {
public:
    Converter(const Storage& storage, bool compact) noexcept
        : storage_(storage),
          compact_(compact),
          out_(storage.node_block.allocator()),
          scratch_(out_.allocator()),
          parents_(out_.allocator()) {}

    Result<Buffer> convert(const Node* node) noexcept {
        // JSON is about as long as its RON, so the text seldom has to move.
        const std::size_t size = value_of(node).span().size();
        for (bool has_room = out_.make_room(size + size / 4); has_room; has_room = !out_.failed()) {
            if (node->kind() >= Kind::some) {
                open(node++);
            } else {
                put_plain(node);
                node = node->next();
            }
            while (node == open_.end) close();
            if (open_.end == nullptr) break;
            node = start_item(node);
        }
        if (!compact_) out_.put('\n');
        return out_.take();
    }

private:
    // Enough for a comma, a line's start, and the punctuation around a key.
    static constexpr std::size_t line_room = 2 * max_indent_depth + 24;

    [[nodiscard]] Value value_of(const Node* node) const noexcept {
        return ValueAccess::make(&storage_, node);
    }

    // Needs `line_room` bytes at `at`.
    [[nodiscard]] char* start_line(char* at) const noexcept {
        if (compact_) return at;
        *at++ = '\n';
        const std::size_t indent = 2 * std::size_t{std::min(level_, max_indent_depth)};
        std::memset(at, ' ', 16);
        if (indent > 16) std::memset(at, ' ', 2 * std::size_t{max_indent_depth});
        return at + indent;
    }

    // Starts a line with `"name": `. An identifier has nothing to escape.
    RONDO_INLINE void put_name(bool has_comma, std::string_view name) noexcept {
        if (!out_.make_room(line_room + name.size())) return;
        *out_.at() = ',';
        char* at = start_line(out_.at() + (has_comma ? 1 : 0));
        *at = '"';
        at = writing::copy_short(at + 1, name);
        writing::copy_short(at, "\": ");
        out_.advance_to(at + (compact_ ? 2 : 3));
    }

    RONDO_INLINE void put_string(std::string_view text) noexcept {
        if (!out_.make_room(text.size() + 2)) return;
        char* const at = out_.at();
        if (writing::copy_and_test<writing::PlainText>(at + 1, text)) {
            at[0] = at[text.size() + 1] = '"';
            out_.advance_to(at + text.size() + 2);
        } else {
            put_quoted(out_, text, writing::Quoting::json);
        }
    }

    // The maps inside a key are written as RON, so nothing is escaped twice however keys nest.
    void put_as_ron(const Value& value) noexcept {
        scratch_.clear();
        formatting::put_copy(scratch_, value, {.style = Style::compact});
        if (scratch_.failed()) out_.fail();
        put_quoted(out_, scratch_.view(), writing::Quoting::json);
    }

    void put_integer(WideInteger number) noexcept {
        if (!out_.make_room(writing::number_room)) return;
        out_.advance_to(writing::spell_integer(out_.at(), number, 10, 1));
    }

    void put_bytes(Bytes bytes) noexcept {
        out_.put('[');
        for (const std::uint8_t& byte : bytes) {
            if (&byte != bytes.data()) out_.put(compact_ ? "," : ", ");
            put_integer({.low = byte});
        }
        out_.put(']');
    }

    // Copies a number whose spelling is JSON already, as most are.
    bool copy_number(const Node* node) noexcept {
        const std::string_view text(storage_.text + node->begin, node->length);
        if (node->length == Node::overflow || !out_.make_room(text.size()) ||
            !writing::copy_and_test<writing::DecimalBytes>(out_.at(), text) ||
            !(text.size() == 1 || has_json_digits(text))) {
            return false;
        }
        out_.advance_to(out_.at() + text.size());
        return true;
    }

    void put_plain(const Node* node) noexcept {
        const Value value = value_of(node);
        const Kind kind = node->kind();
        if (kind == Kind::string) return put_string(value.get_or(""));
        if ((kind == Kind::integer || kind == Kind::floating) && copy_number(node)) return;
        put_other(value);
    }

    RONDO_NOINLINE void put_other(const Value& value) noexcept {
        char bytes[4];
        switch (value.kind()) {
            case Kind::boolean:
                return out_.put(value.get_or(false) ? "true" : "false");
            case Kind::integer:
                return put_integer(value.get_or(WideInteger{}));
            case Kind::floating:
                return put_float(out_, value);
            case Kind::character:
            case Kind::name:
                put_quoted(out_,
                           value.kind() == Kind::name
                               ? value.name()
                               : text_between(bytes, encode_utf8(value.get_or(U' '), bytes)),
                           writing::Quoting::json);
                return;
            case Kind::bytes:
                return put_bytes(value.get_or(Bytes()));
            case Kind::range:
                return put_as_ron(value);
            default:
                return out_.put("null");
        }
    }

    void open(const Node* node) noexcept {
        if (!parents_.push_back(open_)) return out_.fail();
        const Kind kind = node->kind();
        open_ = {node + 1, node->next()};
        if (kind == Kind::some) return;
        if (node->length != 0 && !open_named(value_of(node))) return;
        const bool is_object = kind == Kind::structure || kind == Kind::map;
        open_.closer = is_object ? '}' : ']';
        ++level_;
        if (!out_.make_room(1)) return;
        *out_.at() = is_object ? '{' : '[';
        out_.advance_to(out_.at() + 1);
    }

    // Returns whether the container still needs brackets of its own.
    RONDO_NOINLINE bool open_named(const Value& value) noexcept {
        // Under `unwrap_variant_newtypes`, `Some(a: 1)` stands for `Some((a: 1))`.
        if (value.name() == "Some" && value.text().starts_with('S')) {
            if (value.empty()) out_.put("null");
            return !value.empty();
        }
        out_.put('{');
        ++level_;
        put_name(false, value.name());
        open_.has_wrapper = true;
        return value.kind() != Kind::tuple || value.empty() || open_.first->next() != open_.end;
    }

    void put_closer(char closer, bool starts_line) noexcept {
        --level_;
        if (!out_.make_room(line_room)) return;
        char* const at = starts_line ? start_line(out_.at()) : out_.at();
        *at = closer;
        out_.advance_to(at + 1);
    }

    void close() noexcept {
        if (open_.closer != 0) put_closer(open_.closer, open_.first != open_.end);
        if (open_.has_wrapper) put_closer('}', true);
        open_ = parents_.back();
        parents_.pop_back();
    }

    // Writes the comma and the key, and returns the node of the value.
    const Node* start_item(const Node* node) noexcept {
        const Value value = value_of(node);
        const bool has_comma = node != open_.first;
        if (const std::string_view field = value.field_name(); !field.empty()) {
            put_name(has_comma, field);
            return node;
        }
        if (open_.closer == 0 || !out_.make_room(line_room)) return node;
        *out_.at() = ',';
        out_.advance_to(start_line(out_.at() + (has_comma ? 1 : 0)));
        if (open_.closer == ']') return node;
        if (node->kind() == Kind::string) {
            put_string(value.get_or(""));
        } else {
            put_as_ron(value);
        }
        out_.put(compact_ ? ":" : ": ");
        return node->next();
    }

    const Storage& storage_;
    bool compact_;
    Output out_;
    Output scratch_;
    OpenValue open_;  // the innermost one
    Array<OpenValue> parents_;
    std::uint32_t level_ = 0;
};

}  // namespace
}  // namespace rondo::detail::json_output

namespace rondo {

Result<Buffer> to_json(const Value& value, const JsonOptions& options) RONDO_TRY {
    if (!value) return value.error();
    return detail::json_output::Converter(*detail::ValueAccess::storage(value), options.compact)
        .convert(detail::ValueAccess::node(value));
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace rondo
