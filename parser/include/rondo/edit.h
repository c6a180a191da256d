// Changes a document's text and leaves every other byte as it was.
//
//     rondo::Editor editor(document);
//     editor.set(root["window"]["size"][0], 1920);
//     editor.set(root["window"], "title", "Cave");  // adds the field if it is missing
//     editor.append(root["tags"], rondo::ron("Tag(\"new\")"));
//     editor.remove(root["legacy"]);
//     rondo::Result<rondo::Buffer> text = editor.save();
//
// The document itself never changes: handles, names and indexes always mean what they meant before
// the first edit. To edit new text further, parse what save() returns.
//
// The first edit that fails is remembered and save() returns its error, so one test is enough.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "rondo/buffer.h"
#include "rondo/document.h"
#include "rondo/export.h"
#include "rondo/result.h"
#include "rondo/value.h"

namespace rondo {

namespace detail {
struct EditLog;
struct EditorAccess;
struct NewValueAccess;
}  // namespace detail

// What an edit writes. Like a string_view it refers to its argument, so pass it and don't keep it.
class NewValue {
public:
    // A bool, an integer in decimal, or a char32_t as a character.
    template <class T>
        requires(std::is_integral_v<T> && sizeof(T) <= 8 && !std::is_same_v<T, char> &&
                 !std::is_same_v<T, wchar_t> && !std::is_same_v<T, char8_t> &&
                 !std::is_same_v<T, char16_t>)
    NewValue(T value) noexcept
        : type_(std::is_same_v<T, bool>       ? Type::boolean
                : std::is_same_v<T, char32_t> ? Type::character
                                              : Type::integer) {
        integer_.low = static_cast<std::uint64_t>(value);
        if constexpr (std::is_signed_v<T>) {
            if (value < 0) integer_ = {0, 0 - integer_.low, true};
        }
    }
    // An integer of up to 128 bits.
    NewValue(WideInteger value) noexcept : type_(Type::integer), integer_(value) {}
    // A float, with the fewest digits that read back as the same float.
    NewValue(float value) noexcept : type_(Type::float32), floating_(value) {}
    // A float, with the fewest digits that read back as the same double.
    NewValue(double value) noexcept : type_(Type::float64), floating_(value) {}
    // One string with this content, which must be UTF-8. For text that is RON, use ron().
    NewValue(std::string_view value) noexcept : type_(Type::string), text_(value) {}
    // One string with this content, which must be UTF-8.
    NewValue(const std::string& value) noexcept : NewValue(std::string_view(value)) {}
    // One string with this content, which must be UTF-8.
    NewValue(const char* value) noexcept : NewValue(std::string_view(value)) {}
    // A byte string.
    NewValue(Bytes value) noexcept
        : type_(Type::bytes), text_(reinterpret_cast<const char*>(value.data()), value.size()) {}
    // A value of any document, as it is written there, with the comments inside it.
    NewValue(const Value& value) noexcept : type_(Type::copy), copy_(value) {}
    // A char may be meant as a number, a byte or a character. For a character, write U'a'.
    NewValue(char) = delete;
    NewValue(std::nullptr_t) = delete;

private:
    friend struct detail::NewValueAccess;
    friend NewValue ron(std::string_view text) noexcept;

    enum class Type : std::uint8_t {
        boolean,
        character,
        integer,
        float32,
        float64,
        string,
        bytes,
        copy,
        ron
    };

    Type type_;
    WideInteger integer_{};
    double floating_ = 0;
    std::string_view text_{};
    Value copy_{};
};

// RON text: exactly one value, with no header or comment around it. Its lines take the indentation
// and line ending of the place where it lands; the inside of its strings is left alone.
[[nodiscard]] inline NewValue ron(std::string_view text) noexcept {
    NewValue value(text);
    value.type_ = NewValue::Type::ron;
    return value;
}

// An item is a value in a list or tuple, a field of a struct, or an entry of a map. A key is a
// map's key, or a string with a field's name. `()` and `Name()` take either values or fields.
//
// Edits combine as if they were made in order:
// - Of two edits that set, rename or reorder the same thing, the later wins. Setting a removed
//   value brings it back.
// - Replacing or removing a value discards the earlier edits inside it. A later one is an
//   `edit-conflict`, unless it only removes what is already gone.
// - Items inserted at one index keep their order, whether or not their neighbours are removed.
// - A new or renamed key that its container already has is a `duplicate-key`.
class RONDO_API Editor {
public:
    // The index after the last item.
    static constexpr std::size_t at_end = SIZE_MAX;

    // An editor with no edits yet. The document must outlive the editor, and may be moved. Memory
    // comes from its allocator.
    explicit Editor(const Document& document) noexcept;
    explicit Editor(const Document&&) = delete;
    Editor(Editor&& other) noexcept
        : log_(std::exchange(other.log_, nullptr)), status_(std::move(other.status_)) {}
    Editor& operator=(Editor&& other) noexcept {
        std::swap(log_, other.log_);
        std::swap(status_, other.status_);
        return *this;
    }
    ~Editor();

    // Replaces any value but a range's bound. The comments around it stay.
    void set(const Value& target, const NewValue& value);
    // Replaces the value that a struct or map has for `key`, or adds one at its end.
    void set(const Value& container, const NewValue& key, const NewValue& value);

    // Adds an item at the end of a list or tuple.
    void append(const Value& container, const NewValue& value) { insert(container, at_end, value); }
    // Adds an item to a list or tuple, before the one at `index` or at_end.
    void insert(const Value& container, std::size_t index, const NewValue& value);
    // Adds a field to a struct or an entry to a map, before the item at `index` or at_end.
    void insert(const Value& container, std::size_t index, const NewValue& key,
                const NewValue& value);
    // Adds a copy of an item of any document before `index`, with its own comments. A field is
    // copied with its name.
    void insert_copy(const Value& container, std::size_t index, const Value& item);
    // Adds a copy of a map's entry of any document before `index`, with its own comments.
    void insert_copy(const Value& map, std::size_t index, const Entry& entry);

    // Removes the item that has this value or key, with its own comments: those directly above it
    // and those beside it. A heading over several items stays, as do the comments of a shared line.
    void remove(const Value& item);
    // Gives the field or entry that has this value another key.
    void rename(const Value& item, const NewValue& key);
    // Puts the item with index `order[i]` at index `i`, with its own comments and the edits inside
    // it. `order` names every item once, removed ones too. Insertions count in the new order.
    void reorder(const Value& container, std::span<const std::size_t> order);

    // Replaces the value that a query (see rondo/query.h) finds from the root. If only the query's
    // last field or key is missing, it is added. A query that ends in `[]` appends to a list.
    void set_at(std::string_view query, const NewValue& value);
    // Removes the item that a query (see rondo/query.h) finds from the root. Earlier duplicates of
    // its field or key go too, since they would take its place.
    void remove_at(std::string_view query);

    // Whether no edit has been recorded.
    [[nodiscard]] bool empty() const noexcept;
    // The error of the first edit that has failed so far, if any. Edits that fail only in their
    // context are found by save().
    [[nodiscard]] const Result<>& status() const noexcept { return status_; }
    // The text with all edits so far, or the error of the first that failed. More edits may follow.
    Result<Buffer> save() const;

private:
    friend struct detail::EditorAccess;

    [[nodiscard]] bool is_open() const noexcept { return log_ != nullptr && status_.ok(); }
    bool proceed(Result<> step) noexcept;

    detail::EditLog* log_ = nullptr;
    Result<> status_;
};

}  // namespace rondo
