#include "scan/assign.h"

#include <algorithm>

#include "messages.h"

namespace rondo::detail {
namespace {

class Assigner {
public:
    Assigner(FileSystem& files, const Claims& claims, Survey& survey)
        : files_(files), claims_(claims), survey_(survey), assets_(survey.assets) {}

    std::vector<Assignment> run() && {
        std::vector<std::size_t> without_id;
        result_.reserve(assets_.size());
        for (std::size_t i = 0; i < assets_.size(); ++i) {
            const Claim& claim = claims_.of_assets[i];
            result_.push_back({claim.id, claim.orphan});
            if (claim.is_guess) report_guessed_orphan(i, *claim.orphan);
            if (!claim.id && assets_[i].wants_id) without_id.push_back(i);
        }
        if (!without_id.empty() || !claims_.duplicates.empty()) {
            for (const AssetId id : claims_.used_ids) taken_.insert(id);
        }
        for (const DuplicateId& duplicate : claims_.duplicates) settle(duplicate);
        if (!without_id.empty()) give_first_ids(without_id);
        report_displaced_content();
        return std::move(result_);
    }

private:
    void settle(const DuplicateId& duplicate) {
        const std::size_t keeper = duplicate.claimants[0];
        const auto losers = std::span(duplicate.claimants).subspan(1);
        const std::string claim =
            "this file claims the same ID as " + in_backticks(assets_[keeper].path);
        if (must_wait(duplicate)) {
            for (const std::size_t i : duplicate.claimants) {
                result_[i] = {.id = assets_[i].recorded.id, .is_unsettled = true};
            }
            return warn(losers[0], "contested-id",
                        claim +
                            "; that is settled once every file that refers to it can be read "
                            "and written");
        }
        HashSet<const OrphanedMeta*> moving;
        for (const std::size_t i : duplicate.claimants) {
            result_[i].needs_references = true;
            if (!moving.insert(result_[i].adopted).second) result_[i].adopted = nullptr;
        }
        share_id_with_links(keeper, duplicate.id);
        for (const std::size_t i : losers) {
            result_[i].id = assets_[i].is_outside ? duplicate.id : give_new_id(i, duplicate.id);
            warn(i, "contested-id",
                 claim + (result_[i].id == duplicate.id
                              ? ", through a link, so it cannot have its own"
                              : ", which keeps it since " + std::string(duplicate.reason) +
                                    "; this one gets a new ID"));
        }
    }

    // Whether a reference that would have to follow its file to a new ID may be out of reach.
    [[nodiscard]] bool must_wait(const DuplicateId& duplicate) const {
        const std::vector<std::size_t>& claimants = duplicate.claimants;
        return survey_.has_unreadable_document ||
               std::any_of(claimants.begin() + 1, claimants.end(),
                           [&](std::size_t i) { return is_named_in_unwritable_document(i); }) ||
               (duplicate.original != claimants[0] &&
                survey_.unwritable_mentions.contains(to_string(duplicate.id)));
    }

    void give_first_ids(std::vector<std::size_t>& without_id) {
        sort_by_shortest_path(survey_, without_id);
        for (const OrphanedMeta& orphan : survey_.orphans) {
            free_orphans_.emplace(orphan.recorded.id, &orphan);
        }
        for (const AssetFile& asset : assets_) {
            if (asset.recorded.id && asset.hash) by_content_.emplace(*asset.hash, &asset);
        }
        // References find a file without an ID by its path, for as long as no other has their ID.
        for (std::size_t i = 0; i < assets_.size(); ++i) {
            if (claims_.of_assets[i].id || gets_first_id(i)) continue;
            for (const AssetId id : claims_.referenced.at(assets_[i].path)) recovered_.insert(id);
        }
        for (const std::size_t i : without_id) {
            if (gets_first_id(i)) recover_from_references(i);
        }
        for (const std::size_t i : without_id) {
            if (gets_first_id(i) && !result_[i].id) give_first_id(i);
        }
    }

    [[nodiscard]] bool gets_first_id(std::size_t i) const {
        const AssetFile& asset = assets_[i];
        return asset.wants_id && asset.can_take_id() &&
               (survey_.may_create_metas || asset.is_mold());
    }

    // The IDs in the references to this file's path that no file claims.
    [[nodiscard]] std::vector<AssetId> unclaimed_ids(std::size_t i) const {
        std::vector<AssetId> ids;
        for (const AssetId id : claims_.referenced.at(assets_[i].path)) {
            if (claims_.index.path_of(id).empty()) ids.push_back(id);
        }
        return ids;
    }

