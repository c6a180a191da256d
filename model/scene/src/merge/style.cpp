#include "merge/style.h"

#include <absl/strings/str_replace.h>

#include <string>

#include "rondo/edit.h"
#include "rondo/parser.h"

namespace rondo::detail::merging {
namespace {

TextStyle style_of(const Document& document) {
    const std::string_view text = document.text();
    const std::size_t first_break = text.find('\n');
    if (first_break == std::string_view::npos) return {};
    TextStyle style{first_break != 0 && text[first_break - 1] == '\r' ? "\r\n" : "\n", {}};

    const std::string_view before = text.substr(0, (*document.root().begin()).field_span().begin);
    const std::size_t line = before.find_last_not_of(" \t");
    if (before[line] == '\n') style.indent = before.substr(line + 1);
    return style;
}

std::string with_endings(std::string_view text, std::string_view ending) {
    const std::string replacement(ending);
    return absl::StrReplaceAll(std::string(text), {{"\r\n", replacement}, {"\n", replacement}});
}

}  // namespace

TextStyle merged_style(const BySide<const Document*>& documents) {
    BySide<std::string_view> endings;
    BySide<std::string_view> indents;
    for (const Side side : all_sides) {
        const TextStyle style = style_of(*documents[side]);
        endings[side] = style.line_ending;
        indents[side] = style.indent;
    }
    return {pick(endings), pick(indents)};
}

// The editor fits a value to the place where it lands, so the root is set into a frame in `style`.
Result<Document> restyle(const Document& document, TextStyle style) {
    const TextStyle own = style_of(document);
    if (style.line_ending.empty() || own.line_ending.empty()) style.line_ending = own.line_ending;
    if (style.indent.empty() || own.indent.empty()) style.indent = own.indent;
    if (style.line_ending == own.line_ending && style.indent == own.indent) return Document();

    const Span root = document.root().span();
    std::string text = with_endings(document.text().substr(0, root.begin), style.line_ending);
    text.append("[").append(style.line_ending).append(style.indent).append("0]");
    text += with_endings(document.text().substr(root.end), style.line_ending);
    const ParseOptions options{.file = document.file(),
                               .allocator = document.allocator(),
                               .extensions = document.extensions()};
    Result<Document> frame = parse(text, options);
    if (!frame) return frame;
    Editor editor(*frame);
    editor.set(frame->root(), document.root());
    Result<Buffer> saved = editor.save();
    if (!saved) return saved.error();
    return parse(*std::move(saved), options);
}

}  // namespace rondo::detail::merging
