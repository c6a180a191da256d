#include <algorithm>

#include "project_path.h"
#include "reference_check.h"
#include "rondo/detail/field_reader.h"
#include "scan/parallel.h"
#include "scan/survey.h"

namespace rondo::detail {
namespace {

struct DocumentReading {
    ProjectDocument source;
    Result<> status{};
    bool has_fixed_shape = false;  // and a `version`, unlike the game's other `.ron` files
    bool has_text = false;
    std::vector<Diagnostic> warnings{};
    std::vector<std::string> paths_beside_ids{};
};

// In a text that does not parse, all that can be told is which strings stand next to an ID.
std::vector<std::string> strings_beside_ids(std::string_view text) {
    std::vector<std::string_view> parts;
    for (std::size_t at = 0; at < text.size(); at += parts.back().size() + 1) {
        parts.push_back(text.substr(at, text.find('"', at) - at));
    }
    std::vector<std::string> strings;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (!parse_asset_id(parts[i])) continue;
        if (i >= 2) strings.push_back(project_path(parts[i - 2]).value_or(""));
        if (i + 2 < parts.size()) strings.push_back(project_path(parts[i + 2]).value_or(""));
    }
    return strings;
}

// In the game's own `.ron` files, a struct that is not quite a reference is just its own data.
void collect_references(DocumentReading& reading) {
    ProjectDocument& source = reading.source;
    const bool is_scene = reading.has_fixed_shape;
    Locator locator = source.document.locator();
    for (const Value value : source.document.root().subtree()) {
        if (!is_asset_reference(value) || (!is_scene && !value["id"])) continue;
        if (Result<AssetReference> target = read_asset_reference(value, &locator)) {
            source.references.push_back({value.id(), *std::move(target)});
        } else if (is_scene) {
            reading.warnings.push_back(as_warning(target.error()));
        }
    }
}

Result<> read_project_document(FileSystem& files, const std::string& file,
                               DocumentReading& reading) {
    const Result<TextFile> text = read_text(files, file);
    if (!text) return text.error();
    reading.has_text = true;
    Result<Document> document = parse(text->text.view(), {.file = file});
    Result<> status = document ? Result<>() : document.error();
    if (status && reading.has_fixed_shape) {
        status = refuse_newer_version(document->root());
    }
    if (!status) {
        reading.paths_beside_ids = strings_beside_ids(text->text.view());
        return status;
    }
    reading.source.document = *std::move(document);
    reading.source.encoding = text->encoding;
    collect_references(reading);
    return {};
}

// Without line endings, and without the references, which the same scan may rewrite.
Hash128 hash_mold(const ProjectDocument& mold) {
    std::string text;
    std::uint32_t at = 0;
    for (const FoundReference& reference : mold.references) {
        const Span span = mold.document.value(reference.value_id).span();
        text += mold.document.text({at, span.begin});
        at = span.end;
    }
    text += mold.document.text().substr(at);
    std::erase(text, '\r');
    return hash_bytes(text);
}

void add_mold(const DocumentReading& reading, Survey& survey) {
    AssetFile& asset_file = survey.assets.emplace_back(AssetFile{reading.source.path});
    asset_file.is_frozen = true;
    if (!reading.status) return;
    const Result<AssetId> id = read_mold_id(reading.source.document);
    if (!id) return survey.diagnostics.push_back(id.error());
    asset_file.is_frozen = false;
    asset_file.recorded.id = *id;
    asset_file.hash = hash_mold(reading.source);
}

}  // namespace

void survey_documents(FileSystem& files, const ScanOptions& options, Survey& survey) {
    const std::vector<std::string>& paths = survey.listing.documents;
    std::vector<DocumentReading> readings(paths.size());
    run_stage(options, "Reading references", paths.size(), [&](std::size_t i) {
        readings[i].source.path = paths[i];
        readings[i].has_fixed_shape = is_scene_path(paths[i]) || (paths[i] == project_file_name &&
                                                                  survey.listing.has_project_file);
        readings[i].status = read_project_document(files, survey.file(paths[i]), readings[i]);
    });

    const auto asset_count = static_cast<std::ptrdiff_t>(survey.assets.size());
    for (DocumentReading& reading : readings) {
        if (is_mold_path(reading.source.path)) add_mold(reading, survey);
        for (Diagnostic& warning : reading.warnings)
            survey.diagnostics.push_back(std::move(warning));
        if (reading.status) {
            survey.documents.push_back(std::move(reading.source));
        } else {
            survey.diagnostics.push_back(reading.status.error());
            survey.has_unreadable_document |= !reading.has_text;
            survey.paths_in_broken_documents.insert(reading.paths_beside_ids.begin(),
                                                    reading.paths_beside_ids.end());
        }
    }
    std::inplace_merge(survey.assets.begin(), survey.assets.begin() + asset_count,
                       survey.assets.end(),
                       [](const AssetFile& a, const AssetFile& b) { return a.path < b.path; });
}

}  // namespace rondo::detail