    // References give an ID back to one file only.
    void recover_from_references(std::size_t i) {
        const std::vector<AssetId> ids = unclaimed_ids(i);
        if (ids.size() != 1) return;
        const auto orphan = free_orphans_.find(ids[0]);
        const bool has_orphan = orphan != free_orphans_.end();
        if (has_orphan &&
            (assets_[i].is_mold() || survey_.listing.is_outside(meta_path(orphan->second->path)))) {
            return;
        }
        if (!recovered_.insert(ids[0]).second) return;
        taken_.insert(ids[0]);
        result_[i] = {ids[0], has_orphan ? orphan->second : nullptr};
    }

    void give_first_id(std::size_t i) {
        if (is_named_in_unwritable_document(i)) {
            return warn(i, "asset-without-id",
                        "a file that cannot be read or written refers to this one by an ID; "
                        "repair that file, and a scan will recover the ID");
        }
        const AssetFile& asset = assets_[i];
        const std::size_t old_ids = unclaimed_ids(i).size();
        result_[i] = {.id = give_new_id(i, {}), .needs_references = old_ids != 0};
        const auto original = by_content_.find(asset.hash.value_or(Hash128{}));
        if (const OrphanedMeta* orphan = claims_.of_assets[i].possible_orphan) {
            warn(i, "ambiguous-asset",
                 "this file gets a new ID, since several lost assets had its content, such as " +
                     in_backticks(orphan->path) +
                     "; if it is one of them, move that one's .meta over its own");
        } else if (old_ids != 0) {
            warn(i, "ambiguous-asset",
                 std::string("this file and the references to it get a new ID, since ") +
                     (old_ids > 1 ? "they disagree about its old one"
                                  : "their old one belongs to another file"));
        } else if (original != by_content_.end() && !asset.is_mold()) {
            warn(i, "copied-asset",
                 "this file has the same content as " + in_backticks(original->second->path) +
                     ", and gets an ID of its own");
        }
    }

    AssetId give_new_id(std::size_t i, AssetId lost) {
        const AssetId id = share_id_with_links(i, new_id_for(survey_, assets_[i], lost, taken_));
        taken_.insert(id);
        return id;
    }

    // Two paths that lead to one mold or `.meta` can only have one ID: the first that either got.
    AssetId share_id_with_links(std::size_t i, AssetId id) {
        if (!survey_.listing.has_links) return id;
        const Result<std::string> real = files_.real_path(survey_.file(assets_[i].id_file()));
        return real ? ids_by_real_path_.emplace(*real, id).first->second : id;
    }

    void report_guessed_orphan(std::size_t i, const OrphanedMeta& orphan) {
        warn(i, "ambiguous-asset",
             "several files of this content moved without their .meta; this one is taken to be " +
                 in_backticks(orphan.path) + ", and if that is wrong, swap their .meta files");
    }

    // A file that was edited after a backup looks just like one that moved away from its `.meta`
    // and was replaced.
    void report_displaced_content() {
        const auto is_edited = [&](std::size_t i) {
            const AssetFile& asset = assets_[i];
            return asset.has_meta && asset.recorded.id && asset.hash && !asset.is_unchanged();
        };
        Map128<Hash128, std::size_t> newcomers;
        for (std::size_t i = 0; i < assets_.size(); ++i) {
            const AssetFile& asset = assets_[i];
            if (asset.hash && (!asset.has_meta || is_edited(i))) newcomers.emplace(*asset.hash, i);
        }
        for (std::size_t i = 0; i < assets_.size() && !newcomers.empty(); ++i) {
            const auto other = newcomers.find(assets_[i].recorded.hash);
            if (!is_edited(i) || other == newcomers.end()) continue;
            if (claims_.of_assets[other->second].id == assets_[i].recorded.id) continue;
            warn(i, "ambiguous-asset",
                 "this file is taken to be edited, and keeps its ID, but its old content is now "
                 "in " +
                     in_backticks(assets_[other->second].path) +
                     "; if it was moved there, swap their .meta files");
        }
    }

    [[nodiscard]] bool is_named_in_unwritable_document(std::size_t i) const {
        return survey_.unwritable_mentions.contains(assets_[i].path);
    }

    void warn(std::size_t i, std::string_view code, std::string message) {
        survey_.warn(assets_[i].path, code, std::move(message));
    }

    FileSystem& files_;
    const Claims& claims_;
    Survey& survey_;
    const std::vector<AssetFile>& assets_;
    std::vector<Assignment> result_;
    AssetIdSet taken_;
    AssetIdSet recovered_;
    Map128<AssetId, const OrphanedMeta*> free_orphans_;
    Map128<Hash128, const AssetFile*> by_content_;
    HashMap<std::string, AssetId> ids_by_real_path_;
};

}  // namespace

std::vector<Assignment> assign_ids(FileSystem& files, const Claims& claims, Survey& survey) {
    return Assigner(files, claims, survey).run();
}

}  // namespace rondo::detail
