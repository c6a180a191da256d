#include "messages.h"
#include "rondo/detail/field_reader.h"
#include "rondo/detail/project_path.h"
#include "rondo/detail/project_version.h"
#include "scan/parallel.h"
#include "scan/survey.h"

namespace rondo::detail {
namespace {

struct DocumentReading {
    ProjectDocument source;
    Result<> status{};
    bool has_fixed_shape = false;   // and a `version`, unlike the game's other `.ron` files
    std::optional<Hash128> hash{};  // no value if the file cannot be read
    bool has_text = false;
    std::vector<Diagnostic> warnings{};
    std::vector<std::string> unwritable_mentions{};
};

// In a text that does not parse, all that can be told is which IDs it has, and the strings beside
// them.
std::vector<std::string> ids_and_neighbours(std::string_view text) {
    std::vector<std::string_view> parts;
    for (std::size_t at = 0; at < text.size(); at += parts.back().size() + 1) {
        parts.push_back(text.substr(at, text.find('"', at) - at));
    }
    std::vector<std::string> strings;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const std::optional<AssetId> id = parse_asset_id(parts[i]);
        if (!id) continue;
        strings.push_back(to_string(*id));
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
    Result<Buffer> bytes = read_file(files, file);
    if (!bytes) return bytes.error();
    reading.hash = hash_content(file, bytes->view());
    const Result<TextFile> text = decode_text(*std::move(bytes), file);
    if (!text) return text.error();
    reading.has_text = true;
    Result<Document> document = parse(text->text.view(), {.file = file});
    Result<> status = document ? Result<>() : document.error();
    if (status && reading.has_fixed_shape) {
        status = refuse_newer_version(document->root(), project_format_version);
    }
    if (!status) {
        reading.unwritable_mentions = ids_and_neighbours(text->text.view());
        return status;
    }
    reading.source.document = *std::move(document);
    reading.source.encoding = text->encoding;
    collect_references(reading);
    return {};
}

void describe_asset(const DocumentReading& reading, AssetFile& asset, Survey& survey) {
    asset.hash = reading.hash;
    if (!asset.is_mold()) return;
    const Result<AssetId> id =
        reading.status ? read_mold_id(reading.source.document) : reading.status.error();
    asset.recorded.id = *id;
    asset.is_frozen = !id;
    if (!id && reading.status) survey.diagnostics.push_back(id.error());
}

void note_references(const ProjectDocument& source, Survey& survey) {
    const bool is_outside = survey.listing.is_outside(source.path);
    for (const auto& [value_id, target] : source.references) {
        if (is_ron_path(target.path)) {
            if (const auto named = survey.position_of(target.path))
                survey.assets[*named].wants_id = true;
        }
        if (is_outside && target.id) {
            survey.unwritable_mentions.insert(target.path);
            survey.unwritable_mentions.insert(to_string(target.id));
        }
    }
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

    for (DocumentReading& reading : readings) {
        if (const std::optional<std::size_t> own = survey.position_of(reading.source.path)) {
            describe_asset(reading, survey.assets[*own], survey);
        }
        for (Diagnostic& warning : reading.warnings) {
            survey.diagnostics.push_back(std::move(warning));
        }
        if (reading.status) {
            note_references(reading.source, survey);
            survey.documents.push_back(std::move(reading.source));
        } else {
            survey.diagnostics.push_back(reading.status.error());
            survey.has_unreadable_document |= !reading.has_text;
            for (const std::string& mention : reading.unwritable_mentions) {
                survey.unwritable_mentions.insert(mention);
            }
        }
    }
}

}  // namespace rondo::detail
