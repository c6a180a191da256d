#include "support/several_typos.h"

#include <algorithm>
#include <cstdlib>

#include "rondo/syntax_tree.h"

namespace rondo::fuzz {
namespace {

constexpr std::size_t typos_per_text = 5;

struct PlacedTypo {
    Typo typo;
    Place place;
    bool is_reported = false;
};

// Fewer than five if many draws find no more.
std::vector<PlacedTypo> draw_typos(const Document& document,
                                   std::span<const std::vector<std::uint32_t>> places,
                                   Locator& locator, Random& random) {
    std::vector<PlacedTypo> drawn;
    for (int draw = 0; draw < 200 && drawn.size() < typos_per_text; ++draw) {
        const std::size_t kind = random.below(places.size());
        if (places[kind].empty()) continue;
        const std::uint32_t at = places[kind][random.below(places[kind].size())];
        const Place place = locator.place({at, at});
        const auto shares_line = [&](const PlacedTypo& other) {
            return other.place.line == place.line;
        };
        if (std::any_of(drawn.begin(), drawn.end(), shares_line)) continue;
        const Typo typo = make_typo(document.text(), kind, at, random);
        if (!parse(with_typos(document.text(), {typo}))) drawn.push_back({typo, place});
    }
    return drawn;
}

// Pairs as many typos as possible with errors that name their lines, each error with one typo. An
// error that is paired already moves on to another typo if it can.
bool find_error_for(const PlacedTypo& typo, const std::vector<Diagnostic>& errors,
                    std::vector<const PlacedTypo*>& causes, std::vector<bool>& tried) {
    for (std::size_t i = 0; i < errors.size(); ++i) {
        if (tried[i] || !names_line(errors[i], typo.place.line)) continue;
        tried[i] = true;
        if (causes[i] != nullptr && !find_error_for(*causes[i], errors, causes, tried)) continue;
        causes[i] = &typo;
        return true;
    }
    return false;
}

const PlacedTypo& nearest_typo(const std::vector<PlacedTypo>& typos, const Place& place) {
    const auto distance = [&](const PlacedTypo& typo) {
        return std::abs(std::int64_t{typo.place.line} - place.line);
    };
    return *std::min_element(typos.begin(), typos.end(), [&](const auto& a, const auto& b) {
        return distance(a) < distance(b);
    });
}

std::string describe_round(const std::vector<PlacedTypo>& typos,
                           const std::vector<Diagnostic>& errors) {
    const auto at = [](const Place& place) {
        return std::to_string(place.line) + ':' + std::to_string(place.column);
    };
    std::string line = typos[0].place.file + ": typos";
    for (const PlacedTypo& each : typos) {
        line += ' ' + at(each.place) + ' ' + std::string(typo_kinds[each.typo.kind]) +
                each.typo.replacement + (each.is_reported ? "," : " (missed),");
    }
    line += " errors";
    for (const Diagnostic& error : errors)
        line += ' ' + at(error.place) + ' ' + std::string(error.code);
    return line;
}

void score_round(std::string_view text, std::vector<PlacedTypo> drawn, ReportScores& scores) {
    std::vector<Typo> typos;
    typos.reserve(drawn.size());
    for (const PlacedTypo& each : drawn) typos.push_back(each.typo);
    const std::vector<Diagnostic> errors =
        *parse_tolerant(with_typos(text, typos))->errors(SIZE_MAX);
    std::vector<const PlacedTypo*> causes(errors.size());
    for (PlacedTypo& each : drawn) {
        std::vector<bool> tried(errors.size());
        each.is_reported = find_error_for(each, errors, causes, tried);
    }
    bool is_perfect = errors.size() == drawn.size();
    for (std::size_t i = 0; i < errors.size(); ++i) {
        const PlacedTypo& cause =
            causes[i] != nullptr ? *causes[i] : nearest_typo(drawn, errors[i].place);
        ++scores.by_kind[cause.typo.kind].errors;
    }
    for (const PlacedTypo& each : drawn) {
        ++scores.by_kind[each.typo.kind].typos;
        scores.by_kind[each.typo.kind].reported += each.is_reported ? 1 : 0;
        is_perfect = is_perfect && each.is_reported;
    }
    if (!is_perfect) scores.misses.push_back(describe_round(drawn, errors));
}

}  // namespace

ReportScore ReportScores::total() const {
    ReportScore sum;
    for (const ReportScore& score : by_kind) {
        sum = {sum.typos + score.typos, sum.reported + score.reported, sum.errors + score.errors};
    }
    return sum;
}

void score_five_typos(const Document& document, Random& random, std::size_t rounds,
                      ReportScores& scores) {
    const auto places = find_typo_places(document);
    Locator locator = document.locator();
    bool has_room = false;
    for (std::size_t round = 0; round < rounds; ++round) {
        std::vector<PlacedTypo> drawn = draw_typos(document, places, locator, random);
        if (drawn.size() < typos_per_text) continue;
        score_round(document.text(), std::move(drawn), scores);
        has_room = true;
    }
    scores.files += has_room ? 1 : 0;
}

}  // namespace rondo::fuzz
