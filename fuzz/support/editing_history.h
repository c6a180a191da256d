// A series of random editor operations on any project, and the laws that it must keep:
//
// - After each, the scene, its warnings and its places are those of a fresh load of the text.
//   If a game plays in the scene meanwhile, that is after restoring the game's changes.
// - An operation or a group that is refused, or finds no memory, changes nothing.
// - last_update() names each piece that any other has changed.
// - Undoing a step gives the bytes from before it in every file, and redoing those from after it.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "generator/random.h"
#include "rondo/folders.h"
#include "rondo/memory_file_system.h"
#include "support/random_edits.h"

namespace rondo::fuzz {

class EditingHistory {
public:
    enum class Game : std::uint8_t { only_drags, plays };

    // Takes steps until `random` says to stop. Returns the first broken law, or an empty text.
    static std::string run(MemoryFileSystem& files, const std::string& path, Random& random,
                           Game game = Game::only_drags) {
        const FullHeap::Counting uncounted(false);
        Result<SceneEditor> editor = SceneEditor::open(
            *Project::open("", {.files = &files, .allocator = FullHeap::allocator()}), path, {1});
        if (!editor) return {};
        editor->scene().set_id_generator({2});
        EditingHistory history(files, path, *editor, random);
        for (int step = 0; step < 30 && history.problem_.empty(); ++step) {
            const std::size_t choice = random.below(64);
            if (choice == 0) break;
            if (game == Game::plays && random.one_in(3)) history.play();
            choice < 8 ? history.undo() : choice < 12 ? history.redo() : history.edit();
        }
        while (history.problem_.empty() && !editor->undo_name().empty()) history.undo();
        history.expect(history.position_ == 0, "every step can be undone");
        while (history.problem_.empty() && !editor->redo_name().empty()) history.redo();
        history.expect(history.position_ + 1 == history.versions_.size(),
                       "every step can be redone");
        return history.problem_;
    }

private:
    using Looks = std::map<PieceId, std::string>;

    EditingHistory(MemoryFileSystem& files, std::string path, SceneEditor& editor, Random& random)
        : files_(files),
          path_(std::move(path)),
          editor_(editor),
          random_(random),
          edits_(editor, random, mold_paths()),
          versions_{all_bytes()} {}

    void expect(bool holds, const std::string& law, const std::string& detail = {}) {
        if (holds || !problem_.empty()) return;
        problem_ =
            law + "\n" + detail + "\nafter: " + edits_.log + "\n" + std::string(editor_.text());
    }
    void expect_equal(const std::string& found, const std::string& wanted, const std::string& law) {
        if (found != wanted) expect(false, law, found + "\n-- instead of --\n" + wanted);
    }

    [[nodiscard]] std::vector<std::string> mold_paths() const {
        std::vector<std::string> paths = walk_folder(files_, "")->files;
        std::erase_if(paths, [](const std::string& path) { return !path.ends_with(".mold"); });
        return paths;
    }
    // A mold that was made and saved stays on the disk, so only the first ones count.
    [[nodiscard]] std::string all_bytes() const {
        std::string bytes(editor_.text());
        for (const std::string& mold : edits_.molds) {
            if (mold != path_) bytes += read_file(files_, mold)->view();
        }
        return bytes;
    }

    static Looks looks_of(const Scene& scene) {
        Looks looks;
        for (const Piece piece : scene.pieces()) {
            looks[piece.id()] =
                to_string(piece.parent().id()) +
                look_of(piece, [](const Piece& target) { return to_string(target.id()); });
        }
        return looks;
    }

    [[nodiscard]] std::string everything_about(const Scene& scene) const {
        std::string text;
        for (const Piece piece : scene.pieces()) {
            text += to_string(piece.address()) + " in " + to_string(piece.parent().id()) +
                    std::string(piece.mold()) +
                    look_of(piece, [](const Piece& target) { return to_string(target.id()); });
            for (const PropertyLayer& layer : scene.explain(piece, piece.keys().back())) {
                text += " @" + std::to_string(layer.place.line) + ":" +
                        std::to_string(layer.place.column);
            }
            text += "\n";
        }
        // Restoring returns its warnings, and a rebuild adds them to the scene's.
        if (edits_.has_played) return text;
        std::vector<std::string> warnings;
        for (const Diagnostic& each : scene.warnings()) {
            warnings.push_back(each.place.file + ":" + std::to_string(each.place.line) + ":" +
                               std::to_string(each.place.column) + each.message + "\n");
        }
        std::sort(warnings.begin(), warnings.end());
        for (const std::string& warning : warnings) text += warning;
        return text;
    }

