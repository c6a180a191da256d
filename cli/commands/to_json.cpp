#include <map>

#include "framework/command.h"
#include "rondo/json.h"

namespace rondo::cli {
namespace {

// `Up` and `"Up"` are two keys in RON, and one in JSON.
void report_keys_that_meet(Console& console, const Document& document) {
    Locator locator = document.locator();
    for (const Value map : document.root().subtree()) {
        std::map<std::string_view, Span> unquoted;
        for (const Entry entry : map.entries()) {
            if (entry.key.kind() != Kind::string)
                unquoted.emplace(entry.key.text(), entry.key.span());
        }
        if (unquoted.empty()) continue;
        for (const Entry entry : map.entries()) {
            const auto twin = unquoted.find(entry.key.get_or(""));
            if (twin == unquoted.end()) continue;
            console.report({"duplicate-key",
                            "in JSON, this key is the same as another",
                            locator.place(entry.key.span()),
                            {{"this one becomes a string", locator.place(twin->second)}},
                            Severity::warning});
        }
    }
}

void run_to_json(Console& console, std::string_view file, const JsonOptions& options) {
    const Result<Document> document = read_document(file);
    if (!console.accept(document)) return;
    // Most readers of JSON drop one of two equal keys without a word.
    for (const Diagnostic& warning : document->warnings()) {
        if (warning.code.starts_with("duplicate-")) console.report(warning);
    }
    report_keys_that_meet(console, *document);
    const Result<Buffer> json = to_json(document->root(), options);
    if (!console.accept(json)) return;
    console.print(json->view());
    if (options.compact) console.print("\n");
}

}  // namespace

Command to_json_command() {
    auto file = std::make_shared<std::string>();
    auto options = std::make_shared<JsonOptions>();
    return {.name = "to-json",
            .summary = "Print a RON file as JSON",
            .example = "rondo to-json settings.ron > settings.json",
            .arguments = {{"FILE", "The file to read, or - for stdin", file.get()},
                          {"--compact", "Print one line without spaces", &options->compact}},
            .run = [file, options](Console& console) { run_to_json(console, *file, *options); }};
}

}  // namespace rondo::cli
