#include <algorithm>

#include "framework/command.h"
#include "framework/jobs.h"
#include "framework/selection.h"
#include "reports/check_run.h"

namespace rondo::cli {
namespace {

struct CheckRequest {
    Selection selection;
    reports::CheckOptions options;
};

void run_check(Console& console, const CheckRequest& request) {
    if (request.options.syntax_only && !request.options.schema_file.empty()) {
        return console.refuse("--schema and --syntax-only rule each other out");
    }
    reports::Projects projects(native_file_system());
    reports::CheckRun run(projects, request.options);
    if (!run.accept_schema_file(console)) return;
    SettingsFinder settings(native_file_system());
    std::vector<std::string> files = select_files(console, request.selection, settings);
    // One mistake in a project causes a warning at each piece, and those must not crowd it out.
    std::stable_partition(files.begin(), files.end(), reports::is_project_file);
    for_each_file(console, "Checking", files, [&](const FileJob& job) {
        run.check(job.console, job.parser, std::string(display_name(job.path)),
                  read_text_input(job.path));
    });
    run.finish(console, files);
}

}  // namespace

Command check_command() {
    auto request = std::make_shared<CheckRequest>();
    return {.name = "check",
            .summary = "Report the errors and warnings in RON files",
            .details =
                "In a folder, it checks *.ron, *.level, *.mold and *.meta. It writes nothing.\n"
                "Files named *.level, *.mold or project.ron get the scene and asset checks too.\n"
                "A file with #![schema], #![type] or an entry in rondo.ron is checked against its "
                "schema.",
            .example = "rondo check settings.ron levels\nrondo check --strict --format json .",
            .arguments = {{"PATH", "Files of any name, folders, or - for stdin",
                           &request->selection.paths},
                          request->selection.exclude_option(),
                          {"--syntax-only",
                           "Check each file as plain RON, without schemas, scenes and assets",
                           &request->options.syntax_only},
                          {"--schema", "Check each file against this schema, in place of its own",
                           &request->options.schema_file, "FILE"}},
            .paths = &request->selection.paths,
            .takes_jobs = true,
            .takes_format = true,
            .run = [request](Console& console) { run_check(console, *request); }};
}

}  // namespace rondo::cli
