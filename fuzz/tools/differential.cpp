// Compares Rondo with the `ron` crate, and the pull reader with parse(), on generated and broken
// texts.

#include <array>
#include <cstdio>
#include <functional>
#include <iterator>

#include "oracle/compare.h"
#include "rondo/parser.h"
#include "support/invariants.h"
#include "support/pull_invariants.h"
#include "tools/text_series.h"

namespace {

using namespace rondo;
using oracle::Outcome;

constexpr std::size_t reports_before_stopping = 10;

// Drops ever shorter pieces for as long as the difference stays.
std::string shrink(std::string text) {
    for (std::size_t before = 0; before != text.size();) {
        before = text.size();
        for (std::size_t piece = text.size(); piece > 0;
             piece = piece > 8 ? piece / 2 : piece - 1) {
            for (std::size_t at = 0; at + piece <= text.size();) {
                std::string shorter = std::string(text).erase(at, piece);
                if (oracle::compare(shorter).outcome == Outcome::unexplained) {
                    text = std::move(shorter);
                } else {
                    ++at;
                }
            }
        }
    }
    return text;
}

// What the crate cannot tell: names, kinds of container, spans and comments.
std::string check_against_tree(const fuzz::Sample& sample) {
    const Result<Document> document = parse(Buffer::borrow(sample.text));
    if (!document) return "Rondo rejects a generated text: " + document.error().message;
    const std::string mismatch = fuzz::find_mismatch(sample, *document);
    return mismatch.empty() ? fuzz::find_violation(*document) : mismatch;
}

// From a buffer, and from a stream that is cut at one place. The text's hash picks the place and
// the walk.
std::string check_pulled(std::string_view text) {
    fuzz::PullCheck check(text);
    const std::size_t hash = std::hash<std::string_view>()(text);
    const std::string problem = check.on_buffer(fuzz::visit_all);
    return problem.empty() ? check.on_stream(hash % 4, 1 + hash / 4 % (text.size() + 1)) : problem;
}

class Run {
public:
    explicit Run(std::uint64_t seed) : series_(seed) {}

    void next_input() {
        std::string text = series_.next();
        std::string problem;
        if (const fuzz::Sample* sample = series_.sample()) problem = check_against_tree(*sample);
        if (problem.empty()) problem = check_pulled(text);
        const Outcome outcome =
            problem.empty() ? oracle::compare(text).outcome : Outcome::unexplained;
        ++counts_[static_cast<std::size_t>(outcome)];
        if (outcome == Outcome::unexplained) report(std::move(text), std::move(problem));
    }

    [[nodiscard]] std::uint64_t inputs() const { return series_.count(); }
    [[nodiscard]] std::uint64_t unexplained() const { return counts_.back(); }

    // A generator that had come to make only valid or only invalid texts would prove little.
    [[nodiscard]] bool is_lopsided() const {
        const std::uint64_t valid = counts_[static_cast<std::size_t>(Outcome::both_accept)];
        const std::uint64_t invalid = counts_[static_cast<std::size_t>(Outcome::both_reject)];
        return inputs() >= 10'000 && (3 * valid < inputs() || 3 * invalid < inputs());
    }

    void print_counts() const {
        series_.print_sizes();
        for (std::size_t i = 0; i < counts_.size(); ++i) {
            std::printf("%12s  %6.2f%%  %s\n", std::to_string(counts_[i]).c_str(),
                        100.0 * static_cast<double>(counts_[i]) / static_cast<double>(inputs()),
                        oracle::outcome_names[i].data());
        }
    }

private:
    void report(std::string text, std::string problem) const {
        if (problem.empty()) {
            text = shrink(std::move(text));
            problem = oracle::compare(text).problem;
        }
        std::printf("input %s: %s\n    %s\n", std::to_string(inputs()).c_str(),
                    printable(problem).c_str(), printable(text).c_str());
    }

    fuzz::TextSeries series_;
    std::array<std::uint64_t, std::size(oracle::outcome_names)> counts_{};
};

}  // namespace

int main(int argc, char** argv) {
    fuzz::SeriesArguments arguments{.count = 200'000};
    if (!arguments.read(argc, argv)) {
        std::fputs("usage: differential [--count N] [--seed N]\n", stderr);
        return 2;
    }
    Run run(arguments.seed);
    while (run.inputs() < arguments.count && run.unexplained() < reports_before_stopping) {
        run.next_input();
    }
    run.print_counts();
    if (run.is_lopsided()) std::puts("fewer than a third are valid, or fewer than a third invalid");
    return run.unexplained() == 0 && !run.is_lopsided() ? 0 : 1;
}
