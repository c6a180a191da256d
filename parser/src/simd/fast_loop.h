// The fast path through the forms that make up nearly all real RON. In plain terms:
//
//     forever:
//         before an item:  a closer closes, and a comment is listed; otherwise read `name:` if in
//                          a struct, then a value or an opening bracket
//         after a value:   a comma leads to the next item, and a closer closes
//
// At anything else (a range, a raw string, a mistake) it steps back to the start of the item and
// returns, and the Reader takes that one step. A scalar counts only once the separator after it is
// seen, so `0x1F`, `1..2` and `r"a"` need no tests. It never allocates.
#pragma once

#include <cstring>

#include "read/cursor.h"
#include "read/lexer.h"
#include "rondo/detail/unicode.h"
#include "simd/fast_numbers.h"
#include "simd/fast_strings.h"
#include "simd/fast_trivia.h"

namespace rondo::detail {

template <class Simd>
class FastLoop {
public:
    RONDO_INLINE static void run(Lexer* lexer, Cursor* cursor) noexcept {
        const char* start = lexer->at;
        const char* limit = nullptr;
        // A short text, or the end of a long one, is read from a copy that is padded with NUL,
        // which starts no token.
        alignas(16) char padded[most_copied + lookahead];
        if (const std::ptrdiff_t bytes = lexer->end - start; bytes > most_copied) {
            limit = lexer->end - lookahead;
        } else {
            if (bytes == 0) return;
            std::memcpy(padded + most_copied - bytes, start, static_cast<std::size_t>(bytes));
            // In parts, which compilers write as a few vector stores.
            std::memset(padded + most_copied, 0, 64);
            std::memset(padded + most_copied + 64, 0, lookahead - 64);
            limit = padded + most_copied;
            start = limit - bytes;
        }
        FastLoop loop(*lexer, *cursor, start, limit);
        cursor->phase = loop.read(cursor->phase);
        lexer->at = lexer->text + loop.offset(loop.at_);
        cursor->out = loop.cursor_.out;
        cursor->open = loop.cursor_.open;
        cursor->levels_left = loop.cursor_.levels_left;
        cursor->context = loop.cursor_.context;
        cursor->indentation = static_cast<std::uint8_t>(loop.indentation_);
        cursor->indent_step = static_cast<std::uint8_t>(loop.indent_step_);
    }

private:
    // The most that is read between two tests against the limit: a field's name, a number or a
    // word, and two blocks of white space, each with the few bytes around it.
    static constexpr std::ptrdiff_t lookahead = 4 * block_size + 16;
    static constexpr std::ptrdiff_t most_copied = 1024;

    enum class Item : std::uint8_t { scalar, opened, closer, no_value, unknown };
    enum class Next : std::uint8_t { item, closer, unknown };

    RONDO_INLINE FastLoop(Lexer& lexer, const Cursor& cursor, const char* at,
                          const char* limit) noexcept
        : at_(at),
          limit_(limit),
          last_node_(lexer.storage.node_block.data() + lexer.storage.node_block.capacity()),
          to_offset_(hidden(lexer.offset(lexer.at) - address(at))),
          storage_(lexer.storage),
          cursor_{cursor.out, cursor.open, cursor.levels_left, cursor.context},
          indentation_(cursor.indentation % block_size),
          indent_step_(cursor.indent_step) {}

    RONDO_INLINE Phase read(Phase phase) noexcept {
        if (phase == Phase::after_value) {
            const Next next = read_separator<false>();
            if (next == Next::unknown || (next == Next::closer && !close_all())) return phase;
        } else {
            if (!skip_short_gap()) skip_indentation();
            guess_struct_if_undecided();
        }
        for (;;) {
            const Item stop =
                cursor_.context.has_fields() ? read_scalars<true>() : read_scalars<false>();
            if (stop == Item::closer && !close_all()) return Phase::after_value;
            if (stop == Item::unknown && !take_back_struct() && !read_trivia()) {
                return Phase::before_item;
            }
        }
    }

    // Reads items up to one that is no scalar. A struct's items have a loop of their own, which
    // spares both loops the tests for the kind of container.
    template <bool in_struct>
    RONDO_INLINE Item read_scalars() noexcept {
        while (at_ < limit_ && cursor_.out != last_node_) [[likely]] {
            const char* start = at_;
            prefetch(at_);
            const Item item = read_item<in_struct>();
            if (item == Item::opened || item == Item::closer) return item;
            const Next next = item == Item::scalar ? read_separator<in_struct>() : Next::unknown;
            if (next == Next::unknown) [[unlikely]] {
                at_ = start;
                break;
            }
            ++cursor_.out;
            if (next == Next::closer) return Item::closer;
        }
        return Item::unknown;
    }

