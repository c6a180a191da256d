#include <array>

#include "game.h"
#include "support/test_allocator.h"

namespace rondo::test {
namespace {

using SceneMemory = Game;

// A full copy of these 30 properties would take 248 bytes for its doubles alone.
TEST_F(SceneMemory, ASpawnedCopyThatHasMovedTakesAtMost96Bytes) {
    std::string props = "(position: (1.0, 2.0)";
    for (int i = 0; i < 29; ++i) props += ", p" + std::to_string(i) + ": 0.5";
    put("project.ron", "(version: 1, types: {\"unit\": " + props + ")})");
    put_pieces("unit.mold", R"((id: "1", type: "unit", props: )" + props + "))");
    put_pieces("empty.level", "");
    TestAllocator memory;
    options.allocator = memory.allocator();
    Scene scene = load("empty.level");
    const Key position = scene.key("position");
    // Tables grow by doubling, so they are as full with a 16th of a million as with a million.
    constexpr std::size_t copies = 62'500;
    // Doubles that no float holds.
    const auto place_of = [](std::size_t i) {
        return std::array{static_cast<double>(i) + 0.1, static_cast<double>(i) / 3};
    };
    for (std::size_t i = 0; i < copies; ++i) {
        ASSERT_OK(scene.set(*scene.spawn("unit.mold"), position, place_of(i)));
    }
    std::size_t count = 0;
    for (const Piece piece : scene.roots()) {
        ASSERT_EQ(scene.find(piece.id())[position].get_or(std::array<double, 2>{}),
                  place_of(count++));
    }
    EXPECT_EQ(count, copies);
    EXPECT_LE(memory.peak_bytes, 96 * copies);
}

}  // namespace
}  // namespace rondo::test
