// Seeded numbers. The standard distributions differ between libraries, so none is used.
#pragma once

#include <cstddef>
#include <cstdint>
#include <random>

namespace rondo::bench {

class Random {
public:
    explicit Random(std::uint64_t seed = 1) : engine_(seed) {}

    std::uint64_t bits() { return engine_(); }
    std::size_t below(std::size_t limit) { return static_cast<std::size_t>(bits() % limit); }
    int between(int low, int high) {
        return low + static_cast<int>(below(static_cast<std::size_t>(high - low) + 1));
    }
    bool percent(std::size_t chance) { return below(100) < chance; }
    template <class Items>
    const auto& one_of(const Items& items) {
        return items[below(items.size())];
    }

private:
    std::mt19937_64 engine_;
};

}  // namespace rondo::bench
