// A lost bracket shows in the grammar late, often after other typos, but in the indentation at
// once. So several interpretations of the text advance together. Each pays for its repairs, and
// a little for each line whose indentation it does not explain; the cheapest at the end wins. Their
// number is bounded, which makes the time linear.
#include "syntax/tolerant/repairs.h"

#include <algorithm>
#include <array>

#include "syntax/tokenizer.h"

namespace rondo::detail {
namespace {

namespace price {
// A typo costs more than any one odd line, so sloppy layout alone never calls for a repair.
constexpr std::uint32_t typo = 10;
constexpr std::uint32_t misaligned_line = 4;
constexpr std::uint32_t unusual_spacing = 2;
// More than a typo, so that a line `name: ...` starts an item even after one that is half typed.
constexpr std::uint32_t entry_inside_item = 14;
// For a closer that is missing together with something else, before such a line.
constexpr std::uint32_t further_closer = 5;
// To go on skipping: a word that touches the last one skipped, or any other token.
constexpr std::uint32_t skip_joined = 1;
constexpr std::uint32_t skip_further = 5;
// On top, for a token that fits where it stands: `[1 2]` lacks a comma, and has no `1` too many.
constexpr std::uint32_t skip_what_fits = 1;
// More, so that `(hp: )` is a struct whose value is still to be typed, and not a tuple.
constexpr std::uint32_t skip_colon_that_fits = 3;
// The first word of a line is most often a field's name, which belongs there.
constexpr std::uint32_t skip_first_word = 16;
constexpr std::uint32_t near_lost_quote = 3;
// Less than a typo, so that `(a = 1, b = 2)` is a struct and not a tuple of four.
constexpr std::uint32_t equals_for_colon = 8;
// Less than a typo, so that a text that is cut off gets its closers at the end.
constexpr std::uint32_t closer_at_end = 9;
// An interpretation that costs this much more than the cheapest is given up.
constexpr std::uint32_t widest_margin = 16;
}  // namespace price

struct PricedRepair {
    Repair repair;
    std::uint32_t surcharge;  // on price::typo, for the less likely
};

// Skipping is first because it always works, and so bounds the others. Of equally cheap ways to
// the same state, the later one is kept.
constexpr PricedRepair possible_repairs[] = {
    {{Repair::Action::skip}, 0},
    {{Repair::Action::relax, Terminal::invalid, '}'}, 1},
    {{Repair::Action::relax, Terminal::invalid, any_closer}, 0},
    {{Repair::Action::replace, Terminal::opener, any_closer}, 0},
    {{Repair::Action::replace, Terminal::closer, any_closer}, 0},
    {{Repair::Action::replace, Terminal::comma}, 0},
    {{Repair::Action::replace, Terminal::colon}, 0},
    {{Repair::Action::replace, Terminal::name}, 0},
    {{Repair::Action::insert, Terminal::name}, 2},
    {{Repair::Action::insert, Terminal::literal}, 2},
    {{Repair::Action::insert, Terminal::opener, '}'}, 2},
    {{Repair::Action::insert, Terminal::opener, any_closer, true}, 1},
    {{Repair::Action::insert, Terminal::opener, any_closer}, 1},
    {{Repair::Action::insert, Terminal::closer, any_closer}, 0},
    {{Repair::Action::insert, Terminal::comma}, 0},
    {{Repair::Action::insert, Terminal::colon}, 0},
};

constexpr std::uint16_t no_indentation = UINT16_MAX;

// An open container. Those around it are in an array that all interpretations share.
struct OpenLevel {
    Nesting nesting{};
    std::uint16_t indentation = 0;       // of the line on which it opens
    std::uint16_t item_indentation = 0;  // of its last item that started a line
    std::uint32_t depth = 0;
    std::uint32_t outer = 0;       // an index into that array
    std::uint32_t outer_hash = 0;  // of all the levels around it

