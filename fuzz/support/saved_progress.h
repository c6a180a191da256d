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
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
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
    using Placement = SceneChanges::Placement;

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
    // The order of arrivals counts only among siblings, and a mold with an ID may have moved. A
    // piece that is moved or destroyed has no place where it is made.
    static std::string meaning_of(SceneChanges changes) {
        std::set<PieceId> placeless(changes.destroyed.begin(), changes.destroyed.end());
        for (const Placement& each : changes.placed) {
            if (each.how == Placement::How::moved) placeless.insert(each.piece);
        }
        std::map<std::pair<PieceId, PieceId>, std::string> families;
        const auto add = [&](PieceId piece, PieceId parent, bool is_move, const std::string& from,
                             const AssetReference& mold) {
            families[{parent, !is_move && placeless.contains(piece) ? piece : PieceId()}] +=
                to_string(piece) + from + (mold.id ? to_string(mold.id) : mold.path) + ";";
        };
        auto placement = changes.placed.begin();
        for (std::size_t i = 0; i <= changes.spawned.size(); ++i) {
            for (; placement != changes.placed.end() && placement->spawns_before == i;
                 ++placement) {
                add(placement->piece, placement->parent, placement->how == Placement::How::moved,
                    placement->type + to_string(placement->original) + to_string(placement->copy),
                    placement->mold);
            }
            if (i < changes.spawned.size())
                add(changes.spawned[i].id, changes.spawned[i].parent, false, "",
                    changes.spawned[i].mold);
        }
        changes.spawned.clear();
        changes.placed.clear();
        std::string meaning(encode_scene_state(changes)->view());
        for (const auto& [place, arrivals] : families)
            meaning += to_string(place.first) + ":" + arrivals;
        return meaning;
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
        constexpr const char* paths[] = {"hp",    "to",  "gold", "at.x",   "at.y",
                                         "bag.b", "bag", "tags", "tags[0]"};
        Scene& scene = session_.scene;
        const Piece piece = any_piece();
        const Key key = *scene.path(random_.pick(paths));
        const PropertyValue values[] = {7, 1, 0.5, "a", any_piece()};
        const PropertyValue value = random_.pick(values);
        const char* mold = random_.pick(SceneFiles::mold_paths);
        const std::function<void()> moves[] = {
            [&] { static_cast<void>(scene.set(piece, key, value)); },
            [&] { static_cast<void>(scene.set(piece, key, value)); },
            [&] { static_cast<void>(scene.set(piece, *scene.path("at.x"), 0.25)); },
            [&] {
                static_cast<void>(
                    scene.add(piece, scene.key(random_.one_in(2) ? "tags" : "bag"), value));
            },
            [&] {
                static_cast<void>(
                    scene.remove(piece, scene.key(random_.one_in(2) ? "tags" : "bag"), value));
            },
            [&] { static_cast<void>(scene.revert(piece, key)); },
            [&] { static_cast<void>(piece ? scene.spawn(mold, piece) : scene.spawn(mold)); },
            [&] { static_cast<void>(piece ? scene.spawn(mold, piece) : scene.spawn_type("t")); },
            [&] { static_cast<void>(scene.spawn_type("s", piece)); },
            [&] { static_cast<void>(scene.size() < 50 ? scene.clone(piece) : piece); },
            [&] { static_cast<void>(scene.reparent(piece, any_piece())); },
            [&] { static_cast<void>(scene.reparent(piece, any_piece())); },
            [&] { static_cast<void>(scene.unparent(piece)); },
            [&] { static_cast<void>(scene.rename(piece, mold)); },
            [&] { scene.destroy(piece); },
            [&] { scene.destroy(piece); }};
        moves[random_.below(std::size(moves))]();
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
                return !warning.code.starts_with("unknown-") &&
                       warning.message.find(to_string(id)) != std::string::npos &&
                       warning.message.find(what) != std::string::npos;
            });
        };
        expect(meaning_of(scene.changes()) == meaning_of(saved), "the save's changes stay");
        const auto is_destroyed = [&](PieceId id) {
            return std::binary_search(saved.destroyed.begin(), saved.destroyed.end(), id);
        };
        std::map<PieceId, PieceId> parents;
        for (const auto& [id, parent, mold] : saved.spawned) parents[id] = parent;
        for (const Placement& each : saved.placed) {
            if (each.how != Placement::How::moved) parents[each.piece] = each.parent;
        }
        for (const Placement& each : saved.placed) {
            if (each.how == Placement::How::moved) parents[each.piece] = each.parent;
        }
        for (const auto& [id, parent] : parents) {
            const Piece piece = scene.find(id);
            expect(
                (piece && piece.parent().id() == parent) || is_destroyed(id) || is_reported(id, ""),
                "a piece is in its place or is reported");
        }
        for (const auto& [id, name] : saved.renamed) {
            expect(scene.find(id).name() == name || is_reported(id, "renamed"),
                   "a name applies or is reported");
        }
        for (const auto& [id, name, value] : saved.changed) {
            const bool applies =
                scene.find(id)[scene.key(name)].source() == PropertySource::run_time;
            expect(applies || is_reported(id, "`" + name + "`"), "a value applies or is reported");
        }
        for (const auto& [id, path, action, value] : saved.patched) {
            const bool applies =
                scene.find(id)[*scene.path(path)].source() == PropertySource::run_time;
            expect(applies || is_reported(id, "`" + path + "`"), "a patch applies or is reported");
        }
        for (const PieceId id : saved.destroyed) expect(!scene.find(id), "the destroyed are gone");
        for (const PieceId id : in_level) {
            expect(scene.find(id) || is_reported(id, "") || is_destroyed(id),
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
