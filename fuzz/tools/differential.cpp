// Compares Rondo with the `ron` crate, and the pull reader with parse(), on generated and broken
// texts.

#include <array>
#include <charconv>
#include <cstdio>
#include <functional>
#include <iterator>

#include "generator/generator.h"
#include "generator/mutators.h"
#include "oracle/compare.h"
#include "rondo/parser.h"
#include "support/invariants.h"
#include "support/pull_invariants.h"

namespace {

using namespace rondo;
using oracle::Outcome;

constexpr std::size_t reports_before_stopping = 10;

struct Arguments {
    std::uint64_t count = 200'000;
    std::uint64_t seed = 1;
};

bool read_arguments(int argc, char** argv, Arguments& arguments) {
    for (int i = 1; i + 1 < argc; i += 2) {
        const std::string_view name = argv[i];
        const std::string_view digits = argv[i + 1];
        if (name != "--count" && name != "--seed") return false;
        const char* end = digits.data() + digits.size();
        const auto read = std::from_chars(digits.data(), end,
                                          name == "--count" ? arguments.count : arguments.seed);
        if (read.ec != std::errc() || read.ptr != end) return false;
    }
    return argc % 2 == 1 && arguments.count > 0;
}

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
    explicit Run(std::uint64_t seed) : random_(seed) {}

    // Each generated text is followed by two broken copies, and by a soup of tokens.
    void next_input() {
        std::string text;
        std::string problem;
        if (inputs_ % 4 == 0) {
            previous_ = std::move(sample_.text);
            sample_ = next_sample();
            text = sample_.text;
            problem = check_against_tree(sample_);
        } else if (inputs_ % 4 == 3) {
            text = fuzz::token_soup(random_);
        } else {
            text = sample_.text;
            do {
                fuzz::mutate(random_, text, previous_);
            } while (random_.one_in(4));
        }
        if (problem.empty()) problem = check_pulled(text);
        ++inputs_;
        bytes_ += text.size();
        over_1_kb_ += text.size() > 1024 ? 1U : 0U;
        over_64_kb_ += text.size() > 65536 ? 1U : 0U;
        const Outcome outcome =
            problem.empty() ? oracle::compare(text).outcome : Outcome::unexplained;
        ++counts_[static_cast<std::size_t>(outcome)];
        if (outcome == Outcome::unexplained) report(std::move(text), std::move(problem));
    }

    [[nodiscard]] std::uint64_t inputs() const { return inputs_; }
    [[nodiscard]] std::uint64_t unexplained() const { return counts_.back(); }

    // A generator that had come to make only valid or only invalid texts would prove little.
    [[nodiscard]] bool is_lopsided() const {
        const std::uint64_t valid = counts_[static_cast<std::size_t>(Outcome::both_accept)];
        const std::uint64_t invalid = counts_[static_cast<std::size_t>(Outcome::both_reject)];
        return inputs_ >= 10'000 && (3 * valid < inputs_ || 3 * invalid < inputs_);
    }

    void print_counts() const {
        std::printf("%s inputs, %s bytes; %s over 1 KB, %s over 64 KB\n",
                    std::to_string(inputs_).c_str(), std::to_string(bytes_).c_str(),
                    std::to_string(over_1_kb_).c_str(), std::to_string(over_64_kb_).c_str());
        for (std::size_t i = 0; i < counts_.size(); ++i) {
            std::printf("%12s  %6.2f%%  %s\n", std::to_string(counts_[i]).c_str(),
                        100.0 * static_cast<double>(counts_[i]) / static_cast<double>(inputs_),
                        oracle::outcome_names[i].data());
        }
    }

private:
    fuzz::Sample next_sample() {
        const std::size_t size = random_.below(1000);
        const std::size_t least_bytes = size < 2 ? 66'000 : size < 90 ? 1'100 : 0;
        return fuzz::generate(
            random_, {.max_values = random_.one_in(8) ? 40U : 6U, .least_bytes = least_bytes});
    }

    void report(std::string text, std::string problem) const {
        if (problem.empty()) {
            text = shrink(std::move(text));
            problem = oracle::compare(text).problem;
        }
        std::printf("input %s: %s\n    %s\n", std::to_string(inputs_).c_str(),
                    printable(problem).c_str(), printable(text).c_str());
    }

    fuzz::Random random_;
    fuzz::Sample sample_;
    std::string previous_;
    std::uint64_t inputs_ = 0;
    std::uint64_t bytes_ = 0;
    std::uint64_t over_1_kb_ = 0;
    std::uint64_t over_64_kb_ = 0;
    std::array<std::uint64_t, std::size(oracle::outcome_names)> counts_{};
};

}  // namespace

int main(int argc, char** argv) {
    Arguments arguments;
    if (!read_arguments(argc, argv, arguments)) {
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
