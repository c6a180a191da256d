// The files that an editor has open, and how a change to their texts reaches its scene.
//
// Every edit, undo and redo is a TextChange. It goes to the pieces that it touches alone: those
// whose text it changes, the copies of a mold that it changes, and those that move or go with them.
// Where the game's changes must be restored anew, the scene is rebuilt from the whole texts. Either
// way the scene is what opening the files would give.
#pragma once

#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>

#include "editor/group.h"
#include "rondo/scene_editor.h"
#include "runtime/edited_pieces.h"

namespace rondo::detail {

struct SceneEditorState final : WorldOwner {
    // A text that someone has given for a file in conflict.
    struct Settlement {
        std::size_t versions = 0;  // a hash of our text and the disk's, which it is meant for
        SharedSource text{};
    };

    SceneEditorState(World& scene, IdGenerator generator, bool is_new);

    static Result<SceneEditor> start(const Project& project, const SharedSource& source,
                                     IdGenerator ids, bool is_new);
    // Null if the editor has no file.
    static SceneEditorState* of(SceneEditor& editor) noexcept {
        const World* world = PieceAccess::world(editor.scene_).get();
        return world != nullptr && world->owner == editor.state_ ? editor.state_.get() : nullptr;
    }

    [[nodiscard]] const Source& file() const noexcept { return *world.content->level->source; }
    [[nodiscard]] bool is_file_unsaved() const noexcept {
        return !saved || text->fingerprint() != saved_fingerprint;
    }
    // Valid until the next change.
    [[nodiscard]] std::string_view whole_text();
    // The text of a mold as the scene has it, or else as the disk has. Null if there is none.
    [[nodiscard]] SharedSource mold_source(const std::string& path) const;
    // A source with the name, path and encoding of `like`. It fails if that has an error.
    Result<SharedSource> source_from(std::string_view new_text, const Source& like) const;
    // The table of these pieces of an excerpt, which loses its others. Null if it has an error.
    static std::unique_ptr<Table> flatten_excerpt(MoldLibrary& library, const SharedSource& excerpt,
                                                  std::span<const PieceId> pieces);

    // Makes the changes, as one step of the history or as a part of the open group. With `disk`,
    // the editor also takes those files for the saved ones, and reads all other molds anew.
    Result<> perform(std::string_view name, std::list<TextChange> changes,
                     const Superseded& superseded = {}, const DiskFiles* disk = nullptr);
    // What the editor takes to be on the disk, for these files.
    [[nodiscard]] DiskFiles saved_versions(const DiskFiles& files) const;
    // Makes or takes back changes without a note in the history.
    Result<SceneUpdate> make(const std::list<TextChange>& changes, Direction direction,
                             const Superseded& superseded = {}, const DiskFiles* disk = nullptr);

    // Takes back all that a group did, without needing memory. False, and it has done nothing, if
    // the game has meanwhile changed the scene's structure.
    [[nodiscard]] bool go_back_before(Group& ended) noexcept;

    Result<> allow_reload(const std::string& path) override;
    Result<SharedSource> whole_source() override;
    bool prepare_for(const Table& level) override;
    void finish_rebuild(std::unique_ptr<WorldContent> old) noexcept override;
    void note_reloaded_file() noexcept override;
    Place place_of(const Source& source, const Value& value) override;

    World& world;  // which owns this
    IdGenerator ids;
    std::unique_ptr<SplitText> text;
    SharedSource saved;  // null for a file that is not on the disk yet
    std::uint64_t saved_fingerprint = 0;
    Drafts drafts{};
    History history{};
    std::optional<Group> group{};
    SceneUpdate last_update{};
    std::vector<ConflictedFile> conflicts{};
    std::map<std::string, Settlement> settlements{};  // by path

private:
    // In in_place.cpp. No value, and no change, if it takes a rebuild.
    Result<std::optional<SceneUpdate>> make_in_place(std::span<const DirectedChange> changes,
                                                     const Superseded& superseded);
    void swap_molds(OpenMolds& other) noexcept;
    // The file with all its fields, but with hardly any pieces.
    Result<SharedSource> frame() const;

    Result<OpenMolds> molds_after(std::span<const DirectedChange> changes,
                                  const DiskFiles* disk) const;
    Result<SceneUpdate> make_by_rebuilding(std::span<const DirectedChange> changes,
                                           const Superseded& superseded, const DiskFiles* disk);
    Result<SharedSource> changed_source(SplitText& file_text,
                                        std::span<const DirectedChange> changes,
                                        const Source& like) const;

    std::mutex mutex_;  // for the threads that read the scene
    std::optional<std::string> whole_text_;
    std::unique_ptr<SplitText> prepared_text_;
    std::optional<BeforeRebuild> prepared_way_back_;
    std::uint64_t replaced_fingerprint_ = 0;
};

}  // namespace rondo::detail