    // Runs it with the memory that `random_` grants.
    template <class Operation>
    Result<> run_with_little_memory(const Operation& operation) {
        const std::size_t first = random_.below(std::size_t{8} << random_.below(9));
        const FullHeap heap(is_memory_short_ ? first : SIZE_MAX, random_.one_in(2));
        return operation();
    }

    // Returns whether the operation succeeded.
    template <class Operation>
    bool take_step(const Operation& operation) {
        const Scene& scene = editor_.scene();
        const auto state = [&] {
            return std::string(editor_.text()) + everything_about(scene) +
                   std::string(editor_.undo_name()) + std::string(editor_.redo_name()) +
                   (editor_.has_unsaved_changes() ? "*" : "");
        };
        const std::string old_state = state();
        for (const Piece piece : scene.pieces()) handles_.emplace(piece.id(), piece);
        Looks before = looks_of(scene);
        SceneChanges played = scene.changes();
        const Result<> done = run_with_little_memory(operation);
        expect(edits_.problem.empty(), edits_.problem);
        expect(done.error().code != "out-of-memory" || FullHeap::has_refused(),
               "memory is lacking only when it is");
        if (!done) {
            edits_.log += " (" + std::string(done.error().code) + ")";
            expect_equal(state(), old_state, "a failure changes nothing");
        }
        const bool has_dragged = edits_.is_dragging;
        edits_.end_drag();
        expect_follower_in_step();
        for (const auto& [id, handle] : handles_) {
            expect(scene.find(id) ? handle == scene.find(id) : !handle,
                   "a handle works whenever its piece is there", to_string(id));
        }
        if (!done) return false;
        if (!has_dragged) expect_update_to_cover(std::move(before), looks_of(scene));
        // What becomes of the changes to a piece that goes, or gets another ID, has its own tests.
        const bool keeps_ids =
            editor_.last_update().removed.empty() && old_state.find("was:") == std::string::npos;
        expect_to_equal_fresh_load(keeps_ids ? played : scene.changes());
        return true;
    }

    // As an engine would that keeps a copy of each piece, and queries them.
    void expect_follower_in_step() {
        Scene& scene = editor_.scene();
        Result<RecentChanges> recent = scene.take_recent_changes();
        if (!recent) {
            followed_.clear();
            recent = scene.take_recent_changes();
        }
        for (const PieceId id : recent->removed)
            expect(followed_.erase(id) == 1, "a follower loses only what it has");
        for (const Piece& piece : recent->added)
            expect(followed_.insert(piece.id()).second, "a follower gains only what it lacks");
        std::size_t queried = 0;
        std::set<std::string_view> types;
        for (const Piece piece : scene.pieces()) {
            expect(followed_.contains(piece.id()), "a follower has every piece");
            if (!types.insert(piece.type()).second) continue;
            for (const Piece& found : scene.of_type(piece.type()))
                queried += found && found.type() == piece.type() ? 1U : 0U;
        }
        expect(followed_.size() == scene.size() && queried == scene.size(),
               "followers and queries count the pieces");
    }

    void expect_update_to_cover(Looks before, const Looks& after) {
        const SceneUpdate& update = editor_.last_update();
        for (const PieceId id : update.removed)
            expect(before.erase(id) == 1, "what is removed was there");
        for (const PieceId id : update.added)
            expect(before.emplace(id, "").second, "what is added is new");
        for (const auto* ids : {&update.added, &update.changed}) {
            for (const PieceId id : *ids) before[id] = after.contains(id) ? after.at(id) : "";
        }
        // A Ref's text is the same when its target comes or goes.
        const auto same_but_for_refs = [](const auto& a, const auto& b) {
            return a.first == b.first &&
                   (a.second == b.second || a.second.find("Ref") != std::string::npos);
        };
        expect(
            std::equal(before.begin(), before.end(), after.begin(), after.end(), same_but_for_refs),
            "the update names all that changed");
    }

