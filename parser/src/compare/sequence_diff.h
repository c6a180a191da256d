// Finds few deletions and insertions that turn one sequence into another, for lines and list items.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

namespace rondo::detail::merging {

// Equal things have the same symbol, and symbols count up from 0.
using Symbols = std::vector<std::uint32_t>;

// It is flat, since a standard map's nodes cost a large file a cache miss or two for each line.
template <class Thing>
class SymbolTable {
public:
    std::uint32_t operator[](const Thing& thing) {
        // Two versions mostly have the same things in the same order.
        if (++last_ < things_.size() && things_[last_] == thing) return last_;
        if (2 * things_.size() >= slots_.size()) grow();
        std::uint32_t& slot = slot_of(thing);
        if (slot == 0) {
            things_.push_back(thing);
            slot = static_cast<std::uint32_t>(things_.size());
        }
        return last_ = slot - 1;
    }
    [[nodiscard]] std::size_t size() const { return things_.size(); }

private:
    std::uint32_t& slot_of(const Thing& thing) {
        for (std::size_t at = std::hash<Thing>()(thing);; ++at) {
            std::uint32_t& slot = slots_[at & (slots_.size() - 1)];
            if (slot == 0 || things_[slot - 1] == thing) return slot;
        }
    }
    void grow() {
        slots_.assign(std::max<std::size_t>(16, 4 * slots_.size()), 0);
        for (std::uint32_t i = 0; i < things_.size(); ++i) slot_of(things_[i]) = i + 1;
    }

    std::vector<Thing> things_;
    std::vector<std::uint32_t> slots_;  // a symbol plus 1, or 0; their number is a power of two
    std::uint32_t last_ = 0;
};

// How often each symbol occurs.
std::vector<std::uint32_t> count_symbols(const Symbols& symbols, std::size_t symbol_count);

// The symbols [old_begin, old_end) were replaced by [new_begin, new_end).
struct Hunk {
    std::uint32_t old_begin;
    std::uint32_t old_end;
    std::uint32_t new_begin;
    std::uint32_t new_end;
};

// In order, with an unchanged symbol between any two. Where several answers are equally short, it
// gives the one that `git merge-file` works with. Its time is linear, so for sequences that differ
// in thousands of places the answer may be longer than it has to be.
std::vector<Hunk> find_hunks(const Symbols& before, const Symbols& after, std::size_t symbol_count);

}  // namespace rondo::detail::merging