    [[nodiscard]] std::uint32_t hash() const noexcept {
        const auto state = static_cast<std::uint32_t>(nesting.closer) << 8 |
                           static_cast<std::uint32_t>(nesting.holds) << 5 |
                           static_cast<std::uint32_t>(nesting.at) << 2 |
                           (nesting.in_key ? 2U : 0U) | (nesting.holds_one_value ? 1U : 0U);
        const std::uint32_t layout = std::uint32_t{indentation} << 16 | item_indentation;
        return ((outer_hash + 1) * 0x9E3779B1U ^ state) * 0x85EBCA6BU + layout;
    }
};

struct Interpretation {
    OpenLevel level{};
    std::uint64_t cost = 0;
    std::uint32_t last_repair = no_offset;  // in the shared list
    // Repairs at the current lexeme, as indices into possible_repairs. They are only listed if the
    // interpretation outlives that lexeme.
    std::array<std::uint8_t, 3> pending{};
    std::uint8_t pending_count = 0;
    bool line_is_started = false;  // by a token inserted before the current lexeme
    bool is_skipping = false;
};

// A few interpretations, the cheapest first.
template <std::size_t capacity>
struct InterpretationList {
    std::array<Interpretation, capacity> items{};
    std::size_t size = 0;

    Interpretation* begin() noexcept { return items.data(); }
    Interpretation* end() noexcept { return items.data() + size; }
};

class RepairSearch {
public:
    explicit RepairSearch(const TokenList& list) noexcept
        : list_(list), outer_levels_(list.tokens.allocator()), links_(list.tokens.allocator()) {
        beam_.size = 1;
    }

    // Most of a text needs no repair, so each stretch is first read with none. If that costs the
    // leader anything, the stretch is read again with them, and so is the one before it, where the
    // cause may lie.
    bool run(Array<Repair>& repairs) noexcept {
        constexpr std::uint32_t stretch = 32;
        const auto count = static_cast<std::uint32_t>(list_.lexemes.size());
        Beam checkpoint = beam_;
        std::uint32_t checkpoint_at = 0;
        for (std::uint32_t from = 0, to = 0; from < count && ok_; from = to) {
            to = from + std::min(stretch, count - from);
            const Beam before = beam_;
            if (read_unrepaired(from, to)) {
                checkpoint = before;
                checkpoint_at = from;
                continue;
            }
            beam_ = checkpoint;
            for (; checkpoint_at < to && ok_; ++checkpoint_at) read_with_repairs(checkpoint_at);
            checkpoint = beam_;
        }
        for (std::uint32_t link = beam_.items[0].last_repair; ok_ && link != no_offset;
             link = links_[link].previous) {
            ok_ = repairs.push_back(links_[link].repair);
        }
        std::reverse(repairs.begin(), repairs.end());
        return ok_;
    }

private:
    static constexpr std::size_t widest_beam = 16;
    using Beam = InterpretationList<widest_beam>;

    struct Link {
        Repair repair;
        std::uint32_t previous;
    };

    bool read_unrepaired(std::uint32_t from, std::uint32_t to) noexcept {
        const std::uint64_t lowest = beam_.items[0].cost;
        next_.size = 0;
        bound_ = lowest + price::widest_margin;
        for (Interpretation each : beam_) {
            std::uint32_t at = from;
            for (; at < to && each.cost <= bound_ && read(each, list_.lexemes[at]); ++at) {
            }
            each.is_skipping = false;
            if (at == to) offer(each);
            if (next_.size == 0 || next_.items[0].cost != lowest) return false;
            // Past the stretch of its repair, only one that the indentation speaks for goes on.
            bound_ = lowest + price::typo - 1;
        }
        beam_ = next_;
        return true;
    }

    void read_with_repairs(std::uint32_t index) noexcept {
        const Lexeme& lexeme = list_.lexemes[index];
        // Nobody reads that far down a list of errors, so there speed counts for more.
        margin_ = beam_.items[0].cost > 1'000 * price::typo ? 0 : price::widest_margin;
        next_.size = 0;
        bound_ = UINT64_MAX;
        waiting_.size = tried_ = 0;
        for (const Interpretation& each : beam_) wait_before(lexeme, each);
        while (tried_ < waiting_.size) {
            const Interpretation& each = waiting_.items[tried_++];
            if (each.pending_count == each.pending.size() || each.cost >= bound_) continue;
            Nesting nesting = each.level.nesting;
            const bool fits =
                nesting.read(lexeme.terminal, lexeme.bracket).problem == Problem::none;
            for (std::size_t repair = 0; repair < std::size(possible_repairs); ++repair) {
                try_repair(each, static_cast<std::uint8_t>(repair), index, fits);
            }
        }
        beam_.size = 0;
        for (Interpretation& each : next_) {
            if (each.cost > bound_) break;
            list_pending(each, index);
            beam_.items[beam_.size++] = each;
        }
    }

