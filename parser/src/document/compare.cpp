#include "document/compare.h"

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

}  // namespace

// Equal subtree sizes all the way down mean equal shapes, so the nodes can be taken in a row.
int compare_values(const Value& a, const Value& b) noexcept {
    int order = compare_nodes(a, b);
    const auto nodes = a.subtree();
    auto x = nodes.begin();
    auto y = b.subtree().begin();
    while (order == 0 && ++x != nodes.end()) {
        ++y;
        order = compare_nodes(*x, *y);
        if (order == 0) order = (*x).field_name().compare((*y).field_name());
    }
    return order;
}

}  // namespace detail

bool equal(const Value& a, const Value& b) noexcept {
    return a && b && detail::compare_values(a, b) == 0;
}

}  // namespace rondo
