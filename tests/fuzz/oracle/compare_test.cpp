#include "oracle/compare.h"

#include <gtest/gtest.h>

#include "oracle/oracle.h"
#include "rondo/parser.h"
#include "support/files.h"

namespace rondo::oracle {
namespace {

std::string outcome_of(std::string_view text) {
    const Comparison comparison = compare(text);
    return std::string(outcome_names[static_cast<std::size_t>(comparison.outcome)]) +
           comparison.problem;
}

TEST(Oracle, EventsKeepOrderDuplicatesAndEveryBit) {
    const std::string_view texts[] = {
        "{1: 1, 2: 2}", "{2: 2, 1: 1}", "{1: 1, 1: 1}", "{1: 1}", "0",   "0.0",   "-0.0",
        "NaN",          "-NaN",         "0.1",          "0.1f32", "'a'", "\"a\"", "b\"a\""};
    for (const std::string_view a : texts) {
        for (const std::string_view b : texts) {
            EXPECT_EQ(read(a).events == events_of(*parse(b)), a == b) << a << " and " << b;
        }
    }
}

TEST(Oracle, ReportsWhereTheCrateStopped) {
    const Reading reading = read("[\n  1 2]");
    EXPECT_FALSE(reading.accepted);
    EXPECT_EQ(reading.error_end, (Position{2, 5}));
}

TEST(Oracle, EachKnownDifferenceStillExists) {
    EXPECT_EQ(outcome_of("\xEF\xBB\xBF"
                         "1"),
              "byte-order mark");
    EXPECT_EQ(outcome_of("1 ..2"), "white space in a range");
    EXPECT_EQ(outcome_of("#![enable(implicit_some)]Some 5"), "Some without brackets");
    EXPECT_EQ(outcome_of("#![enable(unwrap_variant_newtypes)]Some(b'\\x80','a')"),
              "byte literal in an unwrapped Some");
    EXPECT_EQ(outcome_of("#![enable(unwrap_variant_newtypes)]((({'/':Some((b'\\xFF','[')),})))"),
              "byte literal in an unwrapped Some");
    EXPECT_EQ(outcome_of(std::string(2000, '[') + std::string(2000, ']')),
              "too deep for the crate");
}

TEST(Oracle, ReadsAsManyLevelsAsItClaims) {
    std::string text;
    for (std::size_t level = 0; level < levels_read; ++level) text += "(a:";
    EXPECT_EQ(outcome_of(text + "1" + std::string(levels_read, ')')), "both accept");
}

TEST(Oracle, AgreesOnTheRealFiles) {
    REQUIRE_SHARED_DATA();
    for (const std::filesystem::path& path : test::valid_ron_files()) {
        // The few large files would take most of the time, and the crate reads no byte-order mark.
        const std::string text = test::read_file(path);
        if (text.size() > 30'000 || path.stem().string().ends_with("-BOM")) continue;
        EXPECT_EQ(outcome_of(text), "both accept") << path;
    }
}

}  // namespace
}  // namespace rondo::oracle
