// A game without pictures, to show levels and saves together. Run it in this folder:
//
//     example_platformer one.sav new coin door    collects a coin, leaves the cave, and saves
//     example_platformer one.sav door             loads, and goes back: the coin is still gone
//     example_platformer one.sav take hit         picks up the key, and wakes a fire bat
//
// old.sav is from before an update that renamed `health` to `hp`. Play on with a copy of it.
#include <cstdio>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <rondo/piece_bind.h>
#include <rondo/project.h>
#include <rondo/save_file.h>
#include <rondo/scene_state.h>

namespace {

// Progress that belongs to no level is a slot bank, kept in the archive beside the levels.
enum class Var { gold, count };
constexpr std::string_view progress_key = "progress";

// The component `ai`, as project.ron has it.
enum class State { patrol, chase };
RONDO_ENUM(State, (patrol, "Patrol"), (chase, "Chase"));

struct Sight {
    float range = 0;
    float angle = 0;
};
RONDO_STRUCT(Sight, range, angle);

struct Ai {
    State state = State::patrol;
    Sight sight;
};
RONDO_STRUCT(Ai, state, sight);

void report(const rondo::Diagnostic& diagnostic) {
    std::fputs(rondo::to_string(diagnostic).c_str(), stderr);
}

class Game {
public:
    Game(rondo::Project project, const char* save_path)
        : project_(std::move(project)), file_(save_path, {.game_version = 2}) {}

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
        if (action == "coin") return on_first(scene_.of_type("coin"), &Game::collect);
        if (action == "door") return on_first(scene_.of_type("door"), &Game::go_through);
        if (action == "take") return on_first(scene_.of_type("item"), &Game::pick_up);
        if (action == "hit") return on_first(scene_.copies_of("molds/fire_bat.mold"), &Game::hit);
        return rondo::Diagnostic{"usage", "the actions are `coin`, `door`, `take` and `hit`"};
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
    rondo::Result<> on_first(const std::vector<rondo::Piece>& pieces,
                             rondo::Result<> (Game::*action)(const rondo::Piece&)) {
        if (!pieces.empty()) return (this->*action)(pieces.front());
        std::puts("There is none here.");
        return {};
    }

    // A handle that is false does no harm, so a level may lack a player.
    [[nodiscard]] rondo::Piece player() const {
        const std::vector<rondo::Piece> players = scene_.of_type("player");
        return players.empty() ? rondo::Piece() : players.front();
    }

    rondo::Result<> pick_up(const rondo::Piece& item) {
        rondo::Result<> done = scene_.reparent(item, player());
        describe();
        return done;
    }

    // Only `ai.state` is stored, so a later update of the bat's sight still reaches this one.
    rondo::Result<> hit(const rondo::Piece& bat) {
        const rondo::Key hp = project_.key("hp");
        const rondo::Key ai = project_.key("ai");
        auto mind = rondo::read<Ai>(bat[ai]);
        if (!mind) return mind.error();
        mind->state = State::chase;
        rondo::Result<> done = rondo::write_back(scene_, bat, ai, *mind);
        if (done) done = scene_.set(bat, hp, bat[hp].get_or(0) - 1);
        std::printf("The bat has %d hp and %s\n", bat[hp].get_or(0), bat[ai].to_ron().c_str());
        return done;
    }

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
        std::printf("%s: %zu coins left, %d gold, %d hp", level_.c_str(),
                    scene_.of_type("coin").size(), progress_.get(Var::gold),
                    player()[project_.key("hp")].get_or(0));
        for (const rondo::Piece item : player().children()) {
            std::printf(", holding the %s", std::string(item.name()).c_str());
        }
        std::puts("");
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
        std::fputs("usage: example_platformer SAVE [new] [coin | door | take | hit]...\n", stderr);
        return 2;
    }
    const rondo::Result<> done = play(argv[1], {argv + 2, argv + argc});
    if (!done) report(done.error());
    return done ? 0 : 1;
}
