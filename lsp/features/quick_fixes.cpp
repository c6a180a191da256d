// Fixes for diagnostics: the name that "did you mean" offers, and a fresh ID for a piece.
#include <algorithm>
#include <cctype>

#include "lsp/features/diagnostics.h"
#include "lsp/features/features.h"
#include "lsp/meaning/levels.h"

namespace rondo::lsp {
namespace {

struct Fix {
    std::string title;
    Span span;
    std::string text;
};

bool is_in_word(char each) {
    const auto byte = static_cast<unsigned char>(each);
    return byte >= 0x80 || std::isalnum(byte) != 0 || each == '_';
}

// The words of a text. A string's whole content comes first, since a type's name may be any text.
std::vector<Span> words_in(const Lines& lines, Span span) {
    std::vector<Span> words;
    const std::string_view text = lines.text(span);
    if (const std::size_t first = text.find('"'); first < text.rfind('"'))
        words.push_back({span.begin + static_cast<std::uint32_t>(first) + 1,
                         span.begin + static_cast<std::uint32_t>(text.rfind('"'))});
    for (std::uint32_t at = span.begin; at < span.end; ++at) {
        if (!is_in_word(lines.text()[at])) continue;
        if (at == span.begin || !is_in_word(lines.text()[at - 1])) words.push_back({at, at});
        words.back().end = at + 1;
    }
    return words;
}

// A diagnostic has its suggestion only in its message, and its place may be the value of the field
// that is misspelt, or a whole path.
std::optional<Fix> spelling_fix(TextDocument& document, const Diagnostic& diagnostic) {
    constexpr std::string_view opening = "; did you mean `";
    const std::string_view message = diagnostic.message;
    const std::size_t hint = message.rfind(opening);
    if (hint == std::string_view::npos || !message.ends_with("`?")) return std::nullopt;
    std::string_view meant = message.substr(hint + opening.size());
    meant = meant.substr(0, meant.size() - 2);

    const Lines& lines = document.lines();
    const Span place = span_of(diagnostic.place);
    const Span field = document.tree().node_at(place.begin).field_span();
    const SyntaxToken* token =
        place.begin < document.tree().text().size()
            ? &document.tree().tokens()[token_at(document.tree(), place.begin)]
            : nullptr;
    if (token == nullptr) return std::nullopt;
    std::vector<Span> words = words_in(lines, {place.begin, token->span.end});
    if (!field.empty()) words.push_back(field);
    const auto is_close = [&](Span word) {
        Suggestion suggestion(lines.text(word));
        suggestion.consider(meant);
        return !suggestion.best().empty();
    };
    const auto is_named = [&](Span word) {
        return message.substr(0, hint).find("`" + std::string(lines.text(word)) + "`") !=
               std::string_view::npos;
    };
    const auto rank = [&](Span word) {
        return (is_close(word) ? 2 : 0) + (is_named(word) ? 1 : 0);
    };
    const auto best = std::max_element(words.begin(), words.end(),
                                       [&](Span a, Span b) { return rank(a) < rank(b); });
    if (best == words.end() || rank(*best) == 0) return std::nullopt;
    const bool is_in_string = token->kind == SyntaxTokenKind::string && *best != field;
    const std::string string = quoted(meant);
    return Fix{"Change to `" + std::string(meant) + "`", *best,
               is_in_string ? string.substr(1, string.size() - 2) : spelt_name(meant)};
}

std::optional<Fix> id_fix(TextDocument& document, const Diagnostic& diagnostic) {
    const SyntaxNode node = document.tree().node_at(span_of(diagnostic.place).begin);
    const std::string id = quoted(to_string(IdGenerator().next()));
    const std::string title = "Give this piece a fresh ID";
    const bool is_id = level_spot_at(document, steps_to(node)).role == LevelSpot::Role::id;
    if (is_id && (diagnostic.code == "duplicate-id" || diagnostic.code == "bad-piece-id" ||
                  diagnostic.code == "id-clash"))
        return Fix{title, node.span(), id};
    const bool is_piece =
        reports::is_level_or_mold(document.path) && node.parent().field_name() == "pieces";
    if (diagnostic.code != "missing-field" || !is_piece || !has_round_brackets(node) ||
        field_of(node, "id"))
        return std::nullopt;
    // It gets the white space that the first field has before it.
    const std::uint32_t start = after_opening_bracket(document.tree(), node);
    const std::string_view rest = document.text().substr(start);
    const std::string gap(rest.substr(0, rest.find_first_not_of(" \t\r\n")));
    return Fix{title, {start, start}, gap + "id: " + id + (gap.empty() ? ", " : ",")};
}

}  // namespace

Json quick_fixes(const Request& request, std::span<const Diagnostic> diagnostics) {
    TextDocument& document = request.document;
    Json::Array actions;
    const Json& only = request.params["context"]["only"];
    if (only && !only.lists("quickfix") && !only.lists("")) return actions;
    // Editors ask with the cursor's place, which may be anywhere on the line.
    const Lines& lines = document.lines();
    const Span wanted{lines.start_of(lines.line_at(request.range.begin)),
                      lines.end_of(lines.line_at(request.range.end))};
    for (const Diagnostic& diagnostic : diagnostics) {
        if (!touches(wanted, span_of(diagnostic.place).begin)) continue;
        std::optional<Fix> fix = spelling_fix(document, diagnostic);
        if (!fix) fix = id_fix(document, diagnostic);
        if (!fix) continue;
        const Json changes =
            object({{document.uri, Json::Array{document.edit(fix->span, fix->text)}}});
        actions.push_back(
            object({{"title", fix->title},
                    {"kind", "quickfix"},
                    {"diagnostics", Json::Array{json_of(request.workspace, document, diagnostic)}},
                    {"isPreferred", true},
                    {"edit", object({{"changes", changes}})}}));
    }
    return actions;
}

}  // namespace rondo::lsp
