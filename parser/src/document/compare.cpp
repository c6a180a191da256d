#include "document/compare.h"

#include <algorithm>
#include <functional>

#include "rondo/detail/bit_cast.h"
#include "storage.h"

namespace rondo {
namespace detail {
namespace {

template <class T>
int order_of(const T& a, const T& b) noexcept {
    return a < b ? -1 : b < a ? 1 : 0;
}

std::string_view text_content(const Value& value) noexcept {
    if (value.kind() == Kind::string) return value.get_or("");
    if (value.kind() != Kind::bytes) return value.name();
    const Bytes bytes = value.get_or(Bytes());
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

// With the kind and the text content, this tells a node from any that differs.
std::uint64_t number_content(const Value& value) noexcept {
    const Node& node = *ValueAccess::node(value);
    switch (node.kind()) {
        case Kind::floating:
            return detail::bit_cast<std::uint64_t>(node.floating);
        case Kind::boolean:
        case Kind::character:
            return node.extent.extra;
        case Kind::range:
            return node.extent.extra * 4 + (value.range_is_inclusive() ? 2U : 0U) +
                   (value.range_start() ? 1U : 0U);
        default:
            return static_cast<std::uint64_t>(node.next() - &node);
    }
}

int compare_nodes(const Value& a, const Value& b) noexcept {
    if (a.kind() != b.kind()) return order_of(a.kind(), b.kind());
    if (a.kind() == Kind::integer) {
        const WideInteger x = a.get_or(WideInteger());
        const WideInteger y = b.get_or(WideInteger());
        if (x.low != y.low) return order_of(x.low, y.low);
        return x.high != y.high ? order_of(x.high, y.high) : order_of(x.negative, y.negative);
    }
    const int order = order_of(number_content(a), number_content(b));
    return order != 0 ? order : text_content(a).compare(text_content(b));
}

// For nodes inside the values that are being compared, whose field names count.
int compare_inner_nodes(const Value& a, const Value& b) noexcept {
    const int order = compare_nodes(a, b);
    return order != 0 ? order : a.field_name().compare(b.field_name());
}

bool has_unordered_items(const Value& value) noexcept {
    return value.kind() == Kind::structure || value.kind() == Kind::map;
}

}  // namespace

std::uint64_t hash_node(const Value& value) noexcept {
    if (value.kind() == Kind::integer) {
        const WideInteger number = value.get_or(WideInteger());
        return mix_hash(mix_hash(mix_hash(1, number.negative ? 1 : 0), number.high), number.low);
    }
    return mix_hash(std::hash<std::string_view>()(text_content(value)), number_content(value));
}

std::uint64_t hash_key(const Value& key) noexcept {
    std::uint64_t hash = hash_node(key);
    for (const Value item : key) {
        hash = has_unordered_items(key) ? hash + hash_node(item) : mix_hash(hash, hash_node(item));
    }
    return hash;
}

// A sum, since the order of fields and entries must not count.
std::uint64_t hash_whole_key(const Value& key) noexcept {
    std::uint64_t hash = 0;
    for (const Value part : key.subtree()) {
        const std::string_view field = part.id() == key.id() ? "" : part.field_name();
        hash += mix_hash(hash_key(part), std::hash<std::string_view>()(field));
    }
    return hash;
}

// Equal subtree sizes all the way down mean equal shapes, so the nodes can be taken in a row, up to
// the first whose items must be sorted.
int KeyComparer::compare(const Value& a, const Value& b) noexcept {
    const Tree* const trees[] = {ValueAccess::storage(a), ValueAccess::storage(b)};
    const Node* const first = ValueAccess::node(a);
    const Node* other = ValueAccess::node(b);
    int order = 0;
    for (const Node* node = first; order == 0 && node != first->next();) {
        const Value x = ValueAccess::make(trees[0], node);
        const Value y = ValueAccess::make(trees[1], other);
        order = compare_nodes(x, y);
        const bool needs_sorting = order == 0 && has_unordered_items(x);
        if (needs_sorting) order = compare_sorted(x, y);
        node = needs_sorting ? node->next() : node + 1;
        other = needs_sorting ? other->next() : other + 1;
    }
    return order;
}

// The two have the same number of nodes.
int KeyComparer::compare_sorted(const Value& a, const Value& b) noexcept {
    const std::uint32_t count = ValueAccess::node(a)->extent.extra;
    failed_ = failed_ || !links_.resize(2 * std::size_t{count}) || !items_.resize(count);
    if (failed_) return 0;
    const Chain chains[] = {{ValueAccess::storage(a), ValueAccess::node(a), links_.data()},
                            {ValueAccess::storage(b), ValueAccess::node(b), links_.data() + count}};
    // Backwards, so that a container's items are chained before it is.
    for (const Chain& chain : chains) {
        for (std::uint32_t node = count; node-- != 0;) link_items(chain, node);
    }
    return compare_chains(chains[0], 0, chains[1], 0);
}

void KeyComparer::link_items(const Chain& chain, std::uint32_t container) noexcept {
    const auto after = [&](std::uint32_t node) {
        return static_cast<std::uint32_t>(chain.nodes[node].next() - chain.nodes);
    };
    const auto value = [&](std::uint32_t node) {
        return ValueAccess::make(chain.tree, chain.nodes + node);
    };
    const bool is_map = value(container).kind() == Kind::map;
    std::uint32_t* end = items_.begin();
    for (std::uint32_t item = container + 1; item != after(container);
         item = after(is_map ? after(item) : item)) {
        *end++ = item;
    }
    // Duplicates keep their order, since the last of them is the one that counts.
    const auto precedes = [&](std::uint32_t x, std::uint32_t y) {
        const int order = is_map ? compare_chains(chain, x, chain, y)
                                 : value(x).field_name().compare(value(y).field_name());
        return order != 0 ? order < 0 : x < y;
    };
    if (has_unordered_items(value(container))) {
        std::make_heap(items_.begin(), end, precedes);
        std::sort_heap(items_.begin(), end, precedes);
    }
    std::uint32_t last = container;
    const auto append = [&](std::uint32_t node) {
        chain.links[last].next = node;
        last = chain.links[node].last;
    };
    for (const std::uint32_t* item = items_.begin(); item != end; ++item) {
        append(*item);
        if (is_map) append(after(*item));
    }
    chain.links[container].last = last;
}

int KeyComparer::compare_chains(const Chain& a, std::uint32_t x, const Chain& b,
                                std::uint32_t y) noexcept {
    const auto value = [](const Chain& chain, std::uint32_t node) {
        return ValueAccess::make(chain.tree, chain.nodes + node);
    };
    int order = compare_nodes(value(a, x), value(b, y));
    for (const std::uint32_t last = a.links[x].last; order == 0 && x != last;) {
        x = a.links[x].next;
        y = b.links[y].next;
        order = compare_inner_nodes(value(a, x), value(b, y));
    }
    return order;
}

}  // namespace detail

bool equal(const Value& a, const Value& b) noexcept {
    if (!a || !b || detail::compare_nodes(a, b) != 0) return false;
    const auto nodes = a.subtree();
    auto y = b.subtree().begin();
    for (auto x = nodes.begin(); ++x != nodes.end();) {
        if (detail::compare_inner_nodes(*x, *++y) != 0) return false;
    }
    return true;
}

}  // namespace rondo
