#include "rondo/path.h"

#include <gtest/gtest.h>

namespace rondo {
namespace {

TEST(Path, SplitsIntoParentNameAndExtension) {
    const std::string_view rows[][4] = {
        {"a/b.png.meta", "a", "b.png.meta", ".meta"},
        {"a", "", "a", ""},
        {"/a", "/", "a", ""},
        {"/", "/", "", ""},
        {"", "", "", ""},
        {"a.d//b/", "a.d", "b", ""},
        {"a/.gitignore", "a", ".gitignore", ""},
        {"a/..", "a", "..", ""},
    };
    for (const auto& [whole, parent, name, extension] : rows) {
        EXPECT_EQ(path::parent(whole), parent) << whole;
        EXPECT_EQ(path::name(whole), name) << whole;
        EXPECT_EQ(path::extension(whole), extension) << whole;
    }
}

TEST(Path, JoinsWithOneSeparator) {
    EXPECT_EQ(path::join("a", "b"), "a/b");
    EXPECT_EQ(path::join("a/", "b"), "a/b");
    EXPECT_EQ(path::join(".", "b"), "b");
    EXPECT_EQ(path::join("a", "/b"), "/b");
    EXPECT_EQ(path::join("a", ""), "a");
}

TEST(Path, NormalisingResolvesDots) {
    EXPECT_EQ(path::normalise("./a//b/../c/"), "a/c");
    EXPECT_EQ(path::normalise("a/.."), "");
    EXPECT_EQ(path::normalise("a/../../../b/../c"), "../../c");
    EXPECT_EQ(path::normalise("/../a/../b"), "/b");
}

TEST(Path, InsideGoesByWholeNames) {
    EXPECT_EQ(path::inside("a", "a/b/c"), "b/c");
    EXPECT_EQ(path::inside("a/", "./a"), "");
    EXPECT_EQ(path::inside("/", "/a"), "a");
    EXPECT_EQ(path::inside("", "..a"), "..a");
    for (const char* outside : {"ab/c", "a/../b", "/a/b"}) EXPECT_FALSE(path::inside("a", outside));
    for (const char* outside : {"..", "../b", "/b"}) EXPECT_FALSE(path::inside("", outside));
}

#ifdef _WIN32
TEST(Path, KnowsDrivesAndShares) {
    EXPECT_EQ(path::normalise(R"(C:\a\..\..\b)"), "C:/b");
    EXPECT_EQ(path::normalise(R"(\\server\share\..\a)"), "//server/share/a");
    EXPECT_EQ(path::parent(R"(C:\a)"), R"(C:\)");
    EXPECT_EQ(path::join("a", "D:/b"), "D:/b");
}
#endif

}  // namespace
}  // namespace rondo
