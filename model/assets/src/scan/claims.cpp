#include "scan/claims.h"

#include <algorithm>
#include <array>

#include "index_access.h"
#include "sort_uniquely.h"

namespace rondo::detail {
namespace {

// Without line endings, and without the references, which the same scan may rewrite.
Hash128 hash_without_references(const ProjectDocument& source) {
    std::string text;
    std::uint32_t at = 0;
    for (const FoundReference& reference : source.references) {
        const Span span = source.document.value(reference.value_id).span();
        text += source.document.text({at, span.begin});
        at = span.end;
    }
    text += source.document.text().substr(at);
    std::erase(text, '\r');
    return hash_bytes(text);
}

// It must not change while a scan rewrites the file, so that a scan which finishes a stopped one
// arrives at the same ID.
Hash128 basis_of_new_id(const Survey& survey, const AssetFile& asset, AssetId lost) {
    if (lost && is_document_path(asset.path)) return {lost.high, lost.low};
    if (const ProjectDocument* source = find_by_path(survey.documents, asset.path)) {
        return hash_without_references(*source);
    }
    return asset.hash.value_or(asset.recorded.hash);
}

// The grounds for keeping an ID that other files claim too, the strongest first.
constexpr std::array<std::string_view, 5> reasons_to_keep{
    "it lies outside the project", "an earlier scan chose it", "references name it",
    "it has the recorded content", "it has the shortest path"};

struct Claimant {
    std::size_t position;
    std::array<bool, reasons_to_keep.size() - 1> grounds;
    bool is_unchanged;
};

Claimant weigh_claim(const Survey& survey, const Claims& claims, std::size_t position,
                     bool contents_differ, IndexHints& hints) {
    const AssetFile& asset = survey.assets[position];
    const Claim& claim = claims.of_assets[position];
    const bool is_named =
        claims.referenced.contains(asset.path, claim.id) ||
        (claim.orphan != nullptr && claims.referenced.contains(claim.orphan->path, claim.id));
    const bool is_unchanged =
        claim.orphan != nullptr ? asset.hash == claim.orphan->recorded.hash : asset.is_unchanged();
    // A scan that was stopped may have written the file's next ID into the references already.
    const AssetId next_id = new_id_for(survey, asset, claim.id, claims.used_ids);
    const bool has_lost = claims.referenced.contains(asset.path, next_id);
    if (has_lost) hints.redirects.push_back({asset.path, next_id});
    return {
        position,
        {asset.is_outside, !has_lost, contents_differ && is_named, contents_differ && is_unchanged},
        is_unchanged};
}

void rank_claimants(const Survey& survey, const Claims& claims, DuplicateId& duplicate,
                    IndexHints& hints) {
    std::vector<std::size_t>& positions = duplicate.claimants;
    sort_by_shortest_path(survey, positions);
    const bool contents_differ = std::any_of(positions.begin(), positions.end(), [&](auto i) {
        return survey.assets[i].hash != survey.assets[positions[0]].hash;
    });
    std::vector<Claimant> ranked;
    ranked.reserve(positions.size());
    for (const std::size_t position : positions) {
        ranked.push_back(weigh_claim(survey, claims, position, contents_differ, hints));
    }
    std::stable_sort(ranked.begin(), ranked.end(),
                     [](const Claimant& a, const Claimant& b) { return a.grounds > b.grounds; });
    for (std::size_t i = 0; i < ranked.size(); ++i) positions[i] = ranked[i].position;
    const auto& best = ranked[0].grounds;
    const auto deciding = std::mismatch(best.begin(), best.end(), ranked[1].grounds.begin()).first;
    duplicate.reason = reasons_to_keep[static_cast<std::size_t>(deciding - best.begin())];

    // A reference that names no claimant was written before the original moved. It must go on
    // showing the recorded content, even if newer references win the ID for an edited copy.
    const auto unchanged = std::find_if(ranked.begin(), ranked.end(),
                                        [](const Claimant& c) { return c.is_unchanged; });
    const bool is_known = contents_differ && unchanged != ranked.end();
    duplicate.original = is_known ? unchanged->position : positions[0];
    duplicate.is_original_a_guess = contents_differ && !is_known;
    hints.keepers.insert(survey.assets[positions[0]].path);
    hints.redirects.push_back({survey.assets[duplicate.original].path, duplicate.id});
}

std::vector<DuplicateId> find_duplicates(const std::vector<Claim>& claims) {
    Map128<AssetId, std::vector<std::size_t>> by_id;
    for (std::size_t i = 0; i < claims.size(); ++i) {
        if (claims[i].id) by_id[claims[i].id].push_back(i);
    }
    std::vector<DuplicateId> duplicates;
    for (std::size_t i = 0; i < claims.size(); ++i) {
        const auto found = by_id.find(claims[i].id);
        if (found != by_id.end() && found->second.size() > 1 && found->second[0] == i) {
            duplicates.push_back({claims[i].id, found->second});
        }
    }
    return duplicates;
}

// A new ID comes from a path and a content. Where a file with both had lain before, it is the ID of
// that file, which may be about to get it back from the references.
void reserve_recoverable_ids(const Survey& survey, Claims& claims) {
    for (std::size_t i = 0; i < survey.assets.size(); ++i) {
        const std::span<const AssetId> ids = claims.referenced.at(survey.assets[i].path);
        if (!claims.of_assets[i].id && ids.size() == 1) claims.used_ids.insert(ids[0]);
    }
}

}  // namespace

ReferencedIds::ReferencedIds(const Survey& survey) {
    for (const ProjectDocument& source : survey.documents) {
        for (const auto& [value_id, target] : source.references) {
            if (target.id) by_path_[target.path].push_back(target.id);
        }
    }
    for (auto& [path, ids] : by_path_) sort_uniquely(ids);
}

std::span<const AssetId> ReferencedIds::at(std::string_view path) const {
    const auto found = by_path_.find(path);
    return found != by_path_.end() ? found->second : std::span<const AssetId>();
}

bool ReferencedIds::contains(std::string_view path, AssetId id) const {
    const std::span<const AssetId> ids = at(path);
    return std::binary_search(ids.begin(), ids.end(), id);
}

AssetId new_id_for(const Survey& survey, const AssetFile& asset, AssetId lost,
                   const AssetIdSet& taken) {
    const Hash128 basis = basis_of_new_id(survey, asset, lost);
    for (unsigned attempt = 0;; ++attempt) {
        const AssetId id = derive_id(basis, asset.path, attempt);
        if (id && !taken.contains(id)) return id;
    }
}

void sort_by_shortest_path(const Survey& survey, std::vector<std::size_t>& positions) {
    std::sort(positions.begin(), positions.end(), [&](std::size_t a, std::size_t b) {
        return is_shorter_path(survey.assets[a].path, survey.assets[b].path);
    });
}

Claims find_claims(const Survey& survey) {
    Claims claims;
    claims.of_assets.reserve(survey.assets.size());
    claims.used_ids.reserve(survey.assets.size());
    bool may_have_duplicates = !survey.orphans.empty();
    bool has_new_files = false;
    for (const AssetFile& asset : survey.assets) {
        const AssetId id = asset.recorded.id;
        claims.of_assets.push_back({id});
        if (id) may_have_duplicates |= !claims.used_ids.insert(id).second;
        has_new_files |= !id && asset.wants_id;
    }
    for (const OrphanedMeta& orphan : survey.orphans) claims.used_ids.insert(orphan.recorded.id);
    if (may_have_duplicates || has_new_files) claims.referenced = ReferencedIds(survey);
    if (!survey.orphans.empty()) match_orphans(survey, claims);
    if (may_have_duplicates) claims.duplicates = find_duplicates(claims.of_assets);
    if (!claims.duplicates.empty()) reserve_recoverable_ids(survey, claims);

    IndexHints hints;
    for (DuplicateId& duplicate : claims.duplicates)
        rank_claimants(survey, claims, duplicate, hints);
    std::vector<AssetIndex::Entry> entries;
    entries.reserve(survey.assets.size());
    for (std::size_t i = 0; i < survey.assets.size(); ++i) {
        entries.push_back({survey.assets[i].path, claims.of_assets[i].id});
    }
    claims.index = AssetIndexAccess::make(std::move(entries), std::move(hints));
    return claims;
}

}  // namespace rondo::detail
