// The small values that a game sets inside its structs, such as `transform.position.x`.
//
// A piece stores only their bytes, four for a float. Which leaves those are is in a layout, which
// all pieces share that have set the same leaves in the same forms.
#pragma once

#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "hash_tables.h"
#include "storage/cell.h"
#include "storage/key_info.h"

namespace rondo::detail::inline scenes {

// A cell's form, count and width in one byte. Form::other stands for a variant without data.
inline std::uint8_t leaf_form_of(const Cell& cell) noexcept {
    return static_cast<std::uint8_t>(static_cast<unsigned>(cell.form) |
                                     (static_cast<unsigned>(cell.count) << 4U) |
                                     (cell.is_float ? 0x80U : 0U));
}
inline constexpr std::uint8_t float_leaf = static_cast<std::uint8_t>(Cell::Form::number) | 0x80;

struct Leaf {
    const KeyInfo* path = nullptr;
    std::uint16_t distance = 0;  // from its first byte to Delta::leaves()
    std::uint8_t size = 0;
    std::uint8_t form = 0;

    [[nodiscard]] char* in(Delta delta) const noexcept { return delta.leaves() - distance; }
    [[nodiscard]] Cell load(Delta delta) const noexcept;
    // The cell must have this leaf's form.
    void store(Delta delta, const Cell& cell) const noexcept;
};

class LeafLayout {
public:
    // The leaves lie in this order.
    explicit LeafLayout(std::vector<Leaf> leaves);

    // Null if the layout has no such leaf.
    [[nodiscard]] const Leaf* find(const KeyInfo& path) const noexcept {
        for (std::uint32_t at = path.number & mask_;; at = (at + 1) & mask_) {
            if (table_[at].path == &path) return &table_[at];
            if (table_[at].path == nullptr) return nullptr;
        }
    }
    // The layout must have the leaf.
    [[nodiscard]] const Leaf& at(const KeyInfo& path) const noexcept {
        std::uint32_t at = path.number & mask_;
        while (table_[at].path != &path) at = (at + 1) & mask_;
        return table_[at];
    }
    [[nodiscard]] std::span<const Leaf> leaves() const noexcept { return leaves_; }
    [[nodiscard]] std::size_t bytes() const noexcept { return bytes_; }

private:
    std::vector<Leaf> table_;
    std::uint32_t mask_ = 0;
    std::uint16_t bytes_ = 0;
    std::vector<Leaf> leaves_;
};

// Layouts go by their numbers, and zero is the one without leaves. None is ever freed, so there is
// a limit, past which a value has to be kept in another way.
class LeafLayouts {
public:
    static constexpr std::uint32_t full = no_index;

    // The number must not be zero.
    [[nodiscard]] const LeafLayout& operator[](std::uint32_t number) const noexcept {
        return layouts_[number - 1];
    }
    [[nodiscard]] std::span<const Leaf> leaves_of(std::uint32_t number) const noexcept {
        return number != 0 ? (*this)[number].leaves() : std::span<const Leaf>();
    }
    [[nodiscard]] std::size_t bytes_of(std::uint32_t number) const noexcept {
        return number != 0 ? (*this)[number].bytes() : 0;
    }
    // The layout that also has this path in the form of `value`, or `full`.
    std::uint32_t with(std::uint32_t number, const KeyInfo& path, const Cell& value);
    // The layout without the leaves at `path` and inside it. The limit gives way for it while there
    // are numbers left.
    std::uint32_t without(std::uint32_t number, const KeyInfo& path);
    // An upper bound for the memory that they take.
    [[nodiscard]] std::size_t memory() const noexcept {
        return (layouts_.size() * 256) + (leaf_count_ * 96) + (transitions_.size() * 64);
    }

private:
    std::uint32_t number_of(std::vector<Leaf> leaves, std::size_t most_layouts);

    std::vector<LeafLayout> layouts_;
    std::size_t leaf_count_ = 0;
    HashMap<std::string, std::uint32_t> by_content_;
    HashMap<std::uint64_t, std::uint32_t> transitions_;  // by layout, path and form
};

}  // namespace rondo::detail::inline scenes
