// The fast path through the forms that make up nearly all real RON. In plain terms:
//
//     forever:
//         before an item:  a closer closes; otherwise read `name:` if in a struct, then a value
//                          or an opening bracket
//         after a value:   a comma leads to the next item, and a closer closes
//
// At anything else (a comment, a suffix, a raw string, a mistake, the last bytes of the text) it
// steps back to the start of the item and returns, and the Reader takes that one step. A scalar
// counts only once the separator after it is seen, so `1u8`, `1..2` and `r"a"` need no tests.
#pragma once

#include <algorithm>
#include <bit>
#include <cfloat>
#include <cstring>

#include <fast_float/fast_float.h>

#include "read/cursor.h"
#include "read/lexer.h"
#include "read/number.h"
#include "simd/digits.h"
#include "simd/text_scan.h"
#include "text/unicode.h"

namespace rondo::detail {

template <class Simd>
class FastLoop {
public:
    RONDO_INLINE static void run(Lexer& lexer, Cursor& cursor) noexcept {
        Array<Node>& nodes = lexer.storage.node_block;
        const std::ptrdiff_t bytes = lexer.end - lexer.at - lookahead;
        // Each node takes a byte or more, so one limit guards the text and the node block.
        const std::ptrdiff_t room = std::min(bytes, nodes.data() + nodes.capacity() - cursor.out);
        if (room <= 0) return;
        FastLoop loop(lexer, cursor, lexer.at + room);
        const Phase phase = loop.read(cursor.phase);
        lexer.at = loop.at_;
        cursor = loop.cursor_;
        cursor.phase = phase;
    }

private:
    // The most that is read between two tests against the limit: a field's name, a number or a
    // word, and two blocks of white space, each with the few bytes around it.
    static constexpr std::ptrdiff_t lookahead = 4 * block_size + 16;

    enum class Item : std::uint8_t { scalar, opened, unknown };
    enum class Next : std::uint8_t { item, closer, unknown };

    RONDO_INLINE FastLoop(Lexer& lexer, const Cursor& cursor, const char* limit) noexcept
        : at_(lexer.at),
          limit_(limit),
          text_(lexer.text),
          nodes_(lexer.storage.node_block.data()),
          decoded_(lexer.storage.decoded_block),
          cursor_(cursor) {}

