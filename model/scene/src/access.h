// The way from the public handles to what they stand for.
#pragma once

#include <memory>

#include "rondo/project.h"

namespace rondo::detail::inline scenes {

struct PieceAccess {
    static Key key(const std::string* name, std::uint32_t number) noexcept {
        Key key;
        key.name_ = name;
        key.number_ = number;
        return key;
    }
    static Key key(const Slot& slot) noexcept { return key(slot.name, slot.key); }
    static const std::string* name(Key key) noexcept { return key.name_; }
    static std::uint32_t number(Key key) noexcept { return key.number_; }

    static Piece piece(const World* world, const Record& record, std::uint32_t number) noexcept {
        Piece piece;
        piece.record_ = &record;
        piece.world_ = world;
        piece.number_ = number;
        piece.generation_ = record.generation;
        return piece;
    }
    static const World* world(const Piece& piece) noexcept { return piece.world_; }
    static const Record& record(const Piece& piece) noexcept { return *piece.record_; }
    static std::uint32_t number(const Piece& piece) noexcept { return piece.number_; }

    static Cell cell(const Property& property) noexcept { return property.in_force(); }
    static const Piece& piece(const Property& property) noexcept { return property.piece_; }
    static Key key(const Property& property) noexcept { return property.key_; }

    // The children of `parent`, or the roots for no piece. With `descends`, every piece.
    static PieceRange range(const World* world, const Piece& parent, bool descends) noexcept {
        PieceRange range;
        range.world_ = world;
        range.parent_ = parent;
        range.descends_ = descends;
        return range;
    }

    static std::unique_ptr<World>& world(Scene& scene) noexcept { return scene.world_; }
    static const World* world(const Scene& scene) noexcept { return scene.world_.get(); }
    static const std::shared_ptr<ProjectState>& state(const Project& project) noexcept {
        return project.state_;
    }
};

}  // namespace rondo::detail::inline scenes
