// Where reading stands. The reader and the fast loop hand this back and forth.
#pragma once

#include <cstdint>

#include "rondo/detail/node.h"

namespace rondo::detail {

// What is known of the innermost open container, in one word so that it stays in a register.
class Context {
public:
    // Outside every container.
    constexpr Context() noexcept = default;
    explicit constexpr Context(std::uint32_t bits) noexcept : bits_(bits) {}

    // A `(` opens as a tuple or a Some, and its first item may make it a struct.
    static constexpr Context of(Kind kind) noexcept {
        const std::uint32_t closer = kind == Kind::list ? U']' : kind == Kind::map ? U'}' : U')';
        const std::uint32_t flags = kind == Kind::structure ? fields | commas | ends
                                    : kind == Kind::map     ? key
                                    : kind == Kind::some    ? ends
                                                            : commas | ends;
        return Context(static_cast<std::uint32_t>(kind) | Node::flat | closer << 8 | flags);
    }

    [[nodiscard]] constexpr std::uint32_t bits() const noexcept { return bits_; }
    // The tag that the container's node gets when it closes.
    [[nodiscard]] constexpr std::uint8_t tag() const noexcept { return bits_ & 0xFF; }
    [[nodiscard]] constexpr Kind kind() const noexcept { return Kind(bits_ & Node::kind_mask); }
    [[nodiscard]] constexpr bool is_root() const noexcept { return kind() == Kind::missing; }
    [[nodiscard]] constexpr char closer() const noexcept { return static_cast<char>(bits_ >> 8); }
    [[nodiscard]] constexpr bool has_fields() const noexcept { return (bits_ & fields) != 0; }
    // Whether a comma simply leads to one more item, as it does not in a map or a Some.
    [[nodiscard]] constexpr bool takes_commas() const noexcept { return (bits_ & commas) != 0; }
    // In a map: whether the item being read, or just read, is a key.
    [[nodiscard]] constexpr bool at_key() const noexcept { return (bits_ & key) != 0; }
    [[nodiscard]] constexpr bool may_end_after_value() const noexcept {
        return (bits_ & ends) != 0;
    }
    [[nodiscard]] constexpr bool may_end_before_item() const noexcept {
        return (bits_ & (commas | key)) != 0;
    }

    constexpr void swap_key_and_value() noexcept { bits_ ^= key | ends; }
    constexpr void mark_nested() noexcept { bits_ &= ~std::uint32_t{Node::flat}; }
    // Keeps what is known of the items so far.
    constexpr void become(Kind kind) noexcept {
        constexpr std::uint32_t kept = Node::flat;
        bits_ = (bits_ & kept) | (of(kind).bits_ & ~kept);
    }

private:
    static constexpr std::uint32_t fields = 1 << 16;
    static constexpr std::uint32_t commas = 1 << 17;
    static constexpr std::uint32_t key = 1 << 18;
    static constexpr std::uint32_t ends = 1 << 19;

    std::uint32_t bits_ = 0;
};

enum class Phase : std::uint8_t {
    before_item,  // after an opening bracket, a comma or a map's colon
    after_value,
};

// There is no stack. Until a container closes, the `extent` of its node holds the distance back
// to its parent, and the context there.
struct Cursor {
    Node* out = nullptr;   // the next free node
    Node* open = nullptr;  // the innermost open container, or the first node
    std::uint32_t levels_left = 0;
    Context context;
    Phase phase = Phase::before_item;
    // What the fast loop has learnt of the layout, to guess the next line's from: the white space
    // before the last line, with its line end, and what one level adds to it. Any values will do.
    std::uint8_t indentation = 1;
    std::uint8_t indent_step = 4;

    // Opens a container in `*out`, which has its begin, length and field already.
    void push(Kind kind) noexcept {
        context.mark_nested();
        out->extent = {static_cast<std::uint32_t>(out - open), context.bits()};
        open = out++;
        context = Context::of(kind);
        --levels_left;
    }

    // Closes the innermost container, whose text ends at the offset `end`.
    void pop(std::uint32_t end) noexcept {
        Node& node = *open;
        const Node::Extent parent = node.extent;
        const auto count = static_cast<std::uint32_t>(out - &node);
        node.tag = context.tag();
        if (count == 1 && context.kind() == Kind::tuple && node.length == 0) {
            node.tag = static_cast<std::uint8_t>(Kind::unit);
        }
        node.extent = {end, count};
        open -= parent.end;
        context = Context(parent.extra);
        ++levels_left;
    }
};

}  // namespace rondo::detail
