// Pieces, molds and addresses in texts that may be broken.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "lsp/meaning/syntax.h"
#include "lsp/workspace/workspace.h"

namespace rondo::lsp {

// What the end of some steps means in a level, a mold or project.ron.
struct LevelSpot {
    enum class Role : std::uint8_t {
        none,
        id,            // of a piece
        address,       // a `parent`, or the string of a Ref
        override_key,  // an address inside the copy `piece`
        type,
        patch_path,
    };
    static constexpr std::size_t nowhere = SIZE_MAX;

    Role role = Role::none;
    SyntaxNode piece{};
    SyntaxNode override_key{};  // if it lies in that entry of the piece's `overrides`
    // The positions of the step to a property, and of that to an entry of a patch.
    std::size_t property = nowhere;
    std::size_t patch_entry = nowhere;
    std::string_view patch_action{};
};

LevelSpot level_spot_at(const TextDocument& document, const Steps& steps);
// The `(id: "...", path: "...")` that the node is, or is a field of. Its `id` may be yet to be
// written. Null if there is none.
SyntaxNode asset_reference_around(SyntaxNode node);

// No piece for a mold that could not be loaded.
inline Piece root_of(const Scene& mold) {
    return mold.size() != 0 ? *mold.roots().begin() : Piece();
}

// Where a piece is written.
struct WrittenPiece {
    TextDocument* file = nullptr;
    SyntaxNode node{};

    explicit operator bool() const { return static_cast<bool>(node); }
    [[nodiscard]] PieceId id() const;
    [[nodiscard]] std::string string_field(std::string_view name) const;
};

// Follows addresses through the files of one project, for one request.
class Levels {
public:
    Levels(Workspace& workspace, const TextDocument& document)
        : workspace_(workspace), project_(workspace.project_of(document)) {}

    [[nodiscard]] const Project& project() const { return project_; }
    // The path from the project's root. Empty for a file outside it.
    [[nodiscard]] std::string path_in_project(const TextDocument& file) const;
    // The file that a written reference shows, as a path from the root. Empty if it names none.
    [[nodiscard]] std::string target_of(TextDocument& file, SyntaxNode reference) const;
    [[nodiscard]] std::string target_of(std::string_view id, std::string_view path) const;
    // Null if the piece is no copy, or its mold is missing.
    TextDocument* mold_of(const WrittenPiece& piece);
    // A mold with its copies expanded. It is empty if that cannot be loaded.
    const Scene& scene_of(const std::string& mold);
    const Scene& scene_of_mold(const WrittenPiece& copy);

    static std::vector<SyntaxNode> pieces_of(TextDocument& file);
    // Whether the piece is the root of a mold, which adds no step to an address.
    static bool is_root(const WrittenPiece& piece);
    // The piece at an address from this file, in the file that defines it.
    WrittenPiece find(TextDocument* file, std::span<const PieceId> address);
    // The address from its file of the piece or the override that the spot lies in.
    static std::string address_of(TextDocument& file, const LevelSpot& spot);

private:
    struct Index {
        std::map<PieceId, SyntaxNode> pieces;
        SyntaxNode root;
    };
    const Index& index_of(TextDocument& file);

    Workspace& workspace_;
    Project project_;
    std::map<const TextDocument*, Index> indexes_;
    std::map<std::string, Scene> scenes_;
};

}  // namespace rondo::lsp
