// Configuration files that people wrote for Rust programs.
#include <algorithm>

#include "bound.h"
#include "support/files.h"

namespace rondo::test {
namespace {

enum class Projection : std::uint8_t { Flat, Perspective };
RONDO_ENUM(Projection, Flat, Perspective);

struct Camera {
    std::uint8_t angle = 0;
    float height = 0, offset = 0, speed = 0;
    std::pair<float, float> depth_range;
    Projection projection = Projection::Flat;
};
RONDO_STRUCT(Camera, angle, height, offset, speed, depth_range, projection);

struct Game {
    std::string level, cycle;
    Camera camera;
};
RONDO_STRUCT(Game, level, cycle, camera);

struct Car {
    std::string id;
    std::vector<std::string> slots;
    std::optional<std::pair<int, int>> pos;
};
RONDO_STRUCT(Car, id, slots, pos);

struct Scattered {
    std::array<unsigned, 3> density{};
};
RONDO_STRUCT(Scattered, density);

using Terrain = std::variant<Scattered, std::monostate>;
RONDO_VARIANT(Terrain, Scattered, RayTraced);

struct Render {
    Terrain terrain;
};
RONDO_STRUCT(Render, terrain);

struct GameConfig {
    Game game;
    Car car;
    Window window;
    Render render;
};
RONDO_STRUCT(GameConfig, game, car, window, render);

TEST(RealConfig, AGamesSettingsLoadChangeAndSave) {
    REQUIRE_SHARED_DATA();
    std::string text = read_file(shared_path("ron/kvark+vange-rs/config/settings.template.ron"));
    const Document document = parsed(text);
    std::vector<Diagnostic> warnings;
    Result<GameConfig> config = read<GameConfig>(document.root(), {.warnings = &warnings});
    ASSERT_OK(config);
    EXPECT_EQ(config->game.level, "Fostral");
    EXPECT_EQ(config->game.camera.depth_range, std::pair(10.0F, 2000.0F));
    EXPECT_EQ(config->game.camera.projection, Projection::Perspective);
    EXPECT_EQ(config->window.size[0], 1280);
    EXPECT_EQ(config->render.terrain.index(), 1U);
    ASSERT_FALSE(warnings.empty());
    EXPECT_TRUE(warnings[0].message.starts_with("data_path: "));

    config->game.camera.angle = 45;
    config->car.pos = {7, 8};
    text.replace(text.find("angle: 60"), 9, "angle: 45");
    text.replace(text.find("pos: None"), 9, "pos: Some((7, 8))");
    EXPECT_EQ(text_or_error(write_back(document, *config)), text);
}

struct Keybind {
    std::string value, key;
    std::optional<std::vector<std::string>> modifier;
};
RONDO_STRUCT(Keybind, value, modifier, key);

struct TagName {
    std::string text;
};
RONDO_TUPLE(TagName, text);

struct DesktopConfig {
    std::optional<std::string> mousekey, state_path = "unset";
    std::vector<TagName> tags;
    std::vector<Keybind> keybind;
};
RONDO_STRUCT(DesktopConfig, mousekey, tags, keybind, state_path);

TEST(RealConfig, AWindowManagersExtensionsAreHonoured) {
    REQUIRE_SHARED_DATA();
    std::string text =
        read_file(shared_path("ron/leftwm+leftwm/examples/config-with-comments.ron"));
    const Document document = parsed(text);
    Result<DesktopConfig> config = read<DesktopConfig>(document.root());
    ASSERT_OK(config);
    EXPECT_EQ(config->mousekey, "Mod4");
    EXPECT_EQ(config->state_path, std::nullopt);
    EXPECT_EQ(config->tags.at(8).text, "9");
    EXPECT_EQ(config->keybind.at(1).modifier->at(1), "Shift");

    config->keybind.erase(config->keybind.begin());
    const std::size_t line = text.rfind('\n', text.find("dmenu_run"));
    text.erase(line, text.find('\n', line + 1) - line);
    EXPECT_EQ(text_or_error(write_back(document, *config)), text);
}

}  // namespace
}  // namespace rondo::test
