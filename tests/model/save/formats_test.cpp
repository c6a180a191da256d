// The bytes of our three formats: the fixtures, damage, and forged sizes.
#include "samples.h"
#include "support/test_allocator.h"

namespace rondo::test {
namespace {

class EachFormat : public ::testing::TestWithParam<std::string> {
protected:
    // As a game would, without inflating anything.
    static Diagnostic loading_error(std::string_view bytes) {
        if (GetParam() == "slot_bank") return SlotBank::from_bytes(bytes).error();
        if (GetParam() == "level_archive") return LevelArchive::from_bytes(bytes).error();
        return dump_save(bytes).error();
    }
    static bool is_called_damaged(std::string_view bytes) {
        const std::string_view code = loading_error(bytes).code;
        return code == "damaged-save" || code == "not-a-save";
    }

    std::string fixture = save_fixture(GetParam() + "_v1.sav");
};

INSTANTIATE_TEST_SUITE_P(Fixture, EachFormat,
                         ::testing::Values("slot_bank", "level_archive", "scene_state"),
                         [](const auto& row) { return row.param; });

TEST_P(EachFormat, IsValidAndGoesToRonAndBackIdentically) {
    EXPECT_TRUE(inspect_save(fixture).empty());
    const SlotLayout layout = layout_of(save_fixture("slots.ron"));
    for (const DumpOptions& options : {DumpOptions{}, DumpOptions{.layout = &layout}}) {
        const Result<Buffer> text = dump_save(fixture, options);
        ASSERT_OK(text);
        EXPECT_EQ(pack_save(parsed(text->view()).root(), options)->view(), fixture) << text->view();
    }
}

TEST_P(EachFormat, EveryFlippedBitIsDamage) {
    for (std::size_t bit = 0; bit < fixture.size() * 8; ++bit) {
        std::string bytes = fixture;
        bytes[bit / 8] = static_cast<char>(bytes[bit / 8] ^ 1 << bit % 8);
        ASSERT_TRUE(is_called_damaged(bytes)) << "bit " << bit;
    }
}

TEST_P(EachFormat, EveryTruncationAndAnAddedByteAreDamage) {
    for (std::size_t size = 0; size < fixture.size(); ++size) {
        ASSERT_EQ(loading_error(fixture.substr(0, size)).code, "damaged-save") << size;
    }
    EXPECT_EQ(loading_error(fixture + '\0').place.offset, fixture.size());
}

TEST_P(EachFormat, AHugeCountIsRefusedAtItsOffsetWithoutAllocating) {
    const std::size_t offset = GetParam() == "level_archive" ? 40 : 48;
    for (const std::uint32_t count : {900'000U, UINT32_MAX}) {
        TestAllocator memory;
        const auto error =
            dump_save(forged(fixture, offset, count), {{}, memory.allocator()}).error();
        EXPECT_EQ(error.code, "damaged-save");
        EXPECT_EQ(error.place.offset, offset);
        EXPECT_EQ(memory.calls, 0U);
    }
}

TEST_P(EachFormat, EachFailedAllocationIsReportedAndLeaksNothing) {
    for (std::size_t call = 0;; ++call) {
        TestAllocator memory{call};
        {
            const DumpOptions options{.allocator = memory.allocator()};
            Result<Buffer> result = dump_save(fixture, options);
            if (result) result = pack_save(parsed(result->view()).root(), options);
            EXPECT_EQ(result.error().code, memory.has_failed() ? "out-of-memory" : "") << call;
        }
        EXPECT_EQ(memory.live_bytes, 0U);
        if (!memory.has_failed()) break;
    }
}

TEST(Fixtures, HoldWhatWasSavedInThem) {
    const auto archive = LevelArchive::from_bytes(save_fixture("level_archive_v1.sav"));
    EXPECT_EQ(archive->live_key(), "cave");
    EXPECT_EQ(archive->read("cave")->view(), save_fixture("scene_state_v1.sav"));
    EXPECT_EQ(archive->read("bank")->view(), save_fixture("slot_bank_v1.sav"));
    EXPECT_EQ(archive->read("notes")->view(), "Bring a torch.\n");

    const SlotLayout layout = layout_of(save_fixture("slots.ron"));
    const auto bank = SlotBank::from_bytes(save_fixture("slot_bank_v1.sav"));
    EXPECT_EQ(bank->layout_hash(), layout.hash());
    EXPECT_EQ(bank->get(layout["gold"].first), 250);
    EXPECT_EQ(bank->get(63), -7);
    EXPECT_EQ(read_save_header(save_fixture("slot_bank_v1.sav"))->game_version, 3U);
}

class ForgedArchive : public ::testing::Test {
protected:
    static constexpr std::size_t row = 48;
    static constexpr std::size_t stored = row + 17;

    ForgedArchive() {
        LevelArchive archive;
        EXPECT_OK(archive.store("a", std::string(1'000'000, 'x')));
        bytes = archive.to_bytes()->view();
    }

    std::string bytes;
    TestAllocator memory;
};

TEST_F(ForgedArchive, ALevelThatInflatesPastItsDeclaredSizeIsStopped) {
    for (const std::uint32_t size : {0U, 100U}) {
        const auto findings = inspect_save(forged(bytes, row + 4, size), {{}, memory.allocator()});
        ASSERT_EQ(findings.size(), 1U);
        EXPECT_EQ(findings[0].message, "the level `a` inflates past its declared size");
        EXPECT_EQ(findings[0].place.offset, stored);
    }
    EXPECT_LT(memory.peak_bytes, 100'000U);
    EXPECT_EQ(inspect_save(forged(bytes, row + 4, 1'000'001)).at(0).message,
              "the level `a` inflates to less than its declared size");
}

TEST_F(ForgedArchive, WildSizesAreRefusedAtTheirRow) {
    for (const std::size_t field : {row, row + 4, row + 12}) {
        const auto error = LevelArchive::from_bytes(forged(bytes, field, UINT32_MAX)).error();
        EXPECT_EQ(error.code, "damaged-save");
        EXPECT_EQ(error.place.offset, row);
    }
    EXPECT_EQ(LevelArchive::from_bytes(forged(bytes, 44, 1)).error().place.offset, 44U);
}

TEST_F(ForgedArchive, TheMemoryLimitIsCheckedBeforeInflating) {
    const auto archive = LevelArchive::from_bytes(bytes, {"a.sav", memory.allocator(), 999'999});
    const Diagnostic error = archive->read("a").error();
    EXPECT_EQ(error.message, "the level `a` needs 1000000 bytes, and the memory limit is 999999");
    EXPECT_EQ(error.place.file, "a.sav");
    EXPECT_LT(memory.peak_bytes, 100'000U);
}

}  // namespace
}  // namespace rondo::test
