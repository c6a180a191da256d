// From a use to its definition, and from either to all the uses.
#include <algorithm>

#include "lsp/features/features.h"
#include "lsp/meaning/subject.h"
#include "lsp/protocol/uri.h"
#include "rondo/folders.h"
#include "rondo/path.h"
#include "rondo/settings_finder.h"

namespace rondo::lsp {
namespace {

Json location_of(Workspace& workspace, const Place& place) {
    const TextDocument* file = place.file.empty() ? nullptr : workspace.document_named(place.file);
    return file != nullptr ? file->location_of(span_of(place)) : Json();
}

Json location_of(const WrittenPiece& piece) {
    const SyntaxNode id = field_of(piece.node, "id");
    return piece ? piece.file->location_of((id ? id : piece.node).span()) : Json();
}

// The start of a file, which need not be text.
Json start_of_file(Workspace& workspace, const std::string& path) {
    if (!workspace.files().stat(path)) return {};
    const auto open = workspace.open_documents().find(path);
    const std::string uri =
        open != workspace.open_documents().end() ? open->second.uri : uri_of_path(path);
    return TextDocument(uri, path, {"", workspace.units}).location_of({});
}

// The path from the root of the asset or the mold that the subject refers to. Empty if there is
// none.
std::string asset_of(Subject& subject) {
    const SyntaxNode value =
        subject.node.kind() == Kind::some ? subject.node.first_child() : subject.node;
    return subject.context.levels.target_of(subject.context.document,
                                            asset_reference_around(value));
}

// Where the weakest layer, mostly the type's default, gives a property or a part of one.
Json definition_of_part(const Request& request, Context& context, const std::string& path) {
    const Project& project = context.levels.project();
    const Scene& scene = request.document.scene(project);
    const Piece piece = scene.find(Levels::address_of(request.document, context.spot));
    const std::vector<PropertyLayer> layers = scene.explain(piece, *project.path(path));
    return layers.empty() ? Json() : location_of(request.workspace, layers.front().place);
}

Json definition_of_type(const Request& request, const Project& project, std::string_view type) {
    TextDocument* file =
        request.workspace.document_named(path::join(project.root(), "project.ron"));
    if (file == nullptr) return {};
    for (const SyntaxNode key : children_of(field_of(file->tree().root(), "types"))) {
        if (string_in(file->tree(), key) == type) return file->location_of(key.span());
    }
    return {};
}

Json definition_in_schema(Workspace& workspace, const Subject& subject) {
    if (subject.context.values.empty()) return {};
    const Member& member = subject.context.values.front();
    const SchemaVariant* variant = subject.variant();
    const bool has_own_type = !subject.is_field && !member.type.name().empty();
    const Value definition = variant != nullptr                         ? variant->definition
                             : member.field != nullptr && !has_own_type ? member.field->definition
                                                                        : member.type.definition();
    return definition ? location_of(workspace, definition.place()) : Json();
}

// Finds the addresses that name a piece, or pass through it.
class AddressFinder {
public:
    AddressFinder(Levels& levels, const WrittenPiece& target)
        : levels_(levels), target_(target), id_(target.id()) {}

    void search(TextDocument& file, Json::Array& found) {
        const SyntaxTree& tree = file.tree();
        const auto consider = [&](SyntaxNode string, const WrittenPiece& inside) {
            if (reaches_target(file, string_in(tree, string), inside))
                found.push_back(file.location_of(string.span()));
        };
        for (const SyntaxNode piece : Levels::pieces_of(file)) {
            consider(field_of(piece, "parent"), {});
            for (const SyntaxNode key : children_of(field_of(piece, "overrides")))
                consider(key, {&file, piece});
        }
        for (std::uint32_t id = 0; const SyntaxNode node = tree.node(id); ++id) {
            if (node.name() == "Ref") consider(node.first_child(), {});
        }
    }

private:
    bool reaches_target(TextDocument& file, std::string_view written, const WrittenPiece& inside) {
        const Address address = parse_address(written).value_or(Address());
        for (std::size_t count = 1; count <= address.size(); ++count) {
            if (address[count - 1] != id_) continue;
            const WrittenPiece piece = levels_.find(inside ? levels_.mold_of(inside) : &file,
                                                    std::span(address).first(count));
            if (piece.file == target_.file && piece.node.id() == target_.node.id()) return true;
        }
        return false;
    }

