#include "common/edit_file.h"
#include "framework/command.h"
#include "framework/platform.h"
#include "rondo/query.h"

namespace rondo::cli {
namespace {

struct GetArguments {
    std::string file;
    std::string query;
    bool raw = false;
};

// A pipe gets the exact bytes. A terminal gets no control characters but those of layout.
void print_found_text(Console& console, std::string_view text) {
    if (!is_terminal(Stream::out)) return console.print(text);
    for (std::size_t end = 0; (end = text.find_first_of("\t\n")) != text.npos;) {
        const bool is_crlf = end != 0 && text.substr(end - 1, 2) == "\r\n";
        console.print(printable(text.substr(0, is_crlf ? end - 1 : end)) + text[end]);
        text.remove_prefix(end + 1);
    }
    console.print(printable(text));
}

void run_get(Console& console, const GetArguments& arguments) {
    const Result<Document> document = read_document(arguments.file);
    if (!console.accept(document)) return;
    const Result<Value> value = query(document->root(), arguments.query);
    if (!console.accept(value)) return;
    print_found_text(console,
                     arguments.raw ? value->unwrapped().get_or(value->text()) : value->text());
    console.print("\n");
}

}  // namespace

Command get_command() {
    auto arguments = std::make_shared<GetArguments>();
    return {.name = "get",
            .summary = "Print one value of a RON file, as it is written",
            .example =
                "rondo get settings.ron 'window.size[0]'\n"
                "rondo get --raw settings.ron window.title",
            .arguments = {{"FILE", "The file to read, or - for stdin", &arguments->file},
                          {"QUERY", query_help, &arguments->query},
                          {"--raw", "Print a string without quotes and escapes", &arguments->raw}},
            .run = [arguments](Console& console) { run_get(console, *arguments); }};
}

}  // namespace rondo::cli
