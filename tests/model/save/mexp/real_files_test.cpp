#include <map>
#include <set>

#include "samples.h"

namespace rondo::mexp {
namespace {

TEST(RealFiles, AllGoToRonAndBackIdentically) {
    REQUIRE_SHARED_DATA();
    std::map<std::string, int> payloads;
    for (const auto& path : real_files()) {
        const std::string bytes = test::read_file(path);
        const Document document = test::parsed(must(dump(bytes)));
        EXPECT_TRUE(must(pack(document.root())) == bytes) << path;
        EXPECT_EQ(codes(bytes, Severity::error), "") << path;
        ++payloads[std::string(document.root()["payload"].name())];
    }
    const std::map<std::string, int> expected = {
        {"World", 38}, {"EntityMap", 19}, {"Entities", 19}, {"Pointers", 19}, {"", 149}};
    EXPECT_EQ(payloads, expected);
}

TEST(RealFiles, TheOdditiesOfWorldsAreWarnings) {
    REQUIRE_SHARED_DATA();
    std::set<std::string_view> seen;
    for (const auto& path : real_files("MEXPWORL")) {
        for (const Diagnostic& finding : inspect(test::read_file(path))) seen.insert(finding.code);
    }
    for (const std::string_view code :
         {"mexp-no-first-island", "mexp-odd-type", "mexp-missing-string", "mexp-stray-respawn"}) {
        EXPECT_TRUE(seen.contains(code)) << code;
    }
}

TEST(RealFiles, EveryWorldGivesASoundStartingSaveOfTheGamesSize) {
    REQUIRE_SHARED_DATA();
    for (const auto& path : real_files("MEXPWORL")) {
        SCOPED_TRACE(path);
        const World world = must(read_world(test::read_file(path)));
        Save save = must(Save::start(world));
        const std::size_t islands = world.islands.size();
        std::size_t entities = 0;
        for (const Island& island : world.islands) entities += island.entities.size();

        const std::string bytes(save.bytes());
        EXPECT_EQ(save.entities().size(), entities + 1);
        EXPECT_EQ(word_at(bytes, section_start(bytes, 1) - 2),
                  (12 * entities) + (2 * islands) + 76);
        EXPECT_EQ(word_at(bytes, section_start(bytes, 2) - 2), (4 * islands) + (2 * entities) + 4);
        EXPECT_OK(Save::read(bytes, world));
        EXPECT_TRUE(through_ron(bytes) == bytes);
        EXPECT_OK(draw(bytes, "", &world));
    }
}

}  // namespace
}  // namespace rondo::mexp
