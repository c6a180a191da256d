// Tells whether a folder without a Rondo project is another engine's. A `.meta` of ours would do
// harm there: Bevy, for one, fails to load the asset beside it.
#include <algorithm>

#include "messages.h"
#include "scan/survey.h"

namespace rondo::detail {
namespace {

constexpr std::string_view cargo_file_name = "Cargo.toml";

bool names_an_engine(FileSystem& files, const std::string& cargo_file) {
    const Result<Buffer> text = read_file(files, cargo_file, {.max_size = 1 << 20});
    return text->view().find("bevy") != std::string_view::npos ||
           text->view().find("fyrox") != std::string_view::npos;
}

// Bevy needs no `.meta` files, so its projects are known by a `Cargo.toml` that names it: in the
// scanned folder, below it or above it.
std::string find_engine_cargo_file(FileSystem& files, const Survey& survey) {
    for (const AssetFile& asset : survey.assets) {
        if (path::name(asset.path) == cargo_file_name &&
            names_an_engine(files, survey.file(asset.path))) {
            return asset.path;
        }
    }
    const std::string root = *files.real_path(survey.root);
    for (std::string_view folder = root;; folder = path::parent(folder)) {
        std::string file = path::join(folder, cargo_file_name);
        if (names_an_engine(files, file)) return file;
        if (path::name(folder).empty()) return {};
    }
}

}  // namespace

bool spare_foreign_tree(FileSystem& files, const MetaOwners& owners, Survey& survey) {
    const std::vector<std::string>& documents = survey.listing.documents;
    const bool uses_rondo =
        owners.rondo || std::any_of(documents.begin(), documents.end(), is_scene_path);
    std::string sign = owners.foreign_file;
    if (sign.empty()) sign = find_engine_cargo_file(files, survey);
    // Any other Rust project counts too, as its engine may be a dependency of a dependency.
    if (sign.empty() && !uses_rondo && survey.position_of(cargo_file_name)) sign = cargo_file_name;
    if (sign.empty()) return true;

    survey.diagnostics.push_back(
        asset_warning("foreign-tree",
                      "no .meta file is created here, since " + in_backticks(sign) +
                          " suggests another engine's project; to use Rondo's IDs too, add a "
                          "`project.ron`, or scan with `--force`",
                      whole_file(survey.root.empty() ? "." : survey.root)));
    survey.may_create_metas = false;
    return uses_rondo;
}

}  // namespace rondo::detail
