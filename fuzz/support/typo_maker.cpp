#include "support/typo_maker.h"

#include <algorithm>

namespace rondo::fuzz {
namespace {

constexpr std::size_t wrong_bracket = 4;
constexpr std::string_view affected_characters[] = {",", ":", "\"", "()[]{}", "()[]{}"};

// The text with blanks for its comments and for what lies between quotes.
std::string punctuation_of(const Document& document) {
    std::string text(document.text());
    for (const Span comment : document.comments())
        text.replace(comment.begin, comment.size(), comment.size(), ' ');
    for (const Value value : document.root().subtree()) {
        if (value.kind() >= Kind::range) continue;
        const std::size_t first = value.text().find_first_of("\"'");
        if (first == std::string_view::npos) continue;
        const std::size_t inside = value.text().find_last_of("\"'") - first - 1;
        text.replace(value.span().begin + first + 1, inside, inside, ' ');
    }
    return text;
}

char another_bracket(char bracket, Random& random) {
    const std::string_view family =
        bracket == '(' || bracket == '[' || bracket == '{' ? "([{" : ")]}";
    return family[(family.find(bracket) + 1 + random.below(2)) % 3];
}

}  // namespace

std::array<std::vector<std::uint32_t>, std::size(typo_kinds)> find_typo_places(
    const Document& document) {
    const std::string punctuation = punctuation_of(document);
    std::array<std::vector<std::uint32_t>, std::size(typo_kinds)> places;
    for (std::size_t kind = 0; kind < places.size(); ++kind) {
        for (std::uint32_t at = 0; at < punctuation.size(); ++at) {
            if (affected_characters[kind].find(punctuation[at]) != std::string_view::npos)
                places[kind].push_back(at);
        }
    }
    return places;
}

Typo make_typo(std::string_view text, std::size_t kind, std::uint32_t offset, Random& random) {
    if (kind != wrong_bracket) return {kind, offset};
    return {kind, offset, std::string(1, another_bracket(text[offset], random))};
}

std::string with_typos(std::string_view text, std::vector<Typo> typos) {
    std::sort(typos.begin(), typos.end(),
              [](const Typo& a, const Typo& b) { return a.offset > b.offset; });
    std::string broken(text);
    for (const Typo& typo : typos) broken.replace(typo.offset, 1, typo.replacement);
    return broken;
}

bool names_line(const Diagnostic& error, std::uint32_t line) {
    for (std::size_t i = 0; i < std::min<std::size_t>(error.notes.size(), 2); ++i) {
        if (error.notes[i].place.line == line) return true;
    }
    return error.place.line == line;
}

}  // namespace rondo::fuzz
