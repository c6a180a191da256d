// rondo/compare.h.
#include <rondo/compare.h>

#include "check.h"

namespace compat {

CASE(diff_lists_each_kind_of_difference) {
    using Type = rondo::ValueDifference::Type;
    const auto only = [](std::string_view before, std::string_view after) {
        const auto differences = rondo::diff_ron(parsed(before), parsed(after));
        CHECK(differences->size() == 1);
        return differences->at(0).type;
    };
    CHECK(only("(a: 1)", "(a: 1, b: 2)") == Type::added && only("[1, 2]", "[1]") == Type::removed);
    CHECK(only("[1, 2, 3]", "[3, 1, 2]") == Type::moved &&
          only("(a: 1)", "A(a: 1)") == Type::renamed);

    const rondo::Document before = parsed("(a: (b: 1))");
    const rondo::Document after = parsed("(a: (b: 2))");
    const rondo::ValueDifference difference = rondo::diff_ron(before, after)->at(0);
    CHECK(difference.type == Type::changed && difference.before.get_or(0) == 1);
    CHECK(difference.path_before == "a.b" && difference.path_after == "a.b");
    CHECK(difference.after.get_or(0) == 2 && contains(rondo::to_string(difference), "a.b"));
}

CASE(merge_settles_or_marks) {
    const rondo::Document base = parsed("(a: 1, b: 1)");
    const rondo::Document ours = parsed("(a: 2, b: 1)");
    const rondo::Document theirs = parsed("(a: 3, b: 4)");
    const rondo::Result<rondo::Merged> clean = rondo::merge_ron(base, ours, parsed("(a: 1, b: 4)"));
    CHECK(clean->conflicts.empty() && same_data(clean->text, "(a: 2, b: 4)"));

    const auto text = [&](const rondo::MergeOptions& options) {
        return rondo::merge_ron(base, ours, theirs, options)->text;
    };
    CHECK(contains(text({}), "<<<<<<< ours") && !contains(text({rondo::OnConflict::mark}), "|||"));
    CHECK(same_data(text({.on_conflict = rondo::OnConflict::take_ours}), "(a: 2, b: 4)"));
    CHECK(same_data(text({.on_conflict = rondo::OnConflict::take_theirs}), "(a: 3, b: 4)"));
    const std::string marked = text({.on_conflict = rondo::OnConflict::mark_with_base,
                                     .marker_size = rondo::max_marker_size,
                                     .our_label = "L",
                                     .base_label = "B",
                                     .their_label = "R"});
    CHECK(contains(marked, std::string(1000, '<') + " L"));
    CHECK(contains(marked, "| B") && contains(marked, "> R"));
}

}  // namespace compat
