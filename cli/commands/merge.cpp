#include "rondo/merge.h"

#include "common/level_version.h"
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

MergeAttempt merge_by_piece(const MergeArguments& files, const MergeTexts& texts) {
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

    Result<Merged> merged = merge(*base, *ours, *theirs);
    if (!merged) attempt.errors.push_back(merged.error());
    attempt.merged = *std::move(merged);
    return attempt;
}

Merged merge_as_text(Console& console, const MergeTexts& texts, MergeAttempt& failed) {
    std::optional<Merged> merged;
    if (!failed.has_two_dialects) merged = merge_by_line(texts.base, texts.ours, texts.theirs);
    for (Diagnostic& cause : failed.errors) {
        cause.severity = Severity::warning;
        if (merged) cause.notes.push_back({"so the file was merged by line, and is not checked"});
        console.report(cause);
    }
    return merged ? *std::move(merged) : mark_whole_texts(texts.ours, texts.theirs);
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
    MergeAttempt attempt = merge_by_piece(files, texts);
    if (!attempt.errors.empty()) {
        if (!files.is_for_git()) {
            console.report(attempt.errors);
            return {};
        }
        attempt.merged = merge_as_text(console, texts, attempt);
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
    const bool is_replaced = console.accept(mark_whole_files(files.ours, files.theirs));
    Diagnostic conflict = whole_file_conflict();
    conflict.place.file = files.name;
    if (!is_replaced) {
        conflict.message =
            append_their_file(files.ours, files.theirs)
                ? "their version stands between markers at the end, and may be cut off"
                : "the file has none of their changes, so do not add it";
        conflict.notes.push_back(
            {"once files can be written, `git checkout --merge` merges it again"});
    }
    console.report(conflict);
}

void run_merge(Console& console, const MergeArguments& files) {
    if (is_stdio(files.base) + is_stdio(files.ours) + is_stdio(files.theirs) > 1) {
        return console.refuse("only one file can be -");
    }
    std::optional<std::vector<Diagnostic>> conflicts;
    bool is_out_of_memory = false;
    try {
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
    return {
        .name = "merge",
        .summary = "Merge two versions of a level or a mold into OURS",
        .details =
            "It goes by piece ID, then by property or override. An entry in conflict gets\n"
            "Git's markers, and the exit status is 1. With --name, what cannot be merged that\n"
            "way is merged by line. As Git's merge driver:\n"
            "  git config merge.rondo.driver 'rondo merge --name=%P %O %A %B'\n"
            "  printf '*.level merge=rondo\\n*.mold merge=rondo\\n' >> .gitattributes",
        .example = "rondo merge base.level cave.level theirs.level",
        .arguments = {{"BASE", "The common ancestor; an empty file if there is none", &files->base},
                      {"OURS", "Our version, which the result replaces", &files->ours},
                      {"THEIRS", "Their version", &files->theirs},
                      {"--name", "Act as Git's driver for this file", &files->name, "PATH"}},
        .run = [files](Console& console) { run_merge(console, *files); }};
}

}  // namespace rondo::cli
