#include "scan/assign.h"

#include <algorithm>

#include <absl/container/flat_hash_map.h>
#include <absl/strings/match.h>

#include "messages.h"
#include "project_path.h"

namespace rondo::detail {
namespace {

class Assigner {
public:
    Assigner(FileSystem& files, Survey& survey)
        : files_(files), survey_(survey), assets_(survey.assets), result_(assets_.size()) {}

    std::vector<Assignment> run() && {
        keep_recorded_ids();
        if (bare_.empty() && !has_duplicates_) return std::move(result_);
        index_evidence();
        // From the surest evidence to the weakest.
        for_each_bare(&Assigner::adopt_by_other_name);
        for_each_bare(&Assigner::recover_from_references);
        for_each_bare(&Assigner::adopt_by_case);
        for_each_bare(&Assigner::adopt_by_content);
        for_each_bare(&Assigner::adopt_by_references);
        settle_contests();
        for (const std::size_t i : bare_) {
            if (!result_[i].id && !result_[i].is_in_contest) give_first_id(i);
        }
        return std::move(result_);
    }

private:
    using Positions = std::vector<std::size_t>;
    template <class Key, class Mapped>
    using Map128 = absl::flat_hash_map<Key, Mapped, HashOf128Bits>;

    void keep_recorded_ids() {
        taken_.reserve(assets_.size());
        for (std::size_t i = 0; i < assets_.size(); ++i) {
            const AssetFile& asset_file = assets_[i];
            result_[i].id = asset_file.recorded.id;
            if (asset_file.recorded.id) {
                has_duplicates_ |= !taken_.insert(asset_file.recorded.id).second;
            } else if (asset_file.hash && !asset_file.is_frozen) {
                bare_.push_back(i);
            }
        }
        sort_by_rank(bare_);
    }

    void index_evidence() {
        for (const OrphanedMeta& orphan : survey_.orphans) {
            // An orphan whose ID a file already has is only left over from a copy.
            if (taken_.contains(orphan.recorded.id) &&
                !free_orphans_.contains(orphan.recorded.id)) {
                continue;
            }
            taken_.insert(orphan.recorded.id);
            free_orphans_.emplace(orphan.recorded.id, &orphan);
            orphans_by_hash_[orphan.recorded.hash].push_back(&orphan);
        }
        for (const AssetFile& asset_file : assets_) {
            if (asset_file.recorded.id && asset_file.hash)
                originals_.emplace(*asset_file.hash, &asset_file);
        }
        for (const ProjectDocument& source : survey_.documents) {
            for (const auto& [value_id, target] : source.references) {
                if (!target.id) continue;
                std::vector<AssetId>& ids = referenced_ids_[target.path];
                // Three are enough to tell whether all but one agree.
                if (ids.size() < 3 && std::find(ids.begin(), ids.end(), target.id) == ids.end()) {
                    ids.push_back(target.id);
                }
            }
        }
    }

    // Several files may claim one ID in a pass. Only the passes after it see that ID as spoken for.
    void for_each_bare(void (Assigner::*rule)(std::size_t)) {
        for (const std::size_t i : bare_) {
            if (!result_[i].id) (this->*rule)(i);
        }
        for (const std::size_t i : bare_) {
            if (!result_[i].id) continue;
            taken_.insert(result_[i].id);
            free_orphans_.erase(result_[i].id);
        }
    }

    // Of several orphans with one ID only one counts, as it would once it had moved.
    void adopt(std::size_t i, const OrphanedMeta& orphan) {
        const auto [moved, is_first] = moved_orphans_.emplace(orphan.recorded.id, &orphan);
        if (moved->second != &orphan) return;
        result_[i].id = orphan.recorded.id;
        if (is_first) result_[i].adopted = &orphan;
    }

    void adopt_by_other_name(std::size_t i) {
        if (!assets_[i].id_by_other_name) return;
        for (const OrphanedMeta& orphan : survey_.orphans) {
            if (orphan.recorded.id == assets_[i].id_by_other_name) return adopt(i, orphan);
        }
    }

    // References give an ID to one file only. A contest that rested on them alone would lose its
    // grounds as they were rewritten, and could not be resumed.
    void recover_from_references(std::size_t i) {
        const AssetId id = agreed_id(i);
        if (id && taken_.insert(id).second) result_[i].id = id;
    }

    void adopt_by_case(std::size_t i) {
        for (const OrphanedMeta* orphan : orphans_like(i)) {
            if (absl::EqualsIgnoreCase(orphan->path, assets_[i].path)) return adopt(i, *orphan);
        }
    }

    void adopt_by_content(std::size_t i) {
        const std::vector<const OrphanedMeta*> orphans = orphans_like(i);
        const auto agrees = [&](const OrphanedMeta* s) {
            return s->recorded.id == orphans[0]->recorded.id;
        };
        if (!orphans.empty() && std::all_of(orphans.begin(), orphans.end(), agrees)) {
            adopt(i, *orphans[0]);
        }
    }

    void adopt_by_references(std::size_t i) {
        const auto found = free_orphans_.find(agreed_id(i));
        if (found == free_orphans_.end() || assets_[i].is_mold()) return;
        adopt(i, *found->second);
        free_orphans_.erase(found);
    }

    // The orphans, still free, that recorded this file's content.
    [[nodiscard]] std::vector<const OrphanedMeta*> orphans_like(std::size_t i) const {
        const auto found = orphans_by_hash_.find(*assets_[i].hash);
        if (found == orphans_by_hash_.end() || assets_[i].is_mold()) return {};
        std::vector<const OrphanedMeta*> orphans = found->second;
        std::erase_if(orphans, [&](const OrphanedMeta* s) {
            return !free_orphans_.contains(s->recorded.id);
        });
        return orphans;
    }

