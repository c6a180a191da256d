#include "syntax/fragment.h"

#include "compact.h"
#include "syntax/source.h"

namespace rondo::detail {
namespace {

// Marks the start of a line, and returns the rest of it.
std::string_view mark_line(Output& out, std::string_view line, Margin& margin) {
    std::string_view indent = leading_blanks(line);
    const char first = indent.size() < line.size() ? line[indent.size()] : ',';
    if (first == '\n' || first == '\r') {
        out.put(empty_line_mark);
        return line;
    }
    line.remove_prefix(indent.size());
    out.put(line_mark);
    for (const char c : margin.base) {
        if (!indent.starts_with(c)) break;
        indent.remove_prefix(1);
    }
    // A single space aligns rather than indents.
    if (margin.unit.empty() && indent != " ") margin.unit = indent;
    while (!margin.unit.empty() && indent.starts_with(margin.unit)) {
        out.put(level_mark);
        indent.remove_prefix(margin.unit.size());
    }
    out.put(indent);
    return line;
}

RONDO_COMPACT void mark_lines(Output& out, std::string_view text, Margin& margin) {
    for (std::size_t end = text.find('\n'); end != text.npos; end = text.find('\n')) {
        out.put({text.data(), end != 0 && text[end - 1] == '\r' ? end - 1 : end});
        text.remove_prefix(end + 1);
        text = mark_line(out, text, margin);
    }
    out.put(text);
}

RONDO_COMPACT void mark_outside_strings(Output& out, const Storage& from, Span span,
                                        Margin& margin) {
    if (const std::string_view text = slice(from, span.begin, span.end); !has_line_break(text)) {
        return out.put(text);
    }
    const std::uint32_t last = id_from(from, span.end);
    for (std::uint32_t id = id_from(from, span.begin); id < last; ++id) {
        const Value token = value_at(from, id);
        if (token.kind() >= Kind::range || !has_line_break(token.text())) continue;
        mark_lines(out, slice(from, span.begin, token.span().begin), margin);
        out.put(token.text());
        span.begin = token.span().end;
    }
    mark_lines(out, slice(from, span.begin, span.end), margin);
}

}  // namespace

RONDO_COMPACT Margin margin_of(const Storage& from, Span span) noexcept {
    // One line needs none, and finding the start of a long line for each value would be quadratic.
    if (!has_line_break(slice(from, span.begin, span.end))) return {};
    return {span.begin == 0 ? std::string_view() : line_indent(from.input.view(), span.begin),
            indent_unit_of(value_at(from, 0))};
}

void make_fragment(Output& out, const Storage& from, Span span, Margin margin,
                   std::span<const Splice> splices) noexcept {
    for (const Splice& splice : splices) {
        mark_outside_strings(out, from, {span.begin, splice.span.begin}, margin);
        out.put(splice.text);
        span.begin = splice.span.end;
    }
    mark_outside_strings(out, from, span, margin);
}

}  // namespace rondo::detail
