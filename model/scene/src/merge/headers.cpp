// The `#![...]` headers of a merged file, which decide how all of its values are read.
#include "level_file/extensions.h"
#include "level_file/fields.h"
#include "merge/compare.h"
#include "merge/steps.h"
#include "rondo/parser.h"

namespace rondo::detail::merging {
namespace {

// Rondo reads the format's own fields itself, in the same way under any header.
bool is_read_by_game(const EntryPath& path) {
    const std::string_view name = path.fields[path.size - 1];
    if (path.size > 1 && path.fields[path.size - 2] == field::props) return true;
    return name == field::props || name == field::overrides ||
           !(is_among(name, field::of_piece) || is_among(name, field::of_override) ||
             is_among(name, field::of_level));
}

}  // namespace

BySide<std::string> header_texts(const VersionTexts& versions) {
    BySide<std::string> texts;
    for (const Side side : all_sides) {
        for (const Span header : versions[side].document().headers()) {
            texts[side] += versions[side][header];
        }
    }
    return texts;
}

Result<> require_same_meanings(const VersionTexts& versions, const PieceTable& table,
                               const Clashes& clashes) {
    const BySide<std::string> headers = header_texts(versions);
    if ((headers[ours] == headers[base]) == (headers[theirs] == headers[base])) return {};
    const Side writer = headers[ours] == headers[base] ? ours : theirs;
    const Extensions merged = versions[other(writer)].document().extensions();
    if (merged == versions[writer].document().extensions()) return {};

    // What the two sides have in common was written, or at least left, under the new headers.
    // Where they differ, the value that the headers' author has is an example of the right form.
    Result<> status;
    const auto check = [&](Role role, const Value& before, const Value& own, const Value& rival) {
        HashMap<std::uint32_t, Value> rival_values;  // by the ID of the writer's
        for_each_change(role, rival, own, Hints::ignored,
                        [&](const EntryPath&, const Value& example, const Value& value) {
                            rival_values[value.id()] = example;
                        });
        const auto on_change = [&](const EntryPath& path, const Value&, const Value& value) {
            const auto example = rival_values.find(value.id());
            if (!status || !value || example == rival_values.end() || !is_read_by_game(path))
                return;
            status = require_same_meaning_as(value, merged, example->second);
        };
        for_each_change(role, before, own, Hints::ignored, on_change);
    };
    check(Role::file, versions[base].document().root(), versions[writer].document().root(),
          versions[other(writer)].document().root());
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

Result<> require_syntax(const VersionTexts& versions, const MergedText& merged) {
    const auto unwraps = [&](Side side) {
        return versions[side].document().extensions().unwrap_variant_newtypes;
    };
    if (!merged.conflicts.empty() || unwraps(ours) == unwraps(theirs)) return {};
    const Result<Document> document = parse(Buffer::borrow(merged.view()));
    if (document) return {};
    return Diagnostic{"merge-needs-extension",
                      "one side dropped `unwrap_variant_newtypes`, which the other side's values "
                      "need: " +
                          document.error().message,
                      {.file = std::string(versions[ours].document().file())}};
}

}  // namespace rondo::detail::merging
