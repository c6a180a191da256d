#include "storage/leaves.h"

#include "rondo/detail/bind_table.h"

#include <algorithm>
#include <bit>

namespace rondo::detail::inline scenes {
namespace {

constexpr std::size_t most_leaves_of_a_piece = 64;
constexpr std::size_t most_layouts_for_setting = 16'384;
constexpr std::size_t most_layouts_in_all = (std::size_t{1} << (64 - Delta::layout_shift)) - 1;

std::uint8_t leaf_size_of(const Cell& cell) noexcept {
    if (cell.form == Cell::Form::boolean) return 4;
    const bool is_narrow = cell.is_float || cell.form == Cell::Form::floats;
    return static_cast<std::uint8_t>((is_narrow ? 4 : 8) * std::max<int>(cell.count, 1));
}

template <class T>
void store_as(char* bytes, T value) noexcept {
    std::memcpy(bytes, &value, sizeof value);
}

}  // namespace

Cell Leaf::load(Delta delta) const noexcept {
    const char* bytes = in(delta);
    Cell cell{.form = static_cast<Cell::Form>(form & 0x0F),
              .count = static_cast<std::uint8_t>((form >> 4) & 7U),
              .is_float = form >= 0x80,
              .scope = Cell::run_time};
    const auto number = [&](std::size_t i) -> double {
        return cell.is_float ? load_as<float>(bytes + (4 * i)) : load_as<double>(bytes + (8 * i));
    };
    switch (cell.form) {
        case Cell::Form::boolean:
            cell.first.integer = load_as<std::int32_t>(bytes);
            break;
        case Cell::Form::integer:
            cell.first.integer = load_as<std::int64_t>(bytes);
            break;
        case Cell::Form::doubles:
            cell.second.number = number(1);
            [[fallthrough]];
        case Cell::Form::number:
            cell.first.number = number(0);
            break;
        case Cell::Form::floats:
            std::memcpy(cell.first.floats, bytes, 8);
            cell.second.floats[0] = load_as<float>(bytes + 8);
            cell.second.floats[1] = size == 16 ? load_as<float>(bytes + 12) : 0;
            break;
        default:
            cell.value = 0;
            cell.second.origin = static_cast<const Origin*>(load_as<const void*>(bytes));
    }
    return cell;
}

void Leaf::store(Delta delta, const Cell& cell) const noexcept {
    char* bytes = in(delta);
    const auto number = [&](std::size_t i, double value) {
        cell.is_float ? store_as(bytes + (4 * i), static_cast<float>(value))
                      : store_as(bytes + (8 * i), value);
    };
    switch (cell.form) {
        case Cell::Form::boolean:
            return store_as(bytes, static_cast<std::int32_t>(cell.first.integer));
        case Cell::Form::integer:
            return store_as(bytes, cell.first.integer);
        case Cell::Form::doubles:
            number(1, cell.second.number);
            [[fallthrough]];
        case Cell::Form::number:
            return number(0, cell.first.number);
        case Cell::Form::floats:
            std::memcpy(bytes, cell.first.floats, 8);
            store_as(bytes + 8, cell.second.floats[0]);
            if (size == 16) store_as(bytes + 12, cell.second.floats[1]);
            return;
        default:
            store_as<const void*>(bytes, cell.second.origin);
    }
}

LeafLayout::LeafLayout(std::vector<Leaf> leaves)
    : table_(std::bit_ceil(2 * leaves.size())),
      mask_(static_cast<std::uint32_t>(table_.size() - 1)),
      leaves_(std::move(leaves)) {
    for (std::size_t i = leaves_.size(); i-- > 0;) {
        Leaf* leaf = &leaves_[i];
        bytes_ = static_cast<std::uint16_t>(bytes_ + leaf->size);
        leaf->distance = bytes_;
        std::uint32_t at = leaf->path->number & mask_;
        while (table_[at].path != nullptr) at = (at + 1) & mask_;
        table_[at] = *leaf;
    }
}

std::uint32_t LeafLayouts::with(std::uint32_t number, const KeyInfo& path, const Cell& value) {
    const std::uint8_t form = leaf_form_of(value);
    const std::uint64_t transition =
        (std::uint64_t{number} << 40) | (std::uint64_t{form} << 32) | path.number;
    if (const auto known = transitions_.find(transition); known != transitions_.end()) {
        return known->second;
    }
    std::vector<Leaf> leaves;
    for (const Leaf& leaf : leaves_of(number)) {
        if (!leaf.path->lies_in(path)) leaves.push_back(leaf);
    }
    if (leaves.size() == most_leaves_of_a_piece) return full;
    // By name, so that `x`, `y` and `z` lie as they do in a game's struct.
    const auto after = std::find_if(leaves.begin(), leaves.end(), [&](const Leaf& leaf) {
        return static_cast<const std::string&>(*leaf.path) > path;
    });
    leaves.insert(after, {&path, 0, leaf_size_of(value), form});
    const std::uint32_t next = number_of(std::move(leaves), most_layouts_for_setting);
    if (next != full) transitions_.emplace(transition, next);
    return next;
}

std::uint32_t LeafLayouts::without(std::uint32_t number, const KeyInfo& path) {
    const std::span<const Leaf> all = leaves_of(number);
    const auto stays = [&](const Leaf& leaf) { return !leaf.path->lies_in(path); };
    if (std::all_of(all.begin(), all.end(), stays)) return number;
    const std::uint64_t transition = (std::uint64_t{number} << 40) | path.number;
    if (const auto known = transitions_.find(transition); known != transitions_.end()) {
        return known->second;
    }
    std::vector<Leaf> leaves;
    std::copy_if(all.begin(), all.end(), std::back_inserter(leaves), stays);
    const std::uint32_t next = number_of(std::move(leaves), most_layouts_in_all);
    if (next != full) transitions_.emplace(transition, next);
    return next;
}

std::uint32_t LeafLayouts::number_of(std::vector<Leaf> leaves, std::size_t most_layouts) {
    if (leaves.empty()) return 0;
    std::string content;
    for (const Leaf& leaf : leaves) {
        content.append(reinterpret_cast<const char*>(&leaf.path->number), sizeof leaf.path->number);
        content += static_cast<char>(leaf.form);
    }
    if (const auto known = by_content_.find(content); known != by_content_.end()) {
        return known->second;
    }
    if (layouts_.size() >= most_layouts) return full;
    leaf_count_ += leaves.size();
    layouts_.emplace_back(std::move(leaves));
    const auto number = static_cast<std::uint32_t>(layouts_.size());
    by_content_.emplace(std::move(content), number);
    return number;
}

}  // namespace rondo::detail::inline scenes
