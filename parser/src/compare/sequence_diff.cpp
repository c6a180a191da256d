// Myers's search from both ends ("An O(ND) Difference Algorithm and Its Variations", 1986).
//
// Equal lines make many diffs equally short, and merges of them can differ. To merge whatever Git
// merges, the order of the search and the limits below are the ones that Git has.
#include "compare/sequence_diff.h"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <optional>

namespace rondo::detail::merging {
namespace {

using Offset = std::ptrdiff_t;

// After this many rounds a search may settle for a point at the end of a long stretch of matches.
constexpr Offset patient_rounds = 256;
constexpr Offset long_stretch = 20;
// Git's limit on rounds grows with the input. To stay linear, all searches together have this many
// steps under that limit, and then get a small one.
constexpr Offset patient_steps = Offset{1} << 24;
constexpr Offset hasty_rounds = 32;
// How far around a common symbol the search for novel ones looks.
constexpr std::size_t neighbourhood = 100;

// A power of two near the square root.
Offset rough_root(std::size_t size) { return Offset{1} << (std::bit_width(size) + 1) / 2; }

// One of the two sequences.
struct Strand {
    const Symbols& symbols;
    std::vector<std::uint8_t> is_changed = std::vector<std::uint8_t>(symbols.size() + 1);
    // The symbols that the search looks at, and where each came from.
    Symbols searched{};
    std::vector<std::uint32_t> origins{};

    void mark(Offset begin, Offset end) {
        for (Offset at = begin; at < end; ++at) {
            is_changed[origins[static_cast<std::size_t>(at)]] = 1;
        }
    }
};

// Leaves out of the search the symbols that the other sequence lacks, and the common ones that lie
// among those: a closing bracket inside a new block is no sign that anything stayed.
void choose_searched(Strand& strand, std::size_t begin, std::size_t end,
                     const std::vector<std::uint32_t>& counts_in_other) {
    const auto many = std::min<Offset>(rough_root(strand.symbols.size()), 1024);
    const auto count_at = [&](std::size_t at) -> Offset {
        return static_cast<Offset>(counts_in_other[strand.symbols[at]]);
    };
    const auto lies_among_novel = [&](std::size_t at) {
        std::size_t common = 2;
        std::size_t novel[2] = {};
        for (const std::size_t is_after : {0U, 1U}) {
            const std::size_t room = is_after != 0 ? end - 1 - at : at - begin;
            for (std::size_t step = 1; step <= std::min(room, neighbourhood); ++step) {
                const Offset count = count_at(is_after != 0 ? at + step : at - step);
                if (count != 0 && count < many) break;
                ++(count == 0 ? novel[is_after] : common);
            }
            if (novel[is_after] == 0) return false;
        }
        return novel[0] + novel[1] > 3 * common;
    };
    std::size_t far_from_novel = 0;  // from here on, until the next novel symbol
    for (std::size_t at = begin; at < end; ++at) {
        const Offset count = count_at(at);
        if (count < many) far_from_novel = count == 0 ? at + neighbourhood + 1 : 0;
        if (count == 0 || (count >= many && at < far_from_novel && lies_among_novel(at))) {
            strand.is_changed[at] = 1;
        } else {
            strand.searched.push_back(strand.symbols[at]);
            strand.origins.push_back(static_cast<std::uint32_t>(at));
        }
    }
}

// `x` symbols of the old sequence and `y` of the new one.
struct Point {
    Offset x = 0;
    Offset y = 0;
};

// The search from one corner of a box, in coordinates that start there. For each diagonal x - y it
// knows the furthest x that so many edits reach.
struct Front {
    const std::uint32_t* old_symbol;  // at the corner
    const std::uint32_t* new_symbol;
    Offset direction;
    Point size;
    Offset* reach;
    Offset lowest = 0;
    Offset highest = 0;
    bool saw_long_stretch = false;

    [[nodiscard]] bool matches(Offset x, Offset y) const {
        return old_symbol[x * direction] == new_symbol[y * direction];
    }
    [[nodiscard]] Offset diagonal_count() const { return (highest - lowest) / 2 + 1; }
    [[nodiscard]] Offset diagonal(Offset number) const {
        return direction > 0 ? highest - 2 * number : lowest + 2 * number;
    }

