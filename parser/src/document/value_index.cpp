// A hash table whose buckets are sorted, so keys that share a hash cost a binary search and not a
// walk, whoever chose them.
#include "rondo/value_index.h"

#include <algorithm>
#include <functional>
#include <span>
#include <utility>

#include "document/compare.h"
#include "storage.h"

namespace rondo {
namespace {

// The high bits choose the bucket, so all of the hash must reach them.
std::uint32_t index_hash(std::uint64_t hash) noexcept {
    return static_cast<std::uint32_t>((hash * 0x9E3779B97F4A7C15) >> 32);
}

std::uint32_t index_hash_of_name(std::string_view name) noexcept {
    return index_hash(std::hash<std::string_view>()(name));
}

std::uint32_t index_hash_of_key(const Value& key) noexcept {
    return key.kind() == Kind::string ? index_hash_of_name(key.get_or(""))
                                      : index_hash(detail::hash_whole_key(key));
}

// Strings come first, so that a name can be compared with keys without being a Value.
int compare_key_with_name(const Value& key, std::string_view name) noexcept {
    return key.kind() == Kind::string ? key.get_or("").compare(name) : 1;
}

int compare_map_keys(detail::KeyComparer& comparer, const Value& a, const Value& b) noexcept {
    if (b.kind() == Kind::string) return compare_key_with_name(a, b.get_or(""));
    return a.kind() == Kind::string ? -1 : comparer.compare(a, b);
}

}  // namespace

Result<ValueIndex> ValueIndex::build(const Value& container) {
    ValueIndex index;
    index.container_ = container;
    if (container.empty()) return index;
    const Allocator& allocator = detail::ValueAccess::storage(container)->node_block.allocator();
    index.items_ = detail::Array<std::uint32_t>(allocator);
    index.keys_ = detail::Array<Key>(allocator);
    index.buckets_ = detail::Array<std::uint32_t>(allocator);
    if (!index.list_items()) return out_of_memory();
    const bool has_keys = container.kind() == Kind::structure || container.kind() == Kind::map;
    if (has_keys && !(index.list_keys() && index.sort_by_hash() && index.sort_equal_hashes() &&
                      index.find_buckets()))
        return out_of_memory();
    return index;
}

bool ValueIndex::list_items() noexcept {
    if ((container_.node_->tag & detail::Node::flat) != 0) return true;
    if (!items_.resize(container_.size())) return false;
    std::uint32_t* id = items_.data();
    for (const Value& item : container_) *id++ = item.id();
    return true;
}

bool ValueIndex::list_keys() noexcept {
    if (!keys_.resize(size())) return false;
    Key* next = keys_.data();
    for (const Field& field : container_.fields()) {
        *next++ = {index_hash_of_name(field.name), field.value.id()};
    }
    for (const Entry& entry : container_.entries()) {
        *next++ = {index_hash_of_key(entry.key), entry.key.id()};
    }
    return true;
}

// A radix sort, a byte at a time. It keeps the file's order among equal hashes.
bool ValueIndex::sort_by_hash() noexcept {
    detail::Array<Key> sorted(keys_.allocator());
    if (!sorted.resize(keys_.size())) return false;
    for (int shift = 0; shift < 32; shift += 8) {
        std::uint32_t starts[256 + 1] = {};
        for (const Key key : keys_) ++starts[(key.hash >> shift & 0xFF) + 1];
        for (std::size_t i = 1; i < 256; ++i) starts[i] += starts[i - 1];
        for (const Key key : keys_) sorted[starts[key.hash >> shift & 0xFF]++] = key;
        std::swap(keys_, sorted);
    }
    return true;
}

bool ValueIndex::sort_equal_hashes() noexcept {
    detail::KeyComparer comparer(keys_.allocator());
    const auto precedes = [&](Key a, Key b) {
        const int order = container_.kind() == Kind::map
                              ? compare_map_keys(comparer, value(a.id), value(b.id))
                              : value(a.id).field_name().compare(value(b.id).field_name());
        return order != 0 ? order < 0 : a.id < b.id;
    };
    for (Key *first = keys_.begin(), *last = first; first != keys_.end(); first = last) {
        while (last != keys_.end() && last->hash == first->hash) ++last;
        if (std::is_sorted(first, last, precedes)) continue;
        // Unlike std::sort, these stay in bounds if the comparer runs out of memory and errs.
        std::make_heap(first, last, precedes);
        std::sort_heap(first, last, precedes);
    }
    return !comparer.failed();
}

// There are as many buckets as keys.
bool ValueIndex::find_buckets() noexcept {
    if (!buckets_.resize(keys_.size() + 1)) return false;
    for (const Key key : keys_) ++buckets_[bucket_of(key.hash) + 1];
    for (std::size_t i = 1; i < buckets_.size(); ++i) buckets_[i] += buckets_[i - 1];
    return true;
}

Value ValueIndex::value(std::uint32_t id) const noexcept {
    return {container_.tree_, container_.tree_->nodes + id};
}

std::size_t ValueIndex::bucket_of(std::uint32_t hash) const noexcept {
    return static_cast<std::size_t>((std::uint64_t{hash} * keys_.size()) >> 32);
}

// The value of the last key for which `compare` gives 0, or a missing one.
template <class Compare>
Value ValueIndex::search(std::uint32_t hash, const Compare& compare) const noexcept {
    if (keys_.empty()) return {};
    const std::size_t bucket = bucket_of(hash);
    std::uint32_t low = buckets_[bucket];
    std::uint32_t high = buckets_[bucket + 1];
    // Nearly every bucket is this small. Counting narrows it to the keys that have the hash, with
    // no branch to mispredict.
    constexpr std::uint32_t few = 4;
    if (high - low <= few && keys_.size() - low >= few) {
        high = low;
        for (const Key key : std::span(keys_.data() + low, few)) {
            low += key.hash < hash ? 1 : 0;
            high += key.hash <= hash ? 1 : 0;
        }
    }
    const detail::Node* found = nullptr;
    while (low != high) {
        const std::uint32_t middle = low + ((high - low) / 2);
        const Key key = keys_[middle];
        const int order = key.hash == hash ? compare(value(key.id)) : key.hash < hash ? -1 : 1;
        if (order == 0) found = value(key.id).node_;
        if (order <= 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    if (found == nullptr) return {};
    return {container_.tree_, container_.kind() == Kind::map ? found->next() : found};
}

std::size_t ValueIndex::size() const noexcept {
    return items_.empty() ? container_.size() : items_.size();
}

Value ValueIndex::operator[](std::size_t position) const noexcept {
    if (items_.empty()) return container_[position];
    return position < items_.size() ? value(items_[position]) : container_.fail(position);
}

Value ValueIndex::operator[](std::string_view name) const noexcept {
    const Value found = search(index_hash_of_name(name), [&](const Value& key) {
        return container_.kind() == Kind::map ? compare_key_with_name(key, name)
                                              : key.field_name().compare(name);
    });
    return found ? found : container_.fail(Value::Step::Type::name, name);
}

Value ValueIndex::find(const Value& key) const noexcept {
    if (!key || container_.kind() != Kind::map) return container_.find(key);
    // On the standard heap, since threads may share an index whose allocator is not made for it.
    detail::KeyComparer comparer;
    const Value found = search(index_hash_of_key(key), [&](const Value& candidate) {
        return compare_map_keys(comparer, candidate, key);
    });
    if (comparer.failed()) return container_.fail(Value::Step::Type::out_of_memory, {});
    return found ? found : container_.fail(Value::Step::Type::key, key.text());
}

}  // namespace rondo
