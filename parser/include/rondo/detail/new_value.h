// What is inside a NewValue, for the editors of documents and of scenes. Not API.
#pragma once

#include <cstdint>
#include <string_view>

#include "rondo/detail/text_writer.h"
#include "rondo/edit.h"
#include "rondo/export.h"
#include "rondo/parser.h"
#include "rondo/writer.h"

namespace rondo::detail {

// The extensions of the document that `value` is in. None for a value of no document.
[[nodiscard]] RONDO_API Extensions extensions_of(const Value& value) noexcept;

// Reads the text of a ron(), which the value borrows. A header or a comment around it is an error.
RONDO_API Result<Value> parse_one_value(Parser& parser, std::string_view text);

struct RONDO_API EditorAccess {
    // Editor::insert_copy(), with `splices` made in the copy. They lie in `item`, in text order.
    static void insert_copy(Editor& editor, const Value& container, std::size_t index,
                            const Value& item, std::span<const Splice> splices);
};

struct NewValueAccess {
    using Type = NewValue::Type;

    static bool is_ron(const NewValue& value) { return value.type_ == Type::ron; }
    static bool is_copy(const NewValue& value) { return value.type_ == Type::copy; }
    static const Value& copy(const NewValue& value) { return value.copy_; }
    static std::string_view text(const NewValue& value) { return value.text_; }

    static bool read_string(const NewValue& value, std::string_view& out) {
        out = value.text_;
        return value.type_ == Type::string || value.copy_.read(out);
    }

    static Writer& write_scalar(const NewValue& value, Writer& out) {
        const std::string_view text = value.text_;
        switch (value.type_) {
            case Type::boolean:
                return out.value(value.integer_.low != 0);
            case Type::character:
                return out.value(static_cast<char32_t>(value.integer_.low));
            case Type::integer:
                return out.value(Number(value.integer_));
            case Type::float32:
                return out.value(static_cast<float>(value.floating_));
            case Type::float64:
                return out.value(value.floating_);
            case Type::bytes:
                return out.value(
                    Bytes(reinterpret_cast<const std::uint8_t*>(text.data()), text.size()));
            default:
                return out.value(text);
        }
    }
};

}  // namespace rondo::detail
