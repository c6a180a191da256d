// Seeded operations on the store, against a plain array.
#include <random>

#include "plain_store.h"
#include "samples.h"

namespace rondo::mexp {
namespace {

class Player {
public:
    explicit Player(unsigned seed)
        : random_(seed), save_(must(Save::start(world_))), plain_{&world_, save_.entities()} {}

    void play_turn() {
        const std::vector<Entity> before = plain_.all;
        bool changed = false;
        for (int i = 1 + below(4); i > 0; --i) changed = change() || changed;
        save_.end_turn();
        if (changed) history_.push_back(before);
    }

    void undo_turn() {
        if (!save_.undo()) return history_.clear();
        ASSERT_FALSE(history_.empty());
        plain_.all = history_.back();
        history_.pop_back();
        ++undone;
    }

    void reload() {
        const std::string file(save_.bytes());
        ASSERT_EQ(through_ron(file), file);
        save_ = must(Save::read(file, world_));
    }

    void compare() {
        ASSERT_EQ(by_id(save_.entities()), by_id(plain_.all));
        for (const Diagnostic& finding : inspect(save_.bytes())) {
            ASSERT_EQ(finding.code, "mexp-shared-tile") << to_string(finding);
            ++shared_tiles;
        }
        const EntityId id = any_id();
        const Entity* expected = plain_.find(id);
        ASSERT_EQ(save_.find(id), expected == nullptr ? std::nullopt : std::optional(*expected));
        for (const Entity& entity : plain_.all) compare_tile(entity.position);
        compare_tile(any_position());
    }

    std::uint8_t below(unsigned limit) { return static_cast<std::uint8_t>(random_() % limit); }

    int undone = 0;
    int shared_tiles = 0;
    int rafts_made = 0;
    int rafts_split = 0;

private:
    void compare_tile(Position at) {
        std::vector<Entity> expected;
        for (const Entity* entity : plain_.stack(at)) expected.push_back(*entity);
        std::vector<Entity> stack;
        save_.entities_at(at.x, at.y, stack);
        ASSERT_EQ(stack, expected);
        ASSERT_EQ(save_.owner_at(at.x, at.y) != 0, !stack.empty());
    }

    EntityId any_id() {
        if (below(9) == 0) return player_id;
        return {static_cast<std::uint8_t>(1 + below(2)), static_cast<std::uint8_t>(1 + below(4))};
    }
    // On both shores and between them, so that entities meet.
    Position any_position() { return {static_cast<std::uint8_t>(3 + below(4)), 2, below(8)}; }
    EntityType any_type() { return static_cast<EntityType>(2 + below(3)); }

    static bool agree(bool plain, const Result<>& real) {
        EXPECT_EQ(real.ok(), plain) << real.error().message;
        return plain;
    }

    bool change() {
        const EntityId id = any_id();
        const EntityId other = any_id();
        const Position at = any_position();
        const EntityType type = any_type();
        const auto island = static_cast<std::uint8_t>(1 + below(2));
        const Entity entity{type, id, at, {below(3), below(3)}};
        const std::uint8_t kind = below(24);
        if (kind < 6) return agree(plain_.move(id, at), save_.move(id, at));
        if (kind < 8) return agree(id != player_id && plain_.remove(id), save_.remove(id));
        if (kind < 12) {
            const std::uint8_t land = plain_.land_at(at);
            return agree(plain_.add(entity), save_.add(entity, land != 0 ? land : island));
        }
        if (kind < 15) return agree(plain_.change_type(id, type), save_.change_type(id, type));
        if (kind < 21) {
            return agree(plain_.make_raft(id, other), save_.make_raft(id, other)) &&
                   ++rafts_made > 0;
        }
        if (kind < 23)
            return agree(plain_.split_raft(id), save_.split_raft(id)) && ++rafts_split > 0;
        plain_.reset_island(island);
        return agree(true, save_.reset_island(island));
    }

    std::mt19937 random_;
    World world_ = harbour();
    Save save_;
    PlainStore plain_;
    std::vector<std::vector<Entity>> history_;
};

TEST(RandomPlay, AgreesWithAPlainArrayKeepsTheIndexesAndUndoes) {
    for (unsigned seed = 1; seed <= 2; ++seed) {
        Player play(seed);
        for (int step = 1; step <= 500; ++step) {
            SCOPED_TRACE("seed " + std::to_string(seed) + ", step " + std::to_string(step));
            // Finally a long way back, to the end of what the ring holds.
            if (step > 400 || play.below(5) == 0) {
                play.undo_turn();
            } else {
                play.play_turn();
            }
            if (step % 200 == 0) play.reload();
            play.compare();
            if (HasFailure()) return;
        }
        EXPECT_GT(play.undone, 100);
        EXPECT_GT(play.rafts_made, 5);
        EXPECT_GT(play.rafts_split, 1);
        EXPECT_GT(play.shared_tiles, 0);
    }
}

}  // namespace
}  // namespace rondo::mexp
