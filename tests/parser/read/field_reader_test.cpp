#include "rondo/detail/field_reader.h"

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "rondo/parser.h"

namespace rondo::detail {
namespace {

using Lines = std::vector<std::string>;

Lines codes_and_columns(const std::vector<Diagnostic>& diagnostics) {
    Lines lines;
    for (const Diagnostic& diagnostic : diagnostics) {
        lines.push_back(std::string(diagnostic.code) + " " +
                        std::to_string(diagnostic.place.column));
    }
    return lines;
}

TEST(Collector, KeepsTheFirstInFileOrderHoweverTheyArrive) {
    const std::string text(100, ' ');
    for (const std::uint32_t step : {1U, 37U, 99U}) {
        Collector found(text, "a.ron", 3);
        for (std::uint32_t i = 1; i <= 100; ++i) found.warn("w", {i * step % 100, 100}, "");
        found.fail("e", {50, 51}, "");
        const std::vector<Diagnostic> all = found.finish();
        EXPECT_EQ(codes_and_columns(all),
                  (Lines{"w 1", "w 2", "w 3", "e 51", "too-many-diagnostics 0"}));
        EXPECT_EQ(all.back().message, "97 more warnings are left out");
    }
}

TEST(Collector, MakesNoMessagePastItsLimit) {
    const std::string text(100, ' ');
    Collector found(text, "a.ron", 2);
    int made = 0;
    for (std::uint32_t i = 0; i < 100; ++i) {
        found.warn("w", {i, i}, [&] { return std::to_string(++made); });
    }
    EXPECT_EQ(made, 2);
    EXPECT_TRUE(found.ok());
}

TEST(FieldReader, LenientlyWarnsOfEachMistakeAndReadsOn) {
    const Document document = *parse("(widht: 1, a: [], b: 300, c: Some(2), d: None, e: 1)");
    const Value root = document.root();
    FieldReader in = FieldReader::lenient(document);
    EXPECT_TRUE(in.accept_version(root));
    in.check_fields(root, {"width", "a", "b", "c", "d", "e"});
    EXPECT_FALSE(in.optional(root["e"], Kind::list));
    EXPECT_EQ(in.get_or(root["a"], 7), 7);
    EXPECT_EQ(in.get_or<std::uint8_t>(root["b"], 7), 7);
    EXPECT_EQ(in.get_or(root["c"], 7), 2);
    EXPECT_EQ(in.get_or(root["d"], 7), 7);
    EXPECT_TRUE(in.ok());
    const std::vector<Diagnostic> warnings = in.finish();
    ASSERT_EQ(codes_and_columns(warnings),
              (Lines{"missing-field 1", "unknown-field 2", "wrong-kind 15", "out-of-range 22",
                     "wrong-kind 51"}));
    EXPECT_EQ(warnings[1].message, "unknown field `widht`; did you mean `width`?");
}

TEST(FieldReader, StrictlyStopsAtTheFirstMistake) {
    const Document document = *parse("(a: [], b: 1, b: 2, z: 3)");
    const Value root = document.root();
    FieldReader in = FieldReader::strict(root, "bad-thing");
    in.check_fields(root, {"a", "b"});
    EXPECT_EQ(in.get<int>(root["a"]), 0);
    EXPECT_EQ(in.get<int>(root["b"]), 0);
    EXPECT_EQ(in.error().message, "`b` is given twice");
    EXPECT_EQ(codes_and_columns(in.finish()), Lines{"bad-thing 15"});
}

TEST(FieldReader, TellsNewerVersionsFromBadOnes) {
    const auto outcome = [](const std::string& fields) {
        const Result<std::uint32_t> version = read_version(parse("(" + fields + ")")->root(), 2);
        return version ? std::to_string(*version) : std::string(version.error().code);
    };
    EXPECT_EQ(outcome("a: 1"), "0");
    EXPECT_EQ(outcome("version: 0x2"), "2");
    for (const char* newer : {"3", "18446744073709551617"}) {
        EXPECT_EQ(outcome(std::string("version: ") + newer), "newer-version");
    }
    for (const char* bad : {"0", "-1", "1.0", "\"1\"", "Some(1)"}) {
        EXPECT_EQ(outcome(std::string("version: ") + bad), "bad-version");
    }
}

}  // namespace
}  // namespace rondo::detail
