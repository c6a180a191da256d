// A history of playing, saving, loading, editing the files and undoing those edits, and the laws
// that it must keep:
//
// - Loading a save loses none of its changes and makes up none, whatever the files hold now.
// - Each saved change applies or is reported, and so is each piece that is left out.
// - Reloading a changed file gives what loading the save anew would.
// - Undoing an edit gives the scene and the save from before it, unless the game went on meanwhile.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "generator/random.h"
#include "rondo/memory_file_system.h"
#include "rondo/project.h"
#include "rondo/scene_state.h"
#include "support/scene_files.h"

namespace rondo::fuzz {

class ProgressHistory {
public:
    // Takes steps until `random` says to stop. Returns the first broken law, or an empty text.
    static std::string run(Random& random) {
        ProgressHistory history(random);
        for (int step = 0; step < 40 && history.problem_.empty(); ++step) {
            const std::size_t choice = random.below(32);
            if (choice == 0) break;
            if (choice < (step < 10 ? 28U : 8U)) {
                history.play();
            } else if (choice % 4 == 0) {
                history.save_and_load();
            } else if (choice % 4 == 1) {
                history.undo();
            } else {
                history.edit();
            }
        }
        while (history.problem_.empty() && !history.before_edits_.empty()) history.undo();
        return history.problem_;
    }

private:
    struct Session {
        std::unique_ptr<MemoryFileSystem> disk = std::make_unique<MemoryFileSystem>();
        Scene scene{};
    };
    struct Snapshot {
        SceneFiles files;
        std::optional<std::string> scene_and_save;  // none once the game has gone on
    };

    explicit ProgressHistory(Random& random) : random_(random) {
        session_ = *load(files_, *encode_scene_state({.ids = {1}}));
    }

    void expect(bool holds, const std::string& law) {
        if (holds || !problem_.empty()) return;
        problem_ = law;
        for (const auto& [path, text] : files_.texts()) problem_ += "\n" + path + ": " + text;
    }

    static Buffer save_of(const Scene& scene) { return *encode_scene_state(scene.changes()); }
    static std::string text_of(const Scene& scene) {
        return std::string(scene.to_resolved_ron()->view());
    }
    // The order of spawns counts only among siblings, and a mold with an ID may have moved.
    static std::string meaning_of(SceneChanges changes) {
        std::stable_sort(changes.spawned.begin(), changes.spawned.end(),
                         [](const auto& a, const auto& b) { return a.parent < b.parent; });
        for (SceneChanges::Spawn& spawn : changes.spawned) {
            if (spawn.mold.id) spawn.mold.path.clear();
        }
        return std::string(encode_scene_state(changes)->view());
    }

    Piece any_piece() {
        const Scene& scene = session_.scene;
        std::size_t index = random_.below(scene.size() + 1);
        for (const Piece piece : scene.pieces()) {
            if (index-- == 0) return piece;
        }
        return {};
    }

    // A call may be refused, as for a value of the wrong kind. Then it has changed nothing.
    void play() {
        constexpr const char* names[] = {"hp", "to", "gold"};
        Scene& scene = session_.scene;
        const Piece piece = any_piece();
        const Key key = scene.key(random_.pick(names));
        const std::size_t choice = random_.below(8);
        if (choice < 3) {
            const PropertyValue values[] = {7, "text", any_piece()};
            static_cast<void>(scene.set(piece, key, random_.pick(values)));
        } else if (choice < 5) {
            const char* mold = random_.pick(SceneFiles::mold_paths);
            static_cast<void>(piece ? scene.spawn(mold, piece) : scene.spawn(mold));
        } else if (choice < 7) {
            scene.destroy(piece);
        } else {
            static_cast<void>(scene.revert(piece, key));
        }
        for (Snapshot& snapshot : before_edits_) snapshot.scene_and_save.reset();
    }

    // Starts the game anew. No value if the level does not load.
    std::optional<Session> load(const SceneFiles& files, const Buffer& save) {
        Session session;
        for (const auto& [path, text] : files.texts()) {
            expect(session.disk->put(path, text).ok(), "a file can be written");
        }
        Result<Scene> scene =
            Project::open("", {.files = session.disk.get()})->load(SceneFiles::level_path);
        if (!scene) return std::nullopt;
        session.scene = *std::move(scene);
        std::vector<PieceId> in_level;
        for (const Piece piece : session.scene.pieces()) in_level.push_back(piece.id());
        const auto warnings = restore_scene_state(session.scene, save.view());
        expect(warnings.ok(), "a save loads: " + to_string(warnings.error()));
        expect_accounted_for(session.scene, *decode_scene_state(save.view()), in_level, *warnings);
        return session;
    }

