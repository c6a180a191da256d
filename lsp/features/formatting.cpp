#include <algorithm>

#include "lsp/features/features.h"
#include "rondo/foreign_files.h"
#include "rondo/path.h"
#include "rondo/settings_finder.h"

namespace rondo::lsp {
namespace {

Result<FormatOptions> format_options_for(const Request& request) {
    SettingsFinder settings(request.workspace.files());
    const std::string& path = request.document.path;
    if (!path.empty() && settings.has_settings(path)) return settings.format_of(path);
    constexpr std::string_view widest_indent = "                ";
    const Json& options = request.params["options"];
    const bool has_tabs = options["insertSpaces"].is<bool>() && !options["insertSpaces"].is_true();
    const std::int64_t size = std::max<std::int64_t>(options["tabSize"].integer().value_or(4), 1);
    return FormatOptions{
        .indent = has_tabs ? "\t" : widest_indent.substr(0, static_cast<std::size_t>(size))};
}

}  // namespace

// A text with an error is left alone, without a message at each save.
Result<Json> format_document(const Request& request) {
    const TextDocument& document = request.document;
    const Result<FormatOptions> options = format_options_for(request);
    if (!options) return options.error();
    const Result<Document> parsed = parse(Buffer::borrow(document.text()));
    if (!parsed || (path::extension(document.path) == ".meta" && is_foreign_meta(document.text())))
        return Json();
    const Result<Buffer> text = format(*parsed, *options);
    if (!text) return text.error();
    return Json(document.edits_to(document.lines().with_text(std::string(text->view()))));
}

}  // namespace rondo::lsp
