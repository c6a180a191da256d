#include "samples.h"
#include "support/test_allocator.h"

namespace rondo::mexp {
namespace {

std::vector<EntityId> ids_at(const Save& save, int x, int y) {
    std::vector<Entity> stack = {Entity{}};
    save.entities_at(x, y, stack);
    std::vector<EntityId> ids(stack.size());
    std::transform(stack.begin(), stack.end(), ids.begin(), [](const Entity& e) { return e.id; });
    return ids;
}

// The ring's first slots, from slot 1.
std::string ring_of(Save& save, std::size_t slots) {
    return std::string(save.bytes().substr(section_start(save.bytes(), 3) + 8, 6 * slots));
}

// A log of each island, as a raft in the strait.
Save rafted_save() {
    Save save = harbour_save();
    EXPECT_OK(save.move(west_log, {4, 2, 1}));
    EXPECT_OK(save.move(east_log, {4, 2, 2}));
    EXPECT_OK(save.make_raft(west_log, east_log));
    save.end_turn();
    return save;
}

TEST(Store, AStartingSaveHasTheBytesThatTheGamesStepsGive) {
    const World world{.width = 2,
                      .height = 1,
                      .island_map = {1, 1},
                      .height_map = {0, 0},
                      .ground = {0, 0},
                      .islands = {{.respawn = {0, 0, 1},
                                   .entities = {{EntityType::tree, {1, 1}, {1, 0, 1}, {7, 8}}}}},
                      .checksums = {1, 2, 3, 4, 5}};
    const std::string header =
        bytes_of({20, 0, 26, 0, 118, 0, 130, 0, 1, 0, 2, 0, 3, 0, 4, 0, 5, 0});
    const std::string map = bytes_of({4, 0, 2, 1, 1, 1});
    const std::string entities =
        bytes_of({90, 0, 1, 0, 18, 0, 30, 0}) + bytes_of({2, 1, 0, 1, 1, 1, 7, 8, 18, 0, 0, 0}) +
        bytes_of({0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 6, 0}) + std::string(60, '\0');
    const std::string pointers = bytes_of({10, 0, 1, 0, 6, 0, 18, 0, 1, 0, 6, 0});
    const std::string undo = bytes_of({0x62, 0x09, 2, 0}) + std::string(2400, '\0');
    const Variable variable = must(read_variable(must(Save::start(world)).bytes()));
    EXPECT_EQ(variable.name, "MEXPSAVE");
    EXPECT_EQ(variable.payload, header + map + entities + pointers + undo);
}

TEST(Store, PlayStartsOnTheLastIslandFlaggedFirst) {
    World world = harbour();
    world.islands[1].first = 1;
    EXPECT_EQ(must(Save::start(world)).find(player_id)->position, (Position{7, 2, 2}));
    world.islands[0].first = world.islands[1].first = 0;
    EXPECT_EQ(must(Save::start(world)).find(player_id)->position, (Position{1, 2, 2}));
}

TEST(Store, MovingCarriesWhatIsAboveAndPassesOwnershipOn) {
    Save save = harbour_save();
    ASSERT_OK(save.move(lower_log, {5, 1, 1}));
    EXPECT_EQ(ids_at(save, 5, 1), (std::vector{lower_log, upper_log}));
    EXPECT_EQ(save.find(upper_log)->position, (Position{5, 1, 3}));
    EXPECT_EQ(save.owner_at(8, 1), 0);
    EXPECT_EQ(save.owner_at(5, 1), 2) << "open water takes the owner of the tile left";
    ASSERT_OK(save.move(tree, {5, 1, 5}));
    EXPECT_EQ(save.owner_at(5, 1), 2) << "occupied water keeps its owner";
    ASSERT_OK(save.move(upper_log, {2, 2, 2}));
    EXPECT_EQ(save.owner_at(2, 2), 1) << "land is its island's";
    EXPECT_EQ(ids_at(save, 2, 2), (std::vector{upper_log, tree}));
    EXPECT_TRUE(ids_at(save, -1, 2).empty() && ids_at(save, 258, 2).empty());
}

TEST(Store, RemovingDropsWhatIsAboveAndFillsTheHoleWithTheLastRecord) {
    Save save = harbour_save();
    std::vector<Entity> records = save.entities();
    ASSERT_OK(save.remove(lower_log));
    EXPECT_EQ(save.find(upper_log)->position, (Position{8, 1, 2}));
    const auto hole = std::find_if(records.begin(), records.end(),
                                   [](const Entity& entity) { return entity.id == lower_log; });
    EXPECT_EQ(save.entities()[static_cast<std::size_t>(hole - records.begin())], records.back());
    const std::size_t last_slot = section_start(save.bytes(), 1) + 8 + (8 * 12);
    EXPECT_EQ(save.bytes()[last_slot], '\xFF');
}

TEST(Store, ResettingLeavesAnotherIslandsLogOfARaft) {
    for (const auto& [island, other] : {std::pair{1, east_log}, {2, west_log}}) {
        Save save = rafted_save();
        const std::vector<Entity> before = by_id(save.entities());
        ASSERT_OK(save.reset_island(static_cast<std::uint8_t>(island)));
        EXPECT_EQ(save.find(other), (Entity{EntityType::horizontal_log, other, {4, 2, 1}}));
        EXPECT_EQ(save.entities().size(), 9U);
        ASSERT_OK(save.undo());
        EXPECT_EQ(by_id(save.entities()), before);
        EXPECT_EQ(save.find(east_log)->id, west_log);
    }
}

TEST(Store, ResettingDeletesAWholeRaftOnTheIslandsTiles) {
    Save save = rafted_save();
    ASSERT_OK(save.move(east_log, {2, 2, 2}));
    ASSERT_OK(save.reset_island(1));
    EXPECT_FALSE(save.find(east_log));
    EXPECT_EQ(save.find(west_log), harbour().islands[0].entities[1]);
}

TEST(Store, ATileWithTwoOwnersIsAWarningAndHidesNothing) {
    World world = harbour();
    world.islands[0].entities[0].position = {4, 1, 3};
    Save played = must(Save::start(world));
    ASSERT_OK(played.remove(tree));
    ASSERT_OK(played.move(east_log, {4, 1, 1}));
    ASSERT_OK(played.reset_island(1));
    EXPECT_EQ(codes(played.bytes(), Severity::warning), "mexp-shared-tile ");
    EXPECT_EQ(through_ron(played.bytes()), played.bytes());

    Save save = must(Save::read(played.bytes(), world));
    EXPECT_EQ(ids_at(save, 4, 1), (std::vector{east_log, tree}));
    EXPECT_EQ(save.owner_at(4, 1), 1);
    ASSERT_OK(save.remove(tree));
    EXPECT_EQ(save.owner_at(4, 1), 2);
    EXPECT_TRUE(inspect(save.bytes()).empty());
}

TEST(Store, AStaleRaftPointerIsAWarningAndIsNotFollowed) {
    const std::string sound(rafted_save().bytes());
    const std::size_t pointers = section_start(sound, 2);
    const std::string file = patched(sound, pointers + word_at(sound, pointers + 4) + 2, {-8, -1});
    EXPECT_EQ(codes(file, Severity::warning), "mexp-stale-raft ");
    EXPECT_EQ(through_ron(file), file);
    Save save = must(Save::read(file, harbour()));
    EXPECT_EQ(save.find(east_log)->id, west_log);
    ASSERT_OK(save.reset_island(2));
    EXPECT_EQ(save.find(tree), harbour().islands[0].entities[0]);
    EXPECT_TRUE(inspect(save.bytes()).empty());
}

TEST(Store, ARefusedChangeNamesItsCauseAndChangesNothing) {
    Save save = harbour_save();
    const std::string before(save.bytes());
    const std::pair<Result<>, std::string_view> refusals[] = {
        {save.move({1, 5}, {}), "mexp-no-entity"},
        {save.move(tree, {10, 0, 0}), "mexp-off-map"},
        {save.move(lower_log, {0, 0, 254}), "mexp-off-map"},
        {save.move(tree, {8, 1, 4}), "mexp-occupied"},
        {save.add({EntityType::tree, tree}, 1), "mexp-bad-id"},
        {save.add({EntityType::tree, {3, 1}}, 1), "mexp-bad-id"},
        {save.remove(player_id), "mexp-wrong-type"},
        {save.change_type(west_log, EntityType::horizontal_raft), "mexp-wrong-type"},
        {save.make_raft(west_log, tree), "mexp-wrong-type"},
        {save.make_raft(west_log, west_log), "mexp-bad-id"},
        {save.split_raft(west_log), "mexp-wrong-type"},
        {save.reset_island(3), "mexp-bad-island"},
        {save.undo(), "mexp-nothing-to-undo"},
        {Save().reset_island(1), "mexp-bad-island"},
        {Save().remove(tree), "mexp-no-entity"},
    };
    for (const auto& [result, code] : refusals) EXPECT_EQ(result.error().code, code);
    EXPECT_EQ(save.bytes(), before);
}

TEST(Store, ChangingATypeMovesWhatStandsAboveByTheChangeInHeight) {
    Save save = harbour_save();
    ASSERT_OK(save.move(player_id, {2, 1, 4}));
    ASSERT_OK(save.move(west_log, {2, 1, 6}));
    const auto heights = [&] {
        return std::pair<int, int>(save.find(player_id)->position.height,
                                   save.find(west_log)->position.height);
    };
    const std::pair<EntityType, int> steps[] = {{EntityType::horizontal_log, 3},
                                                {EntityType::vertical_log, 3},
                                                {EntityType::standing_log, 4},
                                                {EntityType::snowman, 4}};
    for (const auto& [type, height] : steps) {
        save.end_turn();
        ASSERT_OK(save.change_type(tree, type));
        EXPECT_EQ(heights(), std::pair(height, height + 2));
    }
    for (const int height : {4, 3, 3, 4}) {
        ASSERT_OK(save.undo());
        EXPECT_EQ(heights(), std::pair(height, height + 2));
    }
}

TEST(Store, ChangingATypeKeepsWhatIsAboveWithinItsBounds) {
    Save save = harbour_save();
    ASSERT_OK(save.move(player_id, {3, 2, 255}));
    EXPECT_EQ(save.change_type(west_log, EntityType::standing_log).error().code, "mexp-off-map");

    ASSERT_OK(save.move(player_id, {2, 1, 3}));
    save.end_turn();
    ASSERT_OK(save.change_type(tree, EntityType::vertical_log));
    EXPECT_EQ(save.find(player_id)->position.height, 3);
    ASSERT_OK(save.undo());
    EXPECT_EQ(save.find(player_id)->position.height, 3);
}

// The game leaves the player resting on the log, and Rondo 0.1.0 left the player in the air.
TEST(Undo, PutsThePlayerBackOnATreeFromARingThatLogsNoMove) {
    for (const int height : {3, 4}) {
        Save save = harbour_save();
        ASSERT_OK(save.change_type(tree, EntityType::vertical_log));
        const std::string ring(save.bytes().substr(section_start(save.bytes(), 3), 2 + (3 * 6)));
        save.end_turn();
        ASSERT_OK(save.move(player_id, {2, 1, static_cast<std::uint8_t>(height)}));
        std::string file(save.bytes());
        file.replace(section_start(file, 3), ring.size(), ring);
        save = must(Save::read(patched(file, 0, {}), harbour()));
        ASSERT_OK(save.undo());
        EXPECT_EQ(save.find(tree)->type, EntityType::tree);
        EXPECT_EQ(save.find(player_id)->position.height, 4);
    }
}

TEST(Store, TakesItsMemoryFromTheAllocatorOnceAndSurvivesEachFailure) {
    const World world = harbour();
    for (std::size_t call = 0;; ++call) {
        test::TestAllocator memory{.fail_at = call};
        {
            Result<Save> save = Save::start(world, {.allocator = memory.allocator()});
            if (!memory.has_failed()) {
                EXPECT_GT(memory.live_bytes, save->bytes().size());
                EXPECT_TRUE(save->reset_island(2) && save->undo());
                EXPECT_FALSE(memory.has_failed());
                break;
            }
            EXPECT_EQ(save.error().code, "out-of-memory");
        }
        EXPECT_EQ(memory.live_bytes, 0U);
    }
}

TEST(Undo, LogsTheGamesUnits) {
    Save save = harbour_save();
    ASSERT_OK(save.move(player_id, {2, 2, 2}));
    save.end_turn();
    ASSERT_OK(save.move(player_id, {2, 3, 2}));
    ASSERT_OK(save.change_type(tree, EntityType::standing_log));
    ASSERT_OK(save.make_raft(east_log, upright_log));
    ASSERT_OK(save.split_raft(east_log));
    ASSERT_OK(save.add({EntityType::tree, east_log}, 2));
    EXPECT_EQ(ring_of(save, 9), bytes_of({0, 2, 1, 2, 2, 0,  // the player alone
                                          1, 0, 0, 2, 2, 2,  // move
                                          2, 1, 1, 2, 0, 0,  // type change
                                          5, 4, 3, 3, 1, 3,  // deletion
                                          4, 1, 2, 9, 9, 0,  // and its details
                                          3, 2, 1, 4, 0, 0,  // raft made
                                          7, 1, 3, 2, 1, 1,  // raft split
                                          6, 2, 1, 0, 0, 0,  // creation
                                          0, 1, 7, 0, 0, 0}));
    EXPECT_EQ(word_at(save.bytes(), section_start(save.bytes(), 3)), 2U + (9 * 6));
}

TEST(Undo, StopsAtATurnThatTheRingHasPartlyOverwritten) {
    Save save = harbour_save();
    // Three slots each, so the ring's 400 hold 133 turns and the header of one more.
    for (int turn = 1; turn <= 200; ++turn) {
        ASSERT_OK(save.move(tree, {0, 0, static_cast<std::uint8_t>(turn)}));
        ASSERT_OK(save.change_type(tree, EntityType::tree));
        save.end_turn();
    }
    int undone = 0;
    while (save.undo()) ++undone;
    EXPECT_EQ(undone, 133);
    EXPECT_EQ(save.find(tree)->position.height, 200 - 133);
}

TEST(Undo, NeverUndoesPartOfATurnTooLongToCount) {
    for (const int units : {255, 256, 700}) {
        Save save = harbour_save();
        for (int i = 0; i < units; ++i) ASSERT_OK(save.move(tree, {0, 0, 1}));
        EXPECT_EQ(save.undo().ok(), units == 255);
        EXPECT_EQ(save.find(tree)->position.x, units == 255 ? 2 : 0);
    }
}

TEST(Undo, AUnitThatDoesNotFitLeavesTheSaveAsItWas) {
    const std::string sound(rafted_save().bytes());
    const std::string file = patched(sound, section_start(sound, 3) + 8, {1, 1, 2, 99, 99, 0});
    Save save = must(Save::read(file, harbour()));
    EXPECT_EQ(save.undo().error().code, "mexp-bad-undo");
    EXPECT_EQ(save.bytes(), file);
    EXPECT_EQ(ids_at(save, 4, 2), std::vector{west_log});
}

}  // namespace
}  // namespace rondo::mexp
