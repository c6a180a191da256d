#include "scan/survey.h"

#include "messages.h"

namespace rondo::detail {

std::optional<std::size_t> Survey::position_of(std::string_view path) const {
    const AssetFile* found = find_by_path(assets, path);
    if (found == nullptr) return std::nullopt;
    return static_cast<std::size_t>(found - assets.data());
}

void Survey::warn(std::string_view path, std::string_view code, std::string message) {
    diagnostics.push_back(asset_warning(code, std::move(message), whole_file(file(path))));
}

Result<Survey> start_survey(FileSystem& files, std::string root, std::string_view excluded) {
    Result<ProjectFiles> listing = list_project(files, root, excluded);
    if (!listing) return listing.error();
    Survey survey;
    survey.root = std::move(root);
    survey.listing = *std::move(listing);
    survey.diagnostics = std::move(survey.listing.problems);
    survey.assets.reserve(survey.listing.assets.size());
    for (auto& [path, has_meta] : survey.listing.assets) {
        AssetFile& asset = survey.assets.emplace_back(AssetFile{std::move(path), has_meta});
        asset.wants_id = !is_ron_path(asset.path);
        asset.is_outside = survey.listing.has_links && survey.listing.is_outside(asset.id_file());
    }
    return survey;
}

void take_meta(Survey& survey, AssetFile& asset, const Result<Meta>& meta) {
    asset.recorded = *meta;
    asset.is_frozen = !meta;
    // A `.ron` file that only another engine has made an asset of loses nothing.
    if (!meta && (!is_ron_path(asset.path) || meta.error().code != "foreign-meta")) {
        survey.diagnostics.push_back(meta.error());
    }
}

void look_for_unlisted_meta(FileSystem& files, const Survey& survey, AssetFile& asset) {
    const std::string meta = meta_path(asset.path);
    asset.is_frozen = survey.listing.may_hide(meta);
    if (asset.is_frozen || survey.listing.orphans.empty()) return;
    const Result<Meta> unlisted = load_meta(files, survey.file(meta));
    asset.meta_by_other_name = *unlisted;
    asset.is_frozen = !unlisted && !unlisted.error().code.starts_with("io-");
}

}  // namespace rondo::detail
