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
    std::vector<Span> spans;
    std::string text;  // for each of them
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
    const SyntaxNode container = document.tree().node_at(place.begin).parent();
    if (*best == field && field_of(container, meant)) return std::nullopt;
    const bool is_in_string = token->kind == SyntaxTokenKind::string && *best != field;
    const std::string string = quoted(meant);
    return Fix{"Change to `" + std::string(meant) + "`",
               {*best},
               is_in_string ? string.substr(1, string.size() - 2) : spelt_name(meant)};
}

// The fix for the piece whose `id` is at this place, if there is one.
std::optional<Fix> fresh_id_at(TextDocument& document, const Place& place) {
    const SyntaxTree& tree = document.tree();
    const SyntaxNode node = tree.node_at(span_of(place).begin);
    if (place.file != document.name() ||
        level_spot_at(document, steps_to(node)).role != LevelSpot::Role::id)
        return std::nullopt;
    const std::uint32_t line = document.lines().line_at(node.span().begin) + 1;
    Fix fix{"Give the piece on line " + std::to_string(line) + " a fresh ID",
            {node.span()},
            quoted(to_string(IdGenerator().next()))};
    // What names a malformed ID can mean no other piece.
    const std::string old = string_in(tree, node);
    for (std::uint32_t id = 0; !old.empty() && !parse_piece_id(old) && tree.node(id); ++id) {
        const SyntaxNode use = tree.node(id);
        if (string_in(tree, use) == old &&
            level_spot_at(document, steps_to(use)).role == LevelSpot::Role::address)
            fix.spans.push_back(use.span());
    }
    return fix;
}

std::optional<Fix> missing_id_fix(TextDocument& document, const Place& place) {
    const SyntaxNode node = document.tree().node_at(span_of(place).begin);
    const bool is_piece =
        reports::is_level_or_mold(document.path) && node.parent().field_name() == "pieces";
    if (!is_piece || !has_round_brackets(node) || field_of(node, "id")) return std::nullopt;
    // It gets the white space that the first field has before it.
    const std::uint32_t start = after_opening_bracket(document.tree(), node);
    const std::string_view rest = document.text().substr(start);
    const std::string gap(rest.substr(0, rest.find_first_not_of(" \t\r\n")));
    return Fix{"Give this piece an ID",
               {{start, start}},
               gap + "id: " + quoted(to_string(IdGenerator().next())) + (gap.empty() ? ", " : ",")};
}

std::vector<Fix> fixes_for(TextDocument& document, const Diagnostic& diagnostic) {
    std::vector<Fix> fixes;
    const auto add = [&](std::optional<Fix> fix) {
        if (fix) fixes.push_back(*std::move(fix));
    };
    const std::string_view code = diagnostic.code;
    add(spelling_fix(document, diagnostic));
    if (code == "missing-field") add(missing_id_fix(document, diagnostic.place));
    if (code == "duplicate-id" || code == "bad-piece-id" || code == "id-clash")
        add(fresh_id_at(document, diagnostic.place));
    // Only the user knows which of the two is the original.
    if (code == "duplicate-id" && !diagnostic.notes.empty())
        add(fresh_id_at(document, diagnostic.notes[0].place));
    return fixes;
}

}  // namespace

Result<Json> quick_fixes(const Request& request) {
    TextDocument& document = request.document;
    const Json& only = request.params["context"]["only"];
    if (only && !only.lists("quickfix") && !only.lists("")) return Json();
    // Editors ask with the cursor's place, which may be anywhere on the line.
    const Lines& lines = document.lines();
    const Span wanted{lines.start_of(lines.line_at(request.range.begin)),
                      lines.end_of(lines.line_at(request.range.end))};
    // Each fix may read the whole text.
    constexpr std::size_t most_actions = 20;
    Json::Array actions;
    for (const Diagnostic& diagnostic : request.diagnostics.in(document.name())) {
        if (!touches(wanted, span_of(diagnostic.place).begin) || actions.size() >= most_actions)
            continue;
        const std::vector<Fix> fixes = fixes_for(document, diagnostic);
        for (const Fix& fix : fixes) {
            Json::Array edits;
            for (const Span span : fix.spans) edits.push_back(document.edit(span, fix.text));
            actions.push_back(object(
                {{"title", fix.title},
                 {"kind", "quickfix"},
                 {"diagnostics", Json::Array{json_of(request.workspace, document, diagnostic)}},
                 {"isPreferred", fixes.size() == 1},
                 {"edit", workspace_edit(request, {{&document, edits}})}}));
        }
    }
    return Json(std::move(actions));
}

}  // namespace rondo::lsp
