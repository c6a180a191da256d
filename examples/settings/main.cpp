// Loads settings into structs, changes some, and saves them. Compare settings.ron with saved.ron.
//
//     example_settings settings.ron changed.ron
#include <array>
#include <cstdint>
#include <cstdio>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <rondo/bind.h>
#include <rondo/files.h>

enum class Mode : std::uint8_t { windowed, fullscreen };
RONDO_ENUM(Mode, (windowed, "Windowed"), (fullscreen, "Fullscreen"));

struct Window {
    std::string title;
    std::array<std::uint16_t, 2> size{640, 480};
    Mode mode = Mode::windowed;
};
RONDO_STRUCT(Window, (title, required), size, mode);

struct Button {
    int pad = 0;
    int index = 0;
};
RONDO_STRUCT(Button, pad, index);

using Input = std::variant<std::monostate, std::string, Button>;
RONDO_VARIANT(Input, Unbound, Key, Button);

struct Settings {
    Window window;
    float volume = 1;
    std::optional<int> frame_limit;
    std::map<std::string, Input> bindings;
};
RONDO_STRUCT(Settings, window, volume, frame_limit, bindings);

static void show(const rondo::Diagnostic& diagnostic) {
    std::fputs(rondo::to_string(diagnostic).c_str(), stderr);
}

static rondo::Result<> change_settings(const char* from, const char* to) {
    rondo::FileSystem& files = rondo::native_file_system();
    rondo::Encoding encoding{};
    const auto document = rondo::load_document(files, from, {}, &encoding);
    if (!document) return document.error();

    std::vector<rondo::Diagnostic> warnings;
    auto settings = rondo::read<Settings>(document->root(), {.warnings = &warnings});
    for (const rondo::Diagnostic& warning : warnings) show(warning);
    if (!settings) return settings.error();

    settings->window.size = {1920, 1080};
    settings->window.mode = Mode::fullscreen;
    settings->frame_limit = 144;
    settings->bindings["map"] = "M";

    const auto text = rondo::write_back(*document, *settings);
    if (!text) return text.error();
    return rondo::replace_text(files, to, text->view(), encoding);
}

int main(int argc, char** argv) {
    if (argc != 3) {
        std::fputs("usage: example_settings FROM TO\n", stderr);
        return 2;
    }
    const rondo::Result<> status = change_settings(argv[1], argv[2]);
    if (!status) show(status.error());
    return status ? 0 : 1;
}
