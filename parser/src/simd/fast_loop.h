// The fast path through the forms that make up nearly all real RON. In plain terms:
//
//     forever:
//         before an item:  a closer closes; otherwise read `name:` if in a struct, then a value
//                          or an opening bracket
//         after a value:   a comma leads to the next item, and a closer closes
//
// At anything else (a comment, a suffix, a raw string, a mistake) it steps back to the start of the
// item and returns, and the Reader takes that one step. A scalar counts only once the separator
// after it is seen, so `1u8`, `1..2` and `r"a"` need no tests.
#pragma once

#include <algorithm>
#include <cstring>

#include "read/cursor.h"
#include "read/lexer.h"
#include "rondo/detail/unicode.h"
#include "simd/fast_numbers.h"
#include "simd/fast_strings.h"

namespace rondo::detail {

template <class Simd>
class FastLoop {
public:
    RONDO_INLINE static void run(Lexer* lexer, Cursor* cursor) noexcept {
        Array<Node>& nodes = lexer->storage.node_block;
        const char* start = lexer->at;
        std::ptrdiff_t bytes = lexer->end - start - lookahead;
        // The end of the text is read from a copy, padded with NUL, which starts no token.
        char padded[2 * lookahead];
        if (bytes <= 0) {
            bytes += lookahead;
            std::memset(padded, 0, sizeof padded);
            std::memcpy(padded, start, static_cast<std::size_t>(bytes));
            start = padded;
        }
        // Each node takes a byte or more, so one limit guards the text and the node block.
        const std::ptrdiff_t room = std::min(bytes, nodes.data() + nodes.capacity() - cursor->out);
        if (room <= 0) return;
        FastLoop loop(*lexer, *cursor, start, start + room);
        const Phase phase = loop.read(cursor->phase);
        lexer->at += loop.at_ - start;
        *cursor = loop.cursor_;
        cursor->phase = phase;
    }

private:
    // The most that is read between two tests against the limit: a field's name, a number or a
    // word, and two blocks of white space, each with the few bytes around it.
    static constexpr std::ptrdiff_t lookahead = 4 * block_size + 8;

    enum class Item : std::uint8_t { scalar, opened, unknown };
    enum class Next : std::uint8_t { item, closer, unknown };

    RONDO_INLINE FastLoop(Lexer& lexer, const Cursor& cursor, const char* at,
                          const char* limit) noexcept
        : at_(at),
          limit_(limit),
          origin_(address(at) - lexer.offset(lexer.at)),
          decoded_(lexer.storage.decoded_block),
          cursor_(cursor) {}

    RONDO_INLINE Phase read(Phase phase) noexcept {
        if (phase == Phase::after_value) {
            const Next next = read_separator();
            if (next == Next::unknown || (next == Next::closer && !close_all())) return phase;
        } else if (cursor_.context.kind() == Kind::tuple && cursor_.out == cursor_.open + 1) {
            settle_parentheses();
        }
        while (at_ < limit_) {
            if (*at_ == cursor_.context.closer()) {
                if (!cursor_.context.may_end_before_item()) break;
            } else {
                const char* start = at_;
                const Item item = read_item();
                if (item == Item::opened) continue;
                const Next next = item == Item::scalar ? read_separator() : Next::unknown;
                if (next == Next::unknown) [[unlikely]] {
                    at_ = start;
                    break;
                }
                ++cursor_.out;
                if (next == Next::item) continue;
            }
            if (!close_all()) return Phase::after_value;
        }
        return Phase::before_item;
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

    RONDO_INLINE Next read_separator() noexcept {
        Context& context = cursor_.context;
        if (*at_ != ',' || !context.takes_commas()) {
            if (byte_of(*at_) <= ' ') skip_blanks();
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
        // A line is nearly always indented as its container's first. Adding that guess, and only
        // checking it against the scan, lets the processor run ahead of the scan.
        std::size_t guess = cursor_.context.item_spacing();
        if (Simd::blank_length(at_) == guess) {
#if defined(__GNUC__)
            asm("" : "+r"(guess));  // Or the compiler adds the scan's result, knowing it is equal.
#endif
            at_ += guess;
        } else {
            skip_blanks();
        }
    }

    // May stop early, past the limit.
    RONDO_INLINE void skip_blanks() noexcept {
        std::size_t length = Simd::blank_length(at_);
        while (length == block_size && at_ < limit_) [[unlikely]] {
            at_ += block_size;
            length = Simd::blank_length(at_);
        }
        at_ += length;
    }

    RONDO_INLINE Item read_item() noexcept {
        Node& node = *cursor_.out;
        node.tag = node.length = node.field_length = node.field_gap = 0;
        if (cursor_.context.has_fields()) {
            const std::size_t length = Simd::word_length(at_);
            if (at_[length] != ':' || byte_of(*at_) < 'A') return Item::unknown;
            const std::size_t gap = length + 1;
            node.field_length = static_cast<std::uint8_t>(length);
            node.field_gap = static_cast<std::uint8_t>(gap + 1);
            at_ += gap + 1;
            if (at_[-1] != ' ') {
                node.field_gap = static_cast<std::uint8_t>(gap);
                --at_;
            }
        }
        node.begin = offset(at_);
        const char first = *at_;
        if (first == '"') return read_string(node);
        if (first == '(') return open(Kind::tuple);
        if (is_digit(first) || first == '-') return read_number(node);
        if (first == '[') return open(Kind::list);
        if (first == '{') return open(Kind::map);
        return read_word(node);
    }

    RONDO_INLINE Item open(Kind kind) noexcept {
        if (cursor_.levels_left == 0) return Item::unknown;
        cursor_.push(kind);
        if (byte_of(*++at_) <= ' ') {
            const char* start = at_;
            skip_blanks();
            cursor_.context.set_item_spacing(static_cast<std::uint32_t>(at_ - start) % block_size);
        }
        if (kind == Kind::tuple) settle_parentheses();
        return Item::opened;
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

    RONDO_INLINE Item read_word(Node& node) noexcept {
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
        const std::size_t bracket = at_[length] == ' ' ? length + 1 : length;
        if (at_[bracket] != '(') return keep(node, Kind::name, length, 0);
        node.length = static_cast<std::uint8_t>(length);
        at_ += bracket;
        return open(Kind::tuple);
    }

    RONDO_INLINE Item read_string(Node& node) noexcept {
        const char* content = at_ + 1;
        const char* block = content;
        std::size_t plain = Simd::plain_length(block);
        while (plain == block_size && block < limit_) [[unlikely]] {
            block += block_size;
            plain = Simd::plain_length(block);
        }
        at_ = block + plain;
        keep(node, Kind::string, 1, 1);
        if (at_[-1] == '"') [[likely]] {
            return Item::scalar;
        }
        at_ = Simd::template noinline<finish_string<Simd>>(content, at_ - 1, limit_, &node,
                                                           &decoded_);
        if (at_ == nullptr) return Item::unknown;
        node.extent.end = offset(++at_);
        return Item::scalar;
    }

    RONDO_INLINE Item read_number(Node& node) noexcept {
        const char* end = read_plain_number<Simd>(at_, &node);
        if (end == nullptr) return Item::unknown;
        node.length = static_cast<std::uint8_t>(end - at_);
        at_ = end;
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
    const std::uint32_t origin_;  // the address that offset 0 would have
    Array<char>& decoded_;
    Cursor cursor_;
};

}  // namespace rondo::detail
