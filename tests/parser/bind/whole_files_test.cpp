// Files of Rust programs, bound whole and with no hook.
#include "bound.h"
#include "rmpc_config.h"
#include "rondo/owned_value.h"
#include "support/files.h"

namespace rondo::test {
namespace {

// A real file, read with no field left unknown.
template <class T>
struct WholeFile {
    explicit WholeFile(std::string_view path)
        : text(read_file(shared_path(path))), document(parsed(text)) {
        Result<T> read_object = read<T>(document.root(), {.deny_unknown_fields = true});
        EXPECT_OK(read_object);
        object = *std::move(read_object);
        EXPECT_EQ(saved(), text);
        const std::string written = one_line(object);
        EXPECT_EQ(one_line(bound<T>(written)), written);
    }

    [[nodiscard]] std::string saved() const { return text_or_error(write_back(document, object)); }
    [[nodiscard]] std::string text_with(std::string_view old, std::string_view wanted) const {
        return std::string(text).replace(text.find(old), old.size(), wanted);
    }

    std::string text;
    Document document;
    T object;
};

using Components = std::map<std::string, OwnedValue>;

struct BevyEntity {
    Components components;
};
RONDO_STRUCT(BevyEntity, components);

struct BevyScene {
    Components resources;
    std::map<std::uint64_t, BevyEntity> entities;
};
RONDO_STRUCT(BevyScene, resources, entities);

TEST(WholeFiles, BevysExampleScene) {
    REQUIRE_SHARED_DATA();
    WholeFile<BevyScene> file(
        "ron/bevyengine+bevy/assets/serialized_worlds/load_scene_example.scn.ron");
    Components& joe = file.object.entities.at(4294967297).components;
    EXPECT_EQ(joe.at("bevy_ecs::name::Name").value().get_or(""), "joe");
    OwnedValue& transform = joe.at("bevy_transform::components::transform::Transform");
    ASSERT_OK(transform.set_at("scale[1]", 2.5));
    EXPECT_EQ(file.saved(), file.text_with("scale: (1.0, 1.0,", "scale: (1.0, 2.5,"));
}

TEST(WholeFiles, ASceneThatBevySaved) {
    REQUIRE_SHARED_DATA();
    const WholeFile<BevyScene> file(
        "ron/kaosat-dev+Blenvy/examples/save_load/assets/scenes/save.scn.ron");
    EXPECT_EQ(file.object.entities.size(), 3U);
    EXPECT_EQ(file.object.resources.at("bevy_render::view::Msaa").value().name(), "Sample4");
}

struct EnterKey {};
RONDO_UNIT(EnterKey);

using KeyCode = std::variant<EnterKey, std::uint8_t, char32_t>;
RONDO_VARIANT(KeyCode, Enter, F, Char);

struct KeyEvent {
    KeyCode code;
    std::string modifiers;
};
RONDO_STRUCT(KeyEvent, (code, required), (modifiers, required));

struct GituiKeys {
    std::optional<KeyEvent> open_help, move_left, move_right, move_up, move_down, popup_up,
        popup_down, page_up, page_down, home, end, shift_up, shift_down, edit_file,
        status_reset_item, diff_reset_lines, diff_stage_lines, stashing_save, stashing_toggle_index,
        stash_open, abort_merge;
};
RONDO_STRUCT((GituiKeys, skip_default), open_help, move_left, move_right, move_up, move_down,
             popup_up, popup_down, page_up, page_down, home, end, shift_up, shift_down, edit_file,
             status_reset_item, diff_reset_lines, diff_stage_lines, stashing_save,
             stashing_toggle_index, stash_open, abort_merge);

TEST(WholeFiles, GituisKeys) {
    REQUIRE_SHARED_DATA();
    WholeFile<GituiKeys> file("ron/gitui-org+gitui/vim_style_key_config.ron");
    EXPECT_EQ(std::get<char32_t>(file.object.abort_merge->code), U'M');
    file.object.open_help->code = U'?';
    EXPECT_EQ(file.saved(), file.text_with("F(1)", "Char('?')"));
}

TEST(WholeFiles, RmpcsConfig) {
    REQUIRE_SHARED_DATA();
    WholeFile<rmpc::Config> file("ron/mierak+rmpc/assets/example_config.ron");
    EXPECT_EQ(file.object.tabs.size(), 7U);
    auto& action = std::get<rmpc::DetailedAction>(file.object.keybinds.navigation.at("<C-s>c"));
    std::get<rmpc::Save>(action).current = false;
    EXPECT_EQ(file.saved(), file.text_with("current: true", "current: false"));
}

TEST(WholeFiles, RmpcsTheme) {
    REQUIRE_SHARED_DATA();
    WholeFile<rmpc::Theme> file("ron/mierak+rmpc/assets/example_theme.ron");
    EXPECT_EQ(file.object.components.size(), 11U);
    file.object.symbols.styles.at("dir_style") =
        rmpc::TextStyle{.fg = "red", .bg = {}, .modifiers = {}};
    EXPECT_EQ(file.saved(), file.text_with("dir_style: None",
                                           "dir_style: (\n            fg: \"red\",\n        )"));
}

}  // namespace
}  // namespace rondo::test
