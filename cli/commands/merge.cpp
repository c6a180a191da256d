#include "rondo/merge.h"

#include <algorithm>

#include "common/file_version.h"
#include "common/git.h"
#include "common/line_merge.h"
#include "framework/command.h"
#include "framework/files.h"

namespace rondo::cli {
namespace {

struct MergeArguments {
    std::string base;
    std::string ours;
    std::string theirs;
    std::string name;
    bool takes_ours = false;
    bool takes_theirs = false;
    bool shows_base = false;
    std::size_t marker_size = MergeOptions().marker_size;
    std::string our_label;
    std::string base_label;
    std::string their_label;
    MergeOptions options;  // what settle_options() makes of the above

    [[nodiscard]] bool is_for_git() const { return !name.empty(); }
    [[nodiscard]] std::string label(const std::string& path, const char* side) const {
        return name.empty() ? std::string(display_name(path)) : name + " (" + side + ")";
    }
};

struct MergeTexts {
    std::string_view base;
    std::string_view ours;
    std::string_view theirs;
};

struct MergeAttempt {
    Merged merged{};
    std::vector<Diagnostic> errors{};  // why there is no merge
    // Then a merge by line could be clean and still change what a value means.
    bool has_two_dialects = false;
};

MergeAttempt merge_by_value(const MergeArguments& files, const MergeTexts& texts) {
    const auto base = parse_version(texts.base, files.label(files.base, "base"));
    const auto ours = parse(Buffer::borrow(texts.ours), {.file = files.label(files.ours, "ours")});
    const auto theirs =
        parse(Buffer::borrow(texts.theirs), {.file = files.label(files.theirs, "theirs")});
    MergeAttempt attempt;
    Extensions extensions = ours->extensions();
    extensions.implicit_some = theirs->extensions().implicit_some;  // a scene always has it
    attempt.has_two_dialects = ours && theirs && extensions != theirs->extensions();
    for (const Result<Document>* document : {&base, &ours, &theirs}) {
        if (!*document) attempt.errors.push_back(document->error());
    }
    if (!attempt.errors.empty()) return attempt;

    Result<Merged> merged = (are_levels({&*base, &*ours, &*theirs}) ? merge_levels : merge_ron)(
        *base, *ours, *theirs, files.options);
    if (!merged) attempt.errors.push_back(merged.error());
    attempt.merged = *std::move(merged);
    return attempt;
}

Merged merge_as_text(Console& console, const MergeTexts& texts, const MergeOptions& options,
                     MergeAttempt& failed) {
    std::optional<Merged> merged;
    if (!failed.has_two_dialects)
        merged = merge_by_line(texts.base, texts.ours, texts.theirs, options);
    for (Diagnostic& cause : failed.errors) {
        cause.severity = Severity::warning;
        if (merged) cause.notes.push_back({"so the file was merged by line, and is not checked"});
        console.report(cause);
    }
    return merged ? *std::move(merged) : mark_whole_texts(texts.ours, texts.theirs, options);
}

// The conflicts, or nothing if OURS was not replaced.
std::optional<std::vector<Diagnostic>> merge_into_ours(Console& console,
                                                       const MergeArguments& files) {
    const Result<TextFile> base = read_text_input(files.base);
    const Result<TextFile> theirs = read_text_input(files.theirs);
    Result<ChangedFile> ours = ChangedFile::open(files.ours);
    console.accept(base);
    console.accept(ours);
    console.accept(theirs);
    if (console.has_failed()) return {};

    const MergeTexts texts{base->text.view(), ours->text(), theirs->text.view()};
    MergeAttempt attempt = merge_by_value(files, texts);
    if (!attempt.errors.empty()) {
        if (!files.is_for_git()) {
            console.report(attempt.errors);
            return {};
        }
        attempt.merged = merge_as_text(console, texts, files.options, attempt);
    }
    if (!ours->save(console, attempt.merged.text)) return {};
    return std::move(attempt.merged.conflicts);
}

bool is_regular_file(const std::string& path) {
    if (is_stdio(path)) return false;
    const Result<FileInfo> info = native_file_system().stat(path);
    return info && info->kind == FileKind::file;
}

// Git would offer an untouched OURS as the merged file, and adding it would drop their changes.
void mark_unmerged(Console& console, const MergeArguments& files) {
    if (!is_regular_file(files.ours) || !is_regular_file(files.theirs)) return;
    const bool is_replaced =
        console.accept(mark_whole_files(files.ours, files.theirs, files.options));
    Diagnostic conflict = whole_file_conflict();
    conflict.place.file = files.name;
    if (!is_replaced) {
        conflict.message =
            append_their_file(files.ours, files.theirs, files.options)
                ? "their version stands between markers at the end, and may be cut off"
                : "the file has none of their changes, so do not add it";
        conflict.notes.push_back(
            {"once files can be written, `git checkout --merge` merges it again"});
    }
    console.report(conflict);
}

// Git does not pass this setting to a driver.
bool git_wants_base() {
    const std::optional<GitAnswer> style = run_git({"config", "--get", "merge.conflictStyle"});
    return style && style->line().ends_with("diff3");
}

void settle_options(MergeArguments& files) {
    MergeOptions& options = files.options;
    options.marker_size = files.marker_size;
    // Before version 2.44, Git leaves the placeholders for labels as they are.
    const auto settle = [](std::string& given, std::string_view placeholder,
                           std::string_view& label) {
        if (!given.empty() && given != placeholder) label = given = printable(given);
    };
    settle(files.our_label, "%X", options.our_label);
    settle(files.base_label, "%S", options.base_label);
    settle(files.their_label, "%Y", options.their_label);
    if (files.takes_ours || files.takes_theirs) {
        options.on_conflict = files.takes_ours ? OnConflict::take_ours : OnConflict::take_theirs;
    } else if (files.shows_base || (files.is_for_git() && git_wants_base())) {
        options.on_conflict = OnConflict::mark_with_base;
    }
}

void run_merge(Console& console, MergeArguments& files) {
    if (files.takes_ours && files.takes_theirs) {
        return console.refuse("give --ours or --theirs, not both");
    }
    // A driver that refused would leave OURS without their changes.
    if (files.is_for_git()) files.marker_size = std::min(files.marker_size, max_marker_size);
    if (files.marker_size == 0 || files.marker_size > max_marker_size) {
        return console.refuse("--marker-size takes a number from 1 to 1000");
    }
    if (is_stdio(files.base) + is_stdio(files.ours) + is_stdio(files.theirs) > 1) {
        return console.refuse("only one file can be -");
    }
    std::optional<std::vector<Diagnostic>> conflicts;
    bool is_out_of_memory = false;
    try {
        settle_options(files);
        conflicts = merge_into_ours(console, files);
    } catch (const std::bad_alloc&) {
        is_out_of_memory = true;
    }
    if (!conflicts && files.is_for_git()) mark_unmerged(console, files);
    if (is_out_of_memory) console.report(out_of_memory());
    if (!conflicts) return;
    for (Diagnostic& conflict : *conflicts) {
        if (files.is_for_git()) conflict.place.file = files.name;
        console.report(conflict);
    }
}

}  // namespace

Command merge_command() {
    auto files = std::make_shared<MergeArguments>();
    return {.name = "merge",
            .summary = "Merge two versions of a RON file into OURS",
            .details =
                "It goes by field, key and item at any depth; in a level or a mold, by piece ID.\n"
                "An entry in conflict gets Git's markers, and the exit status is 1. With --name,\n"
                "what is not RON is merged by line. `rondo git install` makes this Git's driver.",
            .example = "rondo merge base.ron config.ron theirs.ron",
            .arguments =
                {{"BASE", "The common ancestor; an empty file if there is none", &files->base},
                 {"OURS", "Our version, which the result replaces", &files->ours},
                 {"THEIRS", "Their version", &files->theirs},
                 {"--name", "Act as Git's driver for this file", &files->name, "PATH"},
                 {"--ours", "Settle each conflict for our version", &files->takes_ours},
                 {"--theirs", "Settle each conflict for their version", &files->takes_theirs},
                 {"--diff3", "Show the base between the markers too", &files->shows_base},
                 {"--marker-size", "Characters in a marker (default: 7)", &files->marker_size, "N"},
                 {"--our-label", "The text after our marker", &files->our_label, "TEXT"},
                 {"--base-label", "The text after the base's marker", &files->base_label, "TEXT"},
                 {"--their-label", "The text after their marker", &files->their_label, "TEXT"}},
            .run = [files](Console& console) { run_merge(console, *files); }};
}

}  // namespace rondo::cli
