// Runs the Reader, the fast loop and the skipper over a text whose end may be only a cut.
//
// It moves in steps that more text cannot change: a bracket, a header, a comment, or a scalar
// together with the separator after it. A step that fails near the cut is taken back, to be tried
// again with more text.
#pragma once

#include <cstdint>

#include "read/reader.h"

namespace rondo::detail {

// Where the last whole step ended. It carries over from one window to the next.
struct Progress {
    enum class Stage : std::uint8_t { start, headers, value };

    Cursor cursor;
    std::uint32_t at = 0;  // in the storage's text
    Stage stage = Stage::start;
};

class WindowReader {
public:
    enum class Stop : std::uint8_t { done, needs_text, finished, failed };

    // `is_last` says that the storage's text ends where the whole text does.
    WindowReader(Storage& storage, const KernelTable& kernel, Progress& progress,
                 bool is_last) noexcept
        : reader_(storage, kernel, 0),
          lexer_(reader_.lexer_),
          progress_(progress),
          is_last_(is_last) {}
    WindowReader(const WindowReader&) = delete;
    WindowReader& operator=(const WindowReader&) = delete;

    // Adds nodes to the storage until there are enough for a batch. A `shallow` batch also ends
    // before a container that is two levels deeper than its start. It stops at an undecided `(`
    // only for want of text, or at a fault.
    Stop read(bool shallow) noexcept;
    // Reads on only until the innermost container is no undecided `(`.
    Stop decide_kind() noexcept;
    // Skips the rest of the innermost container and closes it. `open` is as for skip_plain_bytes().
    Stop skip(std::uint64_t& open) noexcept;

    // After Stop::failed: why.
    [[nodiscard]] const Fault& fault() const noexcept { return lexer_.fault; }
    // After Stop::failed: the cursor at the fault, which may be one scalar past the progress.
    [[nodiscard]] const Cursor& cursor_at_fault() const noexcept { return reader_.cursor_; }

private:
    bool fills_batch(std::size_t first, std::uint32_t hidden) noexcept;
    Stop read_with_steps(std::size_t first, std::uint32_t hidden) noexcept;
    bool skip_with_lexer(std::uint64_t& open) noexcept;
    bool read_start() noexcept;
    bool read_end() noexcept;
    bool skip_trivia() noexcept;
    bool step() noexcept;
    bool read_item_and_separator() noexcept;
    bool read_separator() noexcept;
    bool make_room(std::size_t count) noexcept;
    bool wait() noexcept;
    Stop give_up() noexcept;
    void commit_place() noexcept { progress_.at = lexer_.offset(lexer_.at); }
    [[nodiscard]] std::size_t node_count() const noexcept {
        return static_cast<std::size_t>(progress_.cursor.out - lexer_.storage.node_block.data());
    }
    [[nodiscard]] bool is_at_cut() const noexcept { return !is_last_ && lexer_.at == lexer_.end; }

    Reader reader_;  // takes each step on a copy of the cursor, so that the step can be taken back
    Lexer& lexer_;
    Progress& progress_;
    bool is_last_;
};

// Whether the innermost container is a `(` that may yet turn out to be a struct or `()`.
inline bool is_undecided(const Cursor& cursor) noexcept {
    return cursor.out - cursor.open == 1 && cursor.context.closer() == ')' &&
           !cursor.context.has_fields();
}

}  // namespace rondo::detail