    void expect_accounted_for(const Scene& scene, const SceneChanges& saved,
                              const std::vector<PieceId>& in_level,
                              const std::vector<Diagnostic>& warnings) {
        const auto is_reported = [&](PieceId id, const std::string& what) {
            return std::any_of(warnings.begin(), warnings.end(), [&](const Diagnostic& warning) {
                return warning.message.find(to_string(id)) != std::string::npos &&
                       warning.message.find(what) != std::string::npos;
            });
        };
        expect(meaning_of(scene.changes()) == meaning_of(saved), "the save's changes stay");
        for (const auto& [id, parent, mold] : saved.spawned) {
            const Piece copy = scene.find(id);
            expect(copy ? copy.parent().id() == parent : is_reported(id, mold.path),
                   "a spawn applies or is reported");
        }
        for (const auto& [id, name, value] : saved.changed) {
            const std::vector<PropertyLayer> layers =
                scene.explain(scene.find(id), scene.key(name));
            const bool applies =
                !layers.empty() && layers.back().source == PropertyLayer::Source::run_time;
            expect(applies != is_reported(id, "`" + name + "`"), "a value applies or is reported");
        }
        for (const PieceId id : saved.destroyed) expect(!scene.find(id), "the destroyed are gone");
        for (const PieceId id : in_level) {
            expect(scene.find(id) || is_reported(id, "") ||
                       std::binary_search(saved.destroyed.begin(), saved.destroyed.end(), id),
                   "a piece that is left out is reported");
        }
    }

    void save_and_load() {
        const std::string before = text_of(session_.scene);
        expect(change_files(files_), "the level loads again");
        expect(text_of(session_.scene) == before, "saving and loading changes no piece");
    }

    // Whether the running game takes in every file that differs.
    bool reload(const SceneFiles::Texts& texts) {
        std::vector<std::string> paths;
        const SceneFiles::Texts old_texts = files_.texts();
        for (const auto& [path, text] : old_texts) {
            if (!texts.contains(path) && session_.disk->remove(path)) paths.push_back(path);
        }
        for (const auto& [path, text] : texts) {
            if (old_texts.contains(path) && old_texts.at(path) == text) continue;
            if (session_.disk->put(path, text)) paths.push_back(path);
        }
        return !paths.empty() && std::all_of(paths.begin(), paths.end(), [&](const auto& path) {
            return session_.scene.reload(path).ok();
        });
    }

    // Goes on with these files, by a reload or from a save. False if the level does not load.
    bool change_files(const SceneFiles& files) {
        std::optional<Session> restarted = load(files, save_of(session_.scene));
        if (!restarted) return false;
        const bool is_reloaded = random_.one_in(2) && reload(files.texts());
        files_ = files;
        if (is_reloaded) {
            expect(
                text_of(session_.scene) == text_of(restarted->scene) &&
                    meaning_of(session_.scene.changes()) == meaning_of(restarted->scene.changes()),
                "reloading gives what loading does");
        } else {
            std::swap(session_, *restarted);
        }
        return true;
    }

    [[nodiscard]] std::string scene_and_save() const {
        return text_of(session_.scene) + meaning_of(session_.scene.changes());
    }

    void edit() {
        Snapshot before{files_, scene_and_save()};
        SceneFiles edited = files_;
        edited.edit(random_);
        if (change_files(edited)) before_edits_.push_back(std::move(before));
    }

    void undo() {
        if (before_edits_.empty()) return;
        const Snapshot before = std::move(before_edits_.back());
        before_edits_.pop_back();
        expect(change_files(before.files), "the level loads again");
        expect(!before.scene_and_save || *before.scene_and_save == scene_and_save(),
               "undoing an edit gives the first state");
    }

    Random& random_;
    SceneFiles files_;
    Session session_;
    std::vector<Snapshot> before_edits_;
    std::string problem_;
};

}  // namespace rondo::fuzz
