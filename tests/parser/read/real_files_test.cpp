#include <sstream>

#include "kernels.h"
#include "rondo/files.h"
#include "support/files.h"
#include "support/invariants.h"
#include "support/results.h"

namespace rondo::test {
namespace {

// A JSON object of strings is a RON map, once each `\uXXXX` has its braces.
Document parse_json_line(std::string line) {
    for (std::size_t at = line.find('\\'); at < line.size(); at = line.find('\\', at + 2)) {
        if (line[at + 1] == 'u') line.insert(at + 6, "}").insert(at + 2, "{");
    }
    return parsed(line);
}

}  // namespace

TEST(EdgeCases, EachGetsItsVerdictFromEveryKernel) {
    REQUIRE_SHARED_DATA();
    std::istringstream lines(read_file(shared_path("edge-cases.jsonl")));
    int count = 0;
    for (std::string line; std::getline(lines, line); ++count) {
        const Document json = parse_json_line(line);
        const std::string text = *json.root()["text"].get<std::string>();
        const bool accept = json.root()["rondo"].get_or("") == "accept";
        for (const Kernel kernel : supported_kernels()) {
            EXPECT_EQ(parse(text, {.kernel = kernel}).ok(), accept) << line;
            EXPECT_EQ(parse(with_room(text), {.kernel = kernel}).ok(), accept) << line;
        }
        if (accept && json.root()["crate"].get_or("") == "reject") {
            const auto warnings = parsed(text).warnings();
            ASSERT_EQ(warnings.size(), 1U) << line;
            EXPECT_EQ(warnings[0].code, "crate-incompatible");
        }
    }
    EXPECT_EQ(count, 112);
}

TEST(RealFiles, AreReadWithNothingButTriviaBetweenTheirValues) {
    REQUIRE_SHARED_DATA();
    const auto files = valid_ron_files();
    EXPECT_EQ(files.size(), 382U);
    for (const auto& path : files) {
        const auto text = read_text(native_file_system(), path.generic_string());
        ASSERT_OK(text);
        const auto document = parse(text->text.view());
        ASSERT_OK(document) << path;
        EXPECT_EQ(fuzz::find_violation(*document), "") << path;
        const auto plain = parse(text->text.view(), {.kernel = Kernel::portable});
        EXPECT_TRUE(equal(document->root(), plain->root())) << path;
    }
}

TEST(RealFiles, BrokenOnesAreRefusedWithTheirCause) {
    REQUIRE_SHARED_DATA();
    const auto error_of = [](const std::string& path) {
        const Diagnostic error = parse(read_file(shared_path("ron/" + path))).error();
        return std::string(error.code) + " at " + std::to_string(error.place.line) + ":" +
               std::to_string(error.place.column);
    };
    const std::string blenvy = "kaosat-dev+Blenvy/examples/save_load/assets/";
    EXPECT_EQ(error_of("amethyst+amethyst/amethyst_config/tests/invalid-syntax.ron"),
              "unquoted-text at 2:20");
    EXPECT_EQ(error_of(blenvy + ".save.ron"), "unquoted-text at 1:17");
    EXPECT_EQ(error_of(blenvy + "scenes/save.scn.ron.save.ron"), "unquoted-text at 1:17");
    EXPECT_EQ(error_of("rewin123+space_editor/crates/prefab/assets/test.ron"),
              "mismatched-bracket at 20:1");
}

}  // namespace rondo::test
