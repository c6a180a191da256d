#include <algorithm>
#include <set>
#include <string>
#include <utility>

#include "rondo/detail/heap_guard.h"
#include "rondo/detail/quoting.h"
#include "rondo/slot_bank.h"

namespace rondo {
namespace {

using LayoutEntry = SlotLayout::Entry;

class Migrator {
public:
    Migrator(const SlotBank& old_bank, const SlotLayout& from, const SlotLayout& to, SlotBank bank)
        : old_bank_(old_bank),
          from_(from),
          to_(to),
          result_{std::move(bank)},
          moved_(old_bank.size()),
          filled_(result_.bank.size()) {
        for (const LayoutEntry& entry : to.entries()) {
            if (const LayoutEntry* source = renamed_from(entry)) renamed_.insert(source);
        }
    }

    SlotMigration run() {
        // A slot with a name of its own follows that name, and not its range.
        move_where(
            [](const LayoutEntry& source, const LayoutEntry&) { return source.is_inside_range; });
        move_where(
            [](const LayoutEntry&, const LayoutEntry& target) { return target.is_inside_range; });
        // Otherwise the value of a name that is gone would pass to whatever took its place.
        for (const LayoutEntry& entry : from_.entries()) {
            if (entry.is_inside_range) drop(entry.range, detail::in_backticks(entry.name));
        }
        move_where([](const LayoutEntry&, const LayoutEntry&) { return true; });
        for (const LayoutEntry& entry : from_.entries()) {
            drop(entry.range, detail::in_backticks(entry.name));
        }
        drop({0, old_bank_.size()}, "the slots without a name");
        return std::move(result_);
    }

private:
    // A `was` that the old layout has too tells of a renaming that is already done.
    [[nodiscard]] const LayoutEntry* renamed_from(const LayoutEntry& entry) const {
        const LayoutEntry* namesake = from_.find(entry.name);
        return namesake != nullptr && namesake->was == entry.was ? nullptr : from_.find(entry.was);
    }

    [[nodiscard]] const LayoutEntry* source_of(const LayoutEntry& entry) const {
        if (const LayoutEntry* source = renamed_from(entry)) return source;
        const LayoutEntry* namesake = from_.find(entry.name);
        return renamed_.contains(namesake) ? nullptr : namesake;
    }

    template <class Chosen>
    void move_where(Chosen is_chosen) {
        for (const LayoutEntry& target : to_.entries()) {
            const LayoutEntry* source = source_of(target);
            if (source == nullptr || !is_chosen(*source, target)) continue;
            for (std::uint32_t i = 0; i < std::min(source->range.count, target.range.count); ++i) {
                move(source->range[i], target.range[i]);
            }
        }
    }

    void move(Slot source, Slot target) {
        if (moved_[source.index] || filled_[target.index]) return;
        result_.bank.set(target, old_bank_.get(source));
        moved_[source.index] = filled_[target.index] = true;
    }

    void drop(SlotRange range, const std::string& owner) {
        std::uint32_t lost = 0;
        Slot first;
        for (std::uint32_t i = 0; i < range.count; ++i) {
            const Slot slot = range[i];
            if (!moved_[slot.index] && old_bank_.get(slot) != 0 && lost++ == 0) first = slot;
            moved_[slot.index] = true;
        }
        if (lost == 0) return;
        std::string message = "the new layout has no place for the " +
                              std::to_string(old_bank_.get(first)) + " in slot " +
                              std::to_string(first.index) + ", of " + owner;
        if (lost > 1) message += ", nor for " + std::to_string(lost - 1) + " more";
        result_.warnings.push_back({"slot-dropped", std::move(message), {}, {}, Severity::warning});
    }

    const SlotBank& old_bank_;
    const SlotLayout& from_;
    const SlotLayout& to_;
    SlotMigration result_;
    std::vector<bool> moved_;   // by old slot: carried over, or reported
    std::vector<bool> filled_;  // by new slot
    std::set<const LayoutEntry*> renamed_;
};

}  // namespace

Result<SlotMigration> migrate(const SlotBank& bank, const SlotLayout& from,
                              const SlotLayout& to) RONDO_TRY {
    if (!bank.fits(from)) {
        return Diagnostic{"layout-mismatch",
                          "the bank was not saved with the layout that it is to migrate from"};
    }
    Result<SlotBank> fresh = SlotBank::create(to, bank.allocator());
    if (!fresh) return fresh.error();
    return Migrator(bank, from, to, std::move(*fresh)).run();
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace rondo
