// Random histories of copies, edits and moves, with a scan after any number of them.
#include <random>

#include <gtest/gtest.h>

#include "support/asset_history.h"

namespace rondo::test {
namespace {

TEST(ScanHistory, EveryReferenceShowsItsContentOrTheScanWarns) {
    std::size_t kept = 0;
    std::size_t undecidable = 0;
    for (unsigned seed = 1; seed <= 120; ++seed) {
        std::mt19937 random(seed);
        std::vector<std::uint8_t> operations(40 * fuzz::AssetHistory::bytes_per_operation);
        for (std::uint8_t& byte : operations) byte = static_cast<std::uint8_t>(random());
        fuzz::AssetHistory history;
        ASSERT_EQ(history.run(operations), "") << "seed " << seed;
        kept += history.references_kept;
        undecidable += history.references_undecidable;
    }
    // The histories must put references at risk, and few may be excused.
    EXPECT_GT(kept, 500U);
    EXPECT_LT(undecidable, kept / 5);
}

}  // namespace
}  // namespace rondo::test
