// An open group of operations: its step for the history, and all that taking it back needs.
#pragma once

#include <list>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "editor/history.h"
#include "editor/split_text.h"
#include "runtime/way_back.h"

namespace rondo::detail::inline scenes {

// A mold, other than the editor's own file, that differs from the one on the disk.
struct Draft {
    SharedSource saved;  // null for a file that is not on the disk yet
    SharedSource current;
    std::uint32_t height = 0;
};
using Drafts = std::map<std::string, Draft>;  // by path

// The molds as an editor has them.
struct OpenMolds {
    std::shared_ptr<MoldLibrary> library;
    Drafts drafts;
};

// An edit that only some of the file's pieces have seen.
struct EditInPlace {
    EditInPlace(SplitText& file_text, World& world) noexcept
        : text(file_text), pieces(world), structure_version(world.content->structure_version) {}

    SplitText::Trial text;
    ReplacedPieces pieces;
    std::optional<OpenMolds> molds{};  // as they were, if it has changed one
    std::uint64_t structure_version;
};

// What a rebuild has replaced.
struct BeforeRebuild {
    std::unique_ptr<World> world;
    std::unique_ptr<SplitText> text;
    Drafts drafts;
};

// Refuses what must not happen inside a group.
inline Diagnostic in_group() {
    return {"in-group", "a group may yet be taken back, so it cannot use the disk"};
}

struct Group {
    History::Prepared step;
    std::list<SceneUpdate> updates{};
    // From the group's first rebuild. No later change needs a way back of its own.
    std::optional<BeforeRebuild> rebuilt{};
    // Those before that rebuild, in order.
    std::list<EditInPlace> edits{};
};

}  // namespace rondo::detail::inline scenes
