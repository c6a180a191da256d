
#include "index_access.h"
#include "messages.h"

namespace rondo {
namespace detail {
namespace {

std::string why_missing(const AssetReference& reference, bool path_exists) {
    const std::string path = in_backticks(reference.path);
    if (!reference.id) return "the project has no asset at " + path;
    const std::string unknown = "no asset has the ID " + to_string(reference.id);
    if (!path_exists) return unknown + ", and none is at " + path;
    return unknown + "; to refer to " + path + ", which has another, empty the `id`";
}

}  // namespace

std::optional<Diagnostic> judge_reference(const AssetIndex& index,
                                          const AssetReference& reference) {
    const auto warn = [](std::string_view code, std::string message) {
        return asset_warning(code, std::move(message), {});
    };
    const AssetIndex::Entry* named = AssetIndexAccess::entry_at(index, reference.path);
    const auto claimants = AssetIndexAccess::claimants(index, reference.id);
    const auto claimant = [&](std::size_t n) {
        return in_backticks(index.entries()[claimants[n]].path);
    };
    if (claimants.empty()) {
        if (named != nullptr && !reference.id) return std::nullopt;
        if (named == nullptr || named->id) {
            return warn("missing-asset", why_missing(reference, named != nullptr));
        }
        return warn("asset-without-id", in_backticks(reference.path) +
                                            " has no readable ID; `rondo assets scan` recovers a "
                                            "lost one");
    }
    if (claimants.size() > 1) {
        return warn("contested-id", "both " + claimant(0) + " and " + claimant(1) +
                                        " have this ID; run `rondo assets scan`");
    }
    if (named == nullptr) {
        return warn("stale-path", "this asset is now at " + claimant(0) +
                                      "; `rondo assets scan` updates the path");
    }
    if (named->id == reference.id) return std::nullopt;
    return warn("asset-mismatch",
                "the ID is that of " + claimant(0) + ", which is used, but the path names " +
                    in_backticks(reference.path) + "; correct the `path`, or empty the `id`");
}

}  // namespace detail

std::vector<Diagnostic> check_asset_references(const AssetIndex& index, const Document& document,
                                               const ReferenceCheckOptions& options) {
    std::vector<Diagnostic> warnings;
    Locator locator = document.locator();
    for (const Value value : document.root().subtree()) {
        if (!is_asset_reference(value)) continue;
        const Result<AssetReference> reference = read_asset_reference(value, &locator);
        if (!options.broken_molds && value.field_name() == "mold" &&
            (!reference || index.find(*reference).empty())) {
            continue;
        }
        if (!reference) {
            warnings.push_back(detail::as_warning(reference.error()));
        } else if (std::optional<Diagnostic> fault = detail::judge_reference(index, *reference)) {
            fault->place = locator.place(value.span());
            warnings.push_back(std::move(*fault));
        }
    }
    return warnings;
}

}  // namespace rondo