    // Reads the lexeme as it stands, and queues the interpretation for repairs before it.
    void wait_before(const Lexeme& lexeme, Interpretation each) noexcept {
        if (waiting_.size < waiting_.items.size()) {
            waiting_.items[waiting_.size++] = each;
        } else {
            // A cheap run of insertions comes late, and must not lose to costly single ones.
            Interpretation* costliest =
                std::max_element(waiting_.begin() + tried_, waiting_.end(),
                                 [](const auto& a, const auto& b) { return a.cost < b.cost; });
            if (costliest != waiting_.end() && costliest->cost > each.cost) *costliest = each;
        }
        each.is_skipping = false;
        if (read(each, lexeme)) offer(each);
    }

    void try_repair(const Interpretation& from, std::uint8_t which, std::uint32_t index,
                    bool fits) noexcept {
        const Repair& repair = possible_repairs[which].repair;
        const Lexeme& lexeme = list_.lexemes[index];
        const bool inserts_name =
            repair.action == Repair::Action::insert && repair.terminal == Terminal::name;
        if (inserts_name && lexeme.terminal != Terminal::colon) return;
        std::uint64_t cost = from.cost + price_of(possible_repairs[which], from, index);
        if (fits && repair.action == Repair::Action::skip && !from.is_skipping) {
            cost += lexeme.terminal == Terminal::colon ? price::skip_colon_that_fits
                                                       : price::skip_what_fits;
        }
        if (cost > bound_ || lexeme.terminal == Terminal::end) return;
        Interpretation each = from;
        each.cost = cost;
        each.pending[each.pending_count++] = which;
        if (repair.action == Repair::Action::insert) {
            if (insert(each, repair, index)) wait_before(lexeme, each);
        } else if (repair.action == Repair::Action::relax) {
            each.is_skipping = false;
            if (fits || !each.level.nesting.relax(repair.bracket)) return;
            // A `Some` that is all of its value so far lacks a comma too.
            if (lexeme.starts_entry && from.level.nesting.at == Nesting::At::after_some) {
                wait_before(lexeme, each);
            } else if (read(each, lexeme)) {
                offer(each);
            }
        } else if (from.pending_count == 0) {
            each.is_skipping = true;
            if (repair.action == Repair::Action::skip || (!fits && replace(each, repair, lexeme))) {
                offer(each);
            }
        }
    }

    [[nodiscard]] std::uint32_t price_of(const PricedRepair& priced, const Interpretation& each,
                                         std::uint32_t index) const noexcept {
        const Lexeme& lexeme = list_.lexemes[index];
        const bool skips = priced.repair.action == Repair::Action::skip;
        const bool skips_on = skips && each.is_skipping;
        const bool is_word =
            lexeme.terminal >= Terminal::name && lexeme.terminal <= Terminal::literal;
        if (skips_on && !is_bracket(lexeme.terminal) && lexeme.terminal != Terminal::comma &&
            lexeme.touches_previous) {
            return price::skip_joined;
        }
        const bool ends_item = ends_half_typed_item(priced.repair, lexeme);
        if (ends_item && each.pending_count != 0) {
            return priced.repair.terminal == Terminal::closer ? price::further_closer : 0;
        }
        if (is_due_to_lost_quote(list_, priced.repair, index))
            return price::near_lost_quote + priced.surcharge;
        if (skips_on && (each.level.nesting.is_past_root() ||
                         (!is_bracket(lexeme.terminal) && !lexeme.starts_line))) {
            return price::skip_further;
        }
        if (skips && is_word && lexeme.starts_line) return price::skip_first_word;
        const bool may_mean_colon = priced.repair.action == Repair::Action::replace &&
                                    list_.text.substr(lexeme.span.begin).starts_with('=');
        if (may_mean_colon && priced.repair.terminal == Terminal::colon)
            return price::equals_for_colon;
        return price::typo + (ends_item && lexeme.starts_entry ? 0 : priced.surcharge);
    }

    // All that an item still lacks where the next one starts, or its container ends, is one typo.
    static bool ends_half_typed_item(const Repair& repair, const Lexeme& next) noexcept {
        if (repair.action != Repair::Action::insert) return false;
        if (repair.terminal == Terminal::literal) {
            return next.starts_entry || next.terminal == Terminal::closer ||
                   next.terminal == Terminal::comma;
        }
        return next.starts_entry &&
               (repair.terminal == Terminal::comma || repair.terminal == Terminal::closer);
    }

