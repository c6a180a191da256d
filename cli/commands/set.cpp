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
void warn_of_lost_quotes(Console& console, const Value& old, const Value& value) {
    if (old.unwrapped().kind() != Kind::string) return;
    if (value && value.kind() != Kind::name) return;
    console.report({.code = "unquoted-string",
                    .message = "the old value is a string and the new one is not; for a string, "
                               "add --string or keep its quotes from the shell: '\"text\"'",
                    .place = old.place(),
                    .severity = Severity::warning});
}

// Queries look through `Some`, so it is easy to forget that the value found is one.
void warn_of_lost_some(Console& console, const Value& old, const Value& value) {
    if (old.kind() != Kind::some || !value) return;
    if (value.kind() == Kind::some || value.kind() == Kind::none || value.name() == "Some") return;
    console.report({.code = "lost-some",
                    .message = "the old value is a `Some` and the new one is not; without "
                               "`implicit_some`, an option is written 'Some(value)'",
                    .place = old.place(),
                    .severity = Severity::warning});
}

void run_set(Console& console, const SetArguments& arguments) {
    edit_file(console, arguments.file, [&](Editor& editor, const Document& document) {
        Value old = *query(document.root(), arguments.query);
        if (arguments.string) {
            if (old.kind() != Kind::some) return editor.set_at(arguments.query, arguments.value);
            while (old.kind() == Kind::some) old = old.unwrapped();
            return editor.set(old, arguments.value);
        }
        const Extensions extensions = document.extensions();
        const Result<Document> value = parse(arguments.value, {.extensions = extensions});
        warn_of_lost_quotes(console, old, value->root());
        if (!extensions.implicit_some) warn_of_lost_some(console, old, value->root());
        editor.set_at(arguments.query, ron(arguments.value));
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
