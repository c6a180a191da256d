#include <algorithm>

#include "common/save_arguments.h"

namespace rondo::cli {
namespace {

void verify_save_file(Console& console, const std::string& path, const SaveArguments& shared) {
    const Result<Buffer> bytes = read_input(path);
    if (!console.accept(bytes)) return;
    const std::vector<Diagnostic> findings = inspect_save(bytes->view(), shared.options(path));
    console.report(findings);
    const auto is_error = [](const Diagnostic& found) { return found.severity == Severity::error; };
    if (std::none_of(findings.begin(), findings.end(), is_error)) {
        console.print(printable(display_name(path)) + ": valid\n");
    }
}

}  // namespace

Command save_verify_command() {
    auto paths = std::make_shared<std::vector<std::string>>();
    auto shared = std::make_shared<SaveArguments>();
    return {.name = "save verify",
            .summary = "Check every size, checksum and link of binary saves",
            .details = "Each level of an archive is inflated. It writes nothing.",
            .example = "rondo save verify one.sav one.sav.bak",
            .arguments = shared->with({{"FILE", "The saves, or - for stdin", paths.get()}}),
            .paths = paths.get(),
            .run = [paths, shared](Console& console) {
                if (!shared->prepare(console)) return;
                for (const std::string& path : *paths) verify_save_file(console, path, *shared);
            }};
}

}  // namespace rondo::cli
