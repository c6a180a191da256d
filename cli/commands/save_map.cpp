#include "framework/command.h"
#include "rondo/mexp/tools.h"

namespace rondo::cli {
namespace {

struct SaveMapArguments {
    std::string file;
    std::string world;
};

void run_save_map(Console& console, const SaveMapArguments& arguments) {
    if (is_stdio(arguments.file) && is_stdio(arguments.world)) {
        return console.refuse("only one of FILE and WORLD can be stdin");
    }
    const Result<Buffer> bytes = read_input(arguments.file);
    if (!console.accept(bytes)) return;
    Result<mexp::World> world = mexp::World{};
    if (!arguments.world.empty()) {
        const Result<Buffer> world_bytes = read_input(arguments.world);
        if (!console.accept(world_bytes)) return;
        world = mexp::read_world(world_bytes->view(), display_name(arguments.world));
        if (!console.accept(world)) return;
    }
    const Result<std::string> picture = mexp::draw(bytes->view(), display_name(arguments.file),
                                                   arguments.world.empty() ? nullptr : &*world);
    if (console.accept(picture)) console.print(*picture);
}

}  // namespace

Command save_map_command() {
    auto arguments = std::make_shared<SaveMapArguments>();
    return {
        .name = "save map",
        .summary = "Draw an MExp world or save as text",
        .example = "rondo save map MEXPWORL.8xv\nrondo save map MEXPSAVE.8xv --world MEXPWORL.8xv",
        .arguments = {{"FILE", "A world or a save, or - for stdin", &arguments->file},
                      {"--world", "The save's world, for its terrain", &arguments->world, "WORLD"}},
        .run = [arguments](Console& console) { run_save_map(console, *arguments); }};
}

}  // namespace rondo::cli
