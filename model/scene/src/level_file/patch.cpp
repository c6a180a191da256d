#include "level_file/patch.h"

namespace rondo::detail::inline scenes {

void read_patch(const Value& patch, FieldReader* in, std::vector<PatchEntry>& entries) {
    if (!is_struct(patch)) return;
    if (in != nullptr) in->check_fields(patch, field::of_patch);
    for (const PatchAction action : {PatchAction::set, PatchAction::remove, PatchAction::add}) {
        const Value written = patch[field_of(action)];
        const Value map =
            in != nullptr ? in->optional(written, Kind::map) : optional_field(written);
        for (const auto [path, value] : map.entries()) {
            const bool has_path = path.kind() == Kind::string;
            if (has_path && (action == PatchAction::set || value.kind() == Kind::list)) {
                entries.push_back({action, path, value});
            } else if (in != nullptr) {
                in->warn("bad-patch", (has_path ? value : path).span(), [&] {
                    const bool adds_keys = action == PatchAction::add && value.kind() == Kind::map;
                    return has_path ? "this is ignored: " + in_backticks(field_of(action)) +
                                          " takes a list for each path" +
                                          (adds_keys ? "; `set` adds a map's keys"
                                                     : ", even of one item")
                                    : "this is ignored: a path is a string, such as \"size.x\"";
                });
            }
        }
    }
}

}  // namespace rondo::detail::inline scenes
