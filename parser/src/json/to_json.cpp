#include <algorithm>
#include <cmath>

#include "format/layout.h"
#include "rondo/detail/array.h"
#include "rondo/detail/output.h"
#include "rondo/detail/unicode.h"
#include "rondo/json.h"
#include "storage.h"
#include "write/escapes.h"
#include "write/numbers.h"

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

// What a RON container has become: `{"Name": [` ... `]}` has both a wrapper and a closer.
struct OpenValue {
    const Node* node;
    char closer;  // 0 if its one item stands for it
    bool has_wrapper;
};

class Converter {
public:
    Converter(const Storage& storage, bool compact) noexcept
        : storage_(storage),
          compact_(compact),
          out_(storage.node_block.allocator()),
          scratch_(out_.allocator()),
          open_(out_.allocator()) {}

    Result<Buffer> convert(const Node* node) noexcept {
        while (!out_.failed()) {
            if (node->kind() >= Kind::some) {
                open(node++);
                if (out_.failed()) break;  // `open_` may lack this container
            } else {
                put_plain(value_of(node));
                node = node->next();
            }
            while (!open_.empty() && node == open_.back().node->next()) close();
            if (open_.empty()) break;
            node = start_item(node);
        }
        if (!compact_) out_.put('\n');
        return out_.take();
    }

private:
    [[nodiscard]] Value value_of(const Node* node) const noexcept {
        return ValueAccess::make(&storage_, node);
    }

    void new_line() noexcept {
        if (compact_) return;
        const std::size_t indent = 2 * std::min(level_, max_indent_depth);
        if (!out_.make_room(1 + indent)) return;
        out_.put('\n');
        out_.advance_to(std::fill_n(out_.at(), indent, ' '));
    }

    void put_string(std::string_view text) noexcept {
        put_quoted(out_, text, writing::Quoting::json);
    }
    void put_colon() noexcept { out_.put(compact_ ? ":" : ": "); }

    // The maps inside a key are written as RON, so nothing is escaped twice however keys nest.
    void put_as_ron(const Value& value) noexcept {
        scratch_.clear();
        formatting::put_copy(scratch_, value, {.style = Style::compact});
        if (scratch_.failed()) out_.fail();
        put_string(scratch_.view());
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

    void put_plain(const Value& value) noexcept {
        char bytes[4];
        switch (value.kind()) {
            case Kind::boolean:
                return out_.put(value.text());
            case Kind::integer:
                return put_integer(value.get_or(WideInteger{}));
            case Kind::floating:
                return put_float(out_, value);
            case Kind::character:
                return put_string({bytes, static_cast<std::size_t>(
                                              encode_utf8(value.get_or(U' '), bytes) - bytes)});
            case Kind::string:
                return put_string(value.get_or(""));
            case Kind::bytes:
                return put_bytes(value.get_or(Bytes()));
            case Kind::name:
                return put_string(value.name());
            case Kind::range:
                return put_as_ron(value);
            default:
                return out_.put("null");
        }
    }

    void open(const Node* node) noexcept {
        const Value value = value_of(node);
        const Kind kind = node->kind();
        const std::string_view name = value.name();
        // Under `unwrap_variant_newtypes`, `Some(a: 1)` stands for `Some((a: 1))`.
        const bool is_unwrapped_some = name == "Some" && value.text().starts_with('S');
        OpenValue container{node, 0, kind != Kind::some && !name.empty() && !is_unwrapped_some};
        if (container.has_wrapper) {
            out_.put('{');
            ++level_;
            new_line();
            put_string(name);
            put_colon();
        }
        const bool has_one_item = !value.empty() && node[1].next() == node->next();
        const bool is_newtype = container.has_wrapper && kind == Kind::tuple && has_one_item;
        if (is_unwrapped_some && value.empty()) {
            out_.put("null");
        } else if (kind != Kind::some && !is_newtype) {
            const bool is_object = kind == Kind::structure || kind == Kind::map;
            out_.put(is_object ? '{' : '[');
            container.closer = is_object ? '}' : ']';
            ++level_;
        }
        if (!open_.push_back(container)) out_.fail();
    }

    void close() noexcept {
        const OpenValue container = open_.back();
        open_.pop_back();
        if (container.closer != 0) {
            --level_;
            if (container.node->next() != container.node + 1) new_line();
            out_.put(container.closer);
        }
        if (container.has_wrapper) {
            --level_;
            new_line();
            out_.put('}');
        }
    }

    // Writes the comma and the key, and returns the node of the value.
    const Node* start_item(const Node* node) noexcept {
        const OpenValue& parent = open_.back();
        if (parent.closer == 0) return node;
        if (node != parent.node + 1) out_.put(',');
        new_line();
        if (parent.closer == ']') return node;
        const Value value = value_of(node);
        const bool is_field = parent.node->kind() == Kind::structure;
        if (is_field || node->kind() == Kind::string) {
            put_string(is_field ? value.field_name() : value.get_or(""));
        } else {
            put_as_ron(value);
        }
        put_colon();
        return is_field ? node : node->next();
    }

    const Storage& storage_;
    bool compact_;
    Output out_;
    Output scratch_;
    Array<OpenValue> open_;
    std::uint32_t level_ = 0;
};

}  // namespace
}  // namespace rondo::detail::json_output

namespace rondo {

Result<Buffer> to_json(const Value& value, const JsonOptions& options) {
    if (!value) return value.error();
    return detail::json_output::Converter(*detail::ValueAccess::storage(value), options.compact)
        .convert(detail::ValueAccess::node(value));
}

}  // namespace rondo
