// Finds the assets that were moved without their `.meta`, by their content.
#include <algorithm>
#include <map>
#include <set>

#include <absl/strings/ascii.h>

#include "scan/claims.h"

namespace rondo::detail {
namespace {

// The files without a `.meta` and the orphans that have one hash, each with the shortest path
// first.
struct EqualContent {
    std::vector<std::size_t> assets;
    std::vector<const OrphanedMeta*> orphans;
};

std::string lower_case_path(std::string_view path) {
    return absl::AsciiStrToLower(std::string(path));
}
std::string lower_case_name(std::string_view path) { return lower_case_path(path::name(path)); }

// Shares out the orphans of one content, from the surest evidence to the weakest.
class OrphanMatcher {
public:
    OrphanMatcher(const Survey& survey, Claims& claims, EqualContent group)
        : survey_(survey), claims_(claims), left_(std::move(group)) {}

    void run() {
        match_by(lower_case_path);
        // Of several orphans with one ID only one counts, as it would once it had moved.
        AssetIdSet seen;
        std::erase_if(left_.orphans,
                      [&](const OrphanedMeta* o) { return !seen.insert(o->recorded.id).second; });
        if (left_.orphans.size() > 1) match_by_references();
        if (left_.orphans.size() > 1) match_by(lower_case_name);

        const std::vector<const OrphanedMeta*>& orphans = left_.orphans;
        for (std::size_t n = 0; n < left_.assets.size() && !orphans.empty(); ++n) {
            Claim& claim = claims_.of_assets[left_.assets[n]];
            if (orphans.size() == 1) {
                adopt(left_.assets[n], *orphans[0]);
            } else if (left_.assets.size() >= orphans.size() && n < orphans.size()) {
                // However they are paired, every reference shows the content that it showed.
                adopt(left_.assets[n], *orphans[n]);
                claim.is_guess = true;
            } else {
                claim.possible_orphan = orphans[0];
            }
        }
    }

private:
    void adopt(std::size_t position, const OrphanedMeta& orphan) {
        claims_.of_assets[position] = {orphan.recorded.id, &orphan};
        adopted_.insert(orphan.recorded.id);
    }

    void match_by(std::string (*key_of)(std::string_view)) {
        // Null where orphans of different IDs have one key.
        HashMap<std::string, const OrphanedMeta*> by_key;
        for (const OrphanedMeta* orphan : left_.orphans) {
            const OrphanedMeta*& known = by_key.emplace(key_of(orphan->path), orphan).first->second;
            if (known != nullptr && known->recorded.id != orphan->recorded.id) known = nullptr;
        }
        for (const std::size_t position : left_.assets) {
            const auto found = by_key.find(key_of(survey_.assets[position].path));
            if (found != by_key.end() && found->second != nullptr &&
                !adopted_.contains(found->second->recorded.id)) {
                adopt(position, *found->second);
            }
        }
        drop_matched();
    }

    void match_by_references() {
        Map128<AssetId, const OrphanedMeta*> by_id;
        for (const OrphanedMeta* orphan : left_.orphans) by_id.emplace(orphan->recorded.id, orphan);
        for (const std::size_t position : left_.assets) {
            for (const AssetId id : claims_.referenced.at(survey_.assets[position].path)) {
                if (const auto orphan = by_id.find(id); orphan != by_id.end()) {
                    adopt(position, *orphan->second);
                    by_id.erase(orphan);
                    break;
                }
            }
        }
        drop_matched();
    }

    void drop_matched() {
        std::erase_if(left_.assets,
                      [&](std::size_t i) { return claims_.of_assets[i].orphan != nullptr; });
        std::erase_if(left_.orphans,
                      [&](const OrphanedMeta* o) { return adopted_.contains(o->recorded.id); });
    }

    const Survey& survey_;
    Claims& claims_;
    EqualContent left_;
    AssetIdSet adopted_;
};

// Whether the references say that the file has lost its own `.meta`: they give an ID that nothing
// has, and no orphan's.
bool has_lost_its_meta(const AssetFile& asset, const Claims& claims, const AssetIdSet& orphan_ids) {
    bool has_unknown_id = false;
    for (const AssetId id : claims.referenced.at(asset.path)) {
        if (orphan_ids.contains(id)) return false;
        has_unknown_id |= !claims.used_ids.contains(id);
    }
    return has_unknown_id;
}

}  // namespace

void match_orphans(const Survey& survey, Claims& claims) {
    AssetIdSet orphan_ids;
    std::vector<const OrphanedMeta*> orphans;
    std::map<Meta, const OrphanedMeta*> by_record;
    for (const OrphanedMeta& orphan : survey.orphans) {
        if (survey.listing.is_outside(meta_path(orphan.path))) continue;
        orphan_ids.insert(orphan.recorded.id);
        orphans.push_back(&orphan);
        by_record.emplace(orphan.recorded, &orphan);
    }
    // An orphan is only left over from a copy if a file already has both its ID and its content.
    std::set<Meta> accounted_for;
    std::vector<std::size_t> without_meta;
    for (std::size_t i = 0; i < survey.assets.size(); ++i) {
        const AssetFile& asset = survey.assets[i];
        if (orphan_ids.contains(asset.recorded.id)) {
            accounted_for.insert({asset.recorded.id, asset.hash.value_or(asset.recorded.hash)});
        }
        if (!asset.can_take_id() || asset.is_mold()) continue;
        if (const auto own = by_record.find(asset.meta_by_other_name); own != by_record.end()) {
            claims.of_assets[i] = {own->first.id, own->second};
            accounted_for.insert(own->first);
        } else if (!has_lost_its_meta(asset, claims, orphan_ids)) {
            without_meta.push_back(i);
        }
    }

    std::sort(orphans.begin(), orphans.end(),
              [](auto* a, auto* b) { return is_shorter_path(a->path, b->path); });
    sort_by_shortest_path(survey, without_meta);
    Map128<Hash128, EqualContent> groups;
    for (const OrphanedMeta* orphan : orphans) {
        if (!accounted_for.contains(orphan->recorded)) {
            groups[orphan->recorded.hash].orphans.push_back(orphan);
        }
    }
    for (const std::size_t i : without_meta) {
        const auto group = groups.find(survey.assets[i].hash.value_or(Hash128{}));
        if (group != groups.end()) group->second.assets.push_back(i);
    }
    for (auto& [hash, group] : groups) OrphanMatcher(survey, claims, std::move(group)).run();
}

}  // namespace rondo::detail
