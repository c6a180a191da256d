#include <algorithm>

#include "framework/command.h"
#include "rondo/format.h"

namespace rondo::cli {
namespace {

struct FmtRequest {
    std::vector<std::string> paths;
    bool only_checks = false;
    bool compact = false;
    bool tabs = false;
    std::size_t width = FormatOptions{}.width;
    std::size_t indent = FormatOptions{}.indent.size();
};

void format_file(const FileJob& job, const FormatOptions& options, bool only_checks) {
    Encoding encoding = Encoding::utf8;
    const Document* document = job.parse(&encoding);
    if (document == nullptr) return;
    const Result<Buffer> text = format(*document, options);
    if (!job.console.accept(text)) return;
    const bool differs = text->view() != document->text();
    if (!only_checks) {
        // A file that is already formatted keeps its modification time.
        if (differs || is_stdio(job.path))
            write_output(job.console, job.path, text->view(), encoding);
    } else if (differs) {
        job.console.print(printable(display_name(job.path)) + " is not formatted\n");
        job.console.fail();
    }
}

void run_fmt(Console& console, const FmtRequest& request) {
    if (request.indent > 16) return console.refuse("--indent is at most 16");
    const std::string indent = request.tabs ? "\t" : std::string(request.indent, ' ');
    const FormatOptions options{
        .compact = request.compact,
        .width = static_cast<std::uint32_t>(std::min<std::size_t>(request.width, UINT32_MAX)),
        .indent = indent};
    const std::vector<std::string> files = expand_paths(console, request.paths);
    for_each_file(console, "Formatting", files,
                  [&](const FileJob& job) { format_file(job, options, request.only_checks); });
}

}  // namespace

Command fmt_command() {
    auto request = std::make_shared<FmtRequest>();
    return {.name = "fmt",
            .summary = "Format RON files in place, keeping comments",
            .details =
                "In a folder, it formats *.ron, *.level, *.mold and *.meta. A file with an\n"
                "error is left as it is.",
            .example = "rondo fmt settings.ron levels\nrondo fmt --check .",
            .arguments =
                {{"PATH", "Files of any name, folders, or - for stdin to stdout", &request->paths},
                 {"--check", "Write nothing; name the files that would change, and exit 1",
                  &request->only_checks},
                 {"--compact", "Leave out all white space that is not needed", &request->compact},
                 {"--width", "Break containers that pass this column (100)", &request->width, "N"},
                 {"--indent", "Spaces for each level (4)", &request->indent, "N"},
                 {"--tabs", "Indent with tabs instead", &request->tabs}},
            .takes_jobs = true,
            .run = [request](Console& console) { run_fmt(console, *request); }};
}

}  // namespace rondo::cli