    // Of `played` only the structure counts, since an edit may replace the game's values.
    void expect_to_equal_fresh_load(SceneChanges played) {
        if (edits_.has_edited_molds || random_.one_in(8)) {
            const Result<> saved = editor_.save();
            expect(saved && !editor_.has_unsaved_changes(), "it saves", to_string(saved.error()));
        }
        expect(
            editor_.has_unsaved_changes() == (editor_.text() != read_file(files_, path_)->view()),
            "has_unsaved_changes() follows the text");
        Result<Scene> fresh =
            Project::open("", {.files = &files_})->load(*parse(editor_.text(), {.file = path_}));
        expect(fresh.ok(), "the text loads", to_string(fresh.error()));
        if (edits_.has_played) {
            SceneChanges now = editor_.scene().changes();
            played.changed = std::move(now.changed);
            played.patched = std::move(now.patched);
            expect(fresh->apply(played).ok(), "the game's changes apply");
        }
        expect_equal(everything_about(editor_.scene()), everything_about(*fresh),
                     "it equals a fresh load");
    }

    void play() {
        const Scene& scene = editor_.scene();
        const Looks before = looks_of(scene);
        // A mold that is spawned in its own editor is the one that was saved at the time.
        edits_.play(path_.ends_with(".level"));
        for (const auto& [id, look] : before) {
            if (!scene.find(id)) handles_.erase(id);
        }
    }

    void edit() {
        const std::string name = "step " + std::to_string(++steps_);
        edits_.log += "\n" + name;
        is_memory_short_ = random_.one_in(3);
        const std::size_t choice = random_.below(12);
        if (choice >= 10) edits_.drag();
        if (choice >= 6 && choice < 8) return edit_without_group();
        const auto work = [&]() -> Result<> {
            const Result<> done = choice == 10 ? edits_.keep_drag() : edits_.make_some();
            return done && (choice != 10 && choice >= 8) ? Diagnostic{"given-up"} : done;
        };
        // An operation that changes no text adds no step, which only a name of its own can show.
        const bool is_done = take_step([&] { return edits_.group(name, work); });
        if (editor_.undo_name() != name)
            return expect_equal(all_bytes(), versions_[position_], "a change is a step");
        expect(is_done, "a refusal is no step");
        versions_.resize(++position_);
        versions_.push_back(all_bytes());
    }

    void edit_without_group() {
        take_step([&] { return edits_.make_one(); });
        if (all_bytes() == versions_[position_]) return;
        versions_.resize(++position_);
        versions_.push_back(all_bytes());
    }

    // Tries again, with enough memory, if there was too little.
    bool take_step_surely(Result<> (SceneEditor::*step)()) {
        const auto call = [&] { return RandomEdits::counted([&] { return (editor_.*step)(); }); };
        is_memory_short_ = random_.one_in(4);
        return take_step(call) || (std::exchange(is_memory_short_, false) && take_step(call));
    }

    void undo() {
        edits_.log += ", undo";
        const bool is_done = take_step_surely(&SceneEditor::undo);
        expect(is_done == (position_ != 0), "a step can be undone");
        if (is_done && position_ != 0)
            expect_equal(all_bytes(), versions_[--position_],
                         "undoing gives the bytes from before");
    }

    void redo() {
        edits_.log += ", redo";
        const bool has_next = position_ + 1 != versions_.size();
        expect(take_step_surely(&SceneEditor::redo) == has_next, "an undone step can be redone");
        if (has_next)
            expect_equal(all_bytes(), versions_[++position_], "redoing gives the bytes from after");
    }

    MemoryFileSystem& files_;
    std::string path_;
    SceneEditor& editor_;
    Random& random_;
    RandomEdits edits_;
    std::map<PieceId, Piece> handles_;  // the first of each piece
    std::set<PieceId> followed_;
    bool is_memory_short_ = false;
    std::vector<std::string> versions_;
    std::size_t position_ = 0;
    int steps_ = 0;
    std::string problem_;
};

}  // namespace rondo::fuzz
