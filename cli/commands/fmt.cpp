#include <algorithm>
#include <optional>

#include "framework/command.h"
#include "framework/jobs.h"
#include "framework/selection.h"
#include "rondo/format.h"

namespace rondo::cli {
namespace {

struct FmtRequest {
    static constexpr std::size_t not_given = SIZE_MAX;

    Selection selection{.is_for_writing = true};
    bool only_checks = false;
    bool compact = false;
    bool tabs = false;
    std::size_t width = not_given;
    std::size_t indent = not_given;
};

constexpr std::string_view widest_indent = "                ";

// Flags win over `rondo.ron`.
FormatOptions with_flags(FormatOptions options, const FmtRequest& request) {
    options.compact = request.compact;
    if (request.width != FmtRequest::not_given) {
        options.width =
            static_cast<std::uint32_t>(std::min<std::size_t>(request.width, UINT32_MAX));
    }
    if (request.tabs || request.indent != FmtRequest::not_given) {
        options.indent = request.tabs ? "\t" : widest_indent.substr(0, request.indent);
        options.keep_indent = false;
    }
    return options;
}

// No value if the file has an error, is another engine's, or lies below a broken `rondo.ron`.
std::optional<Buffer> formatted(const FileJob& job, std::string_view text,
                                const Result<FormatOptions>& options) {
    const Document* document =
        job.console.parse(job.parser, Buffer::borrow(text), display_name(job.path));
    if (document == nullptr || !options) return std::nullopt;
    Result<Buffer> result = format(*document, *options);
    if (!job.console.accept(result)) return std::nullopt;
    return *std::move(result);
}

void format_file(const FileJob& job, const Result<FormatOptions>& options) {
    Result<ChangedFile> file = ChangedFile::open(job.path);
    if (!job.console.accept(file)) return;
    const std::optional<Buffer> text = formatted(job, file->text(), options);
    if (text) file->save(job.console, text->view());
}

void check_format(const FileJob& job, const Result<FormatOptions>& options) {
    const Result<TextFile> file = read_text_input(job.path);
    if (!job.console.accept(file)) return;
    const std::optional<Buffer> text = formatted(job, file->text.view(), options);
    if (!text || text->view() == file->text.view()) return;
    job.console.print(printable(display_name(job.path)) + " is not formatted\n");
    job.console.fail();
}

void run_fmt(Console& console, const FmtRequest& request) {
    if (request.indent != FmtRequest::not_given && request.indent > widest_indent.size()) {
        return console.refuse("--indent is at most 16");
    }
    SettingsFinder settings(native_file_system());
    const std::vector<std::string> files = select_files(console, request.selection, settings);
    std::vector<Result<FormatOptions>> options;
    for (const std::string& file : files) {
        Result<FormatOptions>& own = options.emplace_back(settings.format_of(file));
        *own = with_flags(*own, request);
    }
    const auto work = request.only_checks ? check_format : format_file;
    for_each_file(console, "Formatting", files,
                  [&](const FileJob& job) { work(job, options[job.index]); });
}

}  // namespace

Command fmt_command() {
    auto request = std::make_shared<FmtRequest>();
    return {.name = "fmt",
            .summary = "Format RON files in place, keeping comments",
            .details =
                "In a folder, it formats *.ron, *.level, *.mold and *.meta. A file with an\n"
                "error is left as it is. The nearest rondo.ron gives the settings; flags win.",
            .example = "rondo fmt settings.ron levels\nrondo fmt --check .",
            .arguments = {{"PATH", "Files of any name, folders, or - for stdin to stdout",
                           &request->selection.paths},
                          request->selection.exclude_option(),
                          {"--check", "Write nothing; name the files that would change, and exit 1",
                           &request->only_checks},
                          {"--compact", "Leave out all white space that is not needed",
                           &request->compact},
                          {"--width", "Break containers that pass this column (100)",
                           &request->width, "N"},
                          {"--indent", "Spaces for each level (4)", &request->indent, "N"},
                          {"--tabs", "Indent with tabs instead", &request->tabs}},
            .paths = &request->selection.paths,
            .takes_jobs = true,
            .run = [request](Console& console) { run_fmt(console, *request); }};
}

}  // namespace rondo::cli
