// The merge of any three texts drops nothing in silence. The input is the base, ours and theirs
// with a `$` between them. A side that is left out is made by editing the base.
#include <algorithm>
#include <numeric>

#include "generator/branch_edits.h"
#include "rondo/compare.h"
#include "rondo/parser.h"
#include "support/by_value.h"
#include "support/conflict_markers.h"
#include "support/nothing_dropped.h"
#include "support/require.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace rondo;
    std::string_view input = fuzz::as_text(data, size);
    if (fuzz::has_marker(input)) return 0;
    fuzz::Random random(std::accumulate(data, data + size, std::uint64_t{0}));
    Document documents[3];
    for (Document& document : documents) {
        const std::string_view text = input.substr(0, input.find('$'));
        input.remove_prefix(std::min(text.size() + 1, input.size()));
        const auto means = random.one_in(2) ? fuzz::EditedBy::typing : fuzz::EditedBy::editor;
        // The check of the law is quadratic in the depth.
        document = text.empty() && documents[0].root()
                       ? *parse(fuzz::edit_branch(random, documents[0].text(), means, SIZE_MAX))
                       : *parse(text, {.max_depth = 256});
    }
    const auto& [base, ours, theirs] = documents;
    if (!ours.root() || !theirs.root()) return 0;

    const Result<std::vector<ValueDifference>> differences = diff_ron(base, ours);
    FUZZ_REQUIRE(differences);
    for (const ValueDifference& difference : *differences) {
        FUZZ_REQUIRE(to_string(difference).find('\n') == std::string::npos);
    }
    const Result<Merged> merged = merge_ron(base, ours, theirs);
    if (merged.error().code == "merge-needs-extension") return 0;
    FUZZ_REQUIRE_WITH(merged, to_string(merged.error()));
    const std::string loss = fuzz::find_dropped_change({base, ours, theirs}, *merged);
    FUZZ_REQUIRE_WITH(loss.empty(), loss + '\n' + std::string(base.text()) + "\n$\n" +
                                        std::string(ours.text()) + "\n$\n" +
                                        std::string(theirs.text()));
    return 0;
}

FUZZ_BY_VALUE("$")