    Levels& levels_;
    WrittenPiece target_;
    PieceId id_;
};

Json::Array references_to_piece(Workspace& workspace, Levels& levels, const WrittenPiece& piece) {
    Json::Array found;
    AddressFinder finder(levels, piece);
    finder.search(*piece.file, found);
    if (!reports::is_mold(piece.file->path)) return found;
    SettingsFinder settings(workspace.files());
    const std::string_view root = levels.project().root();
    const auto accept = [&](std::string_view file, FileKind kind) {
        const bool is_folder = kind == FileKind::folder;
        return (is_folder || reports::is_level_or_mold(file)) &&
               !settings.ignores_entry(path::join(root, file), is_folder);
    };
    const Result<Walk> walk = walk_folder(workspace.files(), root, {.accept = accept});
    for (const std::string& each : walk->files) {
        TextDocument* file = workspace.document_named(path::join(root, each));
        if (file != nullptr && file != piece.file) finder.search(*file, found);
    }
    return found;
}

Result<> add_uses(const Request& request, const Project& project, Use::Of of,
                  const std::string& target, Json::Array& found) {
    const Result<Uses> uses = find_uses(project, target);
    if (!uses) return uses.error();
    if (const std::size_t count = uses->problems.size(); count != 0) {
        request.warnings.push_back(
            "Uses may be missing: " + printable(uses->problems[0].place.file) +
            (count > 1 ? " and " + std::to_string(count - 1) + " more" : "") +
            " could not be searched. " + uses->problems[0].message);
    }
    const bool wants_definition = request.params["context"]["includeDeclaration"].is_true();
    for (const Use& use : uses->found) {
        if (use.of != of ||
            (!wants_definition && of != Use::Of::asset && reports::is_project_file(use.place.file)))
            continue;
        if (Json location = location_of(request.workspace, use.place))
            found.push_back(std::move(location));
    }
    return {};
}

}  // namespace

Result<Json> go_to_definition(const Request& request) {
    Subject subject(request.workspace, request.document, request.offset);
    if (!subject.node) return Json();
    if (!subject.address().empty()) return location_of(subject.piece());
    if (const std::string asset = asset_of(subject); !asset.empty())
        return start_of_file(request.workspace,
                             path::join(subject.context.levels.project().root(), asset));
    if (subject.context.spot.role == LevelSpot::Role::type && !subject.is_field)
        return definition_of_type(request, subject.context.levels.project(), subject.string());
    const Json in_schema =
        subject.name() ? Json() : definition_in_schema(request.workspace, subject);
    return in_schema || subject.part().empty()
               ? in_schema
               : definition_of_part(request, subject.context, subject.part());
}

Result<Json> find_references(const Request& request) {
    Subject subject(request.workspace, request.document, request.offset);
    Levels& levels = subject.context.levels;
    if (levels.project().root().empty()) return Json();
    Json::Array found;
    std::string asset = asset_of(subject);
    if (const WrittenPiece piece = subject.piece()) {
        found = references_to_piece(request.workspace, levels, piece);
        if (request.params["context"]["includeDeclaration"].is_true())
            found.insert(found.begin(), location_of(piece));
        // Each copy of a mold stands for its root.
        if (Levels::is_root(piece)) asset = levels.path_in_project(*piece.file);
    } else if (subject.context.steps.size() == 1 && subject.node.field_name() == "id") {
        asset = levels.path_in_project(request.document);
    }
    std::optional<Subject::Name> name = subject.name();
    if (!name && asset.empty() && found.empty() && !subject.part().empty())
        name = {Use::Of::property, subject.part(), {}};
    Result<> done;
    if (name || !asset.empty())
        done = add_uses(request, levels.project(), name ? name->of : Use::Of::asset,
                        name ? name->text : asset, found);
    return done ? Result<Json>(std::move(found)) : done.error();
}

}  // namespace rondo::lsp
