// Makes typos in real files, and counts how often the error points at them.

#include "oracle/typos.h"

#include <cstdio>
#include <filesystem>

#include "oracle/oracle.h"
#include "rondo/parser.h"
#include "support/inputs.h"

namespace {

using namespace rondo;

constexpr std::size_t typos_per_file_and_kind = 10;

void print_score(std::string_view name, const oracle::TypoScore& score) {
    const auto share = [&](std::size_t part) {
        return score.typos == 0
                   ? 0
                   : 100.0 * static_cast<double>(part) / static_cast<double>(score.typos);
    };
    std::printf("%-16s %7zu %20.1f%% %11.1f%% %13.1f%%\n", std::string(name).c_str(), score.typos,
                share(score.within_crate_span), share(score.line_named),
                share(score.line_named_by_crate));
}

int refuse(const std::string& cause) {
    std::fprintf(stderr, "%s\nusage: typos [--misses] FILE_OR_FOLDER...\n", cause.c_str());
    return 2;
}

}  // namespace

int main(int argc, char** argv) {
    std::vector<std::string> paths(argv + 1, argv + argc);
    const bool list_misses = std::erase(paths, "--misses") != 0;
    for (const std::string& path : paths) {
        if (!std::filesystem::exists(path)) return refuse("there is no " + printable(path));
    }
    oracle::TypoScores scores;
    fuzz::Random random(1);
    std::size_t files = 0;
    for (const std::string& path : fuzz::list_inputs(paths)) {
        // A whole checkout may be given, and much JSON is valid RON too.
        if (!path.ends_with(".ron")) continue;
        const std::optional<std::vector<char>> bytes = fuzz::read_input(path);
        if (!bytes) return 2;
        const std::string_view text(bytes->data(), bytes->size());
        const Result<Document> document = parse(Buffer::borrow(text), {.file = path});
        if (!document || !oracle::read(text).accepted) {
            std::fprintf(stderr, "left out, since %s rejects it: %s\n",
                         document ? "the crate" : "Rondo", printable(path).c_str());
            continue;
        }
        oracle::score_typos(*document, random, typos_per_file_and_kind, scores);
        ++files;
    }
    const oracle::TypoScore all = scores.total();
    if (all.typos == 0) return refuse("found no valid *.ron file with punctuation to get wrong");
    if (list_misses) {
        for (const std::string& miss : scores.misses) std::puts(printable(miss).c_str());
    }
    std::printf("%-16s %7s %21s %12s %14s\n", (std::to_string(files) + " files").c_str(), "typos",
                "in the crate's span", "line named", "by the crate");
    for (std::size_t kind = 0; kind < scores.by_kind.size(); ++kind) {
        print_score(oracle::typo_kinds[kind], scores.by_kind[kind]);
    }
    print_score("all", all);
    return 100 * all.within_crate_span >= 95 * all.typos && 100 * all.line_named >= 90 * all.typos
               ? 0
               : 1;
}
