// All errors on request, the name of the file, values that may be absent, and the rarer types.
#include <filesystem>

#include "bound.h"

namespace rondo::test {
namespace {

std::string all_errors(std::string_view text, BindOptions options = {}) {
    const Diagnostic alone = from_ron<Settings>(text, options).error();
    std::vector<Diagnostic> errors;
    options.errors = &errors;
    EXPECT_EQ(summary(from_ron<Settings>(text, options).error()), summary(alone));
    std::string all;
    for (const Diagnostic& error : errors) {
        all += std::to_string(error.place.line) + " " + std::string(error.code) + "\n";
    }
    return all;
}

TEST(AllErrors, ComeInFileOrder) {
    EXPECT_EQ(all_errors(R"((servers: [(
                                 port: -1),
                                 (name: 1)],
                             window: (mode: Windowd),
                             colour: 5,
                             colur: 1,
                             keys: {1: 2}))",
                         {.deny_unknown_fields = true}),
              "1 missing-field\n2 out-of-range\n3 wrong-kind\n4 unknown-variant\n5 wrong-kind\n"
              "6 unknown-field\n7 wrong-kind\n");
    EXPECT_EQ(all_errors("()"), "");
}

TEST(AllErrors, OfATextThatIsNoRonAreItsSyntaxErrors) {
    EXPECT_EQ(all_errors("(\n    volume: 1\n    limit: None\n    keys: {},\n)"),
              "3 missing-comma\n4 missing-comma\n");
}

TEST(AllErrors, StopAtAHundred) {
    std::string text = "[";
    for (int i = 0; i < 500; ++i) text += "true,";
    std::vector<Diagnostic> errors;
    EXPECT_FALSE(from_ron<std::vector<int>>(text + "]", {.errors = &errors}));
    EXPECT_EQ(errors.size(), 100U);
}

TEST(AllErrors, KeepWritingBackFromEditing) {
    std::vector<Diagnostic> errors;
    EXPECT_FALSE(write_back(parsed("(name: 1, port: true)"), Server(), {.errors = &errors}));
    EXPECT_EQ(errors.size(), 2U);
}

TEST(FromRon, NamesTheFile) {
    EXPECT_EQ(from_ron<int>("true", {.file = "a.ron"}).error().place.file, "a.ron");
    EXPECT_EQ(from_ron<int>("(", {.file = "a.ron"}).error().place.file, "a.ron");
}

TEST(ReadOr, GivesTheFallbackOnlyForWhatIsAbsent) {
    const Document document = parsed("(a: Some(1), b: None, c: 2, d: \"2\", e: [], f: ())");
    const Value root = document.root();
    EXPECT_EQ(*read_or(root["a"], 9), 1);
    EXPECT_EQ(*read_or(root["c"], 9), 2);
    for (const Value& absent :
         {root["b"], root["z"], root["z"]["y"], root["b"]["y"], root["e"][0], root["f"]["y"]}) {
        EXPECT_EQ(*read_or(absent, 9), 9);
    }
    EXPECT_EQ(read_or(root["d"], 9).error().code, "wrong-kind");
    for (const Value& misplaced : {root["c"]["y"], root["a"]["y"], root["e"]["y"], root["c"][0]}) {
        EXPECT_EQ(read_or(misplaced, 9).error().code, "missing-value");
    }
}

TEST(ReadOr, ReadsAStructOverTheFallback) {
    const Document document = parsed("#![enable(unwrap_variant_newtypes)] Some(title: \"Cave\")");
    EXPECT_EQ(*read_or(document.root(), Window{.mode = Mode::fullscreen}),
              (Window{.title = "Cave", .mode = Mode::fullscreen}));
}

enum class Shadow : std::uint8_t { none, soft };
RONDO_ENUM((Shadow, rename_all("PascalCase")), none, soft);

TEST(ReadOr, LeavesNoneToATypeThatHasIt) {
    const Document document = parsed("[None, 3]");
    EXPECT_EQ(*read_or(document.root()[0], Shadow::soft), Shadow::none);
    EXPECT_EQ(*read_or(document.root()[0], std::optional(9)), std::nullopt);
    EXPECT_EQ(*read_or(document.root()[1], std::optional(9)), 3);
}

TEST(MoreTypes, APathIsAStringOfUtf8) {
    const auto path = bound<std::filesystem::path>(R"("sons/Chão.ogg")");
    EXPECT_TRUE(path.filename().u8string() == u8"Chão.ogg");
    EXPECT_EQ(one_line(path), R"("sons/Chão.ogg")");
}

TEST(MoreTypes, ReadingASharedPointerLeavesItsOtherOwnersAlone) {
    auto number = std::make_shared<const int>(1);
    const std::shared_ptr<const int> other = number;
    ASSERT_OK(read_into(parsed("2").root(), number));
    EXPECT_EQ(one_line(number), "2");
    EXPECT_EQ(*other, 1);
    EXPECT_EQ(to_ron(std::shared_ptr<int>()).error().code, "invalid-value");
}

#define TEN_KEYS(k) k##0, k##1, k##2, k##3, k##4, k##5, k##6, k##7, k##8, k##9
#define HUNDRED_KEYS(k)                                                             \
    TEN_KEYS(k##0), TEN_KEYS(k##1), TEN_KEYS(k##2), TEN_KEYS(k##3), TEN_KEYS(k##4), \
        TEN_KEYS(k##5), TEN_KEYS(k##6), TEN_KEYS(k##7), TEN_KEYS(k##8), TEN_KEYS(k##9)
#define FOUR_HUNDRED_KEYS(k) \
    HUNDRED_KEYS(k##0), HUNDRED_KEYS(k##1), HUNDRED_KEYS(k##2), HUNDRED_KEYS(k##3)
#define ALL_KEYS \
    FOUR_HUNDRED_KEYS(left_key), FOUR_HUNDRED_KEYS(middle_key), FOUR_HUNDRED_KEYS(right_key)

enum class ManyKeys : std::uint16_t { ALL_KEYS };
RONDO_ENUM((ManyKeys, rename_all("PascalCase")), ALL_KEYS);

TEST(MoreTypes, AnEnumHasUpTo1200Items) {
    for (std::uint16_t i = 0; i < 1200; ++i) {
        ASSERT_EQ(bound<ManyKeys>(one_line(ManyKeys{i})), ManyKeys{i});
    }
    EXPECT_EQ(one_line(ManyKeys::right_key399), "RightKey399");
}

}  // namespace
}  // namespace rondo::test