    // A bracket only stands for another of its direction. A word never stands for a separator, nor
    // a separator for a word.
    bool replace(Interpretation& each, const Repair& repair, Lexeme lexeme) noexcept {
        if (is_bracket(repair.terminal) || is_bracket(lexeme.terminal)) {
            if (repair.terminal != lexeme.terminal) return false;
            each.is_skipping = false;
        } else if (lexeme.terminal != Terminal::invalid &&
                   (lexeme.terminal <= Terminal::literal) != (repair.terminal == Terminal::name)) {
            return false;
        }
        lexeme.terminal = repair.terminal;
        lexeme.bracket = repair.bracket;
        return read(each, lexeme);
    }

    bool insert(Interpretation& each, const Repair& repair, std::uint32_t index) noexcept {
        const Lexeme& next = list_.lexemes[index];
        const OpenLevel& level = each.level;
        const bool is_between_lines = next.starts_line && !each.line_is_started;
        Lexeme inserted{.indentation = next.indentation,
                        .terminal = repair.terminal,
                        .bracket = repair.bracket};
        if (repair.starts_line && !is_between_lines) return false;
        bool takes_line = repair.starts_line;
        if (repair.terminal == Terminal::closer && is_between_lines) {
            // A line that starts with a comma has lost what stood before that.
            takes_line = next.terminal == Terminal::comma;
            if (!takes_line) inserted.indentation = level.indentation;
        } else if (repair.terminal == Terminal::opener && is_between_lines && !takes_line) {
            const std::uint32_t blank =
                find_line_of_lost_opener(list_, index, level.nesting, level.indentation);
            inserted.indentation = index == 0 ? 0 : list_.lexemes[index - 1].indentation;
            inserted.starts_line = blank != no_offset;
            if (blank != no_offset)
                inserted.indentation =
                    static_cast<std::uint16_t>(width_of_blank_line(list_.text, blank));
        }
        inserted.starts_line |= takes_line;
        const bool was_started = std::exchange(each.line_is_started, false);
        const bool fits = read(each, inserted);
        each.line_is_started = was_started || takes_line;
        return fits;
    }

    // False if the lexeme does not fit.
    bool read(Interpretation& each, const Lexeme& lexeme) noexcept {
        OpenLevel& level = each.level;
        const Nesting before = level.nesting;
        const bool fits =
            level.nesting.read(lexeme.terminal, lexeme.bracket).problem == Problem::none;
        if (lexeme.terminal == Terminal::end) {
            Nesting closed = before;
            const bool is_whole =
                fits || closed.read(Terminal::closer, any_closer).problem == Problem::none;
            if (list_.ends_inside_token) return true;
            each.cost +=
                std::uint64_t{level.depth} * price::closer_at_end + (is_whole ? 0 : price::typo);
            return true;
        }
        if (!fits) return false;
        const bool starts_line = !std::exchange(each.line_is_started, false) && lexeme.starts_line;
        each.cost += price_of_layout(level, before, lexeme, starts_line);
        if (lexeme.terminal == Terminal::closer) {
            level = outer_levels_[level.outer];
        } else if (lexeme.terminal == Terminal::opener) {
            const auto outer = static_cast<std::uint32_t>(outer_levels_.size());
            ok_ = ok_ && outer < no_offset && outer_levels_.push_back(level);
            if (!ok_) return false;
            level = {before.inside(lexeme.bracket, list_.unwraps_variants),
                     lexeme.indentation,
                     no_indentation,
                     level.depth + 1,
                     outer,
                     level.hash()};
        }
        return true;
    }

    // Items line up with the item before, so a run of sloppy lines is paid for once.
    static std::uint32_t price_of_layout(OpenLevel& level, const Nesting& before,
                                         const Lexeme& lexeme, bool starts_line) noexcept {
        const bool has_item_lines = level.item_indentation != no_indentation;
        if (lexeme.terminal == Terminal::closer) {
            if (lexeme.indentation == level.indentation) return 0;
            return starts_line      ? price::misaligned_line
                   : has_item_lines ? price::unusual_spacing
                                    : 0;
        }
        // A first field that has lost its colon, `size (1, 2)`, reads as a tuple named `size`.
        const bool may_be_field = before.holds == Nesting::Holds::unknown && before.closer != ']' &&
                                  before.at == Nesting::At::after_name;
        if (may_be_field && lexeme.terminal == Terminal::opener && !lexeme.touches_previous) {
            return price::unusual_spacing;
        }
        if (!starts_line) return 0;
        if (before.at != Nesting::At::item &&
            !(before.is_root() && before.at == Nesting::At::value)) {
            const bool joins_name = lexeme.terminal == Terminal::opener && before.follows_name();
            return lexeme.starts_entry && !joins_name ? price::entry_inside_item
                                                      : price::unusual_spacing;
        }
        const std::uint16_t expected = std::exchange(level.item_indentation, lexeme.indentation);
        const bool is_aligned = has_item_lines ? lexeme.indentation == expected
                                               : lexeme.indentation > level.indentation;
        return is_aligned ? 0 : price::misaligned_line;
    }

