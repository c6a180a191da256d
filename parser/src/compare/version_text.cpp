#include "compare/version_text.h"

#include <algorithm>

#include "rondo/detail/text_writer.h"

namespace rondo::detail::merging {
namespace {

FileStyle style_if_any(const Document& document) {
    return document.root() ? file_style(document.root()) : FileStyle();
}

std::vector<std::size_t> ends_of_indentation(std::string_view text) {
    std::vector<std::size_t> offsets{0};
    for (std::size_t at = text.find('\n'); at != text.npos; at = text.find('\n', at + 1)) {
        offsets.push_back(std::min(text.find_first_not_of(" \t", at + 1), text.size()));
    }
    return offsets;
}

}  // namespace

FileStyle merged_style(const BySide<const Document*>& documents) {
    BySide<std::string_view> endings;
    BySide<std::string_view> indents;
    for (const Side side : all_sides) {
        const FileStyle style = style_if_any(*documents[side]);
        endings[side] = style.line_ending;
        indents[side] = style.indent;
    }
    return {pick(endings), pick(indents)};
}

Result<VersionText> VersionText::in_style(const Document& document, FileStyle style) {
    VersionText version;
    version.document_ = &document;
    const FileStyle own = style_if_any(document);
    if (style.line_ending.empty() || own.line_ending.empty()) style.line_ending = own.line_ending;
    if (style.indent.empty() || own.indent.empty()) style.indent = own.indent;
    if (style.line_ending == own.line_ending && style.indent == own.indent) return version;

    TextWriter out(style, document.allocator());
    out.put_moved(document.root(), Span{0, static_cast<std::uint32_t>(document.text().size())});
    Result<Buffer> text = out.take();
    if (!text) return text.error();
    version.restyled_ = *std::move(text);
    version.own_lines_ = ends_of_indentation(document.text());
    version.restyled_lines_ = ends_of_indentation(version.restyled_.view());
    return version;
}

std::string_view VersionText::operator[](Span span) const {
    if (own_lines_.empty()) return document_->text(span);
    return restyled_.view()
        .substr(0, restyled_offset(span.end))
        .substr(restyled_offset(span.begin));
}

std::size_t VersionText::restyled_offset(std::uint32_t offset) const {
    const auto line = std::upper_bound(own_lines_.begin(), own_lines_.end(), offset) - 1;
    return restyled_lines_[static_cast<std::size_t>(line - own_lines_.begin())] + (offset - *line);
}

}  // namespace rondo::detail::merging