    // Allows one more edit. Gives the point at which it runs into `opposite`, if that is not null.
    std::optional<Point> advance(const Front* opposite) {
        lowest += lowest > -size.y ? -1 : 1;
        highest += highest < size.x ? 1 : -1;
        if (lowest < widest_low) reach[(widest_low = lowest) - 1] = -1;
        if (highest > widest_high) reach[(widest_high = highest) + 1] = -1;
        saw_long_stretch = false;
        for (Offset number = 0, count = diagonal_count(); number < count; ++number) {
            const Offset d = diagonal(number);
            const Offset start = std::max(reach[d - 1] + 1, reach[d + 1]);
            Offset x = start;
            while (x < size.x && x - d < size.y && matches(x, x - d)) ++x;
            reach[d] = x;
            saw_long_stretch |= x - start > long_stretch;
            const Offset facing = size.x - size.y - d;
            if (opposite != nullptr && facing >= opposite->lowest && facing <= opposite->highest &&
                x + opposite->reach[facing] >= size.x) {
                return Point{x, x - d};
            }
        }
        return {};
    }

    // The point after a long stretch that has come furthest, if that is far for its edits.
    [[nodiscard]] std::optional<Point> promising_point(Offset edits) const {
        std::optional<Point> best;
        Offset best_gain = 4 * edits;
        for (Offset number = 0; number < diagonal_count(); ++number) {
            const Offset d = diagonal(number);
            const Point at{reach[d], reach[d] - d};
            const Offset gain = at.x + at.y - std::abs(d);
            if (gain <= best_gain || at.x >= size.x || at.y >= size.y) continue;
            Offset run = 0;
            while (run < std::min({at.x, at.y, long_stretch}) &&
                   matches(at.x - run - 1, at.y - run - 1)) {
                ++run;
            }
            if (run < long_stretch) continue;
            best = at;
            best_gain = gain;
        }
        return best;
    }

    [[nodiscard]] Point furthest_point() const {
        Point best;
        for (Offset number = 0; number < diagonal_count(); ++number) {
            const Offset d = diagonal(number);
            const Offset x = std::min({reach[d], size.x, size.y + d});
            if (2 * x - d > best.x + best.y) best = {x, x - d};
        }
        return best;
    }

    Offset widest_low = 0;
    Offset widest_high = 0;
};

class HunkSearch {
public:
    HunkSearch(Strand& before, Strand& after)
        : before_(before),
          after_(after),
          diagonals_(before.searched.size() + after.searched.size() + 3),
          reach_(2 * diagonals_) {}

    void run() {
        boxes_.push_back({{}, {std::ssize(before_.searched), std::ssize(after_.searched)}, false});
        const std::uint32_t* const a = before_.searched.data();
        const std::uint32_t* const b = after_.searched.data();
        while (!boxes_.empty()) {
            auto [from, to, is_cheap] = boxes_.back();
            boxes_.pop_back();
            const auto has_area = [](Point p, Point q) { return p.x < q.x && p.y < q.y; };
            while (has_area(from, to) && a[from.x] == b[from.y]) from = {from.x + 1, from.y + 1};
            while (has_area(from, to) && a[to.x - 1] == b[to.y - 1]) to = {to.x - 1, to.y - 1};
            if (has_area(from, to)) {
                divide({from, to, is_cheap});
            } else {
                before_.mark(from.x, to.x);
                after_.mark(from.y, to.y);
            }
        }
    }

private:
    struct Box {
        Point from;
        Point to;
        bool is_cheap;  // a search has crossed it already, so it needs no limit
    };

    void divide(const Box& box) {
        const Point size{box.to.x - box.from.x, box.to.y - box.from.y};
        const std::uint32_t* const a = before_.searched.data();
        const std::uint32_t* const b = after_.searched.data();
        Offset* const middle = reach_.data() + size.y + 1;
        Front forth{a + box.from.x, b + box.from.y, 1, size, middle};
        Front back{a + box.to.x - 1, b + box.to.y - 1, -1, size, middle + diagonals_};
        forth.reach[0] = back.reach[0] = 0;
        const auto cut = [&](const Front& front, Point at, bool have_met) {
            const bool is_forth = &front == &forth;
            at = is_forth ? Point{box.from.x + at.x, box.from.y + at.y}
                          : Point{box.to.x - at.x, box.to.y - at.y};
            boxes_.push_back({at, box.to, have_met || !is_forth});
            boxes_.push_back({box.from, at, have_met || is_forth});
        };
        const Offset most_rounds = steps_ < patient_steps
                                       ? std::max(rough_root(diagonals_), patient_rounds)
                                       : hasty_rounds;
        const bool is_odd = (size.x + size.y) % 2 != 0;
        for (Offset round = 1;; ++round) {
            steps_ += 2 * round;
            if (const auto met = forth.advance(is_odd ? &back : nullptr)) {
                return cut(forth, *met, true);
            }
            if (const auto met = back.advance(is_odd ? nullptr : &forth)) {
                return cut(back, *met, true);
            }
            if (box.is_cheap) continue;
            if (round > patient_rounds && (forth.saw_long_stretch || back.saw_long_stretch)) {
                for (const Front* front : {&forth, &back}) {
                    if (const auto at = front->promising_point(round)) {
                        return cut(*front, *at, false);
                    }
                }
            }
            if (round < most_rounds) continue;
            const Point p = forth.furthest_point();
            const Point q = back.furthest_point();
            return p.x + p.y > q.x + q.y ? cut(forth, p, false) : cut(back, q, false);
        }
    }

