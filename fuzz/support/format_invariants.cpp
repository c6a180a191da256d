#include <vector>

#include "rondo/parser.h"
#include "rondo/writer.h"
#include "support/writing_invariants.h"

namespace rondo::fuzz {
namespace {

// All that formatting must leave as it is.
std::vector<std::string_view> kept_text(const Document& document) {
    std::vector<std::string_view> kept;
    if (document.text().starts_with("\xEF\xBB\xBF")) kept.emplace_back("byte-order mark");
    for (const Span header : document.headers()) kept.push_back(document.text(header));
    for (const Span comment : document.comments()) kept.push_back(document.text(comment));
    for (const Value value : document.root().subtree()) {
        if (!value.field_name().empty()) kept.push_back(document.text(value.field_span()));
        if (value.kind() < Kind::unit) kept.push_back(value.text());
    }
    return kept;
}

std::string shown(std::string_view problem, std::string_view text) {
    return std::string(problem).append(":\n").append(text);
}

}  // namespace

std::string find_format_violation(const Document& document, const FormatOptions& options) {
    const Result<Buffer> text = format(document, options);
    if (!text) return to_string(text.error());
    const Result<Document> again = parse(text->view());
    if (!again) return shown(to_string(again.error()), text->view());
    if (!equal(again->root(), document.root())) return shown("the data differs", text->view());
    if (kept_text(*again) != kept_text(document)) return shown("text was changed", text->view());
    const Result<Buffer> twice = format(*again, options);
    if (twice->view() == text->view()) return {};
    return shown(shown("not idempotent", text->view()) + "becomes", twice->view());
}

std::string find_copy_violation(const Document& document) {
    for (const Style style : {Style::pretty, Style::one_line, Style::compact}) {
        const Result<Buffer> text = Writer({.style = style}).value(document.root()).finish();
        if (!text) return to_string(text.error());
        const Result<Document> copy = parse(text->view());
        if (!copy) return shown(to_string(copy.error()), text->view());
        if (!equal(copy->root(), document.root())) return shown("the copy differs", text->view());
        if (!copy->comments().empty()) return shown("the copy has comments", text->view());
        if (style != Style::pretty && text->view().find('\n') != std::string_view::npos) {
            return shown("the copy has several lines", text->view());
        }
    }
    return {};
}

}  // namespace rondo::fuzz
