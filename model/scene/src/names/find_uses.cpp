#include <algorithm>

#include "level_file/fields.h"
#include "level_file/property_path.h"
#include "names/written_names.h"
#include "project/project_state.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/detail/project_path.h"
#include "rondo/files.h"

namespace rondo {
namespace detail {
namespace {

// Where each piece and each override starts and ends, in file order, with the address from there
// on.
std::vector<std::pair<std::uint32_t, std::string>> addresses_by_offset(const Value& root) {
    std::vector<std::pair<std::uint32_t, std::string>> addresses{{0, ""}};
    for (const Value piece : optional_field(root[field::pieces])) {
        const std::string id(written_text(piece, field::id));
        addresses.emplace_back(piece.span().begin, id);
        for (const auto [inner, fields] : optional_field(piece[field::overrides]).entries()) {
            addresses.emplace_back(fields.span().begin, id + "/" + std::string(inner.get_or("")));
            addresses.emplace_back(fields.span().end, id);
        }
        addresses.emplace_back(piece.span().end, "");
    }
    return addresses;
}

class UseFinder {
public:
    UseFinder(const Project& project, const AssetIndex& assets, std::string_view target)
        : assets_(assets),
          target_(target),
          id_(parse_asset_id(target).value_or(AssetId())),
          path_(id_ ? std::string(assets.path_of(id_)) : project_path(target).value_or("")),
          steps_(*parse_path(target)) {
        if (steps_.size() < 2) steps_.clear();
        for (const TypeDescription& type : project.types()) {
            for (const PropertyDescription& property : type.properties) {
                if (property.key.name() == target) old_names_ = property.was;
            }
        }
    }

    void search(const std::string& path, const Document& document, std::vector<Use>& uses) const {
        std::vector<std::pair<Span, Use::Of>> found;
        for (const WrittenName& each : names_in(path, document)) {
            const bool has_old_name =
                each.of == Use::Of::property && is_among(each.name, old_names_);
            if (each.name == target_ || has_old_name || reaches_part(each))
                found.emplace_back(each.span(), each.of);
        }
        Locator locator(document.text(), document.file());
        for (const Value value : document.root().subtree()) {
            if (is_asset_reference(value) && shows_target(read_asset_reference(value, &locator)))
                found.emplace_back(value.span(), Use::Of::asset);
        }
        std::sort(found.begin(), found.end(),
                  [](const auto& a, const auto& b) { return a.first.begin < b.first.begin; });
        const auto addresses =
            addresses_by_offset(is_level_or_mold(path) ? document.root() : Value());
        auto next = addresses.begin();
        for (const auto& [span, of] : found) {
            while (next != addresses.end() && next->first <= span.begin) ++next;
            uses.push_back({of, locator.place(span), next[-1].second});
        }
    }

private:
    // Whether it writes the part that the target is a path to, or something inside that.
    [[nodiscard]] bool reaches_part(const WrittenName& written) const {
        if (steps_.empty() || written.of != Use::Of::property || written.name != steps_[0].name)
            return false;
        const bool is_patch = written.form == WrittenName::Form::path;
        const std::vector<PropertyStep> own = *parse_path(is_patch ? written.key.get_or("") : "");
        Value part = written.value;
        for (std::size_t i = 1; i < steps_.size() && part; ++i) {
            part = i >= own.size()             ? step_into(part, steps_[i])
                   : own[i].id == steps_[i].id ? part
                                               : Value();
        }
        return static_cast<bool>(part);
    }

    // A reference to a file that is gone still names it.
    [[nodiscard]] bool shows_target(const Result<AssetReference>& reference) const {
        if (!reference) return false;
        const std::string_view shown = assets_.find(*reference);
        return (id_ && reference->id == id_) ||
               (!path_.empty() && (shown.empty() ? reference->path : shown) == path_);
    }

    const AssetIndex& assets_;
    std::string_view target_;
    AssetId id_;
    std::string path_;
    std::vector<PropertyStep> steps_;  // if the target is a path into a property
    std::vector<std::string_view> old_names_;
};

}  // namespace
}  // namespace detail

Result<Uses> find_uses(const Project& project, std::string_view target) RONDO_TRY {
    const std::shared_ptr<detail::ProjectState>& state = detail::PieceAccess::state(project);
    if (!state) return detail::no_project();
    const detail::HeapWatch heap;
    state->forget_assets();
    const auto assets = state->assets();
    Result<Walk> walk = assets ? walk_project(*state, false) : assets.error();
    if (!walk) return walk.error();
    const detail::UseFinder finder(project, **assets, target);
    Uses uses{{}, std::move(walk->problems)};
    for (const std::string& path : walk->files) {
        const Result<Document> document =
            load_document(*state->files, state->full_path(path), {.allocator = state->allocator});
        document ? finder.search(path, *document, uses.found)
                 : uses.problems.push_back(document.error());
    }
    return heap.checked<Uses>(std::move(uses));
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace rondo
