#include <algorithm>

#include "common/scenes.h"
#include "common/schemas.h"
#include "framework/command.h"
#include "framework/jobs.h"
#include "framework/selection.h"

namespace rondo::cli {
namespace {

struct CheckRequest {
    Selection selection;
    bool syntax_only = false;
    std::string schema;
};

Diagnostic utf16_warning(std::string_view file) {
    return {"crate-incompatible",
            "the Rust crate refuses UTF-16; save the file as UTF-8",
            {std::string(file)},
            {},
            Severity::warning};
}

// A document that goes to the scene checks must own its text, which the job needs as well.
Buffer shared_text(const std::shared_ptr<const TextFile>& file) {
    using Owner = std::shared_ptr<const TextFile>;
    const auto release = [](void* owner, void*, std::size_t) { delete static_cast<Owner*>(owner); };
    return Buffer::adopt(file->text.view(), release, new Owner(file));
}

void check_file(const FileJob& job, SchemaChecks* schemas, SceneChecks* scenes) {
    Result<TextFile> read = read_text_input(job.path);
    const bool is_read = job.console.accept(read);
    const auto file = std::make_shared<const TextFile>(*std::move(read));
    const Document* document = is_read ? job.parse(shared_text(file)) : nullptr;
    if (document != nullptr) {
        if (file->encoding != Encoding::utf8) job.console.report(utf16_warning(document->file()));
        job.console.report_warnings(*document);
        if (schemas != nullptr) schemas->inspect(job.console, *document);
    }
    if (scenes == nullptr) return;
    if (document == nullptr) return scenes->pass_over(job.path);
    if (SceneChecks::covers(job.path)) scenes->inspect(job.console, job.path, job.parser.take());
}

void run_check(Console& console, const CheckRequest& request) {
    if (request.syntax_only && !request.schema.empty()) {
        return console.refuse("--schema and --syntax-only rule each other out");
    }
    SchemaChecks schemas(request.schema);
    if (!schemas.accept_schema_file(console)) return;
    SettingsFinder settings(native_file_system());
    std::vector<std::string> files = select_files(console, request.selection, settings);
    // One mistake in a project causes a warning at each piece, and those must not crowd it out.
    std::stable_partition(files.begin(), files.end(), SceneChecks::is_project_file);
    SceneChecks scenes;
    for_each_file(console, "Checking", files, [&](const FileJob& job) {
        request.syntax_only ? check_file(job, nullptr, nullptr)
                            : check_file(job, &schemas, &scenes);
    });
    schemas.finish(console, files);
    scenes.finish(console);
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
                           &request->syntax_only},
                          {"--schema", "Check each file against this schema, in place of its own",
                           &request->schema, "FILE"}},
            .takes_jobs = true,
            .takes_format = true,
            .run = [request](Console& console) { run_check(console, *request); }};
}

}  // namespace rondo::cli
