// Merges seeded pairs of edits to real files, and holds each result against both laws of merging,
// with `git merge-file` as the judge of the first.
//
//     merges FOLDER SCRATCH_FOLDER [--count N] [--seed N]
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <set>

#include "generator/branch_edits.h"
#include "rondo/parser.h"
#include "support/inputs.h"
#include "support/nothing_dropped.h"

namespace {

using namespace rondo;
using namespace rondo::fuzz;

void put_file(const std::string& path, std::string_view text) {
    std::ofstream(path, std::ios::binary) << text;
}

// The messages, which name the field or key.
std::multiset<std::string> duplicates_in(const Document& document) {
    std::multiset<std::string> messages;
    for (const Diagnostic& warning : document.warnings(SIZE_MAX)) {
        if (warning.code.starts_with("duplicate-")) messages.insert(warning.message);
    }
    return messages;
}

bool has_new_duplicate(const MergeInputs& inputs, const Document& merged) {
    const auto found = duplicates_in(merged);
    const auto ours = duplicates_in(inputs.ours);
    const auto theirs = duplicates_in(inputs.theirs);
    return std::any_of(found.begin(), found.end(), [&](const std::string& each) {
        return found.count(each) > std::max(ours.count(each), theirs.count(each));
    });
}

class MergeJudge {
public:
    // The first broken law, or nothing.
    std::string judge(const MergeInputs& inputs) {
        put_file("base", inputs.base.text());
        put_file("ours", inputs.ours.text());
        put_file("theirs", inputs.theirs.text());
        // NOLINTNEXTLINE(cert-env33-c, concurrency-mt-unsafe): the command is a constant.
        const bool is_git_clean = std::system("exec git merge-file -p ours base theirs >git") == 0;
        const std::vector<char> bytes = read_input("git").value_or(std::vector<char>());
        const std::string git_text(bytes.begin(), bytes.end());
        if (!is_git_clean && git_text.find("<<<<<<<") == std::string::npos)
            return "Git did not run";

        const Result<Merged> merged = merge_ron(inputs.base, inputs.ours, inputs.theirs);
        if (!merged) return to_string(merged.error());
        put_file("rondo", merged->text);
        const bool is_clean = merged->conflicts.empty();
        if (std::string loss = find_dropped_change(inputs, *merged); !loss.empty()) return loss;
        if (!is_git_clean) {
            ++counts[is_clean ? "Git has a conflict, and Rondo is clean" : "both have a conflict"];
            return {};
        }
        const Result<Document> git = parse(git_text);
        if (!git || has_new_duplicate(inputs, *git)) {
            ++counts["Git is clean, but gives no RON or a new duplicate"];
            return {};
        }
        if (is_clean && merged->text == git_text) {
            ++counts["both are clean, with the same bytes"];
            return {};
        }
        const bool is_named =
            std::any_of(merged->conflicts.begin(), merged->conflicts.end(),
                        [](const auto& each) { return each.code == "conflict-moved-and-changed"; });
        if (!is_named) return "worse than Git";
        if (find_dropped_value(inputs, git_text).empty() && !restores_a_value(inputs, *git)) {
            return "Rondo names a change that Git does not lose";
        }
        ++counts["Git is clean, and Rondo names a change that it loses"];
        return {};
    }

    std::map<std::string, std::size_t> counts;
};

}  // namespace

int main(int count, char** values) {
    const std::vector<std::string> words(values + 1, values + count);
    std::map<std::string, std::uint64_t> numbers{{"--count", 100'000}, {"--seed", 0}};
    bool is_understood = words.size() >= 2 && words.size() % 2 == 0;
    for (std::size_t i = 2; is_understood && i < words.size(); i += 2) {
        is_understood = numbers.contains(words[i]);
        numbers[words[i]] = std::strtoull(words[i + 1].c_str(), nullptr, 10);
    }
    std::vector<Document> files;
    for (const std::string& path : is_understood ? list_inputs({words[0]}) : words) {
        if (!path.ends_with(".ron")) continue;
        const std::vector<char> bytes = read_input(path).value_or(std::vector<char>());
        Result<Document> file = parse(std::string_view(bytes.data(), bytes.size()), {.file = path});
        if (file) files.push_back(*std::move(file));
    }
    if (!is_understood || files.empty()) {
        std::fputs("usage: merges FOLDER_OF_RON SCRATCH_FOLDER [--count N] [--seed N]\n", stderr);
        return 2;
    }
    std::filesystem::create_directories(words[1]);
    std::filesystem::current_path(words[1]);

    MergeJudge judge;
    const std::uint64_t first = numbers["--seed"];
    for (std::uint64_t seed = first; seed < first + numbers["--count"]; ++seed) {
        Random random(seed);
        const Document& base = files[random.below(files.size())];
        // Most edits lie near each other, where merging is hard.
        const std::size_t focus = random.one_in(4) ? SIZE_MAX : random.below(base.text().size());
        const auto branch = [&] {
            const EditedBy means = random.one_in(2) ? EditedBy::editor : EditedBy::typing;
            return *parse(edit_branch(random, base.text(), means, focus));
        };
        const Document ours = branch();
        const Document theirs = branch();
        const std::string problem = judge.judge({base, ours, theirs});
        if (problem.empty()) continue;
        std::printf("seed %llu, %s, whose versions are in %s:\n%s\n",
                    static_cast<unsigned long long>(seed), std::string(base.file()).c_str(),
                    words[1].c_str(), problem.c_str());
        return 1;
    }
    for (const auto& [outcome, times] : judge.counts)
        std::printf("%8zu  %s\n", times, outcome.c_str());
    return 0;
}
