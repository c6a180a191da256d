// Abseil's hash tables, made to survive a full heap.
//
// Abseil leaves a table broken, so that even its destructor crashes, if growing it or constructing
// an element in it throws. These tables grow by moving to a larger one that already exists, and
// have each element constructed before it gets its place.
#pragma once

#include <algorithm>
#include <cstddef>
#include <type_traits>
#include <utility>

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

namespace rondo::detail {

template <class Table>
class HashTable : protected Table {
public:
    HashTable() = default;
    HashTable(HashTable&& other) noexcept { swap(other); }
    HashTable& operator=(HashTable other) noexcept {
        swap(other);
        return *this;
    }

    using Table::begin;
    using Table::contains;
    using Table::empty;
    using Table::end;
    using Table::erase;
    using Table::find;
    using Table::size;

    void clear() noexcept { *this = HashTable(); }

    // Makes room for `count` elements in all.
    void reserve(std::size_t count) {
        if (count <= size() + room_) return;
        Table larger(std::max(count, 2 * size()) * 4 / 3 + 4);
        larger.merge(static_cast<Table&>(*this));
        Table::swap(larger);
        // Below Abseil's own limit of 7/8. An erased element's place counts as taken.
        room_ = Table::capacity() * 3 / 4 - size();
    }

protected:
    template <class Placed>
    Placed counted(Placed placed) noexcept {
        if (placed.second) --room_;
        return placed;
    }

private:
    void swap(HashTable& other) noexcept {
        Table::swap(other);
        std::swap(room_, other.room_);
    }

    std::size_t room_ = 0;  // the insertions that cannot make Abseil grow the table
};

template <class Key, class... Hash>
class HashSet : public HashTable<absl::flat_hash_set<Key, Hash...>> {
public:
    auto insert(Key key) {
        this->reserve(this->size() + 1);
        return this->counted(absl::flat_hash_set<Key, Hash...>::insert(std::move(key)));
    }
};

template <class Key, class Mapped, class... Hash>
class HashMap : public HashTable<absl::flat_hash_map<Key, Mapped, Hash...>> {
    using Table = absl::flat_hash_map<Key, Mapped, Hash...>;
    static_assert(std::is_nothrow_copy_constructible_v<Key> ||
                      std::is_standard_layout_v<std::pair<Key, Mapped>>,
                  "Abseil would copy this key when the table grows, which could throw");

public:
    using Table::at;

    // Adds the entry unless the map has its key. Gives the key's entry, and whether it is new.
    auto emplace(Key key, Mapped mapped = Mapped()) {
        this->reserve(this->size() + 1);
        return this->counted(Table::try_emplace(std::move(key), std::move(mapped)));
    }
    Mapped& operator[](Key key) { return emplace(std::move(key)).first->second; }
};

}  // namespace rondo::detail
