#include "common/scenes.h"
#include "framework/command.h"

namespace rondo::cli {
namespace {

void check_file(const FileJob& job, SceneChecks& scenes) {
    if (SceneChecks::covers(job.path)) return scenes.inspect(job.console, job.path);
    const Document* document = job.parse();
    if (document == nullptr) return;
    job.console.report_warnings(*document);
}

void run_check(Console& console, std::span<const std::string> paths) {
    const std::vector<std::string> files = expand_paths(console, paths);
    SceneChecks scenes;
    for_each_file(console, "Checking", files, [&](const FileJob& job) { check_file(job, scenes); });
    scenes.finish(console);
}

}  // namespace

Command check_command() {
    auto paths = std::make_shared<std::vector<std::string>>();
    return {.name = "check",
            .summary = "Report the errors and warnings in RON files",
            .details =
                "In a folder, it checks *.ron, *.level, *.mold and *.meta. It writes nothing.\n"
                "Files named *.level, *.mold or project.ron get the scene and asset checks too.",
            .example = "rondo check settings.ron levels\nrondo check --strict --format json .",
            .arguments = {{"PATH", "Files of any name, folders, or - for stdin", paths.get()}},
            .takes_jobs = true,
            .takes_format = true,
            .run = [paths](Console& console) { run_check(console, *paths); }};
}

}  // namespace rondo::cli
