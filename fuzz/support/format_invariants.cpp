#include <vector>

#include "rondo/detail/item_layout.h"
#include "rondo/parser.h"
#include "rondo/writer.h"
#include "support/writing_invariants.h"

namespace rondo::fuzz {
namespace {

// The inner lines of a block comment move with its first.
std::string without_indentation(std::string_view comment) {
    std::string text;
    for (const char c : comment) {
        if ((c != ' ' && c != '\t') || !text.ends_with('\n')) text += c;
    }
    return text;
}

// All that formatting must leave as it is.
std::vector<std::string> kept_text(const Document& document) {
    std::vector<std::string> kept;
    if (document.text().starts_with("\xEF\xBB\xBF")) kept.emplace_back("byte-order mark");
    for (const Span header : document.headers()) kept.emplace_back(document.text(header));
    for (const Span comment : document.comments())
        kept.emplace_back(without_indentation(document.text(comment)));
    for (const Value value : document.root().subtree()) {
        if (!value.field_name().empty()) kept.emplace_back(document.text(value.field_span()));
        if (value.kind() < Kind::unit) kept.emplace_back(value.text());
    }
    return kept;
}

// For each comment, the id of the innermost item that owns it, or 0.
std::vector<std::uint32_t> comment_owners(const Document& document) {
    std::vector<std::uint32_t> owners(document.comments().size());
    for (const Value container : document.root().subtree()) {
        if (container.kind() < Kind::unit) continue;
        detail::ItemReader items(container);
        for (detail::Item item; items.next(item);) {
            for (const Span& comment :
                 detail::comments_in(document, {item.layout.begin, item.layout.end})) {
                owners[static_cast<std::size_t>(&comment - document.comments().data())] =
                    item.first;
            }
        }
    }
    return owners;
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
    if (comment_owners(*again) != comment_owners(document)) {
        return shown("a comment has another owner", text->view());
    }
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
