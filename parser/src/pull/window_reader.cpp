#include "pull/window_reader.h"

#include <algorithm>

#include "pull/skipper.h"
#include "read/headers.h"
#include "rondo/detail/inlining.h"
#include "rondo/detail/unicode.h"
#include "syntax/source.h"

namespace rondo::detail {
namespace {

// A batch is small, so that it is read while it is still in the cache. It has room for this many
// nodes, and ends at the first stop after the least.
constexpr std::size_t batch_room = 1'000;
constexpr std::size_t batch_least = 200;

}  // namespace

WindowReader::Stop WindowReader::read(bool shallow) noexcept {
    const Cursor& cursor = progress_.cursor;
    lexer_.at = lexer_.text + progress_.at;
    // The fast loop stops before a container when it has no levels left, so they are hidden from
    // it.
    const std::uint32_t hidden = shallow && cursor.levels_left != 0 ? cursor.levels_left - 1 : 0;
    const std::size_t first = node_count();
    if (!cursor.context.is_root() && fills_batch(first, hidden)) return Stop::done;
    return read_with_steps(first, hidden);
}

// Runs the fast loop. True if the batch, whose new nodes start at `first`, can end there.
RONDO_INLINE bool WindowReader::fills_batch(std::size_t first, std::uint32_t hidden) noexcept {
    Cursor& cursor = progress_.cursor;
    // Only the steps that decide a `(` go deeper than is wanted, and the batch ends after them.
    if (cursor.levels_left >= hidden) {
        cursor.levels_left -= hidden;
        lexer_.kernel.run_fast_loop(&lexer_, &cursor);
        cursor.levels_left += hidden;
        commit_place();
    }
    const std::size_t least = hidden != 0 && cursor.levels_left <= hidden ? 1 : batch_least;
    return node_count() - first >= least && !is_undecided(cursor);
}

// From where the fast loop has stopped to the end of the batch.
RONDO_NOINLINE WindowReader::Stop WindowReader::read_with_steps(std::size_t first,
                                                                std::uint32_t hidden) noexcept {
    const Cursor& cursor = progress_.cursor;
    if (progress_.stage != Progress::Stage::value && !read_start()) return give_up();
    const auto text_left = static_cast<std::size_t>(lexer_.end - lexer_.at);
    const std::size_t nodes_left = batch_room - std::min(batch_room, node_count() - first);
    if (!make_room(std::min(nodes_left, text_left))) return give_up();
    for (;;) {
        const char* stop = lexer_.at;
        if (!skip_trivia()) return give_up();
        if (cursor.context.is_root() && cursor.phase == Phase::after_value) {
            return read_end() ? Stop::finished : give_up();
        }
        if (lexer_.at == stop && !step()) return give_up();
        if (!cursor.context.is_root() && fills_batch(first, hidden)) return Stop::done;
    }
}

WindowReader::Stop WindowReader::decide_kind() noexcept {
    lexer_.at = lexer_.text + progress_.at;
    while (is_undecided(progress_.cursor)) {
        if (!skip_trivia() || !step()) return give_up();
    }
    return Stop::done;
}

WindowReader::Stop WindowReader::skip(std::uint64_t& open) noexcept {
    Cursor& cursor = progress_.cursor;
    lexer_.at = lexer_.kernel.skip_brackets(lexer_.text + progress_.at, lexer_.end, &open);
    if ((open != 0 || lexer_.peek() != cursor.context.closer()) && !skip_with_lexer(open)) {
        // The diagnosis must not depend on how many of the items had been read ahead.
        reader_.cursor_ = cursor;
        reader_.cursor_.out = cursor.open + 1;
        return give_up();
    }
    progress_.at = lexer_.offset(lexer_.at + 1);
    cursor.pop(progress_.at);
    cursor.phase = Phase::after_value;
    // The fast loop has not seen the line of the closing bracket, which is one level further out.
    cursor.indentation = static_cast<std::uint8_t>(cursor.indentation - cursor.indent_step);
    return Stop::done;
}

// From where the kernel has stopped to the container's closing bracket.
RONDO_NOINLINE bool WindowReader::skip_with_lexer(std::uint64_t& open) noexcept {
    for (;;) {
        skip_plain_bytes(lexer_, open);
        if (lexer_.peek() == progress_.cursor.context.closer()) return true;
        commit_place();
        if (lexer_.at == lexer_.end || is_closing_bracket(*lexer_.at)) {
            return lexer_.fail(Problem::expected_separator);
        }
        if (!skip_token(lexer_)) return false;
        if (is_at_cut()) return wait();
        lexer_.at = lexer_.kernel.skip_brackets(lexer_.at, lexer_.end, &open);
    }
}

// The byte-order mark and the headers.
bool WindowReader::read_start() noexcept {
    if (progress_.stage == Progress::Stage::start) {
        const std::string_view text = lexer_.storage.input.view();
        if (text.starts_with(byte_order_mark)) {
            lexer_.at += byte_order_mark.size();
        } else if (!is_last_ && byte_order_mark.starts_with(text)) {
            return wait();
        }
        progress_.stage = Progress::Stage::headers;
        commit_place();
    }
    while (skip_trivia()) {
        if (lexer_.peek() != '#') return true;
        if (!read_header(lexer_)) return false;
        lexer_.storage.headers.clear();
        commit_place();
    }
    return false;
}

bool WindowReader::read_end() noexcept {
    if (is_at_cut()) return wait();
    return lexer_.at == lexer_.end || lexer_.fail(Problem::expected_end);
}

// Commits all but a comment that the cut may have shortened, so that a long run of white space and
// comments is not held whole. Every step and every fault of read() comes after it, so it also gives
// the Reader its copy of the cursor.
bool WindowReader::skip_trivia() noexcept {
    reader_.cursor_ = progress_.cursor;
    Array<Span>& comments = lexer_.storage.comments;
    comments.clear();
    if (!lexer_.skip_trivia()) {
        if (!comments.empty()) progress_.at = comments.back().end;
        return false;
    }
    commit_place();
    if (!is_at_cut()) return true;
    if (!comments.empty() && comments.back().end == progress_.at) {
        progress_.at = comments.back().begin;
    }
    return wait();
}

bool WindowReader::step() noexcept {
    // One step makes at most three nodes, for a range.
    if (!make_room(3)) return false;
    Cursor& cursor = reader_.cursor_ = progress_.cursor;
    Array<DistantField>& fields = lexer_.storage.distant_fields;
    const std::size_t field_count = fields.size();
    if (!(cursor.phase == Phase::before_item ? read_item_and_separator() : read_separator())) {
        fields.set_size(field_count);
        return false;
    }
    progress_.cursor = cursor;
    progress_.stage = Progress::Stage::value;
    commit_place();
    return true;
}

bool WindowReader::read_item_and_separator() noexcept {
    const Cursor& cursor = reader_.cursor_;
    if (!reader_.read_item()) return false;
    if (cursor.levels_left != progress_.cursor.levels_left) return true;
    return lexer_.skip_trivia() && (cursor.context.is_root() ? read_end() : read_separator());
}

bool WindowReader::read_separator() noexcept {
    const Cursor& cursor = reader_.cursor_;
    const bool is_some = cursor.context.kind() == Kind::some;
    if (!reader_.read_separator()) return false;
    // After the comma in a Some the Reader looks for the bracket, which trivia that is cut may
    // hide.
    const bool looked_on = is_some && cursor.phase == Phase::before_item;
    return !looked_on || is_last_ || lexer_.end - lexer_.at >= 4 || wait();
}

bool WindowReader::make_room(std::size_t count) noexcept {
    Cursor& cursor = progress_.cursor;
    Array<Node>& nodes = lexer_.storage.node_block;
    if (nodes.capacity() - node_count() >= count) return true;
    const std::ptrdiff_t open = cursor.open - nodes.data();
    nodes.set_size(node_count());
    if (!nodes.make_room(count)) return lexer_.fail(Problem::out_of_memory);
    cursor.open = nodes.data() + open;
    cursor.out = nodes.end();
    return true;
}

// Fails a step that is sound so far, but that more text could change.
bool WindowReader::wait() noexcept { return lexer_.fail(Problem::none); }

// The lexer and the diagnosis look past a fault by one word and a few bytes, and an error's excerpt
// by less than the margin. So a fault that near the cut may be none, or may have another cause.
WindowReader::Stop WindowReader::give_up() noexcept {
    constexpr std::ptrdiff_t margin = 64;
    if (fault().problem == Problem::none) return Stop::needs_text;
    if (is_last_ || fault().problem == Problem::out_of_memory) return Stop::failed;
    const char* last = std::max(lexer_.at, fault().end);
    const char* word_end = skip_identifier_characters(last, lexer_.end, true);
    return lexer_.end - word_end < margin ? Stop::needs_text : Stop::failed;
}

}  // namespace rondo::detail
