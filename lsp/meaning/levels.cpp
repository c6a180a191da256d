#include "lsp/meaning/levels.h"

#include <set>

#include "rondo/path.h"

namespace rondo::lsp {
namespace {

using Role = LevelSpot::Role;

// Reads steps in turn, passing over each `Some`.
class StepReader {
public:
    explicit StepReader(const Steps& steps) : steps_(steps) {}

    // An empty step after the last.
    Step next() {
        while (next_ < steps_.size() && is_some(steps_[next_].container)) ++next_;
        return next_ < steps_.size() ? steps_[next_++] : (is_past_end_ = true, Step());
    }
    // The position of the step that next() gave.
    [[nodiscard]] std::size_t position() const {
        return is_past_end_ ? LevelSpot::nowhere : next_ - 1;
    }
    // The role, if that step was the last.
    [[nodiscard]] Role if_last(Role role) { return next().container ? Role::none : role; }

private:
    const Steps& steps_;
    std::size_t next_ = 0;
    bool is_past_end_ = false;
};

LevelSpot spot_in_project_file(StepReader steps) {
    LevelSpot spot;
    const std::string_view list = steps.next().field;
    const Step entry = steps.next();
    if (list == "types" && entry.key && has_round_brackets(steps.next().container)) {
        spot.property = steps.position();
    } else if ((list == "types" && entry.is_key) || (list == "includes" && entry.container)) {
        spot.role = Role::type;
    } else if (list == "properties" && entry.is_key) {
        spot.role = steps.if_last(Role::patch_path);
    }
    return spot;
}

LevelSpot spot_in_level(StepReader steps) {
    LevelSpot spot;
    if (steps.next().field != "pieces" || steps.next().container.kind() != Kind::list) return spot;
    Step step = steps.next();
    spot.piece = step.container;
    if (step.field == "id") spot.role = steps.if_last(Role::id);
    if (step.field == "parent") spot.role = steps.if_last(Role::address);
    if (step.field == "type") spot.role = steps.if_last(Role::type);
    if (step.field == "overrides") {
        const Step entry = steps.next();
        spot.override_key = entry.key;
        if (entry.is_key) spot.role = steps.if_last(Role::override_key);
        step = steps.next();
    }
    if (step.field == "props" && has_round_brackets(steps.next().container))
        spot.property = steps.position();
    if (step.field == "patch") {
        spot.patch_action = steps.next().field;
        const Step entry = steps.next();
        if (entry.container.kind() == Kind::map) spot.patch_entry = steps.position();
        if (entry.is_key) spot.role = steps.if_last(Role::patch_path);
    }
    return spot;
}

}  // namespace

LevelSpot level_spot_at(const TextDocument& document, const Steps& steps) {
    if (reports::is_project_file(document.path)) return spot_in_project_file(StepReader(steps));
    if (!reports::is_level_or_mold(document.path)) return {};
    LevelSpot spot = spot_in_level(StepReader(steps));
    if (spot.piece && steps.back().container.name() == "Ref") spot.role = Role::address;
    return spot;
}

SyntaxNode asset_reference_around(SyntaxNode node) {
    if (!is_container(node)) node = node.parent();
    if (node.kind() != Kind::structure || !field_of(node, "path")) return {};
    for (const SyntaxNode item : children_of(node)) {
        if (item.field_name() != "id" && item.field_name() != "path") return {};
    }
    return node;
}

PieceId WrittenPiece::id() const { return parse_piece_id(string_field("id")).value_or(PieceId()); }

std::string WrittenPiece::string_field(std::string_view name) const {
    return node ? string_in(file->tree(), field_of(node, name)) : "";
}

std::string Levels::path_in_project(const TextDocument& file) const {
    return path::inside(project_.root(), file.path).value_or("");
}

std::string Levels::target_of(TextDocument& file, SyntaxNode reference) const {
    const WrittenPiece fields{&file, reference};
    return target_of(fields.string_field("id"), fields.string_field("path"));
}

std::string Levels::target_of(std::string_view id, std::string_view path) const {
    if (id.empty() && path.empty()) return {};
    const Result<std::shared_ptr<const AssetIndex>> assets = project_.assets();
    if (!assets) return {};
    const AssetReference written{parse_asset_id(id).value_or(AssetId()),
                                 path::inside("", path).value_or("")};
    const std::string_view found = (*assets)->find(written);
    return found.empty() ? written.path : std::string(found);
}

TextDocument* Levels::mold_of(const WrittenPiece& piece) {
    const std::string mold = piece ? target_of(*piece.file, field_of(piece.node, "mold")) : "";
    return mold.empty() ? nullptr : workspace_.document_named(path::join(project_.root(), mold));
}

const Scene& Levels::scene_of_mold(const WrittenPiece& copy) {
    return scene_of(copy ? target_of(*copy.file, field_of(copy.node, "mold")) : "");
}

const Scene& Levels::scene_of(const std::string& mold) {
    const auto [scene, is_new] = scenes_.try_emplace(mold);
    if (is_new && reports::is_mold(mold)) scene->second = *project_.load(mold);
    return scene->second;
}

std::vector<SyntaxNode> Levels::pieces_of(TextDocument& file) {
    return children_of(field_of(file.tree().root(), "pieces"));
}

bool Levels::is_root(const WrittenPiece& piece) {
    return piece && reports::is_mold(piece.file->path) &&
           field_of(piece.node, "parent").kind() != Kind::string;
}

const Levels::Index& Levels::index_of(TextDocument& file) {
    const auto [index, is_new] = indexes_.try_emplace(&file);
    for (const SyntaxNode node : is_new ? pieces_of(file) : std::vector<SyntaxNode>()) {
        const WrittenPiece piece{&file, node};
        index->second.pieces.emplace(piece.id(), node);
        if (!index->second.root && is_root(piece)) index->second.root = node;
    }
    return index->second;
}

WrittenPiece Levels::find(TextDocument* file, std::span<const PieceId> address) {
    WrittenPiece piece;
    for (const PieceId step : address) {
        if (piece) file = mold_of(piece);
        piece = {};
        // A variant has the pieces of its base too. Molds may form a cycle while someone types.
        for (std::set<const TextDocument*> seen; !piece;) {
            if (file == nullptr || !seen.insert(file).second) return {};
            const Index& index = index_of(*file);
            const auto found = index.pieces.find(step);
            if (found != index.pieces.end()) piece = {file, found->second};
            if (!piece) file = mold_of({file, index.root});
        }
    }
    return piece;
}

std::string Levels::address_of(TextDocument& file, const LevelSpot& spot) {
    const WrittenPiece piece{&file, spot.piece};
    if (!spot.override_key) return piece.string_field("id");
    return (is_root(piece) ? "" : piece.string_field("id") + "/") +
           string_in(file.tree(), spot.override_key);
}

}  // namespace rondo::lsp
