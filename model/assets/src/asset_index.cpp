#include "rondo/asset_index.h"

#include <algorithm>

#include "files/meta.h"
#include "files/project_files.h"
#include "index_access.h"
#include "messages.h"
#include "project_path.h"
#include "rondo/detail/regular_files.h"
#include "rondo/files.h"
#include "rondo/path.h"

namespace rondo {
namespace detail {

AssetIndex AssetIndexAccess::make(std::vector<AssetIndex::Entry> entries) {
    const auto by_path = [](const auto& a, const auto& b) { return a.path < b.path; };
    if (!std::is_sorted(entries.begin(), entries.end(), by_path)) {
        std::sort(entries.begin(), entries.end(), by_path);
    }
    AssetIndex index;
    for (std::uint32_t i = 0; i < entries.size(); ++i) {
        if (entries[i].id) index.by_id_.push_back(i);
    }
    std::sort(index.by_id_.begin(), index.by_id_.end(), [&](std::uint32_t a, std::uint32_t b) {
        if (entries[a].id != entries[b].id) return entries[a].id < entries[b].id;
        return outranks(entries[a].path, entries[b].path);
    });
    index.entries_ = std::move(entries);
    return index;
}

const AssetIndex::Entry* AssetIndexAccess::entry_at(const AssetIndex& index,
                                                    std::string_view path) {
    const auto found = std::partition_point(index.entries_.begin(), index.entries_.end(),
                                            [&](const auto& entry) { return entry.path < path; });
    return found != index.entries_.end() && found->path == path ? &*found : nullptr;
}

std::span<const std::uint32_t> AssetIndexAccess::claimants(const AssetIndex& index, AssetId id) {
    const auto is_below = [&](std::uint32_t i) { return index.entries_[i].id < id; };
    const auto is_equal = [&](std::uint32_t i) { return index.entries_[i].id == id; };
    const auto first = std::partition_point(index.by_id_.begin(), index.by_id_.end(), is_below);
    return {first, std::partition_point(first, index.by_id_.end(), is_equal)};
}

}  // namespace detail

namespace {

void report_duplicate_ids(const AssetIndex& index, std::string_view root,
                          std::vector<Diagnostic>& problems) {
    for (const AssetIndex::Entry& entry : index.entries()) {
        const std::string_view keeper = index.path_of(entry.id);
        if (!entry.id || keeper == entry.path) continue;
        problems.push_back(detail::asset_warning("contested-id",
                                                 "this file has the same ID as " +
                                                     detail::in_backticks(keeper) +
                                                     "; `rondo assets scan` will give it a new one",
                                                 detail::whole_file(path::join(root, entry.path))));
    }
}

}  // namespace

std::optional<std::string> find_project_root(FileSystem& files, std::string_view folder) {
    // As it was written for as long as that goes, so that diagnostics keep their short paths.
    std::string candidate = path::normalise(folder);
    for (; !detail::is_project_root(files, candidate);
         candidate = std::string(path::parent(candidate))) {
        if (candidate.empty() || path::name(candidate) == "..") {
            const Result<std::string> real = files.real_path(candidate);
            if (!real || !path::is_absolute(*real)) return std::nullopt;
            candidate = *real;
        }
        if (path::parent(candidate) == candidate) return std::nullopt;
    }
    return candidate;
}

Result<AssetIndex> AssetIndex::from_project(FileSystem& files, std::string_view root) {
    detail::RegularFiles regular(files);
    Result<detail::ProjectFiles> project = detail::list_project(regular, root);
    if (!project) return project.error();

    std::vector<Entry> entries;
    for (auto& [asset, has_meta] : project->assets) {
        const Result<detail::Meta> meta =
            has_meta ? detail::load_meta(regular, path::join(root, detail::meta_path(asset)))
                     : detail::Meta{};
        if (!meta) project->problems.push_back(meta.error());
        entries.push_back({std::move(asset), meta->id});
    }
    for (std::string& file : project->documents) {
        if (!detail::is_mold_path(file)) continue;
        const Result<Document> mold = load_document(regular, path::join(root, file));
        entries.push_back({std::move(file), mold ? *detail::read_mold_id(*mold) : AssetId{}});
    }
    AssetIndex index = detail::AssetIndexAccess::make(std::move(entries));
    report_duplicate_ids(index, root, project->problems);
    index.problems_ = std::move(project->problems);
    return index;
}

std::string_view AssetIndex::path_of(AssetId id) const noexcept {
    const auto claimants = detail::AssetIndexAccess::claimants(*this, id);
    return claimants.empty() ? std::string_view() : entries_[claimants.front()].path;
}

AssetId AssetIndex::id_of(std::string_view path) const noexcept {
    const Entry* entry = detail::AssetIndexAccess::entry_at(*this, path);
    return entry != nullptr ? entry->id : AssetId{};
}

std::string_view AssetIndex::find(const AssetReference& reference) const noexcept {
    const Entry* named = detail::AssetIndexAccess::entry_at(*this, reference.path);
    if (named != nullptr && (!reference.id || named->id == reference.id)) return named->path;
    const std::string_view owner = path_of(reference.id);
    return owner.empty() && named != nullptr && !named->id ? named->path : owner;
}

}  // namespace rondo