    // Comments, or a header. They are read only before an item, where no step back can pass them.
    RONDO_INLINE bool read_trivia() noexcept {
        const char* start = at_;
        if (*at_ == '#' && cursor_.context.is_root() && has_room(storage_.headers)) {
            add_span(storage_.headers, read_plain_header(at_, storage_.extensions));
        }
        while (*at_ == '/' && has_room(storage_.comments)) {
            if (!add_span(storage_.comments, find_comment_end<Simd>(at_, limit_))) break;
        }
        if (at_ == start) return false;
        guess_struct_if_undecided();
        return true;
    }

    [[nodiscard]] RONDO_INLINE bool has_room(const Array<Span>& spans) const noexcept {
        return at_ < limit_ && spans.size() != spans.capacity();
    }

    // Lists the text up to `end`, unless that is null, and skips the white space after it.
    RONDO_INLINE bool add_span(Array<Span>& spans, const char* end) noexcept {
        if (end == nullptr) return false;
        *spans.end() = {offset(at_), offset(end)};
        spans.set_size(spans.size() + 1);
        at_ = end;
        if (!skip_short_gap()) skip_indentation();
        return true;
    }

    // From a closer to the next item. False if it has to stop after a closer.
    RONDO_INLINE bool close_all() noexcept {
        for (;;) {
            cursor_.pop(offset(++at_));
            if (at_ >= limit_) return false;
            const Next next =
                cursor_.context.has_fields() ? read_separator<true>() : read_separator<false>();
            if (next != Next::closer) return next == Next::item;
        }
    }

    // Without `in_struct` it works in any container.
    template <bool in_struct>
    RONDO_INLINE Next read_separator() noexcept {
        Context& context = cursor_.context;
        if (in_struct && sees(",\n")) {
            ++at_;
            return skip_indentation() || *at_ != ')' ? Next::item : Next::closer;
        }
        if (*at_ != ',' || !(in_struct || context.takes_commas())) {
            if (byte_of(*at_) <= ' ') skip_lesser_indentation(Simd::blank_length(at_));
            if constexpr (in_struct) return *at_ == ')' ? Next::closer : Next::unknown;
            if (*at_ == context.closer() && context.may_end_after_value()) return Next::closer;
            if (context.kind() != Kind::map || *at_ != (context.at_key() ? ':' : ',')) {
                return Next::unknown;
            }
            context.swap_key_and_value();
        }
        ++at_;
        if (!skip_short_gap()) skip_indentation();
        return Next::item;
    }

    // Skips nothing, or one space. False if there is other white space.
    RONDO_INLINE bool skip_short_gap() noexcept {
        if (byte_of(at_[0]) > ' ') return true;
        if (at_[0] != ' ' || byte_of(at_[1]) <= ' ') return false;
        ++at_;
        return true;
    }

    // Moves `length` bytes on, if that is the `guess`. A scan takes some twenty cycles, and the
    // next one needs its result. The guess is known sooner, so by adding that, the processor runs
    // ahead of the scan, which only confirms it.
    RONDO_INLINE bool move_as_guessed(std::size_t length, std::size_t guess) noexcept {
        const char* guessed = hidden(at_ + guess);
        if (length != guess) return false;
        at_ = guessed;
        return true;
    }

    // A line is mostly indented as the last one. False if this one is not.
    RONDO_INLINE bool skip_indentation() noexcept {
        std::size_t length = Simd::blank_length(at_);
        if (move_as_guessed(length, indentation_)) [[likely]] {
            return true;
        }
        if (length == block_size) {
            length = skip_blank_blocks(length);
            if (move_as_guessed(length, indentation_)) return true;
        }
        skip_lesser_indentation(length);
        return false;
    }

    // Before a closer. `length` is that of the white space in the block at `at_`.
    RONDO_INLINE void skip_lesser_indentation(std::size_t length) noexcept {
        move_to_line(skip_blank_blocks(length), indentation_ - indent_step_);
    }

    // After an opening bracket.
    RONDO_INLINE void skip_greater_indentation() noexcept {
        const std::size_t before = indentation_;
        if (!move_to_line(skip_blank_blocks(Simd::blank_length(at_)), before + indent_step_)) {
            indent_step_ = indentation_ - before;
        }
    }

    // Whole blocks are left out of the indentation. False if the guess was wrong.
    RONDO_INLINE bool move_to_line(std::size_t length, std::size_t guess) noexcept {
        indentation_ = guess % block_size;
        if (move_as_guessed(length, indentation_)) [[likely]] {
            return true;
        }
        at_ += length;
        indentation_ = length % block_size;
        return false;
    }

