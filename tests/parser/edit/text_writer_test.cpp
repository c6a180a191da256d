// A file's style, and text that is moved into another style without being parsed again.
#include "rondo/detail/text_writer.h"

#include "support/results.h"

namespace rondo::test {
namespace {

std::string line_ending(std::string_view text) {
    return std::string(detail::line_ending_of(parsed(text).root()));
}

TEST(FileStyle, TheLineEndingIsThatOfMostLines) {
    EXPECT_EQ(line_ending("[1, 2]"), "");
    EXPECT_EQ(line_ending("[\n1,\r\n2,\r\n]"), "\r\n");
    EXPECT_EQ(line_ending("[\r\n1,\n]"), "\n");
}

TEST(FileStyle, LineBreaksInValuesAndCommentsDoNotCount) {
    EXPECT_EQ(line_ending("[\"\n\n\", /*\n\n*/ 1\n..\n2, // c\r\n]"), "\r\n");
    EXPECT_EQ(line_ending("[\"\r\n\r\n\", // c\r\r\n// d\r\r\n1\n]"), "\n");
}

TEST(FileStyle, IndentAndTrailingCommasComeFromTheFirstExample) {
    const Document document = parsed("[[0], [\n\t\t/* c */ 1\n], [\n  2,\n]]");
    const detail::FileStyle style = detail::file_style(document.root());
    EXPECT_EQ(style.indent, "\t\t");
    EXPECT_FALSE(style.trailing_commas);
}

TEST(TextWriter, AMovedValueTakesItsNewPlaceAndStyle) {
    const Document document = parsed("(\n  a: [\n    1, // c\n\n    \"x\n  y\",\n  ],\n)");
    const Value list = document.root()["a"];
    const detail::Splice splices[] = {{list[0].span(), "One"}};
    detail::TextWriter out({.line_ending = "\r\n", .indent = "\t"});
    out.put("\t\tb: ");
    out.put_moved(list, splices);
    EXPECT_EQ(out.view(), "\t\tb: [\r\n\t\t\tOne, // c\r\n\r\n\t\t\t\"x\n  y\",\r\n\t\t]");
}

TEST(TextWriter, AWholeTextOnlyChangesItsStyle) {
    const Document document = parsed(" // top\r\n[\r\n\t[\r\n\t\t1,\r\n\t],\r\n]\r\n");
    detail::TextWriter out({.indent = "  "});
    out.put_moved(document.root(), Span{0, static_cast<std::uint32_t>(document.text().size())});
    EXPECT_EQ(out.view(), " // top\n[\n  [\n    1,\n  ],\n]\n");
}

}  // namespace
}  // namespace rondo::test