    RONDO_INLINE Phase read(Phase phase) noexcept {
        if (phase == Phase::after_value) {
            const Next next = read_separator();
            if (next == Next::unknown || (next == Next::closer && !close_all())) return phase;
        }
        while (at_ < limit_) {
            if (*at_ == cursor_.context.closer()) {
                if (!cursor_.context.may_end()) break;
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
            cursor_.pop(nodes_, offset(++at_));
            if (at_ >= limit_) return false;
            const Next next = read_separator();
            if (next != Next::closer) return next == Next::item;
        }
    }

    RONDO_INLINE Next read_separator() noexcept {
        Context& context = cursor_.context;
        if (*at_ != ',' || !context.takes_commas()) {
            if (byte_of(*at_) <= ' ') skip_blanks();
            if (context.is_root()) return Next::unknown;
            if (*at_ == context.closer() && !context.at_key()) return Next::closer;
            if (context.kind() != Kind::map || *at_ != (context.at_key() ? ':' : ',')) {
                return Next::unknown;
            }
            context.swap_key_and_value();
        }
        ++at_;
        skip_gap();
        return Next::item;
    }

    // The white space before an item.
    RONDO_INLINE void skip_gap() noexcept {
        if (byte_of(at_[0]) > ' ') return;
        if (at_[0] == ' ' && byte_of(at_[1]) > ' ') {
            ++at_;
            return;
        }
        // A line is nearly always indented as its container's first. Adding that guess, and only
        // checking it against the scan, lets the processor run ahead of the scan.
        std::size_t guess = cursor_.context.gap();
        if (Simd::first(~Simd::blank(at_)) == guess && guess < block_size) {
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
        Mask others = ~Simd::blank(at_);
        while (others == 0 && at_ < limit_) {
            at_ += block_size;
            others = ~Simd::blank(at_);
        }
        at_ += Simd::first(others);
    }

    [[nodiscard]] RONDO_INLINE std::size_t word_length() const noexcept {
        return Simd::first(~Simd::word(at_));
    }

    RONDO_INLINE Item read_item() noexcept {
        Node& node = *cursor_.out;
        node.length = node.field_length = node.field_gap = 0;
        if (cursor_.context.has_fields()) {
            const std::size_t length = word_length();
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
        cursor_.push(nodes_, kind);
        if (byte_of(*++at_) <= ' ') {
            const char* start = at_;
            skip_blanks();
            cursor_.context.set_gap(static_cast<std::uint32_t>(at_ - start));
        }
        // A first field that is not plainly `name:` fails as a value, and the Reader decides.
        if (kind == Kind::tuple && at_ < limit_ && byte_of(*at_) >= 'A' &&
            at_[word_length()] == ':') {
            cursor_.context.become(Kind::structure);
        }
        return Item::opened;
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
        const std::size_t length = word_length();
        if (length == 0 || sees("Some") || sees("inf") || sees("NaN")) return Item::unknown;
        if (at_[length] != '(') return keep(node, Kind::name, length, 0);
        node.length = static_cast<std::uint8_t>(length);
        at_ += length;
        return open(Kind::tuple);
    }

    RONDO_INLINE Item read_string(Node& node) noexcept {
        const char* run = at_ + 1;
        at_ = skip_text_blocks<Simd>(run, limit_, '"', '\\');
        if (*at_ == '"') [[likely]] {
            return keep(node, Kind::string, 1, 1);
        }
        return read_escapes(node, run);
    }

    RONDO_INLINE Item read_escapes(Node& node, const char* run) noexcept {
        const std::size_t header = decoded_.size();
        std::size_t used = header + sizeof(std::uint32_t);
        for (;;) {
            // Whole blocks are copied, so up to one more is written than is kept.
            const auto size = static_cast<std::size_t>(at_ - run);
            if (used + size + block_size >= decoded_.capacity()) return Item::unknown;
            char* out = decoded_.data() + used;
            std::size_t copied = 0;
            do {
                std::memcpy(out + copied, run + copied, block_size);
            } while ((copied += block_size) < size);
            used += size;
            if (*at_ == '"') break;
            const int byte = *at_ == '\\' && at_ < limit_ ? simple_escape(at_[1]) : -1;
            if (byte < 0) return Item::unknown;
            out[size] = static_cast<char>(byte);
            ++used;
            run = at_ + 2;
            at_ = skip_text_blocks<Simd>(run, limit_, '"', '\\');
        }
        const auto size = static_cast<std::uint32_t>(used - header - sizeof(std::uint32_t));
        std::memcpy(decoded_.data() + header, &size, sizeof size);
        decoded_.set_size(used);
        keep(node, Kind::string, 1, static_cast<std::uint32_t>(header));
        node.tag |= Node::rare | Node::decoded;
        return Item::scalar;
    }

    RONDO_INLINE Item read_number(Node& node) noexcept {
        const char* start = at_;
        const std::uint64_t negative = *start == '-' ? 1 : 0;
        const char* digits = start + negative;
        const Mask others = ~Simd::digit(digits);
        const std::size_t whole = Simd::first(others);
        if (whole == 0 || whole > 18) return Item::unknown;
        std::uint64_t value = append_digits(0, digits, whole);
        if (digits[whole] != '.') {
            at_ = digits + whole;
            node.tag = static_cast<std::uint8_t>(Kind::integer);
            node.length = static_cast<std::uint8_t>(at_ - start);
            node.integer = static_cast<std::int64_t>((value ^ (0 - negative)) + negative);
            return Item::scalar;
        }
        const std::size_t length = Simd::first(others & (others - 1));
        const std::size_t fraction = length - whole - 1;
        if (fraction == 0) return Item::unknown;
        at_ = digits + length;
        double magnitude = 0;
        if (FLT_EVAL_METHOD == 0 && fraction <= 8 && length <= 16) {
            // Fifteen digits and a power of ten are both exact, so dividing rounds once.
            value = value * powers_of_ten[fraction] + short_digits(at_ - fraction, fraction);
            magnitude = static_cast<double>(static_cast<std::int64_t>(value)) /
                        real_powers_of_ten[fraction];
        } else if (length > 20 || !round_long(append_digits(value, at_ - fraction, fraction),
                                              fraction, magnitude)) {
            return Item::unknown;
        }
        node.tag = static_cast<std::uint8_t>(Kind::floating);
        node.length = static_cast<std::uint8_t>(at_ - start);
        node.floating =
            std::bit_cast<double>(std::bit_cast<std::uint64_t>(magnitude) | negative << 63);
        return Item::scalar;
    }

    // Up to nineteen digits, of which `fraction` follow the point.
    RONDO_INLINE static bool round_long(std::uint64_t digits, std::size_t fraction,
                                        double& out) noexcept {
        const auto rounded = fast_float::compute_float<fast_float::binary_format<double>>(
            -static_cast<std::int64_t>(fraction), digits);
        fast_float::to_float(false, rounded, out);
        return rounded.power2 >= 0;
    }

    [[nodiscard]] RONDO_INLINE std::uint32_t offset(const char* place) const noexcept {
        return static_cast<std::uint32_t>(place - text_);
    }

    // Copies, which the compiler can keep in registers.
    const char* at_;
    const char* const limit_;
    const char* const text_;
    Node* const nodes_;
    Array<char>& decoded_;
    Cursor cursor_;
};

}  // namespace rondo::detail
