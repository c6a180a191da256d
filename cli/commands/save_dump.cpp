#include "common/save_arguments.h"

namespace rondo::cli {

Command save_dump_command() {
    auto path = std::make_shared<std::string>();
    auto shared = std::make_shared<SaveArguments>();
    return {
        .name = "save dump",
        .summary = "Print a binary save as RON",
        .details = "It knows a slot bank, a level archive, scene state and a .8xv file by content.",
        .example = "rondo save dump one.sav > one.ron\nrondo save dump --layout slots.ron bank.sav",
        .arguments = shared->with({{"FILE", "The save, or - for stdin", path.get()}}),
        .run = [path, shared](Console& console) {
            if (!shared->prepare(console)) return;
            const Result<Buffer> bytes = read_input(*path);
            if (!console.accept(bytes)) return;
            const Result<Buffer> text = dump_save(bytes->view(), shared->options(*path));
            if (console.accept(text)) console.print(text->view());
        }};
}

}  // namespace rondo::cli
