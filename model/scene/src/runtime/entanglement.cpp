#include "runtime/entanglement.h"

#include <algorithm>

#include "level_file/refs.h"

namespace rondo::detail::inline scenes {
namespace {

// A clone follows its original's values, and a destroyed piece must stay destroyed.
bool is_independent(const World& world, PieceId id) {
    const WorldContent& content = *world.content;
    if (content.kept.waits_on(id) || content.cloned.contains(id.value)) return false;
    const std::uint32_t number = world.number_of(id);
    if (number == no_index) return true;
    const Record& record = world.records[number];
    if (world.is_spawned(record)) return false;
    const auto [table, entry] = world.made_from(record);
    return is_live(record) || table->entries[entry].is_absent;
}

}  // namespace

bool can_replace_values(const World& world, const Table& excerpt) {
    return std::all_of(excerpt.entries.begin(), excerpt.entries.end(),
                       [&](const TableEntry& each) { return is_independent(world, each.id); });
}

bool can_remove(const World& world, std::uint32_t number) {
    const Record& record = world.records[number];
    if (!is_independent(world, {record.id})) return false;
    if (!is_live(record)) return true;
    const bool has_games_children =
        record.first_child != no_index &&
        world.is_placed_by_game(world.records[record.first_child].previous);
    return !has_games_children && !world.is_placed_by_game(number) &&
           !world.content->names.contains(record.id);
}

bool may_use_old_addresses(const World& world, std::span<const std::uint32_t> deleted) {
    const auto has_values = [&](std::uint32_t number) {
        return world.has_own_delta(world.records[number]);
    };
    const auto may_have_ref = [](const auto& text) {
        return text.first->document.text().find(ref_name) != std::string_view::npos;
    };
    const WorldContent& content = *world.content;
    return !content.kept.is_empty() || std::any_of(deleted.begin(), deleted.end(), has_values) ||
           std::any_of(content.run_time_texts.begin(), content.run_time_texts.end(), may_have_ref);
}

}  // namespace rondo::detail::inline scenes
