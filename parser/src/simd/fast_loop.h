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

#include <algorithm>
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
        Array<Node>& nodes = lexer->storage.node_block;
        const Node* last_node = nodes.data() + nodes.capacity();
        if (cursor->out == last_node) return;
        const char* start = lexer->at;
        const char* limit = nullptr;
        // A short text, or the end of a long one, is read from a copy that is padded with NUL,
        // which starts no token.
        char padded[most_copied + lookahead];
        if (const std::ptrdiff_t bytes = lexer->end - start; bytes > most_copied) {
            limit = lexer->end - lookahead;
        } else {
            if (bytes == 0) return;
            std::memcpy(padded + most_copied - bytes, start, static_cast<std::size_t>(bytes));
            for (std::ptrdiff_t i = 0; i < lookahead; i += 16) {
                std::memset(padded + most_copied + i, 0, 16);
            }
            limit = padded + most_copied;
            start = limit - bytes;
        }
        FastLoop loop(*lexer, *cursor, start, limit, last_node);
        const Phase phase = loop.read(cursor->phase);
        lexer->at += loop.at_ - start;
        *cursor = loop.cursor_;
        cursor->phase = phase;
    }

private:
    // The most that is read between two tests against the limit: a field's name, a number or a
    // word, and two blocks of white space, each with the few bytes around it.
    static constexpr std::ptrdiff_t lookahead = 4 * block_size + 16;
    static constexpr std::ptrdiff_t most_copied = 1024;

    enum class Item : std::uint8_t { scalar, opened, closer, unknown };
    enum class Next : std::uint8_t { item, closer, unknown };

    RONDO_INLINE FastLoop(Lexer& lexer, const Cursor& cursor, const char* at, const char* limit,
                          const Node* last_node) noexcept
        : at_(at),
          limit_(limit),
          last_node_(last_node),
          origin_(address(at) - lexer.offset(lexer.at)),
          storage_(lexer.storage),
          cursor_(cursor) {}

    RONDO_INLINE Phase read(Phase phase) noexcept {
        if (phase == Phase::after_value) {
            const Next next = read_separator();
            if (next == Next::unknown || (next == Next::closer && !close_all())) return phase;
        } else {
            resume_before_item();
        }
        for (;;) {
            const Item stop =
                cursor_.context.has_fields() ? read_scalars<true>() : read_scalars<false>();
            if (stop == Item::closer && !close_all()) return Phase::after_value;
            if (stop == Item::unknown && !read_trivia()) return Phase::before_item;
        }
    }

    // Reads items up to one that is no scalar. A struct's items have a loop of their own, which
    // spares both loops the tests for the kind of container.
    template <bool in_struct>
    RONDO_INLINE Item read_scalars() noexcept {
        while (at_ < limit_ && cursor_.out != last_node_) [[likely]] {
            const char* start = at_;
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

    // A comment, or a header. They are read only before an item, where no step back can pass them.
    RONDO_INLINE bool read_trivia() noexcept {
        const bool is_comment = *at_ == '/';
        if (!is_comment && (*at_ != '#' || !cursor_.context.is_root())) return false;
        Array<Span>& list = is_comment ? storage_.comments : storage_.headers;
        if (at_ >= limit_ || list.size() == list.capacity()) return false;
        const char* end = is_comment ? Simd::template noinline<find_comment_end<Simd>>(at_, limit_)
                                     : read_plain_header(at_, storage_.extensions);
        if (end == nullptr) return false;
        *list.end() = {offset(at_), offset(end)};
        list.set_size(list.size() + 1);
        at_ = end;
        resume_before_item();
        return true;
    }

    RONDO_INLINE void resume_before_item() noexcept {
        skip_to_item();
        if (cursor_.context.kind() == Kind::tuple && cursor_.out == cursor_.open + 1) {
            settle_parentheses();
        }
    }

    // From a closer to the next item. False if it has to stop after a closer.
    RONDO_INLINE bool close_all() noexcept {
        for (;;) {
            cursor_.pop(offset(++at_));
            if (at_ >= limit_) return false;
            const Next next = read_separator();
            if (next != Next::closer) return next == Next::item;
        }
    }

    template <bool in_struct = false>
    RONDO_INLINE Next read_separator() noexcept {
        Context& context = cursor_.context;
        if (*at_ != ',' || !(in_struct || context.takes_commas())) {
            if (byte_of(*at_) <= ' ') skip_blanks();
            if constexpr (in_struct) return *at_ == ')' ? Next::closer : Next::unknown;
            if (*at_ == context.closer() && context.may_end_after_value()) return Next::closer;
            if (context.kind() != Kind::map || *at_ != (context.at_key() ? ':' : ',')) {
                return Next::unknown;
            }
            context.swap_key_and_value();
        }
        ++at_;
        skip_to_item();
        return Next::item;
    }

    // The white space before an item.
    RONDO_INLINE void skip_to_item() noexcept {
        if (byte_of(at_[0]) > ' ') return;
        if (at_[0] == ' ' && byte_of(at_[1]) > ' ') {
            ++at_;
            return;
        }
        skip_indentation();
    }

    // Moves to `place`. A scan takes some twenty cycles, and the next one needs its result. So if
    // `guess`, which is known sooner, is the same place, the loop goes on from the guess, and the
    // processor runs ahead of the scan that only confirms it.
    RONDO_INLINE bool move_to(const char* place, const char* guess) noexcept {
        const char* early = guess;
        hide(early);
        if (place != guess) {
            at_ = place;
            return false;
        }
        hide(early);
        at_ = early;
        return true;
    }

    // Keeps the compiler from knowing what `place` equals, and from choosing it without a branch.
    RONDO_INLINE static void hide([[maybe_unused]] const char*& place) noexcept {
#if defined(__GNUC__) && !defined(__wasm__)
        asm volatile("" : "+r"(place));
#endif
    }

    // A line is nearly always indented as its container's first, or, if it has the closer, as the
    // container itself.
    RONDO_INLINE void skip_indentation() noexcept {
        const std::size_t inner = cursor_.context.item_spacing();
        const char* block = at_;
        if (move_to(block + Simd::blank_length(block), block + inner)) [[likely]] {
            return;
        }
        const auto length = static_cast<std::size_t>(at_ - block);
        at_ = block;
        const std::size_t rest = skip_blank_blocks(length);
        block = at_;
        if (!move_to(block + rest, block + cursor_.outer_context().item_spacing())) {
            move_to(block + rest, block + inner);
        }
    }

    // The white space before a container's first item is mostly one step more than its parent's.
    RONDO_INLINE void skip_first_indentation() noexcept {
        const std::uint32_t outer = cursor_.context.item_spacing();
        const std::size_t rest = skip_blank_blocks(Simd::blank_length(at_));
        std::uint32_t spacing = (outer + indent_step_) % block_size;
        if (!move_to(at_ + rest, at_ + spacing)) {
            spacing = static_cast<std::uint32_t>(rest) % block_size;
            if (spacing > 1) indent_step_ = spacing - outer;
        }
        cursor_.context.set_item_spacing(spacing);
    }

    // Moves to the end of a number or a word. In a struct, that is mostly the field's first
    // punctuation, which can be looked for before the length of the field's name is known.
    template <bool in_struct>
    RONDO_INLINE void end_token(const char* end, const char* item) noexcept {
        if constexpr (in_struct && Simd::has_wide_vectors) {
            move_to(end, item + Simd::first(Simd::punctuation(item)));
        } else {
            at_ = end;
        }
    }

    // Skips the blocks that are all white space, or stops past the limit. `length` is that of the
    // white space in the block at `at_`, as is the result.
    RONDO_INLINE std::size_t skip_blank_blocks(std::size_t length) noexcept {
        while (length == block_size && at_ < limit_) {
            at_ += block_size;
            length = Simd::blank_length(at_);
        }
        return length;
    }

    RONDO_INLINE void skip_blanks() noexcept {
        const std::size_t rest = skip_blank_blocks(Simd::blank_length(at_));
        at_ += rest;
    }

    template <bool in_struct>
    RONDO_INLINE Item read_item() noexcept {
        const char* item = at_;
        Node& node = *cursor_.out;
        node.tag = node.length = node.field_length = node.field_gap = 0;
        if constexpr (in_struct) {
            if (byte_of(*at_) < 'A') return *at_ == ')' ? Item::closer : Item::unknown;
            if (!read_field_name(node)) return Item::unknown;
        }
        node.begin = offset(at_);
        const char first = *at_;
        if (first == '"') return read_string<in_struct>(node, item);
        if (first >= '-' && first <= '9') return read_number<in_struct>(node, item);
        if (first == '(') return open(Kind::tuple);
        if (first == '[') return open(Kind::list);
        if (first == '{') return open(Kind::map);
        if (!in_struct && first == cursor_.context.closer()) {
            return cursor_.context.may_end_before_item() ? Item::closer : Item::unknown;
        }
        return read_word<in_struct>(node, item);
    }

    // `name:`, and one space if there is one.
    RONDO_INLINE bool read_field_name(Node& node) noexcept {
        const std::size_t length = Simd::word_length(at_);
        at_ += length;
        node.field_length = static_cast<std::uint8_t>(length);
        if (sees(": ")) {
            node.field_gap = static_cast<std::uint8_t>(length + 2);
            at_ += 2;
            return true;
        }
        node.field_gap = static_cast<std::uint8_t>(length + 1);
        return *at_++ == ':';
    }

    RONDO_INLINE Item open(Kind kind) noexcept {
        if (cursor_.levels_left == 0) return Item::unknown;
        if ((kind == Kind::list || kind == Kind::map) && at_[1] == Context::of(kind).closer()) {
            return keep_empty(kind);
        }
        cursor_.push(kind);
        if (byte_of(*++at_) <= ' ') skip_first_indentation();
        if (kind == Kind::tuple) settle_parentheses();
        return Item::opened;
    }

    // `[]` and `{}` are so common that it pays not to open them.
    RONDO_INLINE Item keep_empty(Kind kind) noexcept {
        cursor_.context.mark_nested();
        keep(*cursor_.out, kind, 2, 1);
        cursor_.out->tag = Context::of(kind).tag();
        return Item::scalar;
    }

    // A first field that is not plainly `name:` fails as a value, and the Reader decides.
    RONDO_INLINE void settle_parentheses() noexcept {
        if (at_ < limit_ && byte_of(*at_) >= 'A' && at_[Simd::word_length(at_)] == ':') {
            cursor_.context.become(Kind::structure);
        }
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
        return std::memcmp(at_, word, size - 1) == 0;
    }

    template <bool in_struct>
    RONDO_INLINE Item read_word(Node& node, const char* item) noexcept {
        if (sees("false")) return keep(node, Kind::boolean, 5, 0);
        if (sees("None")) return keep(node, Kind::none, 4, 0);
        if (sees("true")) return keep(node, Kind::boolean, 4, 1);
        if (sees("Some(")) {
            node.length = 4;
            at_ += 4;
            return open(Kind::some);
        }
        const std::size_t length = Simd::word_length(at_);
        if (length == 0 || sees("Some") || sees("inf") || sees("NaN")) return Item::unknown;
        end_token<in_struct>(at_ + length, item);
        if (*at_ != '(') {
            if (!sees(" (")) return keep(node, Kind::name, 0, 0);
            ++at_;
        }
        node.length = static_cast<std::uint8_t>(length);
        return open(Kind::tuple);
    }

    template <bool in_struct>
    RONDO_INLINE Item read_string(Node& node, const char* item) noexcept {
        const char* content = at_ + 1;
        at_ = in_struct ? skip_plain_field<Simd>(item, content, limit_)
                        : skip_plain_text<Simd>(content, limit_);
        keep(node, Kind::string, 1, 1);
        if (at_[-1] == '"') [[likely]] {
            return Item::scalar;
        }
        at_ = Simd::template noinline<finish_string<Simd>>(content, at_ - 1, limit_, &node,
                                                           &storage_.decoded_block);
        if (at_ == nullptr) return Item::unknown;
        node.extent.end = offset(++at_);
        return Item::scalar;
    }

    template <bool in_struct>
    RONDO_INLINE Item read_number(Node& node, const char* item) noexcept {
        const char* end = read_plain_number<Simd>(at_, &node);
        if (end == nullptr || (*end != ',' && is_letter(*end))) [[unlikely]] {
            end = Simd::template noinline<read_any_number<Simd>>(at_, &node);
            if (end == nullptr) return Item::unknown;
        }
        node.length = static_cast<std::uint8_t>(end - at_);
        end_token<in_struct>(end, item);
        return Item::scalar;
    }

    [[nodiscard]] RONDO_INLINE std::uint32_t offset(const char* place) const noexcept {
        return address(place) - origin_;
    }
    RONDO_INLINE static std::uint32_t address(const char* place) noexcept {
        return static_cast<std::uint32_t>(reinterpret_cast<std::uintptr_t>(place));
    }

    // Copies, which the compiler can keep in registers.
    const char* at_;
    const char* const limit_;
    const Node* const last_node_;  // the end of the node block
    const std::uint32_t origin_;   // the address that offset 0 would have
    Storage& storage_;
    Cursor cursor_;
    std::uint32_t indent_step_ = 4;
};

}  // namespace rondo::detail
