#include "oracle/typos.h"

#include <gtest/gtest.h>

#include "rondo/parser.h"
#include "support/files.h"

namespace rondo::oracle {
namespace {

// A small sample of what `./dev typos` measures.
TEST(Typos, InRealFilesAreLocated) {
    REQUIRE_SHARED_DATA();
    fuzz::Random random(1);
    TypoScores scores;
    for (const std::filesystem::path& path : test::valid_ron_files()) {
        const std::string text = test::read_file(path);
        if (text.size() < 2'000) score_typos(*parse(text), random, 1, scores);
    }
    const TypoScore total = scores.total();
    ASSERT_GT(total.typos, 500U);
    EXPECT_GE(100 * total.within_crate_span, 95 * total.typos);
    EXPECT_GE(100 * total.line_named, 90 * total.typos);
}

}  // namespace
}  // namespace rondo::oracle
