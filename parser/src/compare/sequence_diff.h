// Finds few deletions and insertions that turn one sequence into another, for lines and list items.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

namespace rondo::detail::merging {

// Equal things have the same symbol, and symbols count up from 0.
using Symbols = std::vector<std::uint32_t>;

template <class Thing>
class SymbolTable {
public:
    std::uint32_t operator[](const Thing& thing) {
        return symbols_.try_emplace(thing, static_cast<std::uint32_t>(size())).first->second;
    }
    [[nodiscard]] std::size_t size() const { return symbols_.size(); }

private:
    std::unordered_map<Thing, std::uint32_t> symbols_;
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
