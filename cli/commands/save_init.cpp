#include "common/save_output.h"
#include "rondo/mexp/save.h"
#include "rondo/mexp/tools.h"

namespace rondo::cli {
namespace {

struct SaveInitArguments {
    std::string world;
    std::string output;
    bool force = false;
};

void run_save_init(Console& console, const SaveInitArguments& arguments) {
    const std::string_view name = display_name(arguments.world);
    const Result<Buffer> bytes = read_input(arguments.world);
    if (!console.accept(bytes)) return;
    const Result<mexp::World> world = mexp::read_world(bytes->view(), name);
    if (!console.accept(world)) return;
    console.report(mexp::inspect(bytes->view(), name));
    if (console.has_failed()) return;
    Result<mexp::Save> save = mexp::Save::start(*world, {.world_file = name});
    if (!console.accept(save)) return;
    // What is there may be a player's progress, or the world itself.
    write_save(console, arguments.output, save->bytes(),
               [&](const Result<std::string_view>& old) -> Result<> {
                   if (arguments.force || *old == save->bytes()) return {};
                   return file_error(FileError::exists, arguments.output,
                                     "the file exists; --force replaces it");
               });
}

}  // namespace

Command save_init_command() {
    auto arguments = std::make_shared<SaveInitArguments>();
    return {.name = "save init",
            .summary = "Make the starting save of an MExp world",
            .example = "rondo save init MEXPWORL.8xv -o MEXPSAVE.8xv",
            .arguments = {{"WORLD", "The world, or - for stdin", &arguments->world},
                          {"-o,--output", "The save to write, or - for stdout", &arguments->output,
                           "OUT", true},
                          {"--force", "Replace OUT if it holds something else", &arguments->force}},
            .run = [arguments](Console& console) { run_save_init(console, *arguments); }};
}

}  // namespace rondo::cli
