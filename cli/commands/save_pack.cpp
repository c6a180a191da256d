#include "common/save_arguments.h"

namespace rondo::cli {
namespace {

struct PackArguments {
    std::string dump;
    std::string output;
    SaveArguments shared;
};

bool may_overwrite_save(Console& console, const std::string& path) {
    if (is_stdio(path) || native_file_system().stat(path)->kind != FileKind::file) return true;
    const Result<SaveHeader> header = read_save_header(read_input(path)->view(), path);
    return header.error().code != "newer-save" || console.accept(header);
}

void run_save_pack(Console& console, PackArguments& arguments) {
    if (!arguments.shared.prepare(console)) return;
    const Result<Document> dump = read_document(arguments.dump);
    if (!console.accept(dump)) return;
    const Result<Buffer> bytes = pack_save(dump->root(), arguments.shared.options(arguments.dump));
    if (!console.accept(bytes)) return;

    // An edit may break a rule of the game on purpose, so these do not stop it.
    for (Diagnostic finding : inspect_save(bytes->view(), arguments.shared.options({}))) {
        finding.severity = Severity::warning;
        finding.place.file = is_stdio(arguments.output) ? "<stdout>" : arguments.output;
        console.report(finding);
    }
    if (console.has_failed() || !may_overwrite_save(console, arguments.output)) return;
    write_output(console, arguments.output, bytes->view());
}

}  // namespace

Command save_pack_command() {
    auto arguments = std::make_shared<PackArguments>();
    return {
        .name = "save pack",
        .summary = "Turn a dump back into a binary save",
        .details = "Sizes, offsets and checksums are computed, so the dump may have been edited.",
        .example = "rondo save pack one.ron -o one.sav",
        .arguments = arguments->shared.with(
            {{"FILE", "What `save dump` printed, or - for stdin", &arguments->dump},
             {"-o,--output", "The save to write, or - for stdout", &arguments->output, "OUT",
              true}}),
        .run = [arguments](Console& console) { run_save_pack(console, *arguments); }};
}

}  // namespace rondo::cli
