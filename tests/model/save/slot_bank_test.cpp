#include "samples.h"

namespace rondo::test {
namespace {

enum class Var { gold, hearts, chests = 100, after_chests = 102 };
constexpr SlotRange chest_flags{Var::chests, 2};

SlotLayout slots_layout(const std::string& slots, int count = 8) {
    return layout_of("(slot_count: " + std::to_string(count) + ", slots: [" + slots + "])");
}

// Migrates a bank that holds 1 to 8. Gives its values, and then how many warnings there were.
std::string migrated(const std::string& from, const std::string& to) {
    const SlotLayout old_layout = slots_layout(from);
    const SlotLayout new_layout = slots_layout(to);
    SlotBank bank = *SlotBank::create(old_layout);
    for (int i = 0; i < 8; ++i) bank.set(i, i + 1);
    const Result<SlotMigration> result = migrate(bank, old_layout, new_layout);
    EXPECT_EQ(result->bank.layout_hash(), new_layout.hash());
    std::string text;
    for (const std::int32_t value : result->bank.values()) text += std::to_string(value);
    return text + " " + std::to_string(result->warnings.size());
}

TEST(SlotBank, HoldsValuesByEnumAndIgnoresWhatIsOutside) {
    SlotBank bank = *SlotBank::create();
    EXPECT_EQ(bank.size(), 4096U);
    EXPECT_TRUE(bank.set(Var::hearts, INT32_MIN));
    EXPECT_EQ(SlotBank::from_bytes(bank.to_bytes()->view())->get(Var::hearts), INT32_MIN);
    for (const Slot outside : {Slot(4096), Slot(-1), Slot((1ULL << 32) + 1), chest_flags[2]}) {
        EXPECT_FALSE(bank.set(outside, 1));
        EXPECT_EQ(bank.get(outside), 0);
    }
    EXPECT_EQ(bank.values({4090, 100}).size(), 6U);
    EXPECT_TRUE(bank.values({5000, 1}).empty());
}

TEST(SlotBank, PacksFlagsIntoTheBitsOfARange) {
    SlotBank bank = *SlotBank::create();
    for (const int flag : {0, 31, 33, 63}) EXPECT_TRUE(bank.set_flag(chest_flags, flag, true));
    EXPECT_TRUE(bank.set_flag(chest_flags, 63, false));
    EXPECT_FALSE(bank.set_flag(chest_flags, 64, true));
    EXPECT_EQ(bank.get(Var::chests), INT32_MIN + 1);
    EXPECT_EQ(bank.get(chest_flags[1]), 2);
    EXPECT_EQ(bank.get(Var::after_chests), 0);
    EXPECT_TRUE(bank.flag(chest_flags, 31));
    EXPECT_FALSE(bank.flag(chest_flags, 32));
    EXPECT_EQ(bank.count_flags(chest_flags), 3U);
}

TEST(SlotLayout, NamingAReservedSlotNeedsNoMigration) {
    SlotBank bank = *SlotBank::create(slots_layout(R"((name: "a"), (name: "r", count: 3))"));
    const SlotLayout grown = slots_layout(
        R"((name: "a"), (name: "r", count: 3, slots: [(name: "x", at: 2)]), (name: "b"))");
    EXPECT_EQ(grown["x"].first.index, 3U);
    EXPECT_OK(bank.use_layout(grown));
    EXPECT_EQ(bank.layout_hash(), grown.hash());
}

TEST(SlotLayout, MovingRenamingOrResizingIsAMismatch) {
    SlotBank bank = *SlotBank::create(slots_layout(R"((name: "a"), (name: "b"))"));
    for (const char* other : {R"((name: "b"), (name: "a"))", R"((name: "a"), (name: "c"))",
                              R"((name: "a"), (name: "b", count: 2))", R"((name: "a"))"}) {
        EXPECT_EQ(bank.use_layout(slots_layout(other)).error().code, "layout-mismatch") << other;
        EXPECT_FALSE(migrate(bank, slots_layout(other), SlotLayout()));
    }
    EXPECT_FALSE(bank.fits(slots_layout(R"((name: "a"), (name: "b"))", 9)));
}

TEST(SlotLayout, MistakesAreNamedWithTheirPlace) {
    const std::pair<std::string, std::string_view> cases[] = {
        {R"((name: "a"), (name: "a"))", "`a` is named twice"},
        {R"((name: "a", at: 2, count: 3), (name: "b", at: 4))", "`b` overlaps `a`"},
        {R"((name: "a", at: 2), (name: "b", at: 0, count: 8))", "`b` overlaps `a`"},
        {R"((name: "a", at: 4294967295, count: 2))", "`a` does not fit the 4096 slots of the bank"},
        {R"((name: "a", slots: [(name: "b", at: 1)]))",
         "`b` does not fit the 1 slots of its range"},
        {R"((name: "a", count: 0))", "`a` needs at least one slot"},
        {R"((name: "a", cout: 2))", "unknown field `cout`; did you mean `count`?"},
        {R"((name: "a", was: "c"), (name: "b", was: "c"))", "two entries claim to have been `c`"},
        {R"("a")", "expected a struct, found a string"},
    };
    for (const auto& [slots, message] : cases) {
        const Diagnostic error =
            SlotLayout::from_ron(parsed("(slots: [\n" + slots + "])").root()).error();
        EXPECT_EQ(error.message, message);
        EXPECT_EQ(error.place.line, 2U) << slots;
    }
}

TEST(SlotMigration, ValuesFollowTheirNames) {
    const std::string from = R"((name: "a"), (name: "b"), (name: "r", count: 6))";
    EXPECT_EQ(migrated(from, R"((name: "r", count: 6), (name: "b"), (name: "c", was: "a"))"),
              "34567821 0");
    EXPECT_EQ(
        migrated(from, R"((name: "a", was: "b"), (name: "b", was: "a"), (name: "r", count: 6))"),
        "21345678 0");
    EXPECT_EQ(migrated(from, R"((name: "a"), (name: "c", was: "a"), (name: "r", count: 2))"),
              "01340000 2");
}

TEST(SlotMigration, ARenamingIsAppliedOnce) {
    EXPECT_EQ(
        migrated(R"((name: "c", was: "a"), (name: "a"))", R"((name: "a"), (name: "c", was: "a"))"),
        "21000000 1");
}

TEST(SlotMigration, ANameInsideARangeMovesWithoutTheRange) {
    const std::string from = R"((name: "r", count: 8, slots: [(name: "x", at: 1)]))";
    EXPECT_EQ(migrated(from, R"((name: "r", count: 7), (name: "x"))"), "10345672 1");
    EXPECT_EQ(migrated(from, R"((name: "r", count: 8, slots: [(name: "y", at: 1)]))"),
              "10345678 1");
    EXPECT_EQ(migrated(from, R"((name: "r", count: 8, slots: [(name: "x", at: 1), (name: "y")]))"),
              "12345678 0");
}

TEST(SlotMigration, SaysWhatItDropsAsTheBankGrows) {
    const SlotLayout from = slots_layout(R"((name: "a"), (name: "gone"), (name: "unused"))");
    SlotBank bank = *SlotBank::create(from);
    bank.set(0, 5);
    bank.set(1, 6);
    const auto result = migrate(bank, from, slots_layout(R"((name: "a", at: 9000))", 10'000));
    EXPECT_EQ(result->bank.get(9000), 5);
    ASSERT_EQ(result->warnings.size(), 1U);
    EXPECT_EQ(result->warnings[0].message,
              "the new layout has no place for the 6 in slot 1, of `gone`");
}

}  // namespace
}  // namespace rondo::test
