#include <gtest/gtest.h>

#include "lsp/protocol/uri.h"
#include "support/editor_session.h"

namespace rondo::lsp {
namespace {

TEST(Server, PublishesWhatCheckFindsAfterAnySeriesOfMessages) {
    for (unsigned seed = 0; seed < 60; ++seed) {
        fuzz::Random random(seed);
        ASSERT_EQ(fuzz::EditorSession::run(random, "Content-Length: 2\r\n\r\n{}"), "")
            << "seed " << seed;
    }
}

TEST(Server, PassesOverARequestThatIsCancelledWhileItWaits) {
    MemoryFileSystem files{{"a.ron", "[]"}};
    std::string errors;
    Server server(files,
                  [&](const Json& answer) { errors += to_text(answer["error"]["code"]) + " "; });
    const std::string outline =
        R"(, "method": "textDocument/documentSymbol", "params": {"textDocument": {"uri": "file:///a.ron"}}})";
    server.handle(
        std::vector{parse_json(R"({"id": 1, "method": "initialize"})"),
                    parse_json(R"({"id": "2")" + outline), parse_json(R"({"id": 2)" + outline),
                    parse_json(R"({"method": "$/cancelRequest", "params": {"id": "2"}})")});
    EXPECT_EQ(errors, "null -32800 null ");
}

std::string errors_of(const SyntaxTree& tree) {
    std::string all;
    for (const Diagnostic& error : *tree.errors())
        all += std::to_string(error.place.offset) + to_string(error);
    return all;
}

TEST(Abridging, KeepsTheErrorsOfALargeText) {
    const char* forms[][3] = {
        {"(\n  pieces: [\n", "", "  ],\n)\n"}, {"{\n", "\"k\": ", "}"}, {"(\n", "k: ", ")"}};
    const char* typos[] = {"",  "",  "(", ")",  "[",    "]",  "{", "}", "\"",
                           ",", ":", "x", "/*", "r#\"", "\n", "'", "//"};
    int abridged_count = 0;
    for (unsigned seed = 0; seed < 150; ++seed) {
        fuzz::Random random(seed);
        const auto& [head, key, tail] = forms[seed % 3];
        std::string text = head;
        while (text.size() < 100'000) {
            text += std::string("    ") + key + "(\n      id: \"" + std::to_string(text.size()) +
                    "\", // a,\n      at: (1.0, 2.0),\r\n      tags: [\n        Some(\"a\"),\n     "
                    " ],\n    ),\n";
        }
        text += tail;
        for (std::size_t count = 1 + random.below(3); count > 0; --count) {
            const std::size_t at = text.find_first_not_of(' ', random.below(text.size()));
            text.replace(at, random.below(2), random.pick(typos));
        }
        TextDocument document("file:///a.ron", "/a.ron", {text, Units::utf8});
        TextDocument& checked = document.abridged_if_broken();
        abridged_count += &checked != &document ? 1 : 0;
        ASSERT_EQ(errors_of(checked.tree()), errors_of(document.tree())) << "seed " << seed;
    }
    EXPECT_GT(abridged_count, 60);
}

TEST(Uris, NamePathsWithSpacesDrivesAndServers) {
    EXPECT_EQ(path_of_uri("file:///my%20game/./%C3%A9%2.ron", PathStyle::posix),
              "/my game/é%2.ron");
    EXPECT_EQ(path_of_uri("file://localhost/a%2Eb", PathStyle::posix), "/a.b");
    EXPECT_EQ(path_of_uri("file://server/a", PathStyle::posix), "");
    EXPECT_EQ(path_of_uri("untitled:Untitled-1"), "");
    for (const char* uri :
         {"file:///c%3A/My%20Game/a.ron", "file:///C:/My%20Game/a.ron", "file:/C:%5CMy Game/a.ron"})
        EXPECT_EQ(path_of_uri(uri, PathStyle::windows), "c:/My Game/a.ron") << uri;
    EXPECT_EQ(path_of_uri("file://server/share/a.ron", PathStyle::windows), "//server/share/a.ron");
    EXPECT_EQ(uri_of_path("c:/My Game/#é.ron"), "file:///c:/My%20Game/%23%C3%A9.ron");
    EXPECT_EQ(uri_of_path("//server/share/a.ron"), "file://server/share/a.ron");
}

TEST(Lines, CountUtf16UnitsOnAVeryLongLine) {
    std::string text = "a\r\n";
    for (int i = 0; i < 1000; ++i) text += "é😀,";
    const Lines lines(text, Units::utf16);
    for (std::uint32_t i = 0; i <= 1000; ++i) {
        EXPECT_EQ(lines.position_at(3 + (7 * i)).column, 4 * i);
        EXPECT_EQ(lines.offset_of({1, 4 * i}), 3 + (7 * i));
    }
    EXPECT_EQ(lines.offset_of({1, 2}), 5U);
    EXPECT_EQ(lines.offset_of({0, 9}), 1U);
    EXPECT_EQ(lines.offset_of({9, 0}), text.size());
}

}  // namespace
}  // namespace rondo::lsp
