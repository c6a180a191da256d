#include "editor/combined_layers.h"

#include <algorithm>
#include <map>

#include "project/project_state.h"

namespace rondo::detail::inline scenes {
namespace {

bool is_carried_over(const Field& written, bool keeps_removed, bool keeps_ignored_patch) {
    const Kind kind = optional_field(written.value).kind();
    if (written.name == field::name) return kind == Kind::string;
    if (written.name == field::removed) return keeps_removed && kind == Kind::boolean;
    if (written.name == field::patch) return keeps_ignored_patch;
    return !is_among(written.name, field::of_piece);
}

// The patches of one property.
struct PatchStack {
    std::vector<LayeredPatch> entries{};
    bool has_unapplied = false;
    bool needs_whole_value = false;

    // One patch sets first, so a removal or an addition cannot stay beneath a change near it.
    void lay_over(std::span<const LayeredPatch> layer, bool all_apply) {
        needs_whole_value =
            needs_whole_value || (!entries.empty() && (has_unapplied || !all_apply));
        has_unapplied = has_unapplied || !all_apply;
        if (entries.size() * layer.size() > 10'000) needs_whole_value = true;
        for (const LayeredPatch& upper : needs_whole_value ? layer.first(0) : layer) {
            const KeyInfo& key = *upper.entry.key;
            std::erase_if(entries, [&](const LayeredPatch& lower) {
                const KeyInfo& beneath = *lower.entry.key;
                if (upper.entry.action == PatchAction::set && beneath.lies_in(key)) return true;
                const bool is_near = beneath.lies_in(key) || key.lies_in(beneath);
                if (is_near && lower.entry.action != PatchAction::set) needs_whole_value = true;
                return false;
            });
        }
        entries.insert(entries.end(), layer.begin(), layer.end());
    }
};

}  // namespace

Result<Combined> combine_in_one(ProjectState& project, const Layer& top,
                                std::span<const Layer> layers, bool keeps_removed) {
    Combined combined;
    std::map<std::string_view, PatchStack> patches;  // by property
    for (const Layer& layer : layers) {
        const auto cell = [&](const Value& value) {
            return make_cell(layer.source(), value, layer.depth());
        };
        const bool is_own = layer.table->is_own(layer.entry);
        if (is_own && !combined.definition) combined.definition = layer;
        const bool keeps_ignored_patch = layer.table == top.table && !layer.source().has_patches;
        for (const Field written : layer.holder().fields()) {
            if (is_carried_over(written, keeps_removed && !is_own, keeps_ignored_patch)) {
                combined.fields.set(written.name, cell(written.value));
            }
        }
        for (const auto [written, value] : layer.props().fields()) {
            const std::string_view name = layer.current_name(written);
            const DeclaredProperty* declared = top.declaration(project.key(name));
            const bool is_in_force = declared == nullptr || declared->keeps(value);
            if (is_in_force || !combined.props.has(name)) combined.props.set(name, cell(value));
            if (is_in_force) patches.erase(name);
        }
        std::map<std::string_view, std::vector<LayeredPatch>> own;
        for (const KeyedPatchEntry& entry : layer.patch_entries(project)) {
            own[*entry.key->property()].push_back({{cell(entry.value)}, entry});
        }
        for (const auto& [name, entries] : own) {
            const auto unapplied =
                std::find_if(entries.begin(), entries.end(),
                             [&](const LayeredPatch& each) { return !layer.applies(each.entry); });
            patches[name].lay_over(entries, unapplied == entries.end());
            if (layer.table != top.table || unapplied == entries.end() ||
                !patches[name].needs_whole_value)
                continue;
            return Diagnostic{"dangling-patch", "this patch has no effect now, and would be lost",
                              unapplied->entry.path.place()};
        }
    }
    const TableEntry& piece = top.table->entries[top.entry];
    for (const auto& [name, stack] : patches) {
        if (!stack.needs_whole_value) {
            combined.patch.insert(combined.patch.end(), stack.entries.begin(), stack.entries.end());
            continue;
        }
        const Cell& whole = effective_cell(*piece.prototype, piece.delta, project.key(name));
        if (whole.value != no_index && !whole.second.origin->excerpts.empty())
            combined.props.set(name, whole);
    }
    return combined;
}

}  // namespace rondo::detail::inline scenes
