// Loading, merging and comparing must agree on what a level is.
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "rondo/diff.h"
#include "rondo/memory_file_system.h"
#include "rondo/merge.h"
#include "rondo/parser.h"
#include "rondo/project.h"
#include "support/results.h"

namespace rondo::test {
namespace {

// Every piece that has an ID has a `type` too: only loading asks what a piece is.
std::vector<std::string> levels_of_every_version_and_shape() {
    const std::string piece = R"((id: "1", type: "group"))";
    const std::string list = "pieces: [" + piece + "]";
    const std::vector<std::string> bodies = {list,
                                             "pieces: []",
                                             "",
                                             "pieces: ()",
                                             "pieces: {}",
                                             "pieces: None",
                                             "pieces: Some([])",
                                             list + ", extra: 1",
                                             "pieces: [7], " + list,
                                             list + ", pieces: 7",
                                             "pieces: [7]",
                                             "pieces: [()]",
                                             R"(pieces: [(type: "group")])",
                                             R"(pieces: [{"id": "1"}])",
                                             R"(pieces: [(id: 1, type: "group")])",
                                             R"(pieces: [(id: "0", type: "group")])",
                                             R"(pieces: [(id: Some("1"), type: "group")])",
                                             R"(pieces: [Piece(id: "01", type: "group")])",
                                             R"(pieces: [(id: "x", id: "1", type: "group")])",
                                             "pieces: [" + piece + ", " + piece + "]"};
    std::vector<std::string> levels = {"[1]", "()", "7", R"({"version": 1, "pieces": []})"};
    for (const std::string& body : bodies) {
        levels.push_back("Level(" + body + ")");
        for (const char* version : {"1", "0x1u8", "2", "3", "0", "-1", "1.0", "2.0", "\"1\"",
                                    "None", "Some(1)", "18446744073709551617", "2, version: 1"}) {
            levels.push_back(std::string("(version: ") + version + ", " + body + ")");
        }
    }
    return levels;
}

TEST(Refusals, MergeAndDiffRefuseTheVersionsAndShapesThatLoadingRefuses) {
    MemoryFileSystem files;
    const Result<Project> project = Project::open("", {.files = &files});
    const Document base = *parse("(version: 1, pieces: [])");
    const Document other = *parse(R"((version: 1, pieces: [(id: "9", type: "group")]))");
    std::size_t accepted = 0;
    for (const std::string& text : levels_of_every_version_and_shape()) {
        SCOPED_TRACE(text);
        ASSERT_OK(files.put("a.level", text));
        const Result<Scene> loaded = project->load("a.level");
        const Document level = *parse(text);
        const Result<Merged> merged = merge(base, level, other);
        EXPECT_EQ(merged.ok(), loaded.ok());
        EXPECT_EQ(merged.error().place.offset, loaded.error().place.offset);
        if (loaded.error().code.ends_with("-version")) {
            EXPECT_EQ(merged.error().code, loaded.error().code);
        }
        EXPECT_EQ(merge(base, other, level).error().code, merged.error().code);
        EXPECT_EQ(merge(level, base, other).error().code, merged.error().code);
        EXPECT_EQ(diff(base, level).error().code, merged.error().code);
        EXPECT_EQ(diff(level, base).error().code, merged.error().code);
        accepted += loaded ? 1U : 0U;
    }
    EXPECT_EQ(accepted, 30U);
}

TEST(Refusals, OfTwoListsOfPiecesTheLastIsMerged) {
    const auto with_pieces = [](const std::string& first, const std::string& last) {
        return "(pieces: [" + first + "], pieces: [" + last + "])";
    };
    const Result<Merged> merged =
        merge(*parse(with_pieces("7", "")), *parse(with_pieces("8", R"((id: "1"))")),
              *parse(with_pieces("7", R"((id: "2"))")));
    ASSERT_OK(merged);
    EXPECT_EQ(merged->text, with_pieces("8", R"((id: "1"), (id: "2"))"));
}

}  // namespace
}  // namespace rondo::test
