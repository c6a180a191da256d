#include <algorithm>

#include "framework/command.h"
#include "framework/selection.h"
#include "rondo/path.h"
#include "rondo/schema.h"
#include "rondo/schema_finder.h"

namespace rondo::cli {
namespace {

struct InferRequest {
    Selection selection;
    std::string output = "-";
};

bool is_same_file(const std::string& a, const std::string& b) {
    if (is_stdio(a) || is_stdio(b)) return false;
    const Result<std::string> real = native_file_system().real_path(a);
    return real && *real == *native_file_system().real_path(b);
}

void run_schema_infer(Console& console, const InferRequest& request) {
    SettingsFinder settings(native_file_system());
    const std::vector<std::string>& named = request.selection.paths;
    std::vector<Document> documents;
    for (const std::string& file : select_files(console, request.selection, settings)) {
        if (is_rondo_metadata(file) && std::find(named.begin(), named.end(), file) == named.end())
            continue;
        if (is_same_file(request.output, file)) {
            return console.refuse("the schema would replace `" + printable(file, 200) +
                                  "`, one of the files to derive it from; name it *.schema.ron");
        }
        Result<Document> document = read_document(file);
        if (console.accept(document)) documents.push_back(*std::move(document));
    }
    if (console.has_failed()) return;
    const Result<Buffer> schema = infer_schema(documents);
    if (console.accept(schema)) write_output(console, request.output, schema->view());
}

}  // namespace

Command schema_infer_command() {
    auto request = std::make_shared<InferRequest>();
    return {.name = "schema infer",
            .summary = "Derive a schema from sound files of one type",
            .details =
                "The files pass the schema. A field that one of them lacks is optional.\n"
                "In a folder, it leaves out schemas, *.meta, rondo.ron and project.ron.",
            .example =
                "rondo schema infer items -o item.schema.ron\n"
                "rondo check --schema item.schema.ron items",
            .arguments = {{"PATH", "Files of any name, folders, or - for stdin",
                           &request->selection.paths},
                          {"-o,--output", "The schema to write (default: stdout)", &request->output,
                           "FILE"},
                          request->selection.exclude_option()},
            .paths = &request->selection.paths,
            .run = [request](Console& console) { run_schema_infer(console, *request); }};
}

}  // namespace rondo::cli
