// How a document stores a value. Not API: it is here so that reading a value can be inlined.
#pragma once

#include <cstdint>

#include "rondo/kind.h"

namespace rondo::detail {

// Nodes lie in one block in text order, each container before its items. A map's keys and
// values alternate. A field's name has no node: it is folded into the node of its value.
struct Node {
    // The low four bits of `tag` are the Kind. `rare` sends a read off the inline path: an
    // integer outside int64, a string or bytes whose content is not the text between two quotes.
    static constexpr std::uint8_t kind_mask = 0x0F;
    static constexpr std::uint8_t rare = 0x10;
    static constexpr std::uint8_t decoded = 0x20;    // with `rare`: content is in Tree::decoded
    static constexpr std::uint8_t flat = 0x20;       // containers: no item has items
    static constexpr std::uint8_t inclusive = 0x20;  // ranges: written `..=`
    // A length or gap that does not fit its byte. It is then looked up or measured again.
    static constexpr std::uint8_t overflow = 0xFF;

    struct Extent {
        std::uint32_t end;
        // From Kind::range on, the number of nodes in the subtree, this one included. Otherwise
        // a boolean's or character's value, or where a rare string's content is.
        std::uint32_t extra;
    };

    std::uint32_t begin;
    std::uint8_t tag;
    std::uint8_t length;        // of a number's spelling, or of a container's name as written
    std::uint8_t field_length;  // of the field's name, without `r#`; 0 outside a struct
    std::uint8_t field_gap;     // from the start of that name to `begin`
    union {
        std::int64_t integer;
        double floating;
        Extent extent;  // every kind but the two numbers
    };

    [[nodiscard]] Kind kind() const noexcept { return static_cast<Kind>(tag & kind_mask); }
    [[nodiscard]] bool is_plain(Kind kind) const noexcept {
        return tag == static_cast<std::uint8_t>(kind);
    }
    // The node after this one's subtree.
    [[nodiscard]] const Node* next() const noexcept {
        return this + (kind() >= Kind::range ? extent.extra : 1);
    }
};

static_assert(sizeof(Node) == 16);

// The part of a document that handles point to. It stays put when the Document is moved.
struct Tree {
    const char* text;
    const Node* nodes;
    const char* decoded;  // strings that had escapes, each after its 32-bit length
};

// What a failed lookup points to, so that no read has to test for null.
inline constexpr Node missing_node{};

}  // namespace rondo::detail
