
#include "hash_tables.h"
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
    bool has_unique_stamp = true;
    FileInfo info{};
    Hash128 stamp{};
    Hash128 key{};
    Result<Meta> facts = Meta{};
};

std::string file_of(const Survey& survey, const Reading& reading) {
    std::string file = survey.file(*reading.asset);
    if (reading.is_meta) file += meta_suffix;
    return file;
}

void take_stamp(FileSystem& files, const Survey& survey, Reading& reading) {
    const std::string file = file_of(survey, reading);
    const Result<FileInfo> info = files.stat(file);
    if (!info) {
        reading.facts = info.error();
        return;
    }
    // From the root on, so that the key does not depend on the working folder.
    const std::size_t size = reading.asset->size() + (reading.is_meta ? meta_suffix.size() : 0);
    reading.info = *info;
    reading.stamp = file_stamp(*info);
    reading.key = cache_key(std::string_view(file).substr(file.size() - size), reading.stamp);
}

// On a drive without file IDs, two files of one size and time have one stamp. If one were moved
// over the other, the cache could not tell, so it is used for neither.
void look_up(const ScanCache& cache, std::vector<Reading>& readings) {
    HashMap<Hash128, Reading*, HashOf128Bits> by_stamp;
    by_stamp.reserve(readings.size());
    for (Reading& reading : readings) {
        const auto [first, is_new] = by_stamp.emplace(reading.stamp, &reading);
        if (!is_new) reading.has_unique_stamp = first->second->has_unique_stamp = false;
    }
    for (Reading& reading : readings) {
        const Meta* facts = cache.find(reading.key);
        reading.is_cached = facts != nullptr && reading.facts && reading.has_unique_stamp;
        if (reading.is_cached) reading.facts = *facts;
    }
}

// The cache holds only Rondo's own.
MetaOwners find_meta_owners(FileSystem& files, const Survey& survey,
                            const std::vector<Reading>& readings) {
    MetaOwners owners;
    for (const Reading& reading : readings) {
        if (!reading.is_meta) continue;
        const Result<Meta> meta =
            reading.is_cached ? reading.facts : load_meta(files, file_of(survey, reading));
        owners.rondo |= meta.ok();
        if (meta.error().code == "foreign-meta" && owners.foreign_file.empty()) {
            owners.foreign_file = meta_path(*reading.asset);
        }
    }
    return owners;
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
        if (!reading.facts || !reading.has_unique_stamp) continue;
        if (!reading.is_cached && !cache.is_settled(reading.info)) continue;
        records.push_back({reading.key, *reading.facts});
        has_news |= !reading.is_cached;
    }
    if (has_news || records.size() != cache.size()) cache.save(records);
}

void read_uncached(FileSystem& files, const ScanOptions& options, Survey& survey, ScanCache& cache,
                   std::vector<Reading>& readings) {
    std::vector<Reading*> unknown;
    for (Reading& reading : readings) {
        if (reading.is_cached || !reading.facts) continue;
        unknown.push_back(&reading);
        if (!reading.is_meta) ++survey.hashed_count;
    }
    const bool keeps_cache = options.update_cache && survey.may_create_metas;
    if (keeps_cache && !unknown.empty()) cache.start_clock();
    run_stage(options, "Hashing", unknown.size(),
              [&](std::size_t i) { unknown[i]->facts = read_facts(files, survey, *unknown[i]); });
    if (keeps_cache) update_cache(cache, readings);
}

}  // namespace

bool survey_assets(FileSystem& files, const ScanOptions& options, Survey& survey) {
    const std::vector<std::string>& orphans = survey.listing.orphans;
    std::vector<Reading> readings;
    readings.reserve(2 * survey.assets.size() + orphans.size());
    for (const AssetFile& asset : survey.assets) {
        if (!is_document_path(asset.path)) readings.push_back({&asset.path, false});
        if (asset.has_meta) readings.push_back({&asset.path, true});
    }
    for (const std::string& orphan : orphans) readings.push_back({&orphan, true});

    ScanCache cache(files, survey.root);
    run_stage(options, "Looking for changes", readings.size(),
              [&](std::size_t i) { take_stamp(files, survey, readings[i]); });
    look_up(cache, readings);
    if (!survey.listing.has_project_file && !options.force &&
        !spare_foreign_tree(files, find_meta_owners(files, survey, readings), survey)) {
        return false;
    }
    read_uncached(files, options, survey, cache, readings);

    auto next = readings.begin();
    const auto take = [&]() -> const Result<Meta>& {
        const Result<Meta>& facts = (next++)->facts;
        if (!facts) survey.diagnostics.push_back(facts.error());
        return facts;
    };
    for (AssetFile& asset : survey.assets) {
        if (!is_document_path(asset.path)) {
            if (const Result<Meta>& content = take()) asset.hash = content->hash;
        }
        if (asset.has_meta) {
            take_meta(survey, asset, (next++)->facts);
        } else if (!asset.is_mold()) {
            look_for_unlisted_meta(files, survey, asset);
        }
    }
    for (const std::string& orphan : orphans) {
        if (const Result<Meta>& meta = take()) survey.orphans.push_back({orphan, *meta});
    }
    return true;
}

}  // namespace rondo::detail
