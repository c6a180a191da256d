#include "rondo/asset_index.h"

#include <algorithm>
#include <iterator>

#include "files/project_files.h"
#include "index_access.h"
#include "rondo/detail/regular_files.h"
#include "rondo/path.h"

namespace rondo {
namespace detail {

AssetIndex AssetIndexAccess::make(std::vector<AssetIndex::Entry> entries, IndexHints hints) {
    const auto by_path = [](const auto& a, const auto& b) { return a.path < b.path; };
    if (!std::is_sorted(entries.begin(), entries.end(), by_path)) {
        std::sort(entries.begin(), entries.end(), by_path);
    }
    AssetIndex index;
    const auto is_plain_ron = [](const auto& e) { return !e.id && is_ron_path(e.path); };
    std::copy_if(entries.begin(), entries.end(), std::back_inserter(index.ron_files_),
                 is_plain_ron);
    std::erase_if(entries, is_plain_ron);
    for (std::uint32_t i = 0; i < entries.size(); ++i) {
        if (entries[i].id) index.by_id_.push_back(i);
    }
    std::sort(index.by_id_.begin(), index.by_id_.end(), [&](std::uint32_t a, std::uint32_t b) {
        if (entries[a].id != entries[b].id) return entries[a].id < entries[b].id;
        const bool a_keeps = hints.keepers.contains(entries[a].path);
        if (a_keeps != hints.keepers.contains(entries[b].path)) return a_keeps;
        return is_shorter_path(entries[a].path, entries[b].path);
    });
    index.entries_ = std::move(entries);
    index.redirects_ = std::move(hints.redirects);
    std::sort(index.redirects_.begin(), index.redirects_.end(),
              [](const auto& a, const auto& b) { return a.id < b.id; });
    return index;
}

const AssetIndex::Entry* AssetIndexAccess::entry_at(const AssetIndex& index,
                                                    std::string_view path) {
    const AssetIndex::Entry* entry = find_by_path(index.entries_, path);
    return entry != nullptr ? entry : find_by_path(index.ron_files_, path);
}

std::span<const std::uint32_t> AssetIndexAccess::claimants(const AssetIndex& index, AssetId id) {
    const auto is_below = [&](std::uint32_t i) { return index.entries_[i].id < id; };
    const auto is_equal = [&](std::uint32_t i) { return index.entries_[i].id == id; };
    const auto first = std::partition_point(index.by_id_.begin(), index.by_id_.end(), is_below);
    return {first, std::partition_point(first, index.by_id_.end(), is_equal)};
}

}  // namespace detail

std::optional<std::string> find_project_root(FileSystem& files, std::string_view folder) {
    detail::RegularFiles regular(files);
    // As it was written for as long as that goes, so that diagnostics keep their short paths.
    std::string candidate = path::normalise(folder);
    for (; !detail::is_project_root(regular, candidate);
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
    const auto redirect = std::partition_point(redirects_.begin(), redirects_.end(),
                                               [&](const Entry& e) { return e.id < reference.id; });
    if (redirect != redirects_.end() && redirect->id == reference.id) return redirect->path;
    const std::string_view owner = path_of(reference.id);
    return owner.empty() && named != nullptr && !named->id ? named->path : owner;
}

}  // namespace rondo
