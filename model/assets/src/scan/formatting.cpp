#include "scan/formatting.h"

#include <algorithm>

#include "rondo/detail/file_style.h"

namespace rondo::detail {
namespace {

bool is_formatted(const Document& document, const FormatOptions& options) {
    const Result<Buffer> text = format(document, options);
    return text && text->view() == document.text();
}

}  // namespace

std::optional<FormatOptions> ProjectFormatting::options_of(const Document& document) {
    FormatOptions options = options_for_new(document.file());
    if (is_formatted(document, options)) return options;
    options.keep_indent = true;
    if (is_formatted(document, options)) return options;
    options.compact = true;
    if (is_formatted(document, options)) return options;
    return std::nullopt;
}

FormatOptions ProjectFormatting::options_for_new(std::string_view file) {
    FormatOptions options = *settings_.format_of(file);
    options.keep_indent = false;
    if (options.indent != FormatOptions{}.indent) return options;
    if (!usual_indent_) usual_indent_ = find_usual_indent(options);
    options.indent = *usual_indent_;
    return options;
}

// A team may give `rondo fmt` its indentation as a flag. Then all its documents have that one.
std::string ProjectFormatting::find_usual_indent(FormatOptions options) {
    const std::vector<ProjectDocument>& documents = survey_.documents;
    std::string standard(options.indent);
    std::string indent;
    for (auto source = documents.begin(); indent.empty() && source != documents.end(); ++source) {
        indent = indent_unit_of(source->document.root());
    }
    const auto described = std::find_if(survey_.assets.begin(), survey_.assets.end(),
                                        [](const auto& a) { return a.has_meta && a.recorded.id; });
    if (indent.empty() && described != survey_.assets.end()) {
        const Result<Document> meta = load_document(files_, survey_.file(described->id_file()));
        if (meta) indent = indent_unit_of(meta->root());
    }
    if (indent.empty() || indent == standard || indent.size() > 16) return standard;
    options.indent = indent;
    const auto agrees = [&](const auto& source) { return is_formatted(source.document, options); };
    return std::all_of(documents.begin(), documents.end(), agrees) ? indent : standard;
}

Result<Buffer> formatted_text(std::string_view text, const FormatOptions& options) {
    const Result<Document> document = parse(Buffer::borrow(text));
    return document ? format(*document, options) : document.error();
}

}  // namespace rondo::detail