    // The IDs in the references to this file's path, but for the one that it has lost.
    [[nodiscard]] std::vector<AssetId> ids_in_references(std::size_t i) const {
        const auto found = referenced_ids_.find(assets_[i].path);
        if (found == referenced_ids_.end()) return {};
        std::vector<AssetId> ids = found->second;
        std::erase(ids, result_[i].lost);
        return ids;
    }

    [[nodiscard]] AssetId agreed_id(std::size_t i) const {
        const std::vector<AssetId> ids = ids_in_references(i);
        return ids.size() == 1 ? ids[0] : AssetId{};
    }

    void settle_contests() {
        Map128<AssetId, Positions> claims;
        for (std::size_t i = 0; i < result_.size(); ++i) {
            if (result_[i].id) claims[result_[i].id].push_back(i);
        }
        std::vector<Positions> contests;
        for (auto& [id, claimants] : claims) {
            if (claimants.size() > 1) contests.push_back(std::move(claimants));
        }
        std::sort(contests.begin(), contests.end());
        for (Positions& claimants : contests) settle(claimants);
    }

    void settle(Positions& claimants) {
        sort_by_rank(claimants);
        for (const std::size_t i : claimants)
            result_[i].is_in_contest = result_[i].needs_references = true;
        const AssetFile& keeper = assets_[claimants[0]];
        const std::span<const std::size_t> losers = std::span(claimants).subspan(1);
        const std::string claim = "this file claims the same ID as " + in_backticks(keeper.path);
        const auto has_hidden_references = [&](std::size_t i) {
            return survey_.has_unreadable_document || is_named_in_broken_document(i);
        };
        if (std::any_of(losers.begin(), losers.end(), has_hidden_references)) {
            for (const std::size_t i : claimants) {
                result_[i].id = assets_[i].recorded.id;
                result_[i].adopted = nullptr;
            }
            return warn(losers[0], "contested-id",
                        claim + "; that is settled once every file that refers to it can be read");
        }
        for (const std::size_t i : losers) {
            if (real_id_file(assets_[i]) == real_id_file(keeper)) {
                warn(i, "contested-id", claim + ", through a link, so it cannot have its own");
            } else {
                replace_lost_id(i);
                warn(i, "contested-id", claim + ", which keeps it; this one gets a new ID");
            }
        }
    }

    void replace_lost_id(std::size_t i) {
        result_[i].lost = result_[i].id;
        // A scan that was stopped may have written the new ID into the references already.
        const AssetId written = agreed_id(i);
        result_[i].id = written && taken_.insert(written).second ? written : fresh_id(i);
    }

    void give_first_id(std::size_t i) {
        if (is_named_in_broken_document(i)) {
            return warn(i, "asset-without-id",
                        "a file that cannot be read refers to this one by an ID; repair that file, "
                        "and a scan will recover the ID");
        }
        result_[i].id = fresh_id(i);
        const auto original = originals_.find(*assets_[i].hash);
        if (const std::vector<const OrphanedMeta*> orphans = orphans_like(i); !orphans.empty()) {
            warn(i, "ambiguous-asset",
                 "this file gets a new ID, since several lost assets had its content, such as " +
                     in_backticks(orphans.front()->path) + " and " +
                     in_backticks(orphans.back()->path) +
                     "; if it is one of them, move that one's .meta over its own");
        } else if (ids_in_references(i).size() > 1) {
            warn(i, "ambiguous-asset",
                 "this file gets a new ID, since the references to it disagree about its old one");
        } else if (original != originals_.end() && !assets_[i].is_mold()) {
            warn(i, "copied-asset",
                 "this file has the same content as " + in_backticks(original->second->path) +
                     ", and gets an ID of its own");
        }
    }

    AssetId fresh_id(std::size_t i) {
        const AssetFile& asset_file = assets_[i];
        for (unsigned attempt = 0;; ++attempt) {
            const AssetId id = derive_id(asset_file.hash.value_or(asset_file.recorded.hash),
                                         asset_file.path, attempt);
            if (id && taken_.insert(id).second) return id;
        }
    }

    [[nodiscard]] bool is_named_in_broken_document(std::size_t i) const {
        return survey_.paths_in_broken_documents.contains(assets_[i].path);
    }

    [[nodiscard]] std::string real_id_file(const AssetFile& asset_file) const {
        const std::string file = survey_.file(asset_file.id_file());
        const Result<std::string> real = files_.real_path(file);
        return real ? *real : file;
    }

    void sort_by_rank(Positions& positions) const {
        std::sort(positions.begin(), positions.end(), [&](std::size_t a, std::size_t b) {
            return outranks(assets_[a].path, assets_[b].path);
        });
    }

    void warn(std::size_t i, std::string_view code, std::string message) {
        survey_.diagnostics.push_back(
            asset_warning(code, std::move(message), whole_file(survey_.file(assets_[i].path))));
    }

    FileSystem& files_;
    Survey& survey_;
    const std::vector<AssetFile>& assets_;
    std::vector<Assignment> result_;
    Positions bare_;  // the assets that need an ID, best claim first
    bool has_duplicates_ = false;
    absl::flat_hash_set<AssetId, HashOf128Bits> taken_;
    Map128<AssetId, const OrphanedMeta*> free_orphans_;
    Map128<Hash128, std::vector<const OrphanedMeta*>> orphans_by_hash_;
    Map128<AssetId, const OrphanedMeta*> moved_orphans_;
    Map128<Hash128, const AssetFile*> originals_;
    absl::flat_hash_map<std::string, std::vector<AssetId>> referenced_ids_;
};

}  // namespace

std::vector<Assignment> assign_ids(FileSystem& files, Survey& survey) {
    return Assigner(files, survey).run();
}

}  // namespace rondo::detail
