// Works out which item in a file each item of a changed container came from, so that comments and
// unknown fields stay with the item that they belong to.
#pragma once

#include <cstddef>
#include <cstdint>

#include "rondo/detail/array.h"
#include "rondo/detail/matching.h"
#include "rondo/value.h"

namespace rondo::detail {

class Pairing {
public:
    static constexpr std::uint32_t unpaired = Match::absent;

    enum class Container : std::uint8_t { list, set, map };

    explicit Pairing(const Allocator& allocator) noexcept
        : old_(allocator), new_(allocator), keys_(allocator), matches_(allocator) {}

    // The two lists hold the items, or a map's keys, written so that equal ones have equal texts.
    // They are not needed afterwards. False if memory ran out.
    [[nodiscard]] bool pair(Container container, const Value& old_items, const Value& new_items);

    [[nodiscard]] std::size_t old_count() const noexcept { return old_.size(); }
    [[nodiscard]] std::size_t new_count() const noexcept { return new_.size(); }
    // Every duplicate of a map's key has a target, but only the last is that target's source.
    [[nodiscard]] std::uint32_t target_of(std::size_t old_index) const noexcept {
        return old_[old_index].partner;
    }
    [[nodiscard]] std::uint32_t source_of(std::size_t new_index) const noexcept {
        return new_[new_index].partner;
    }
    [[nodiscard]] bool is_unchanged(std::size_t old_index) const noexcept {
        return old_[old_index].unchanged;
    }

private:
    struct Item {
        const Tree* tree;
        const Node* node;
        std::uint32_t partner;
        bool unchanged;

        [[nodiscard]] Value value() const noexcept;
    };

    enum class Among : std::uint8_t { in_order, only_unique, last_old };
    static constexpr std::size_t whole_item = SIZE_MAX;

    static bool load(Array<Item>& items, const Value& list);
    void link(std::size_t old_index, std::size_t new_index) noexcept;
    bool link_if_equal(std::size_t old_index, std::size_t new_index) noexcept;
    void pair_unmoved() noexcept;
    void add_keys(const Array<Item>& items, std::uint32_t version, std::size_t field) noexcept;
    void pair_by_text(std::size_t field, Among among) noexcept;
    void pair_by_position() noexcept;

    Array<Item> old_;
    Array<Item> new_;
    Array<ItemKey> keys_;
    Array<Match> matches_;
};

}  // namespace rondo::detail
