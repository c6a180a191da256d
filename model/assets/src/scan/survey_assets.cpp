#include "scan/cache.h"
#include "scan/parallel.h"
#include "scan/survey.h"

namespace rondo::detail {
namespace {

// What is wanted from one file: an asset's hash, or the content of its `.meta`.
struct Reading {
    const std::string* asset;
    bool is_meta;
    bool is_cached = false;
    FileInfo info{};
    Hash128 key{};
    Result<Meta> facts = Meta{};
};

std::string file_of(const Survey& survey, const Reading& reading) {
    std::string file = survey.file(*reading.asset);
    if (reading.is_meta) file += meta_suffix;
    return file;
}

void look_up(FileSystem& files, const Survey& survey, const ScanCache& cache, Reading& reading) {
    const std::string file = file_of(survey, reading);
    const Result<FileInfo> info = files.stat(file);
    if (!info) {
        reading.facts = info.error();
        return;
    }
    // From the root on, so that the key does not depend on the working folder.
    const std::size_t size = reading.asset->size() + (reading.is_meta ? meta_suffix.size() : 0);
    reading.info = *info;
    reading.key = cache_key(std::string_view(file).substr(file.size() - size), *info);
    if (const Meta* facts = cache.find(reading.key)) {
        reading.facts = *facts;
        reading.is_cached = true;
    }
}

Result<Meta> read_facts(FileSystem& files, const Survey& survey, const Reading& reading) {
    if (reading.is_meta) return load_meta(files, file_of(survey, reading));
    const Result<Hash128> hash = hash_file(files, file_of(survey, reading), reading.info.size);
    if (!hash) return hash.error();
    return Meta{{}, *hash};
}

void update_cache(ScanCache& cache, const std::vector<Reading>& readings) {
    std::vector<CacheRecord> records;
    records.reserve(readings.size());
    bool has_news = false;
    for (const Reading& reading : readings) {
        if (!reading.facts || (!reading.is_cached && !cache.is_settled(reading.info))) continue;
        records.push_back({reading.key, *reading.facts});
        has_news |= !reading.is_cached;
    }
    if (has_news || records.size() != cache.size()) cache.save(records);
}

void read_all(FileSystem& files, const ScanOptions& options, Survey& survey,
              std::vector<Reading>& readings) {
    ScanCache cache(files, survey.root);
    run_stage(options, "Looking for changes", readings.size(),
              [&](std::size_t i) { look_up(files, survey, cache, readings[i]); });
    std::vector<Reading*> unknown;
    for (Reading& reading : readings) {
        if (reading.is_cached || !reading.facts) continue;
        unknown.push_back(&reading);
        if (!reading.is_meta) ++survey.hashed_count;
    }
    if (options.update_cache && !unknown.empty()) cache.start_clock();
    run_stage(options, "Hashing", unknown.size(),
              [&](std::size_t i) { unknown[i]->facts = read_facts(files, survey, *unknown[i]); });
    if (options.update_cache) update_cache(cache, readings);
}

void look_for_unlisted_meta(FileSystem& files, const Survey& survey, AssetFile& asset_file) {
    const std::string meta = meta_path(asset_file.path);
    asset_file.is_frozen = survey.listing.may_hide(meta);
    if (asset_file.is_frozen || survey.listing.orphans.empty()) return;
    const Result<Meta> unlisted = load_meta(files, survey.file(meta));
    asset_file.id_by_other_name = unlisted->id;
    asset_file.is_frozen = !unlisted && !unlisted.error().code.starts_with("io-");
}

}  // namespace

void survey_assets(FileSystem& files, const ScanOptions& options, Survey& survey) {
    ProjectFiles& listing = survey.listing;
    std::vector<Reading> readings;
    readings.reserve(2 * listing.assets.size() + listing.orphans.size());
    for (const ProjectFiles::Asset& asset : listing.assets) {
        readings.push_back({&asset.path, false});
        if (asset.has_meta) readings.push_back({&asset.path, true});
    }
    for (const std::string& orphan : listing.orphans) readings.push_back({&orphan, true});
    read_all(files, options, survey, readings);

    auto next = readings.begin();
    const auto take = [&]() -> const Result<Meta>& {
        const Result<Meta>& facts = (next++)->facts;
        if (!facts) survey.diagnostics.push_back(facts.error());
        return facts;
    };
    survey.assets.reserve(listing.assets.size() + listing.documents.size());
    for (ProjectFiles::Asset& asset : listing.assets) {
        AssetFile& asset_file = survey.assets.emplace_back(AssetFile{std::move(asset.path)});
        if (const Result<Meta>& content = take()) asset_file.hash = content->hash;
        if (asset.has_meta) {
            const Result<Meta>& meta = take();
            asset_file.recorded = *meta;
            asset_file.is_frozen = !meta;
        } else {
            look_for_unlisted_meta(files, survey, asset_file);
        }
    }
    for (const std::string& orphan : listing.orphans) {
        if (const Result<Meta>& meta = take()) survey.orphans.push_back({orphan, *meta});
    }
}

}  // namespace rondo::detail
