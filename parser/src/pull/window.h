// The part of a long text that is at hand, and the places in it.
#pragma once

#include <cstdint>
#include <string_view>

#include "rondo/detail/array.h"
#include "rondo/pull.h"

namespace rondo::detail {

// Offsets of 32 bits count from the window's start, so the lexer and the nodes serve unchanged.
// Over a buffer the window is a view; from a stream it is a block that the stream writes into.
class Window {
public:
    // Reads `stream` if it has a function, and otherwise `buffer`.
    Window(Buffer buffer, Stream stream, const ParseOptions& options) noexcept;

    [[nodiscard]] std::string_view text() const noexcept { return text_; }
    // How many bytes of the whole text lie before text().
    [[nodiscard]] std::uint64_t start() const noexcept { return start_; }
    // Whether the whole text ends where text() does.
    [[nodiscard]] bool is_last() const noexcept { return is_last_; }
    // The first bytes of the whole text, which show its encoding.
    [[nodiscard]] std::string_view head() const noexcept;

    // May move the start forward, but keeps all from `needed` on.
    void slide(std::uint64_t needed) noexcept;
    // Moves the end forward, or finds it to be the last. What lies from `needed` on counts against
    // the limit, and what lies from `unread` on is about to be scanned again.
    Result<> extend(std::uint64_t needed, std::uint64_t unread, std::string_view file);

    // Where the part of text() from `at` on starts in the whole text.
    [[nodiscard]] TextStart text_start(std::size_t at) noexcept;
    // The place in the whole text of a span of text().
    [[nodiscard]] Place place(Span span, std::string_view file);

private:
    // The line and column of an offset in the whole text.
    struct Mark {
        std::uint64_t offset = 0;
        std::uint64_t line = 1;
        std::uint64_t column = 1;

        void advance(std::string_view bytes) noexcept;
    };

    [[nodiscard]] bool is_stream() const noexcept { return stream_.on_read != nullptr; }
    Result<> read_stream(std::size_t least, std::size_t most);
    void advance(Mark& mark, std::uint64_t offset) const noexcept;

    Buffer buffer_;
    Stream stream_;
    Result<> stream_status_;  // the stream is not called again after an error
    Array<char> block_;
    std::string_view text_;
    std::uint64_t start_ = 0;
    std::uint64_t max_size_;
    // At or before the start. A buffer's lines are counted only when a place is asked for.
    Mark first_mark_;
    // The last place that was asked for, so that asking for every place takes one pass.
    Mark last_mark_;
    char head_[4]{};  // set once the start has moved
    bool is_last_ = false;
};

}  // namespace rondo::detail
