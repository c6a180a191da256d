// Any three texts merge into RON or are refused, and the order of the two sides is no matter.
// The input is the base, ours and theirs, with a `$` between them.
#include "rondo/merge.h"

#include <algorithm>

#include "rondo/diff.h"
#include "rondo/parser.h"
#include "support/by_value.h"
#include "support/conflict_markers.h"
#include "support/require.h"

namespace {

using rondo::Document;

// Where both sides add items, ours come first, and diff() has to guess which is which. The target
// `merge_ron` judges lists.
bool is_in_list(std::string_view path) {
    for (std::size_t at = 0; (at = path.find('[', at)) != std::string_view::npos;) {
        ++at;
        if (path.find_first_of("0123456789", at) == at) return true;
    }
    return false;
}

// The merged order starts from ours, so it may hold both sides' moves only one way round.
bool has_conflict_of_order(const rondo::Merged& merged) {
    return std::any_of(merged.conflicts.begin(), merged.conflicts.end(), [](const auto& conflict) {
        return conflict.message.ends_with("reordered on both sides, differently");
    });
}

void require_same_pieces(const std::string& a, const std::string& b) {
    const auto first = rondo::parse(a);
    const auto second = rondo::parse(b);
    FUZZ_REQUIRE_WITH(first && second, a + "\n$\n" + b);
    const auto differences = rondo::diff(*first, *second);
    FUZZ_REQUIRE_WITH(differences, a + "\n$\n" + b);
    for (const rondo::Difference& difference : *differences) {
        FUZZ_REQUIRE_WITH(
            difference.type == rondo::Difference::Type::reordered || is_in_list(difference.path),
            to_string(difference) + '\n' + a + "\n$\n" + b);
    }
}

void require_unchanged_side_yields(const Document& base, const Document& side) {
    if (!base.root()) return;
    FUZZ_REQUIRE(rondo::merge(base, base, side)->text == side.text());
    FUZZ_REQUIRE(rondo::merge(base, side, base)->text == side.text());
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    std::string_view input = rondo::fuzz::as_text(data, size);
    if (rondo::fuzz::has_marker(input)) return 0;
    Document documents[3];
    for (Document& document : documents) {
        const std::string_view text = input.substr(0, input.find('$'));
        input.remove_prefix(text.size() + (text.size() < input.size() ? 1 : 0));
        document = *rondo::parse(text);
    }
    const auto& [base, ours, theirs] = documents;
    const auto merged = rondo::merge(base, ours, theirs);
    const auto swapped = rondo::merge(base, theirs, ours);
    FUZZ_REQUIRE(merged.ok() == swapped.ok());
    if (!merged) return 0;

    require_unchanged_side_yields(base, ours);
    const auto differences = rondo::diff(base, ours);
    FUZZ_REQUIRE_WITH(differences, to_string(differences.error()));
    for (const rondo::Difference& difference : *differences) {
        FUZZ_REQUIRE(to_string(difference).find('\n') == std::string::npos);
    }
    if (has_conflict_of_order(*merged) || has_conflict_of_order(*swapped)) return 0;
    FUZZ_REQUIRE_WITH(merged->conflicts.size() == swapped->conflicts.size(), merged->text);
    if (ours.extensions() != theirs.extensions() && !merged->conflicts.empty()) return 0;
    for (const bool first : {true, false}) {
        require_same_pieces(rondo::fuzz::resolve_conflicts(merged->text, [&] { return first; }),
                            rondo::fuzz::resolve_conflicts(swapped->text, [&] { return !first; }));
    }
    return 0;
}

FUZZ_BY_VALUE("$")
