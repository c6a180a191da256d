#include "generator/branch_edits.h"
#include "generator/generator.h"
#include "rondo/compare.h"
#include "rondo/query.h"
#include "support/results.h"

namespace rondo::test {
namespace {

std::string differences_of(std::string_view before, std::string_view after) {
    const Document old_document = before.empty() ? Document() : parsed(before);
    const Document new_document = parsed(after);
    std::string lines;
    for (const ValueDifference& difference : *diff_ron(old_document, new_document)) {
        lines += to_string(difference) + '\n';
    }
    return lines;
}

TEST(DiffRon, NamesTheSmallestThingThatChanged) {
    EXPECT_EQ(differences_of(R"((t: Some((x: 1, y: (0, 0))), m: {"a b": A([1]), 3: x}, r#a.b: 0))",
                             R"((t: Some((x: 2, y: (0, 1))), m: {"a b": A([1, 2])}, r#a.b: 1))"),
              "changed t.x: 1 -> 2\n"
              "changed t.y: (0, 0) -> (0, 1)\n"
              "removed m[3]: x\n"
              "added m[\"a b\"][0][1]: 2\n"
              "changed [\"a.b\"]: 0 -> 1\n");
    EXPECT_EQ(differences_of("A(x: 1)", "B(x: 1)"), "changed .: A(x: 1) -> B(x: 1)\n");
    EXPECT_EQ(differences_of("(x: 1)", "P(x: 2)"),
              "renamed .: (no name) -> P\nchanged x: 1 -> 2\n");
    EXPECT_EQ(differences_of("", "[1]"), "added .: [1]\n");
}

TEST(DiffRon, SeesMovedItemsAndTheChangesInThem) {
    EXPECT_EQ(differences_of("[(id: 1, x: 0), b, c]", "[b, c, (id: 1, x: 5)]"),
              "moved [0] -> [2]: (id: 1, x: 5)\nchanged [2].x: 0 -> 5\n");
    EXPECT_EQ(differences_of("[a, b]", "[x, a, b]"), "added [0]: x\n");
}

TEST(DiffRon, LayoutCommentsSpellingAndTheOrderOfKeysAreNoDifference) {
    EXPECT_EQ(differences_of(R"((a: 0x10, b: {1: "x", 2: 1e0}, c: 0, c: 1))",
                             "// New\n(c: 1, b: {2: 1.0, 1: r\"x\",},\n a: 16)"),
              "");
}

TEST(DiffRon, AHeaderThatMeansSomethingElseIsADifference) {
    EXPECT_EQ(differences_of("#![enable(implicit_some)] 1", "#![type = \"T\"] 1"),
              "changed #![enable]\nchanged #![type]\n");
    EXPECT_EQ(differences_of("#![enable(implicit_some)] 1", "#![ enable( implicit_some, ) ] 1"),
              "");
}

TEST(DiffRon, AKeyCannotControlTheTerminal) {
    const std::string lines = differences_of("{}", "{\"\x1B[2J\n\": \"\x1B[2J\"}");
    EXPECT_EQ(lines.find('\x1B'), std::string::npos);
    EXPECT_EQ(lines.find('\n'), lines.size() - 1);
}

TEST(DiffRon, EachPathIsAQueryThatFindsItsValue) {
    int count = 0;
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        fuzz::Random random(seed);
        const Document before = parsed(fuzz::generate(random).text);
        const Document after =
            parsed(fuzz::edit_branch(random, before.text(), fuzz::EditedBy::editor, SIZE_MAX));
        for (const ValueDifference& difference : *diff_ron(before, after)) {
            SCOPED_TRACE(std::to_string(seed) + ' ' + to_string(difference));
            const auto finds = [](const Document& document, const std::string& path, Value value) {
                Value found = *query(document.root(), path);
                while (found.kind() == Kind::some && found.id() != value.id()) found = found[0];
                return value ? found.id() == value.id() : path.empty();
            };
            ASSERT_TRUE(finds(before, difference.path_before, difference.before));
            ASSERT_TRUE(finds(after, difference.path_after, difference.after));
            ++count;
        }
    }
    EXPECT_GT(count, 150);
}

}  // namespace
}  // namespace rondo::test