    // Keeps an interpretation for the next lexeme, if it is among the cheapest and no cheaper one
    // is in the same state.
    void offer(const Interpretation& each) noexcept {
        if (each.cost > bound_) return;
        bound_ = std::min(bound_, each.cost + margin_);
        Interpretation* slot = std::find_if(next_.begin(), next_.end(), [&](const auto& other) {
            return other.level.outer_hash == each.level.outer_hash &&
                   other.level.nesting == each.level.nesting &&
                   other.level.indentation == each.level.indentation &&
                   other.level.item_indentation == each.level.item_indentation &&
                   other.is_skipping == each.is_skipping;
        });
        if (slot == next_.end() && next_.size < widest_beam) {
            ++next_.size;
        } else if (slot -= slot == next_.end() ? 1 : 0; slot->cost < each.cost) {
            return;
        }
        for (; slot != next_.begin() && slot[-1].cost >= each.cost; --slot) *slot = slot[-1];
        *slot = each;
    }

    void list_pending(Interpretation& each, std::uint32_t index) noexcept {
        for (std::size_t i = 0; i < each.pending_count; ++i) {
            Link link{possible_repairs[each.pending[i]].repair, each.last_repair};
            link.repair.lexeme = index;
            each.last_repair = static_cast<std::uint32_t>(links_.size());
            ok_ = ok_ && each.last_repair < no_offset && links_.push_back(link);
        }
        each.pending_count = 0;
    }

    const TokenList& list_;
    Array<OpenLevel> outer_levels_;
    Array<Link> links_;
    Beam beam_;                                    // before the current lexeme
    Beam next_;                                    // after it
    InterpretationList<4 * widest_beam> waiting_;  // before it, with or without insertions
    std::size_t tried_ = 0;                        // how many of those have had their repairs
    std::uint64_t bound_ = 0;                      // the highest cost that next_ takes
    std::uint32_t margin_ = price::widest_margin;
    bool ok_ = true;  // false once memory has run out
};

}  // namespace

bool find_repairs(const TokenList& list, Array<Repair>& repairs) noexcept {
    return RepairSearch(list).run(repairs);
}

bool is_due_to_lost_quote(const TokenList& list, const Repair& repair,
                          std::uint32_t lexeme) noexcept {
    // The inside of a string brings tokens too many. It never takes a bracket away.
    if (repair.action == Repair::Action::relax || is_bracket(repair.terminal)) return false;
    const bool ends_last_line =
        repair.action == Repair::Action::insert && list.lexemes[lexeme].starts_line && lexeme != 0;
    return list.lexemes[ends_last_line ? lexeme - 1 : lexeme].near_lost_quote;
}

Span gap_before(const TokenList& list, std::uint32_t lexeme) noexcept {
    constexpr std::uint32_t longest = 500;
    const std::uint32_t end = list.lexemes[lexeme].span.begin;
    const std::uint32_t begin = lexeme == 0 ? 0 : list.lexemes[lexeme - 1].span.end;
    return {end - std::min(end - begin, longest), end};
}

std::uint32_t find_line_of_lost_opener(const TokenList& list, std::uint32_t lexeme,
                                       const Nesting& outer,
                                       std::uint32_t outer_indentation) noexcept {
    const std::uint32_t items = list.lexemes[lexeme].indentation;
    const std::uint32_t narrowest = outer.is_root() ? 0 : outer_indentation + 1;
    const std::uint32_t widest =
        list.lexemes[lexeme].terminal == Terminal::closer || items == 0 ? items : items - 1;
    return find_blank_lines(list.text, gap_before(list, lexeme), narrowest, widest).last;
}

}  // namespace rondo::detail
