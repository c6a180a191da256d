#include "common/edit_file.h"
#include "framework/command.h"
#include "rondo/query.h"

namespace rondo::cli {
namespace {

struct SetArguments {
    std::string file;
    std::string query;
    std::string value;
    bool string = false;
};

// A shell takes one layer of quotes, so "Cave" arrives as the name Cave, and "My cave" as no RON.
void warn_of_lost_quotes(Console& console, const Value& root, const SetArguments& arguments) {
    const Value old = *query(root, arguments.query);
    if (old.unwrapped().kind() != Kind::string) return;
    const Result<Document> value = parse(arguments.value);
    if (value && value->root().kind() != Kind::name) return;
    console.report({.code = "unquoted-string",
                    .message = "the old value is a string and the new one is not; for a string, "
                               "add --string or keep its quotes from the shell: '\"text\"'",
                    .place = old.place(),
                    .severity = Severity::warning});
}

void run_set(Console& console, const SetArguments& arguments) {
    edit_file(console, arguments.file, [&](Editor& editor, const Value& root) {
        if (!arguments.string) warn_of_lost_quotes(console, root, arguments);
        editor.set_at(arguments.query,
                      arguments.string ? NewValue(arguments.value) : ron(arguments.value));
    });
}

}  // namespace

Command set_command() {
    auto arguments = std::make_shared<SetArguments>();
    return {
        .name = "set",
        .summary = "Change one value of a RON file, and nothing else",
        .details = "If only the query's last field or key is missing, it is added.",
        .example =
            "rondo set settings.ron 'window.size[0]' 1920\n"
            "rondo set --string settings.ron window.title 'My cave'",
        .arguments = {{"FILE", "The file to change, or - for stdin to stdout", &arguments->file},
                      {"QUERY", query_help, &arguments->query},
                      {"VALUE", "Exactly one RON value", &arguments->value},
                      {"--string", "Take VALUE as the text of a string", &arguments->string}},
        .run = [arguments](Console& console) { run_set(console, *arguments); }};
}

}  // namespace rondo::cli
