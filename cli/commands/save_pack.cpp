#include <utility>

#include "common/save_arguments.h"
#include "common/save_output.h"
#include "rondo/mexp/variable.h"

namespace rondo::cli {
namespace {

struct PackArguments {
    std::string dump;
    std::string output;
    bool force = false;
    SaveArguments shared;
};

// Empty for what is neither one of our formats nor a whole .8xv file.
std::string save_kind(std::string_view bytes) {
    if (const Result<SaveHeader> header = read_save_header(bytes)) {
        return std::to_string(static_cast<int>(header->format));
    }
    const Result<mexp::Variable> variable = mexp::read_variable(bytes);
    return variable ? "variable " + variable->name : "";
}

// There is no backup, so only a sound save of the same kind takes a file's place unforced.
std::string_view reason_to_keep(std::string_view old, std::string_view packed, bool has_errors) {
    if (save_kind(old) != save_kind(packed)) return "the file is not a save of this kind";
    if (read_save_header(old)->game_version > read_save_header(packed)->game_version) {
        return "the file is from a later version of the game than the dump";
    }
    return has_errors ? "the file exists, and the new save would not load" : "";
}

Result<> may_replace_save(const PackArguments& arguments, const Result<std::string_view>& old,
                          std::string_view packed, bool has_errors) {
    const Result<SaveHeader> header = read_save_header(*old, arguments.output);
    if (header.error().code == "newer-save") return header.error();
    if (arguments.force) return {};
    if (!old) return old.error();
    const std::string reason(reason_to_keep(*old, packed, has_errors));
    if (reason.empty()) return {};
    return file_error(FileError::exists, arguments.output, reason + "; --force replaces it");
}

// The parser would advise saving a binary save as UTF-8, which ruins it.
Result<Document> read_save_dump(const std::string& path) {
    const std::string_view name = display_name(path);
    Result<Buffer> bytes = read_input(path);
    if (!bytes) return bytes.error();
    if (read_save_header(bytes->view()) || mexp::is_8xv(bytes->view())) {
        return Diagnostic{"bad-save-dump",
                          "this is a binary save; `rondo save dump` turns it into RON",
                          {std::string(name)}};
    }
    Result<TextFile> file = decode_text(*std::move(bytes), name);
    if (!file) return file.error();
    return parse(std::move(file->text), {.file = name});
}

void run_save_pack(Console& console, PackArguments& arguments) {
    if (!arguments.shared.prepare(console)) return;
    const Result<Document> dump = read_save_dump(arguments.dump);
    if (!console.accept(dump)) return;
    const Result<Buffer> bytes = pack_save(dump->root(), arguments.shared.options(arguments.dump));
    if (!console.accept(bytes)) return;

    // An edit may break a rule of the game on purpose, so these do not stop a new file.
    bool has_errors = false;
    for (Diagnostic finding : inspect_save(bytes->view(), arguments.shared.options({}))) {
        has_errors = has_errors || finding.severity == Severity::error;
        finding.severity = Severity::warning;
        finding.place.file = is_stdio(arguments.output) ? "<stdout>" : arguments.output;
        console.report(finding);
    }
    if (console.has_failed()) return;
    write_save(console, arguments.output, bytes->view(), [&](const Result<std::string_view>& old) {
        return may_replace_save(arguments, old, bytes->view(), has_errors);
    });
}

}  // namespace

Command save_pack_command() {
    auto arguments = std::make_shared<PackArguments>();
    return {
        .name = "save pack",
        .summary = "Turn a dump back into a binary save",
        .details = "Sizes, offsets and checksums are computed, so the dump may have been edited.",
        .example = "rondo save pack one.ron -o one.sav",
        .arguments = arguments->shared.with(
            {{"FILE", "What `save dump` printed, or - for stdin", &arguments->dump},
             {"-o,--output", "The save to write, or - for stdout", &arguments->output, "OUT", true},
             {"--force", "Replace OUT even if that loses something", &arguments->force}}),
        .run = [arguments](Console& console) { run_save_pack(console, *arguments); }};
}

}  // namespace rondo::cli
