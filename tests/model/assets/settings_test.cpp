#include <gtest/gtest.h>

#include "rondo/memory_file_system.h"
#include "rondo/settings_finder.h"

namespace rondo::test {
namespace {

TEST(SettingsFinder, AFileBelowAnIgnoredFolderIsIgnored) {
    MemoryFileSystem files{{"game/rondo.ron", R"((version: 1, ignore: ["/target/"]))"},
                           {"game/target/own/rondo.ron", "(version: 1)"}};
    SettingsFinder settings(files);
    EXPECT_TRUE(settings.ignores("game/target/deep/a.ron"));
    EXPECT_TRUE(settings.ignores("game/target/own/a.ron"));
    EXPECT_FALSE(settings.ignores("game/src/target/a.ron"));
    EXPECT_TRUE(settings.ignores_entry("game/target", true));
    EXPECT_FALSE(settings.ignores_entry("game/target/a.ron", false));
}

}  // namespace
}  // namespace rondo::test
