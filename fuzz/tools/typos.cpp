// Makes typos in real files, and counts how often the errors point at them: with one typo in a
// text, and with five.

#include "oracle/typos.h"

#include <charconv>
#include <cstdio>
#include <filesystem>

#include "oracle/oracle.h"
#include "rondo/parser.h"
#include "support/inputs.h"
#include "support/several_typos.h"

namespace {

using namespace rondo;

constexpr std::size_t typos_per_file_and_kind = 10;
constexpr std::size_t rounds_of_five_per_file = 10;

struct Arguments {
    std::vector<std::string> paths;
    bool lists_misses = false;
    std::uint64_t seed = 1;
    std::uint64_t half = 0;  // 1 or 2 for every other file
};

double ratio(std::size_t part, std::size_t whole) {
    return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

void print_score(std::string_view name, const oracle::TypoScore& score) {
    std::printf("%-16s %7zu %20.1f%% %11.1f%% %13.1f%%\n", std::string(name).c_str(), score.typos,
                100 * ratio(score.within_crate_span, score.typos),
                100 * ratio(score.line_named, score.typos),
                100 * ratio(score.line_named_by_crate, score.typos));
}

void print_score(std::string_view name, const fuzz::ReportScore& score) {
    std::printf("%-16s %7zu %20.1f%% %12.3f\n", std::string(name).c_str(), score.typos,
                100 * ratio(score.reported, score.typos), ratio(score.errors, score.typos));
}

template <class Scores>
void print_scores(const Scores& scores, bool lists_misses) {
    for (std::size_t kind = 0; kind < scores.by_kind.size(); ++kind) {
        print_score(fuzz::typo_kinds[kind], scores.by_kind[kind]);
    }
    print_score("all", scores.total());
    if (!lists_misses) return;
    for (const std::string& miss : scores.misses) std::puts(printable(miss).c_str());
}

int refuse(const std::string& cause) {
    std::fprintf(stderr, "%s\nusage: typos [--misses] [--seed N] [--half 1|2] FILE_OR_FOLDER...\n",
                 cause.c_str());
    return 2;
}

// Returns what is wrong with them, or nothing.
std::string read_arguments(std::span<char*> words, Arguments& arguments) {
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::string word = words[i];
        if (word == "--misses") {
            arguments.lists_misses = true;
        } else if (word == "--seed" || word == "--half") {
            const std::string_view value = ++i < words.size() ? words[i] : "";
            const char* end = value.data() + value.size();
            std::uint64_t& number = word == "--seed" ? arguments.seed : arguments.half;
            const std::from_chars_result read = std::from_chars(value.data(), end, number);
            if (read.ec != std::errc() || read.ptr != end) return word + " takes a number";
            if (word == "--half" && number != 1 && number != 2) return "--half takes 1 or 2";
        } else if (std::filesystem::exists(word)) {
            arguments.paths.push_back(word);
        } else {
            return "there is no " + printable(word);
        }
    }
    return {};
}

}  // namespace

int main(int argc, char** argv) {
    Arguments arguments;
    const std::string wrong = read_arguments({argv + 1, argv + argc}, arguments);
    if (!wrong.empty()) return refuse(wrong);
    oracle::TypoScores alone;
    fuzz::ReportScores together;
    fuzz::Random for_one(arguments.seed);
    fuzz::Random for_five(arguments.seed);
    std::size_t listed = 0;
    std::size_t files = 0;
    for (const std::string& path : fuzz::list_inputs(arguments.paths)) {
        // A whole checkout may be given, and much JSON is valid RON too.
        if (!path.ends_with(".ron")) continue;
        if (arguments.half != 0 && ++listed % 2 != arguments.half % 2) continue;
        const std::optional<std::vector<char>> bytes = fuzz::read_input(path);
        if (!bytes) return 2;
        const std::string_view text(bytes->data(), bytes->size());
        const Result<Document> document = parse(Buffer::borrow(text), {.file = path});
        if (!document || !oracle::read(text).accepted) {
            std::fprintf(stderr, "left out, since %s rejects it: %s\n",
                         document ? "the crate" : "Rondo", printable(path).c_str());
            continue;
        }
        oracle::score_typos(*document, for_one, typos_per_file_and_kind, alone);
        fuzz::score_five_typos(*document, for_five, rounds_of_five_per_file, together);
        ++files;
    }
    const oracle::TypoScore all = alone.total();
    if (all.typos == 0) return refuse("found no valid *.ron file with punctuation to get wrong");
    std::printf("One typo at a time\n%-16s %7s %21s %12s %14s\n",
                (std::to_string(files) + " files").c_str(), "typos", "in the crate's span",
                "line named", "by the crate");
    print_scores(alone, arguments.lists_misses);
    std::printf("\nFive at a time\n%-16s %7s %21s %12s\n",
                (std::to_string(together.files) + " files").c_str(), "typos", "reported",
                "errors each");
    print_scores(together, arguments.lists_misses);
    const bool locates_one =
        100 * all.within_crate_span >= 95 * all.typos && 100 * all.line_named >= 90 * all.typos;
    return locates_one && together.total().meets_goal() ? 0 : 1;
}