    // Skips the blocks that are all white space, or stops past the limit. `length` is that of the
    // white space in the block at `at_`, as is the result.
    RONDO_INLINE std::size_t skip_blank_blocks(std::size_t length) noexcept {
        while (length == block_size && at_ < limit_) [[unlikely]] {
            at_ += block_size;
            length = Simd::blank_length(at_);
        }
        return length;
    }

    // Moves to the end of a number or a word. In a struct, that is mostly the field's first
    // punctuation, which can be looked for before the length of the field's name is known.
    template <bool in_struct>
    RONDO_INLINE void end_token(const char* end, const char* name) noexcept {
        if constexpr (in_struct && Simd::has_wide_vectors) {
            at_ = name;
            const auto length = static_cast<std::size_t>(end - name);
            if (move_as_guessed(length, Simd::first(Simd::punctuation(name)))) [[likely]] {
                return;
            }
            end = hidden(end);
        }
        at_ = end;
    }

    template <bool in_struct>
    RONDO_INLINE Item read_item() noexcept {
        const char* name = at_;
        Node& node = *cursor_.out;
        node.tag = node.length = node.field_length = node.field_gap = 0;
        if constexpr (in_struct) {
            if (byte_of(*at_) < 'A') return *at_ == ')' ? Item::closer : Item::unknown;
            if (!read_field_name(node)) return Item::unknown;
        }
        const Item item = read_value<in_struct>(node, name);
        if (item != Item::no_value) [[likely]] {
            return item;
        }
        if constexpr (in_struct) {
            return read_aligned_value(node);
        } else {
            return sees_closer() ? Item::closer : Item::unknown;
        }
    }

    // In a struct, `name` is where the scans that guess the field's end start.
    template <bool in_struct>
    RONDO_INLINE Item read_value(Node& node, const char* name) noexcept {
        node.begin = offset(at_);
        const char first = *at_;
        if (first == '"') return read_string<in_struct>(node, name);
        if (first == '(') return open(Kind::tuple);
        if (byte_of(first) <= '9') {
            return first >= '-' ? read_number<in_struct>(node, name) : Item::no_value;
        }
        if ((first | 0x20) < '{') return read_word<in_struct>(node, name);
        if (first == '[') return open(Kind::list);
        if (first == '{') return open(Kind::map);
        return Item::no_value;
    }

    // A field's value after more than one space, as where values are lined up in a column.
    RONDO_INLINE Item read_aligned_value(Node& node) noexcept {
        if (at_ >= limit_) return Item::unknown;
        const std::size_t length = Simd::blank_length(at_);
        node.field_gap = static_cast<std::uint8_t>(node.field_gap + length);
        at_ += length;
        const Item item = read_value<false>(node, at_);
        return item == Item::no_value ? Item::unknown : item;
    }

    [[nodiscard]] RONDO_INLINE bool sees_closer() const noexcept {
        return *at_ == cursor_.context.closer() && cursor_.context.may_end_before_item();
    }

    // `name:`, and one space if there is one.
    RONDO_INLINE bool read_field_name(Node& node) noexcept {
        const std::size_t length = Simd::word_length(at_);
        at_ += length;
        if (sees(": ")) return keep_field_name(node, length, 2);
        if (*at_ == ':') [[likely]] {
            return keep_field_name(node, length, 1);
        }
        // A longer name, for as long as skip_plain_field() would find the quote after it.
        if (length != block_size || at_ >= limit_) return false;
        const std::size_t more = Simd::word_length(at_);
        at_ += more;
        return more < block_size - 2 && *at_ == ':' &&
               keep_field_name(node, length + more, at_[1] == ' ' ? 2 : 1);
    }

    RONDO_INLINE bool keep_field_name(Node& node, std::size_t length, std::size_t gap) noexcept {
        node.field_length = static_cast<std::uint8_t>(length);
        node.field_gap = static_cast<std::uint8_t>(length + gap);
        at_ += gap;
        return true;
    }

    RONDO_INLINE Item open(Kind kind) noexcept {
        if (cursor_.levels_left == 0) return Item::unknown;
        if ((kind == Kind::list || kind == Kind::map) && at_[1] == Context::of(kind).closer()) {
            return keep_empty(kind);
        }
        prefetch(cursor_.out);
        cursor_.push(kind);
        ++at_;
        if (!skip_short_gap()) skip_greater_indentation();
        if (kind == Kind::tuple) guess_struct();
        return Item::opened;
    }

    // `[]` and `{}` are so common that it pays not to open them.
    RONDO_INLINE Item keep_empty(Kind kind) noexcept {
        cursor_.context.mark_nested();
        keep(*cursor_.out, kind, 2, 1);
        cursor_.out->tag = Context::of(kind).tag();
        return Item::scalar;
    }

