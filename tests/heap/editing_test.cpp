// Here the random series of an editor's operations also meet a standard heap that is full.
#include "model/scene/random_project.h"
#include "support/editing_history.h"

namespace rondo::test {
namespace {

class EditingWithLittleMemory : public RandomProject,
                                public testing::WithParamInterface<unsigned> {};

TEST_P(EditingWithLittleMemory, ChangesNothingWhenItFails) {
    make_project(GetParam());
    fuzz::Random random(GetParam());
    EXPECT_EQ(
        fuzz::EditingHistory::run(files, GetParam() % 3 == 0 ? "m3.mold" : "cave.level", random),
        "");
}

TEST_P(EditingWithLittleMemory, ChangesNothingWhenItFailsInAGame) {
    make_project(GetParam());
    fuzz::Random random(GetParam());
    EXPECT_EQ(
        fuzz::EditingHistory::run(files, "cave.level", random, fuzz::EditingHistory::Game::plays),
        "");
}

INSTANTIATE_TEST_SUITE_P(Seeds, EditingWithLittleMemory, testing::Range(100U, 124U));

}  // namespace
}  // namespace rondo::test
