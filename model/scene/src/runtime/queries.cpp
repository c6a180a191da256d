#include "runtime/queries.h"

#include <bit>

#include "rondo/detail/heap_guard.h"
#include "runtime/world.h"

namespace rondo::detail::inline scenes {
namespace {

template <class Visit>
void for_each_undeclared(const Record& record, const Visit& visit) {
    const std::size_t declared = record.prototype->declared->properties.size();
    if (record.prototype->size == declared && record.delta.tree() == nullptr) return;
    for_each_property(*record.prototype, record.delta, [&](const Slot& slot) {
        if (slot.bit >= declared) visit(slot.name);
    });
}

// Whether `table` is a variant of the mold at `path`. `known` spares walking a chain twice.
bool is_variant_of(const Table* table, std::string_view path, HashMap<const Table*, bool>& known) {
    std::vector<const Table*> chain;
    bool is_variant = false;
    while (table != nullptr && !is_variant) {
        if (const auto seen = known.find(table); seen != known.end()) {
            is_variant = seen->second;
            break;
        }
        const UsedMold base = table->mold_placed_at(table->root);
        if (base.path.empty()) break;
        chain.push_back(table);
        is_variant = base.path == path;
        table = base.table;
    }
    for (const Table* each : chain) known[each] = is_variant;
    return is_variant;
}

}  // namespace

void Queries::Numbers::insert(std::uint32_t number) {
    // New records have the highest numbers, so the hint is usually right.
    const bool is_in_last = !words_.empty() && words_.rbegin()->first == number / 64;
    (is_in_last ? words_.rbegin()->second
                : words_.try_emplace(words_.end(), number / 64)->second) |= std::uint64_t{1}
                                                                            << (number % 64);
}

void Queries::Numbers::erase(std::uint32_t number) noexcept {
    const auto word = words_.find(number / 64);
    if (word == words_.end()) return;
    word->second &= ~(std::uint64_t{1} << (number % 64));
    if (word->second == 0) words_.erase(word);
}

std::uint32_t Queries::Numbers::first() const noexcept {
    if (words_.empty()) return no_index;
    const auto [index, word] = *words_.begin();
    return (index * 64) + static_cast<std::uint32_t>(std::countr_zero(word));
}

void Queries::Numbers::append_to(const World& world, std::vector<Piece>& pieces) const {
    for (const auto& [index, word] : words_) {
        for (std::uint64_t left = word; left != 0; left &= left - 1) {
            pieces.push_back(
                world.piece((index * 64) + static_cast<std::uint32_t>(std::countr_zero(left))));
        }
    }
}

std::vector<Piece> Queries::of_type(const World& world, std::string_view type) {
    build(world);
    std::vector<Piece> pieces;
    const auto append = [&](std::string_view name) {
        const auto group = by_type_.find(name);
        if (group != by_type_.end()) group->second.numbers.append_to(world, pieces);
    };
    append(type);
    const PieceType* declared = world.content->library->types().find(type);
    if (declared == nullptr || declared->included_by.empty()) return pieces;
    HashSet<const PieceType*> seen;
    for (std::vector<const PieceType*> pending = declared->included_by; !pending.empty();) {
        const PieceType* including = pending.back();
        pending.pop_back();
        if (!seen.insert(including).second) continue;
        append(including->prototype->type);
        pending.insert(pending.end(), including->included_by.begin(), including->included_by.end());
    }
    return pieces;
}

std::vector<Piece> Queries::with_property(const World& world, Key key) {
    if (key == Key()) return {};
    build(world);
    const KeyInfo& property = *info_of(key).property();
    std::vector<Piece> pieces;
    for (const auto& [name, group] : by_type_) {
        if (slot_of(*group.type->prototype, property.key()).name == nullptr) continue;
        group.numbers.append_to(world, pieces);
    }
    const auto undeclared = by_undeclared_property_.find(&property);
    if (undeclared != by_undeclared_property_.end()) undeclared->second.append_to(world, pieces);
    if (is_path(key)) std::erase_if(pieces, [&](const Piece& piece) { return !piece[key]; });
    return pieces;
}

std::vector<Piece> Queries::copies_of(const World& world, std::string_view mold) {
    build(world);
    std::vector<Piece> pieces;
    HashMap<const Table*, bool> known;
    for (const auto& [path, copies] : by_mold_) {
        const std::uint32_t one = copies.of_found.first();
        const Table* table = one != no_index ? world.mold_of(world.records[one]).table : nullptr;
        if (path == mold || is_variant_of(table, mold, known))
            copies.of_found.append_to(world, pieces);
        if (path == mold) copies.of_missing.append_to(world, pieces);
    }
    return pieces;
}

void Queries::add(const World& world, std::uint32_t number) noexcept RONDO_TRY {
    insert(world, number);
}
RONDO_ON_OUT_OF_MEMORY(drop())

void Queries::remove(const World& world, std::uint32_t number) noexcept {
    const Record& record = world.records[number];
    by_type_.find(record.prototype->type)->second.numbers.erase(number);
    const UsedMold mold = world.mold_of(record);
    const auto copies = by_mold_.find(mold.path);
    if (copies != by_mold_.end()) copies->second.of(mold.table).erase(number);
    for_each_undeclared(record, [&](const std::string* name) {
        const auto group = by_undeclared_property_.find(name);
        if (group != by_undeclared_property_.end()) group->second.erase(number);
    });
}

void Queries::update_property(const World& world, std::uint32_t number,
                              Key key) noexcept RONDO_TRY {
    Numbers& numbers = by_undeclared_property_[PieceAccess::name(key)];
    world.piece(number)[key] ? numbers.insert(number) : numbers.erase(number);
}
RONDO_ON_OUT_OF_MEMORY(drop())

void Queries::build(const World& world) {
    if (is_built()) return;
    const std::lock_guard lock(mutex_);
    if (is_built()) return;
    // An earlier attempt may have run out of memory.
    drop();
    for (std::uint32_t number = 0; number < world.records.size(); ++number) {
        if (is_live(world.records[number])) insert(world, number);
    }
    is_built_.store(true, std::memory_order_release);
}

void Queries::insert(const World& world, std::uint32_t number) {
    const Record& record = world.records[number];
    auto group = by_type_.find(record.prototype->type);
    if (group == by_type_.end()) group = by_type_.emplace(record.prototype->type, OfType()).first;
    group->second.type = record.prototype->declared;
    group->second.numbers.insert(number);
    if (const UsedMold mold = world.mold_of(record); !mold.path.empty()) {
        auto copies = by_mold_.find(mold.path);
        if (copies == by_mold_.end()) copies = by_mold_.emplace(mold.path, Copies()).first;
        copies->second.of(mold.table).insert(number);
    }
    for_each_undeclared(
        record, [&](const std::string* name) { by_undeclared_property_[name].insert(number); });
}

void Queries::drop() noexcept {
    is_built_ = false;
    by_type_.clear();
    by_mold_.clear();
    by_undeclared_property_.clear();
}

}  // namespace rondo::detail::inline scenes
