#include "rondo/merge.h"

#include "common/level_version.h"
#include "framework/command.h"

namespace rondo::cli {
namespace {

struct MergeArguments {
    std::string base;
    std::string ours;
    std::string theirs;
    std::string name;

    [[nodiscard]] std::string label(const std::string& path, const char* side) const {
        return name.empty() ? std::string(display_name(path)) : name + " (" + side + ")";
    }
};

Result<Document> read_merge_side(const std::string& path, const std::string& label,
                                 Encoding& encoding) {
    Result<TextFile> file = read_text_input(path);
    if (!file) return file.error();
    encoding = file->encoding;
    return parse(std::move(file->text), {.file = label});
}

void run_merge(Console& console, const MergeArguments& files) {
    if (is_stdio(files.base) + is_stdio(files.ours) + is_stdio(files.theirs) > 1) {
        return console.refuse("only one file can be -");
    }
    Encoding our_encoding = Encoding::utf8;
    Encoding their_encoding = Encoding::utf8;
    const auto base = read_version_or_nothing(files.base, files.label(files.base, "base"));
    const auto ours = read_merge_side(files.ours, files.label(files.ours, "ours"), our_encoding);
    const auto theirs =
        read_merge_side(files.theirs, files.label(files.theirs, "theirs"), their_encoding);
    for (const Result<Document>* document : {&base, &ours, &theirs}) console.accept(*document);
    if (console.has_failed()) return;

    Result<Merged> merged = merge(*base, *ours, *theirs);
    if (!console.accept(merged) || !write_output(console, files.ours, merged->text, our_encoding)) {
        return;
    }
    for (Diagnostic& conflict : merged->conflicts) {
        if (!files.name.empty()) conflict.place.file = files.name;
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
            "Git's markers, and the exit status is 1. As Git's merge driver:\n"
            "  git config merge.rondo.driver 'rondo merge --name=%P %O %A %B'\n"
            "  printf '*.level merge=rondo\\n*.mold merge=rondo\\n' >> .gitattributes",
        .example = "rondo merge base.level cave.level theirs.level",
        .arguments = {{"BASE", "The common ancestor; an empty file if there is none", &files->base},
                      {"OURS", "Our version, which the result replaces", &files->ours},
                      {"THEIRS", "Their version", &files->theirs},
                      {"--name", "What to call the file in messages", &files->name, "PATH"}},
        .run = [files](Console& console) { run_merge(console, *files); }};
}

}  // namespace rondo::cli