    Strand& before_;
    Strand& after_;
    std::size_t diagonals_;
    std::vector<Offset> reach_;
    std::vector<Box> boxes_;
    Offset steps_ = 0;
};

// The changed symbols between two unchanged ones. It may be empty.
struct ChangedRun {
    Strand& strand;
    std::size_t begin = 0;
    std::size_t end = 0;

    [[nodiscard]] std::size_t size() const { return end - begin; }
    [[nodiscard]] bool is_last() const { return end == strand.symbols.size(); }
    void grow() {
        while (begin != 0 && strand.is_changed[begin - 1] != 0) --begin;
        while (strand.is_changed[end] != 0) ++end;
    }
    void go_to(std::size_t at) {
        begin = end = at;
        grow();
    }
    // A run can trade its symbol at one end for an equal one beyond the other end. `facing` is the
    // run at the same place in the other sequence.
    bool slide_up(ChangedRun& facing) {
        if (begin == 0 || strand.symbols[begin - 1] != strand.symbols[end - 1]) return false;
        std::swap(strand.is_changed[--begin], strand.is_changed[--end]);
        grow();
        facing.go_to(facing.begin - 1);
        return true;
    }
    bool slide_down(ChangedRun& facing) {
        if (is_last() || strand.symbols[begin] != strand.symbols[end]) return false;
        std::swap(strand.is_changed[begin++], strand.is_changed[end++]);
        grow();
        facing.go_to(facing.end + 1);
        return true;
    }
};

template <class Visit>
void for_each_pair_of_runs(Strand& first, Strand& second, const Visit& visit) {
    ChangedRun run{first};
    ChangedRun facing{second};
    for (run.grow(), facing.grow();; run.go_to(run.end + 1), facing.go_to(facing.end + 1)) {
        visit(run, facing);
        if (run.is_last()) return;
    }
}

// Joins a run with all that it can slide into. It then lies as low as it can, or at the lowest
// place where it faces a change, which makes the two one replacement.
void settle_run(ChangedRun& run, ChangedRun& facing) {
    bool can_face_change = false;
    for (std::size_t size = 0; size != run.size();) {
        size = run.size();
        while (run.slide_up(facing)) {
        }
        can_face_change = facing.size() != 0;
        while (run.slide_down(facing)) can_face_change |= facing.size() != 0;
    }
    while (can_face_change && facing.size() == 0) run.slide_up(facing);
}

}  // namespace

std::vector<std::uint32_t> count_symbols(const Symbols& symbols, std::size_t symbol_count) {
    std::vector<std::uint32_t> counts(symbol_count);
    for (const std::uint32_t symbol : symbols) ++counts[symbol];
    return counts;
}

std::vector<Hunk> find_hunks(const Symbols& before, const Symbols& after,
                             std::size_t symbol_count) {
    const std::size_t shorter = std::min(before.size(), after.size());
    std::size_t head = 0;
    std::size_t tail = 0;
    while (head < shorter && before[head] == after[head]) ++head;
    while (head + tail < shorter &&
           before[before.size() - 1 - tail] == after[after.size() - 1 - tail]) {
        ++tail;
    }
    Strand old_strand{before};
    Strand new_strand{after};
    choose_searched(old_strand, head, before.size() - tail, count_symbols(after, symbol_count));
    choose_searched(new_strand, head, after.size() - tail, count_symbols(before, symbol_count));
    HunkSearch(old_strand, new_strand).run();
    for_each_pair_of_runs(old_strand, new_strand, settle_run);
    for_each_pair_of_runs(new_strand, old_strand, settle_run);

    std::vector<Hunk> hunks;
    for_each_pair_of_runs(old_strand, new_strand, [&](const ChangedRun& a, const ChangedRun& b) {
        if (a.size() + b.size() == 0) return;
        hunks.push_back({static_cast<std::uint32_t>(a.begin), static_cast<std::uint32_t>(a.end),
                         static_cast<std::uint32_t>(b.begin), static_cast<std::uint32_t>(b.end)});
    });
    return hunks;
}

}  // namespace rondo::detail::merging
