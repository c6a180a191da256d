#include "oracle/typos.h"

#include <utility>

#include "oracle/oracle.h"
#include "rondo/parser.h"

namespace rondo::oracle {
namespace {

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
    const bool named = fuzz::names_line(error, typo.line);
    const bool by_crate = crate.error_start.line == typo.line || crate.error_end.line == typo.line;
    scores.by_kind[kind] += {1, within, named, by_crate};
    if (!within || !named) {
        scores.misses.push_back((named    ? "[span] "
                                 : within ? "[line] "
                                          : "[span, line] ") +
                                describe_miss(typo, fuzz::typo_kinds[kind], error, crate));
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
    auto places_by_kind = fuzz::find_typo_places(document);
    Locator locator = document.locator();
    for (std::size_t kind = 0; kind < places_by_kind.size(); ++kind) {
        std::vector<std::uint32_t>& places = places_by_kind[kind];
        for (std::size_t made = 0; made < count && !places.empty(); places.pop_back()) {
            std::swap(places[random.below(places.size())], places.back());
            const std::uint32_t at = places.back();
            const std::string text = fuzz::with_typos(
                document.text(), {fuzz::make_typo(document.text(), kind, at, random)});
            if (score_typo(text, locator.place({at, at}), kind, scores)) ++made;
        }
    }
}

}  // namespace rondo::oracle
