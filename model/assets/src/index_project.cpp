// The index of a project's own files, for which as little is read as tells each file's ID.
#include "messages.h"
#include "rondo/asset_index.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/detail/regular_files.h"
#include "scan/claims.h"

namespace rondo {
namespace detail {
namespace {

void read_recorded_ids(FileSystem& files, Survey& survey) {
    for (AssetFile& asset : survey.assets) {
        if (asset.has_meta) {
            take_meta(survey, asset, load_meta(files, survey.file(asset.id_file())));
        } else if (!asset.is_mold()) {
            look_for_unlisted_meta(files, survey, asset);
        } else if (const Result<Document> mold = load_document(files, survey.file(asset.path))) {
            asset.recorded.id = *read_mold_id(*mold);
        }
    }
    for (const std::string& orphan : survey.listing.orphans) {
        const Result<Meta> meta = load_meta(files, survey.file(meta_path(orphan)));
        if (meta) survey.orphans.push_back({orphan, *meta});
    }
}

// Hashes the files that share an ID, and those that may have moved away from an orphaned `.meta`.
// Returns whether any of them needs the references to settle its ID.
bool hash_doubtful_assets(FileSystem& files, Survey& survey) {
    Map128<AssetId, std::size_t> uses;
    HashSet<Hash128, HashOf128Bits> lost_contents;
    bool is_in_doubt = false;
    for (const AssetFile& asset : survey.assets) {
        if (asset.recorded.id) is_in_doubt |= ++uses[asset.recorded.id] > 1;
    }
    for (const OrphanedMeta& orphan : survey.orphans) {
        ++uses[orphan.recorded.id];
        lost_contents.insert(orphan.recorded.hash);
    }
    for (AssetFile& asset : survey.assets) {
        const bool may_have_moved = !asset.has_meta && !asset.is_mold() && !lost_contents.empty();
        if (!may_have_moved && (!asset.recorded.id || uses[asset.recorded.id] == 1)) continue;
        const Result<Hash128> hash = hash_file(files, survey.file(asset.path), UINT64_MAX);
        if (!hash) continue;
        asset.hash = *hash;
        is_in_doubt |=
            may_have_moved && (lost_contents.contains(*hash) || asset.meta_by_other_name.id);
    }
    return is_in_doubt;
}

}  // namespace
}  // namespace detail

Result<AssetIndex> AssetIndex::from_project(FileSystem& files, std::string_view root) RONDO_TRY {
    const detail::HeapWatch heap;
    detail::RegularFiles regular(files);
    Result<detail::Survey> survey = detail::start_survey(regular, std::string(root));
    if (!survey) return survey.error();
    detail::read_recorded_ids(regular, *survey);
    if (detail::hash_doubtful_assets(regular, *survey)) {
        // Faults in documents are left to whoever opens them.
        const std::size_t own_problems = survey->diagnostics.size();
        detail::survey_documents(regular, {.threads = 1}, *survey);
        survey->diagnostics.resize(own_problems);
    }
    detail::Claims claims = detail::find_claims(*survey);
    for (const detail::DuplicateId& duplicate : claims.duplicates) {
        const std::string keeper = detail::in_backticks(claims.index.path_of(duplicate.id));
        for (const std::size_t loser : std::span(duplicate.claimants).subspan(1)) {
            survey->warn(survey->assets[loser].path, "contested-id",
                         "this file has the same ID as " + keeper +
                             "; `rondo assets scan` will give it a new one");
        }
    }
    claims.index.problems_ = std::move(survey->diagnostics);
    return heap.checked<AssetIndex>(std::move(claims.index));
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace rondo
