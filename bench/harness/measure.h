// Runs a row's two sides in turns, so that a slow spell of the machine falls on both.
#pragma once

#include <cstdint>
#include <string>

#include "harness/rows.h"

namespace rondo::bench {

struct Measurement {
    enum class Outcome : std::uint8_t { measured, skipped, failed };

    Outcome outcome = Outcome::measured;
    std::string reason{};
    // Each side's median turn, in seconds or bytes.
    double ours = 0;
    double peer = 0;
};

// Takes turns for about `seconds`, after one unmeasured run of each side, and at least three each.
Measurement measure(const Row& row, double seconds);

}  // namespace rondo::bench
