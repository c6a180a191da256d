#include "framework/command.h"

namespace rondo::cli {
namespace {

void check_file(const FileJob& job) {
    const Document* document = job.parse();
    if (document == nullptr) return;
    job.console.report_warnings(*document);
}

void run_check(Console& console, std::span<const std::string> paths) {
    const std::vector<std::string> files = expand_paths(console, paths);
    for_each_file(console, "Checking", files, check_file);
}

}  // namespace

Command check_command() {
    auto paths = std::make_shared<std::vector<std::string>>();
    return {
        .name = "check",
        .summary = "Report the errors and warnings in RON files",
        .details = "In a folder, it checks *.ron, *.level, *.mold and *.meta. It writes nothing.",
        .example = "rondo check settings.ron levels\nrondo check --strict --format json .",
        .arguments = {{"PATH", "Files of any name, folders, or - for stdin", paths.get()}},
        .takes_jobs = true,
        .takes_format = true,
        .run = [paths](Console& console) { run_check(console, *paths); }};
}

}  // namespace rondo::cli
