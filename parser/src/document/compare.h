// Tells whether two values are the same key of a map. They are if they are equal() but for the
// order of the fields of a struct, or of the entries of a map, anywhere inside them.
#pragma once

#include <cstdint>

#include "rondo/detail/array.h"
#include "rondo/value.h"

namespace rondo::detail {

inline std::uint64_t mix_hash(std::uint64_t hash, std::uint64_t more) noexcept {
    hash = (hash + more) * 0x9E3779B97F4A7C15;
    return hash ^ hash >> 32;
}

// The same for equal values. It looks at no value inside.
std::uint64_t hash_node(const Value& value) noexcept;
// The same for the same key. It looks no deeper than the key's own items, so hashing every key of a
// document is linear even where keys hold maps.
std::uint64_t hash_key(const Value& key) noexcept;
// The same for the same key too, but it looks at every value inside the key.
std::uint64_t hash_whole_key(const Value& key) noexcept;

class KeyComparer {
public:
    explicit KeyComparer(const Allocator& allocator = {}) noexcept
        : links_(allocator), items_(allocator) {}

    // An arbitrary total order of existing values, in which the same keys tie. It looks inside two
    // values only if they have equally many parts.
    int compare(const Value& a, const Value& b) noexcept;
    // Memory ran out, and results since then mean nothing.
    [[nodiscard]] bool failed() const noexcept { return failed_; }

private:
    // The nodes of a key, chained in the order they would have if all its items were sorted.
    // Positions count from the key's own node.
    struct Link {
        std::uint32_t next;
        std::uint32_t last;  // of the node's subtree
    };

    struct Chain {
        const Tree* tree;
        const Node* nodes;
        Link* links;
    };

    static int compare_chains(const Chain& a, std::uint32_t x, const Chain& b,
                              std::uint32_t y) noexcept;
    int compare_sorted(const Value& a, const Value& b) noexcept;
    void link_items(const Chain& chain, std::uint32_t container) noexcept;

    Array<Link> links_;
    Array<std::uint32_t> items_;
    bool failed_ = false;
};

}  // namespace rondo::detail
