// Lookups in constant time in one wide list, map or struct, where a Value's own walk the items.
//
//     rondo::Result<rondo::ValueIndex> pieces = rondo::ValueIndex::build(root["pieces"]);
//     if (!pieces) return pieces.error();
//     for (std::size_t i : draw_order) draw((*pieces)[i]);
//
// Each lookup gives what the same lookup on the Value gives, and fails with the same error.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "rondo/detail/array.h"
#include "rondo/export.h"
#include "rondo/result.h"
#include "rondo/value.h"

namespace rondo {

// Immutable, so any number of threads may read one. Its lookups are valid for as long as the
// container's Document lives, wherever that is moved.
class RONDO_API ValueIndex {
public:
    // The index of a missing value that belongs to no document.
    ValueIndex() noexcept = default;

    // Indexes the items of `container`, in memory from its document's allocator. The only error is
    // `out-of-memory`: any value can be indexed, and the lookups of a missing one pass its failure
    // on.
    static Result<ValueIndex> build(const Value& container);

    // The number of the container's items, fields or entries; 0 for what is no container.
    [[nodiscard]] std::size_t size() const noexcept;
    // The container's item by position, as iteration gives it.
    [[nodiscard]] Value operator[](std::size_t position) const noexcept;
    // A struct's field, or the value of a map's string key. Of duplicates, the last.
    [[nodiscard]] Value operator[](std::string_view name) const noexcept;
    // The value of the map's key that is equal() to `key`, which may be of another document. Of
    // duplicates, the last. The order of the fields of a struct, or of the entries of a map, does
    // not make another key.
    [[nodiscard]] Value find(const Value& key) const noexcept;

private:
    // A field, or a map's key.
    struct Key {
        std::uint32_t hash;
        std::uint32_t id;
    };

    [[nodiscard]] Value value(std::uint32_t id) const noexcept;
    [[nodiscard]] std::size_t bucket_of(std::uint32_t hash) const noexcept;
    bool list_items() noexcept;
    bool list_keys() noexcept;
    bool sort_by_hash() noexcept;
    bool sort_equal_hashes() noexcept;
    bool find_buckets() noexcept;
    template <class Compare>
    Value search(std::uint32_t hash, const Compare& compare) const noexcept;

    Value container_;
    detail::Array<std::uint32_t> items_;    // their ids; empty where Value needs no walk either
    detail::Array<Key> keys_;               // by hash, content and id
    detail::Array<std::uint32_t> buckets_;  // where each starts in `keys_`, and the last one's end
};

}  // namespace rondo
