#include "merge/headers.h"

#include "level_file/extensions.h"
#include "level_file/fields.h"

namespace rondo::detail::merging {
namespace {

// Rondo reads the format's own fields itself, in the same way under any header.
bool is_read_by_game(Path path) {
    const std::string_view name = path.back().field;
    if (path.size() > 1 && path[path.size() - 2].field == field::props) return true;
    return name == field::props || name == field::patch || name == field::overrides ||
           !(is_among(name, field::of_piece) || is_among(name, field::of_override) ||
             is_among(name, field::of_level));
}

}  // namespace

Result<> require_same_meanings(const BySide<const Document*>& documents, const PieceTable& table,
                               const Clashes& clashes) {
    const auto has_kept_headers = [&](Side side) {
        return changed_headers(*documents[base], *documents[side]).empty();
    };
    if (has_kept_headers(ours) == has_kept_headers(theirs)) return {};
    const Side writer = has_kept_headers(ours) ? ours : theirs;
    const Extensions merged = documents[other(writer)]->extensions();
    if (merged == documents[writer]->extensions()) return {};

    // What the two sides have in common was written, or at least left, under the new headers.
    // Where they differ, the value that the headers' author has is an example of the right form.
    const LevelPolicy policy(Hints::ignored, Grain::properties);
    Result<> status;
    const auto check = [&](Role role, const Value& before, const Value& own, const Value& rival) {
        HashMap<std::uint32_t, Value> rival_values;  // by the ID of the writer's
        for_each_change(policy, role, rival, own, [&](const Finding& found) {
            rival_values[found.after.id()] = found.before;
        });
        for_each_change(policy, role, before, own, [&](const Finding& change) {
            const auto example = rival_values.find(change.after.id());
            if (status && change.after && example != rival_values.end() &&
                is_read_by_game(change.path_after)) {
                status = require_same_meaning_as(change.after, merged, example->second);
            }
        });
    };
    check(Role::file, documents[base]->root(), documents[writer]->root(),
          documents[other(writer)]->root());
    for (const std::uint32_t piece : table.in_file_order(writer)) {
        // Markers around a whole piece, or an override, also bring its unchanged values.
        check(Role::piece, clashes.contains(piece) ? Value() : table.version(piece, base),
              table.version(piece, writer), table.version(piece, other(writer)));
    }
    if (status) return {};
    Diagnostic error = status.error();
    error.code = "merge-needs-extension";
    error.message = "the headers were changed" + in_side(other(writer)) + ", and " + error.message;
    return error;
}

}  // namespace rondo::detail::merging
