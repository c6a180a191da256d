#include "common/edit_file.h"
#include "framework/command.h"
#include "rondo/query.h"
#include "rondo/writer.h"

namespace rondo::cli {
namespace {

struct SetArguments {
    std::string file;
    std::string query;
    std::string value;
    bool string = false;
};

// The value that the new one should be like: the one that it replaces, or the item that it follows.
struct Example {
    Value value;
    bool is_last_item = false;

    [[nodiscard]] std::string name() const {
        return is_last_item ? "the last item" : "the old value";
    }
};

Value inside_somes(Value value) {
    while (value.kind() == Kind::some) value = value.unwrapped();
    return value;
}

Example find_example(const Value& root, std::string_view path) {
    if (!path.ends_with("[]")) return {*query(root, path)};
    const Value list = inside_somes(*query(root, path.substr(0, path.size() - 2)));
    return {list.kind() == Kind::list ? list[list.size() - 1] : Value(), true};
}

// A shell takes one layer of quotes, so "Cave" arrives as the name Cave, and "My cave" as no RON.
void warn_of_lost_quotes(Console& console, const Example& old, const Value& value) {
    if (old.value.unwrapped().kind() != Kind::string) return;
    if (value && value.kind() != Kind::name) return;
    console.report({.code = "unquoted-string",
                    .message = old.name() +
                               " is a string and the new one is not; for a string, "
                               "add --string or keep its quotes from the shell: '\"text\"'",
                    .place = old.value.place(),
                    .severity = Severity::warning});
}

// Queries look through `Some`, so it is easy to forget that the value found is one.
void warn_of_lost_some(Console& console, const Example& old, const Value& value) {
    if (old.value.kind() != Kind::some || !value) return;
    if (value.kind() == Kind::some || value.kind() == Kind::none || value.name() == "Some") return;
    console.report({.code = "lost-some",
                    .message = old.name() + " is a `Some` and the new one is not; without "
                                            "`implicit_some`, an option is written 'Some(value)'",
                    .place = old.value.place(),
                    .severity = Severity::warning});
}

void set_string(Console& console, Editor& editor, const Example& old,
                const SetArguments& arguments) {
    if (old.value.kind() != Kind::some) return editor.set_at(arguments.query, arguments.value);
    if (!old.is_last_item) return editor.set(inside_somes(old.value), arguments.value);
    Writer some({.style = Style::one_line});
    const Result<std::string_view> text = some.begin_some().value(arguments.value).end().text();
    if (console.accept(text)) editor.set_at(arguments.query, ron(*text));
}

void run_set(Console& console, const SetArguments& arguments) {
    edit_file(console, arguments.file, [&](Editor& editor, const Document& document) {
        const Example old = find_example(document.root(), arguments.query);
        if (arguments.string) return set_string(console, editor, old, arguments);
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
        .details =
            "If only the query's last field or key is missing, it is added. A query that ends in "
            "[] appends to a list.",
        .example =
            "rondo set settings.ron 'window.size[0]' 1920\n"
            "rondo set settings.ron 'tags[]' '\"dark\"'\n"
            "rondo set --string settings.ron window.title 'My cave'",
        .arguments = {{"FILE", "The file to change, or - for stdin to stdout", &arguments->file},
                      {"QUERY", query_help, &arguments->query},
                      {"VALUE", "Exactly one RON value", &arguments->value},
                      {"--string", "Take VALUE as the text of a string", &arguments->string}},
        .run = [arguments](Console& console) { run_set(console, *arguments); }};
}

}  // namespace rondo::cli
