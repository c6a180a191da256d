// A game without pictures, to show levels and saves together. Run it in this folder:
//
//     example_platformer one.sav new coin door    collects a coin, leaves the cave, and saves
//     example_platformer one.sav door             loads, and goes back: the coin is still gone
#include <cstdio>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include <rondo/project.h>
#include <rondo/save_file.h>
#include <rondo/scene_state.h>

namespace {

// Progress that belongs to no level is a slot bank, kept in the archive beside the levels.
enum class Var { gold, count };
constexpr std::string_view progress_key = "progress";

void report(const rondo::Diagnostic& diagnostic) {
    std::fputs(rondo::to_string(diagnostic).c_str(), stderr);
}

class Game {
public:
    Game(rondo::Project project, const char* save_path)
        : project_(std::move(project)), file_(save_path, {.game_version = 1}) {}

    rondo::Result<> start() {
        auto progress = rondo::SlotBank::create(static_cast<std::uint32_t>(Var::count));
        if (!progress) return progress.error();
        progress_ = std::move(*progress);
        return enter("levels/cave.level");
    }

    rondo::Result<> resume() {
        auto loaded = file_.load_level_archive();
        if (loaded.error().code == "no-save") return start();
        if (!loaded) return loaded.error();
        if (loaded->from_backup) report(*loaded->from_backup);
        visited_ = std::move(loaded->save);

        const auto bytes = visited_.read(progress_key);
        if (!bytes) return bytes.error();
        auto progress = rondo::SlotBank::from_bytes(bytes->view());
        if (!progress) return progress.error();
        progress_ = std::move(*progress);
        return enter(std::string(visited_.live_key()));
    }

    rondo::Result<> act(std::string_view action) {
        if (action != "coin" && action != "door") {
            return rondo::Diagnostic{"usage", "the actions are `coin` and `door`"};
        }
        for (const rondo::Piece piece : scene_.pieces()) {
            if (piece.type() == action)
                return action == "coin" ? collect(piece) : go_through(piece);
        }
        std::puts("There is none here.");
        return {};
    }

    // The levels that were left are written as they are: only this one is compressed.
    rondo::Result<> save() {
        const auto state = rondo::encode_scene_state(scene_.changes());
        if (!state) return state.error();
        const auto progress = progress_.to_bytes();
        if (!progress) return progress.error();
        rondo::Result<> done = visited_.store_live(level_, state->view());
        if (done) done = visited_.store(progress_key, progress->view());
        return done ? file_.write(visited_) : done;
    }

private:
    rondo::Result<> collect(const rondo::Piece& coin) {
        progress_.set(Var::gold, progress_.get(Var::gold) + coin[project_.key("value")].get_or(1));
        scene_.destroy(coin);
        describe();
        return {};
    }

    rondo::Result<> go_through(const rondo::Piece& door) {
        const auto destination = door[project_.key("level")].get<std::string>();
        if (!destination) return destination.error();
        const auto state = rondo::encode_scene_state(scene_.changes());
        if (!state) return state.error();
        const rondo::Result<> stored = visited_.store(level_, state->view());
        return stored ? enter(*destination) : stored;
    }

    rondo::Result<> enter(const std::string& level) {
        auto scene = project_.load(level);
        if (!scene) return scene.error();
        if (visited_.contains(level)) {
            const auto state = visited_.read(level);
            if (!state) return state.error();
            const auto no_longer_apply = rondo::restore_scene_state(*scene, state->view());
            if (!no_longer_apply) return no_longer_apply.error();
            for (const rondo::Diagnostic& warning : *no_longer_apply) report(warning);
        }
        scene_ = std::move(*scene);
        level_ = level;
        describe();
        return {};
    }

    void describe() const {
        int coins = 0;
        for (const rondo::Piece piece : scene_.pieces()) coins += piece.type() == "coin" ? 1 : 0;
        std::printf("%s: %d coins left, %d gold\n", level_.c_str(), coins,
                    progress_.get(Var::gold));
    }

    rondo::Project project_;
    rondo::SaveFile file_;
    rondo::LevelArchive visited_;
    rondo::SlotBank progress_;
    rondo::Scene scene_;
    std::string level_;
};

rondo::Result<> play(const char* save_path, std::span<char*> actions) {
    auto project = rondo::Project::open(".");
    if (!project) return project.error();
    Game game(std::move(*project), save_path);

    const bool is_new = !actions.empty() && actions[0] == std::string_view("new");
    rondo::Result<> done = is_new ? game.start() : game.resume();
    for (const char* action : actions.subspan(is_new ? 1 : 0)) {
        if (done) done = game.act(action);
    }
    return done ? game.save() : done;
}

}  // namespace

int main(int argc, char** argv) {
    if (argc < 2) {
        std::fputs("usage: example_platformer SAVE [new] [coin | door]...\n", stderr);
        return 2;
    }
    const rondo::Result<> done = play(argv[1], {argv + 2, argv + argc});
    if (!done) report(done.error());
    return done ? 0 : 1;
}
