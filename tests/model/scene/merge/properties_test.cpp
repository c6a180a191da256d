// What holds for any two branches of any level.
#include "random_level.h"
#include "rondo/diff.h"
#include "rondo/memory_file_system.h"
#include "rondo/merge.h"
#include "rondo/project.h"
#include "support/conflict_markers.h"
#include "support/merge_law.h"
#include "support/results.h"

namespace rondo::test {
namespace {

struct Branches {
    explicit Branches(std::uint64_t seed) : random(seed), mutator(random), layout(random) {
        const PlainLevel level = mutator.make(6);
        base = parsed(layout.write(level));
        ours = parsed(layout.write(mutator.edited(level, 1 + seed % 4)));
        // Now and then they reformat as well.
        if (random.one_in(4)) layout = LevelLayout(random);
        theirs = parsed(layout.write(mutator.edited(level, 1 + seed % 5)));
    }

    fuzz::Random random;
    LevelMutator mutator;
    LevelLayout layout;
    Document base;
    Document ours;
    Document theirs;
};

// But for the order of siblings, unless `in_order`.
std::string differences_between(std::string_view a, std::string_view b, bool in_order) {
    const Document first = parsed(a);
    const Document second = parsed(b);
    const Result<std::vector<Difference>> differences = diff(first, second);
    EXPECT_OK(differences);
    std::string lines;
    for (const Difference& difference : *differences) {
        if (in_order || difference.type != Difference::Type::reordered)
            lines += to_string(difference);
    }
    return lines;
}

TEST(MergeProperties, AnUnchangedSideGivesTheOther) {
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        const Branches b(seed);
        ASSERT_EQ(merge(b.base, b.base, b.theirs)->text, b.theirs.text()) << seed;
        ASSERT_EQ(merge(b.base, b.theirs, b.base)->text, b.theirs.text()) << seed;

        // One that is only respelt has to be merged entry by entry.
        std::string respelt(b.base.text());
        for (std::size_t at = 0; (at = respelt.find(": ", at)) != respelt.npos; at += 2) {
            respelt.insert(at, " ");
        }
        const Merged merged = *merge(b.base, parsed(respelt), b.theirs);
        ASSERT_EQ(differences_between(merged.text, b.theirs.text(), true), "") << seed;
    }
}

TEST(MergeProperties, SwappingTheSidesGivesTheSamePiecesAndValues) {
    for (std::uint64_t seed = 0; seed < 120; ++seed) {
        const Branches b(seed);
        const Merged one = *merge(b.base, b.ours, b.theirs);
        const Merged two = *merge(b.base, b.theirs, b.ours);
        ASSERT_EQ(one.conflicts.size(), two.conflicts.size()) << seed;
        const bool side = seed % 2 == 0;
        ASSERT_EQ(
            differences_between(fuzz::resolve_conflicts(one.text, [&] { return side; }),
                                fuzz::resolve_conflicts(two.text, [&] { return !side; }), false),
            "")
            << seed;
    }
}

TEST(MergeProperties, EditsToDifferentPropertiesAlwaysMerge) {
    for (std::uint64_t seed = 0; seed < 120; ++seed) {
        fuzz::Random random(seed);
        LevelMutator mutator(random);
        const PlainLevel base = mutator.make(3);
        PlainLevel sides[] = {base, base};
        PlainLevel both = base;
        for (int edit = 0; edit < 10; ++edit) {
            PlainPiece& piece = mutator.any(both);
            const std::string key = mutator.any_key(piece);
            mutator.set_value(both, piece, key);
            // Each property belongs to one side.
            const std::size_t owner = (seed + static_cast<std::size_t>(piece.id + key.back())) % 2;
            Properties& values = sides[owner].find(piece.id)->values;
            values.erase(key);
            if (piece.values.contains(key)) values[key] = piece.values[key];
        }
        const LevelLayout layout(random);
        const Merged merged = *merge(parsed(layout.write(base)), parsed(layout.write(sides[0])),
                                     parsed(layout.write(sides[1])));
        ASSERT_TRUE(merged.conflicts.empty()) << seed << merged.text;
        ASSERT_EQ(differences_between(merged.text, layout.write(both), true), "") << seed;
    }
}

TEST(MergeProperties, ACleanMergeIsAValidLevelAndSoIsEitherSideOfTheConflicts) {
    MemoryFileSystem files{{"room.mold", R"((version: 1, id: "5d0c6f1e9a7b43c2880e1f4a6b3d9c70",
        pieces: [(id: "a", type: "thing"), (id: "b1", parent: "a", type: "thing"),
                 (id: "b2", parent: "a", type: "thing")]))"}};
    const Project project = *Project::open("/", {.files = &files});
    std::map<std::string_view, int> outcomes;
    for (std::uint64_t seed = 0; seed < 250; ++seed) {
        const Branches b(seed);
        const Merged merged = *merge(b.base, b.ours, b.theirs);
        ++outcomes[merged.conflicts.empty() ? "clean" : merged.conflicts[0].code];
        const std::string text =
            fuzz::resolve_conflicts(merged.text, [&] { return seed % 2 == 0; });
        for (const Diagnostic& problem : project.inspect(*parse(text, {.file = "/a.level"}))) {
            // Whoever takes a deletion against a new child is left with a warning.
            ASSERT_TRUE(!merged.conflicts.empty() && problem.severity == Severity::warning)
                << seed << to_string(problem) << merged.text;
        }
    }
    EXPECT_GT(outcomes["clean"], 80);
    EXPECT_GT(outcomes["conflict-cycle"], 0);
    EXPECT_GT(outcomes["conflict-deleted-and-used"], 0);
}

TEST(MergeProperties, EachChangeOfEitherSideIsInTheResultOrInAConflict) {
    int clean = 0;
    for (std::uint64_t seed = 0; seed < 150; ++seed) {
        fuzz::Random random(seed);
        fuzz::MergeLaw law(random);
        ASSERT_EQ(law.find_violation(), "") << seed;
        clean += law.merged.conflicts.empty() ? 1 : 0;
    }
    // Markers around everything would keep the law too.
    EXPECT_GT(clean, 90);
    EXPECT_LT(clean, 140);
}

}  // namespace
}  // namespace rondo::test