    // Parentheses that start with a small letter are taken for a struct without a look at the rest.
    RONDO_INLINE void guess_struct() noexcept {
        if (byte_of(*at_) >= 'a' ||
            (byte_of(*at_) >= 'A' && at_ < limit_ && at_[Simd::word_length(at_)] == ':')) {
            cursor_.context.become(Kind::structure);
        }
    }

    RONDO_INLINE void guess_struct_if_undecided() noexcept {
        if (cursor_.context.kind() == Kind::tuple && has_no_items()) guess_struct();
    }

    // When the first item is no plain field. False if there is no guess to take back.
    RONDO_INLINE bool take_back_struct() noexcept {
        if (!cursor_.context.has_fields() || !has_no_items()) return false;
        cursor_.context.become(Kind::tuple);
        return true;
    }

    [[nodiscard]] RONDO_INLINE bool has_no_items() const noexcept {
        return cursor_.out == cursor_.open + 1;
    }

    RONDO_INLINE Item keep(Node& node, Kind kind, std::size_t length,
                           std::uint32_t extra) noexcept {
        at_ += length;
        node.tag = static_cast<std::uint8_t>(kind);
        node.extent = {offset(at_), extra};
        return Item::scalar;
    }

    template <std::size_t size>
    [[nodiscard]] RONDO_INLINE bool sees(const char (&word)[size]) const noexcept {
        return starts_with(at_, word);
    }

    template <bool in_struct>
    RONDO_INLINE Item read_word(Node& node, const char* name) noexcept {
        if (*at_ >= 'a') {
            if (sees("false")) return keep(node, Kind::boolean, 5, 0);
            if (sees("true")) return keep(node, Kind::boolean, 4, 1);
            if (sees("inf")) return Item::unknown;
        } else {
            if (sees("None")) return keep(node, Kind::none, 4, 0);
            if (sees("Some")) return read_some(node);
            if (sees("NaN")) return Item::unknown;
        }
        const std::size_t length = Simd::word_length(at_);
        if (length == 0) return Item::unknown;
        end_token<in_struct>(at_ + length, name);
        if (*at_ != '(') {
            if (!sees(" (")) return keep(node, Kind::name, 0, 0);
            ++at_;
        }
        node.length = static_cast<std::uint8_t>(length);
        return open(Kind::tuple);
    }

    RONDO_INLINE Item read_some(Node& node) noexcept {
        node.length = 4;
        at_ += 4;
        return *at_ == '(' ? open(Kind::some) : Item::unknown;
    }

    template <bool in_struct>
    RONDO_INLINE Item read_string(Node& node, const char* name) noexcept {
        const char* content = at_ + 1;
        at_ = in_struct ? skip_plain_field<Simd>(name, content, limit_)
                        : skip_plain_text<Simd>(content, limit_);
        if (*at_ == '"') [[likely]] {
            return keep(node, Kind::string, 1, 1);
        }
        keep(node, Kind::string, 0, 1);
        at_ = Simd::template noinline<finish_string<Simd>>(content, at_, limit_, &node,
                                                           &storage_.decoded_block);
        if (at_ == nullptr) return Item::unknown;
        node.extent.end = offset(++at_);
        return Item::scalar;
    }

    template <bool in_struct>
    RONDO_INLINE Item read_number(Node& node, const char* name) noexcept {
        // One digit. The test for it comes second, since a sign is hard to predict.
        if (byte_of(at_[1]) < '.' && is_digit(hidden(*at_))) {
            node.length = 1;
            at_ = keep_integer(&node, byte_of(*at_) - '0', 0, at_ + 1);
            return Item::scalar;
        }
        const char* end = read_decimal<Simd>(at_, &node);
        if (end == nullptr) return Item::unknown;
        node.length = static_cast<std::uint8_t>(end - at_);
        end_token<in_struct>(end, name);
        return Item::scalar;
    }

    [[nodiscard]] RONDO_INLINE std::uint32_t offset(const char* place) const noexcept {
        return address(place) + to_offset_;
    }
    RONDO_INLINE static std::uint32_t address(const char* place) noexcept {
        return static_cast<std::uint32_t>(reinterpret_cast<std::uintptr_t>(place));
    }

    // Copies, which the compiler can keep in registers.
    const char* at_;
    const char* const limit_;
    const Node* const last_node_;    // the end of the node block
    const std::uint32_t to_offset_;  // what makes an address an offset in the text
    Storage& storage_;
    Cursor cursor_;
    std::size_t indentation_;
    std::size_t indent_step_;
};

}  // namespace rondo::detail
