// Reads RON one value after another, from a buffer or a stream, without making a Document.
//
//     rondo::PullReader reader(rondo::Buffer::borrow("(title: \"Cave\", size: (1280, 720))"));
//     reader.next();  // the top-level value
//     reader.enter();
//     while (reader.next()) {
//         if (reader.field_name() == "title") title = reader.get_or("");
//     }
//     if (const rondo::Result<> end = reader.finish(); !end) report(end.error());
//
// All that the reader passes is checked as parse() checks it, except for what skip() and leave()
// pass. The first error stops the reader: from there on next() returns false, so every loop
// ends, and one test of finish() is enough. Every function is safe in every state.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "rondo/buffer.h"
#include "rondo/document.h"
#include "rondo/export.h"
#include "rondo/parser.h"
#include "rondo/result.h"
#include "rondo/value.h"

namespace rondo {

// A text that arrives in parts. `context` must outlive the reader.
struct Stream {
    // Writes the next bytes to `into`, from 1 to `room` of them, and returns how many; 0 ends the
    // text. The parts may be cut anywhere. An error becomes the reader's. It must not throw.
    Result<std::size_t> (*on_read)(void* context, char* into, std::size_t room) = nullptr;
    void* context = nullptr;
};

namespace detail {
class PullState;
}

// Stands at one value, the current one, and only moves forward. The text may have any length.
// `ParseOptions::max_size` limits only what has to be held at once: one token, or a value for
// take().
class RONDO_API PullReader {
public:
    // Reads `text` in place. Call next() to get to its top-level value.
    explicit PullReader(Buffer text, const ParseOptions& options = {}) noexcept;
    // Reads from `stream` as the text is needed. Call next() to get to its top-level value.
    explicit PullReader(Stream stream, const ParseOptions& options = {}) noexcept;
    // Leaves `other` as a reader that has nothing more to read.
    PullReader(PullReader&& other) noexcept;
    PullReader& operator=(PullReader&& other) noexcept;
    ~PullReader();

    // Moves to the next item or field of the container that was entered last; in a map, keys and
    // values take turns. It checks all of a current value that was not entered. After the last
    // item it leaves the container and returns false. It also returns false after an error.
    bool next() noexcept {
        if (at_.next != at_.end) [[likely]] {
            at_.current = at_.next;
            at_.next = at_.current->next();
            return true;
        }
        if (at_.ends == at_.first_end) [[unlikely]] {
            return next_in_open();
        }
        at_.end = *--at_.ends;
        at_.current = &detail::missing_node;
        return false;
    }
    // Goes into the current value, so that next() gives its items, until next() returns false or
    // leave() is called. A value that is no container has no items. Without a current value it
    // does nothing.
    void enter() noexcept {
        if (kind() < Kind::unit || at_.ends == at_.ends_limit) [[unlikely]] {
            return enter_rare();
        }
        *at_.ends++ = at_.end;
        at_.end = at_.next;
        at_.next = at_.current + 1;
        at_.current = &detail::missing_node;
    }
    // Moves past the current value, faster than next() does, and returns ok(). There is then no
    // current value until next(). Inside a container it checks only this: the text is UTF-8; each
    // string, character and comment is sound; as many brackets close as open; and the last is of
    // the right kind.
    bool skip() noexcept;
    // Skips the rest of the container that was entered last, checking only what skip() checks, and
    // leaves it. There is then no current value until next(). Returns ok().
    bool leave() noexcept;
    // Moves past the current value, and returns it as a Document that owns a copy of its text. Its
    // spans count from the first byte of that copy. Its places, and so its errors and warnings, are
    // those in the whole text.
    Result<Document> take();
    // Checks the rest of the text, and returns the first error that the reader has met, if any. Its
    // code and place are those that parse() gives, unless the text has a mistake in a skipped part.
    Result<> finish() noexcept;
    // Whether the reader has met no error so far. If it has, finish() returns that error at once.
    [[nodiscard]] bool ok() const noexcept;

    // What the current value is; Kind::missing if there is none. Under `unwrap_variant_newtypes`,
    // `Some(1, 2)` is a Kind::some with two items, since the reader does not look that far ahead.
    [[nodiscard]] Kind kind() const noexcept { return at_.current->kind(); }
    // The current value's bare name, or its name as a tuple or struct, without `r#`. Otherwise
    // empty. Valid until the reader moves.
    [[nodiscard]] std::string_view name() const noexcept { return value().name(); }
    // The name of the field that holds the current value, without `r#`. Empty outside a struct.
    // Valid until the reader moves.
    [[nodiscard]] std::string_view field_name() const noexcept { return value().field_name(); }
    // The current value as it is written, or nothing if it has brackets. Valid until the reader
    // moves.
    [[nodiscard]] std::string_view text() const noexcept {
        return kind() < Kind::unit ? value().text() : std::string_view();
    }

    // The current value as a T, or an error, which does not stop the reader. T is one of the types
    // of Value::get(). A std::string_view or Bytes is valid until the reader moves.
    template <class T>
    Result<T> get() const {
        Result<T> result = (kind() == Kind::missing ? Value() : value()).get<T>();
        if (!result) return placed(result.error());
        return result;
    }
    // The current value as a T, as get() reads it, or `fallback` if it is no T.
    template <class T>
    [[nodiscard]] T get_or(T fallback) const {
        return value().get_or(fallback);
    }
    // The content of the current string, valid until the reader moves, or `fallback` for any other
    // kind.
    [[nodiscard]] std::string_view get_or(const char* fallback) const noexcept {
        return value().get_or(fallback);
    }
    // Reads the current value into `out`, as get() does but without building an error. Returns
    // false and leaves `out` as it was if the value is no T.
    template <class T>
    [[nodiscard]] bool read(T& out) const {
        return value().read(out);
    }

    // How many bytes of the text come before the current value; 0 if there is none.
    [[nodiscard]] std::uint64_t offset() const noexcept;
    // The file, line and column of the current value, for a diagnostic. Its length is that of
    // text(). A line or column past 2^32 - 1 is given as that number.
    [[nodiscard]] Place place() const;
    // The extensions that the headers enable, together with those given in ParseOptions. Complete
    // after the first next().
    [[nodiscard]] Extensions extensions() const noexcept;

private:
    friend class detail::PullState;

    // The text is parsed a batch of nodes at a time. The inline functions walk the values that are
    // whole in the batch. A container that goes on past it is `open`, and left to the library.
    struct Position {
        const detail::Node* current = &detail::missing_node;
        const detail::Node* next = nullptr;
        const detail::Node* end = nullptr;  // of the whole items of the container entered last
        // A stack, with the `end` to go back to for each whole container that is entered.
        const detail::Node** ends = nullptr;
        const detail::Node** first_end = nullptr;
        const detail::Node** ends_limit = nullptr;  // equal to `ends` if `current` is open
        const detail::Tree* tree = nullptr;
    };

    [[nodiscard]] Value value() const noexcept { return {at_.tree, at_.current}; }
    bool next_in_open() noexcept;
    void enter_rare() noexcept;
    [[nodiscard]] Diagnostic placed(const Diagnostic& error) const;

    Position at_;
    detail::PullState* state_ = nullptr;  // null if there was no memory for it, or after a move
    bool lacks_memory_ = false;
};

}  // namespace rondo
