#include "oracle/typos.h"

#include <algorithm>
#include <utility>

#include "oracle/oracle.h"
#include "rondo/parser.h"

namespace rondo::oracle {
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

char another_bracket(char bracket, fuzz::Random& random) {
    const std::string_view family =
        bracket == '(' || bracket == '[' || bracket == '{' ? "([{" : ")]}";
    return family[(family.find(bracket) + 1 + random.below(2)) % 3];
}

std::string describe_miss(const Place& typo, std::string_view kind, const Diagnostic& error,
                          const Reading& crate) {
    const auto at = [](std::size_t line, std::size_t column) {
        return std::to_string(line) + ':' + std::to_string(column);
    };
    std::string miss = typo.file + ':' + at(typo.line, typo.column) + ": " + std::string(kind) +
                       "; " + std::string(error.code) + " at " +
                       at(error.place.line, error.place.column);
    for (const Note& note : error.notes)
        miss += ", note at " + at(note.place.line, note.place.column);
    return miss + "; the crate at " + at(crate.error_start.line, crate.error_start.column) + '-' +
           at(crate.error_end.line, crate.error_end.column);
}

// Returns whether the typo broke the text.
bool score_typo(std::string_view text, const Place& typo, std::size_t kind, TypoScores& scores) {
    const Result<Document> document = parse(Buffer::borrow(text));
    const Reading crate = read(text);
    if (document && crate.accepted) return false;
    const Diagnostic& error = document.error();
    const Position ours{error.place.line, error.place.column};
    const bool within = crate.error_start <= ours && ours <= crate.error_end;
    bool named = ours.line == typo.line;
    for (std::size_t i = 0; i < std::min<std::size_t>(error.notes.size(), 2); ++i) {
        named = named || error.notes[i].place.line == typo.line;
    }
    const bool by_crate = crate.error_start.line == typo.line || crate.error_end.line == typo.line;
    scores.by_kind[kind] += {1, within, named, by_crate};
    if (!within || !named) {
        scores.misses.push_back((named    ? "[span] "
                                 : within ? "[line] "
                                          : "[span, line] ") +
                                describe_miss(typo, typo_kinds[kind], error, crate));
    }
    return true;
}

}  // namespace

TypoScore& TypoScore::operator+=(const TypoScore& other) {
    typos += other.typos;
    within_crate_span += other.within_crate_span;
    line_named += other.line_named;
    line_named_by_crate += other.line_named_by_crate;
    return *this;
}

TypoScore TypoScores::total() const {
    TypoScore sum;
    for (const TypoScore& score : by_kind) sum += score;
    return sum;
}

void score_typos(const Document& document, fuzz::Random& random, std::size_t count,
                 TypoScores& scores) {
    const std::string punctuation = punctuation_of(document);
    Locator locator = document.locator();
    for (std::size_t kind = 0; kind < std::size(typo_kinds); ++kind) {
        std::vector<std::uint32_t> places;
        for (std::uint32_t at = 0; at < punctuation.size(); ++at) {
            if (affected_characters[kind].find(punctuation[at]) != std::string_view::npos)
                places.push_back(at);
        }
        for (std::size_t made = 0; made < count && !places.empty(); places.pop_back()) {
            std::swap(places[random.below(places.size())], places.back());
            const std::uint32_t at = places.back();
            std::string text(document.text());
            if (kind == wrong_bracket) {
                text[at] = another_bracket(text[at], random);
            } else {
                text.erase(at, 1);
            }
            if (score_typo(text, locator.place({at, at}), kind, scores)) ++made;
        }
    }
}

}  // namespace rondo::oracle
