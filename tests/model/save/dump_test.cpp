#include "rondo/level_archive.h"
#include "samples.h"

namespace rondo::test {
namespace {

std::string dumped(std::string_view bytes, const DumpOptions& options = {}) {
    const Result<Buffer> text = dump_save(bytes, options);
    EXPECT_OK(text);
    return std::string(text->view());
}

std::string packed(std::string_view text, const DumpOptions& options = {}) {
    const Result<Buffer> bytes = pack_save(parsed(text).root(), options);
    EXPECT_OK(bytes);
    return std::string(bytes->view());
}

std::string with_replaced(std::string text, std::string_view from, std::string_view to) {
    return text.replace(text.find(from), from.size(), to);
}

TEST(Dump, NamesSlotsByTheLayout) {
    const SlotLayout layout = layout_of(save_fixture("slots.ron"));
    const Document dump = parsed(dumped(save_fixture("slot_bank_v1.sav"), {.layout = &layout}));
    const auto expected =
        R"({"gold": 250, "hearts": 3, "chest_opened": {0: 5}, "cave_chest": 1, 63: -7})";
    EXPECT_TRUE(equal(dump.root()["slots"], parsed(expected).root())) << dump.text();

    const SlotLayout other;
    EXPECT_EQ(dump_save(save_fixture("slot_bank_v1.sav"), {.layout = &other}).error().code,
              "layout-mismatch");
    EXPECT_EQ(pack_save(dump.root(), {.layout = &other}).error().code, "layout-mismatch");
    EXPECT_EQ(inspect_save(save_fixture("slot_bank_v1.sav"), {.layout = &other}).size(), 1U);
}

TEST(Dump, ALayoutNamesOnlyThoseBanksOfAnArchiveThatFitIt) {
    const SlotLayout layout = layout_of(save_fixture("slots.ron"));
    const auto archive_of = [](const std::string& other_key) {
        return R"(LevelArchive(levels: [(key: "a", content: SlotBank(slots: {"gold": 5})),
                  (key: "b", content: SlotBank(slot_count: 2, slots: {)" +
               other_key + ": 6}))])";
    };
    const auto archive = LevelArchive::from_bytes(packed(archive_of("1"), {.layout = &layout}));
    EXPECT_EQ(SlotBank::from_bytes(archive->read("a")->view())->layout_hash(), layout.hash());
    EXPECT_EQ(SlotBank::from_bytes(archive->read("b")->view())->get(1), 6);
    EXPECT_EQ(pack_save(parsed(archive_of("\"gold\"")).root(), {.layout = &layout}).error().code,
              "layout-mismatch");
}

TEST(Dump, ShowsSceneStateAsRecords) {
    const Document expected = parsed(R"(SceneState(
        version: 1, game_version: 3, id_generator: 0x1234,
        spawned: [(id: "00000000000000b7", parent: "00000000000000a1",
                   mold: (id: "5d0c6f1e9a7b43c2880e1f4a6b3d9c70", path: "molds/bat.mold"))],
        changed: {
            "00000000000000a1": {"active": false, "position": (64.0, -0.5), "value": -2},
            "00000000000000b7": {"label": "Chão", "speed": 1.5, "tags": Ron("[\"boss\"]")},
        },
        destroyed: ["00000000000000c1"]))");
    const Document archive = parsed(dumped(save_fixture("level_archive_v1.sav")));
    EXPECT_TRUE(equal(archive.root()["levels"][1]["content"], expected.root())) << archive.text();
}

TEST(Dump, AnEditDeepInsideAnArchiveIsPacked) {
    const std::string text = dumped(save_fixture("level_archive_v1.sav"));
    const auto archive = LevelArchive::from_bytes(packed(with_replaced(text, "0: 250", "0: 999")));
    EXPECT_EQ(SlotBank::from_bytes(archive->read("bank")->view())->get(0), 999);
    EXPECT_EQ(archive->read("cave")->view(), save_fixture("scene_state_v1.sav"));
}

TEST(Dump, KeepsAStreamThatItsZlibWouldNotMakeUntilTheContentIsEdited) {
    LevelArchive archive;
    ASSERT_OK(archive.store("a", "start" + std::string(100, 'x'), 9));
    const std::string bytes = forged(std::string(archive.to_bytes()->view()), 60, 0x0001'0101);
    const std::string text = dumped(bytes);
    EXPECT_TRUE(parsed(text).root()["levels"][0]["stream"]);
    EXPECT_EQ(packed(text), bytes);
    const std::string edited = packed(with_replaced(text, "start", "begin"));
    EXPECT_TRUE(LevelArchive::from_bytes(edited)->read("a")->view().starts_with("begin"));
}

TEST(Dump, OddBytesAndNumbersSurvive) {
    const std::string bytes = packed(R"(LevelArchive(live: b"\xff", levels: [
        (key: b"\xff", content: b"\x00\x89RONDO"),
        (key: "\u{1b}[2J", content: SceneState(changed: {"1": {
            b"\xfe": (Bits(0xFFF0000000000001), -0.0, NaN, inf), "": b"\xfd", "list": [1, 2]}})),
    ]))");
    const std::string text = dumped(bytes);
    EXPECT_EQ(packed(text), bytes);
    EXPECT_EQ(text.find('\x1b'), std::string::npos);
    EXPECT_NE(text.find("Ron(\"[1, 2]\")"), std::string::npos);
}

TEST(Dump, MistakesInAnEditAreNamedWithTheirPlace) {
    const SlotLayout layout = layout_of(save_fixture("slots.ron"));
    const std::pair<std::string, std::string_view> cases[] = {
        {"Bank()", "a dump is a struct named SlotBank, LevelArchive, SceneState or TiVariable"},
        {"SlotBank(slot: {})", "unknown field `slot`; did you mean `slots`?"},
        {"SlotBank(slots: {}, slots: {})", "`slots` is given twice"},
        {"SlotBank(version: 2)", "this release writes only version 1 of the format"},
        {R"(SlotBank(slots: {"glod": 1}))", "the layout has no slot `glod`; did you mean `gold`?"},
        {R"(SlotBank(slots: {"gold": 1, 0: 2}))", "slot 0 is given twice"},
        {R"(SlotBank(slots: {"chest_opened": {4: 1}}))", "there are only 4 slots here, from 0"},
        {R"(LevelArchive(live: "a"))", "there is no level `a`"},
        {R"(LevelArchive(levels: [(key: "a", content: ""), (key: "a", content: "")]))",
         "`a` is given twice"},
        {R"(LevelArchive(levels: [(key: "a", content: "", compression: 10)]))",
         "compression goes from 0 to 9"},
        {R"(SceneState(destroyed: ["0x1"]))", "a piece's ID is 1 to 16 hex digits"},
        {R"(SceneState(changed: {"1": {"a": 1}, "01": {"a": 2}}))",
         "this property of the piece is given twice"},
    };
    for (const auto& [text, message] : cases) {
        const Diagnostic error = pack_save(parsed("\n" + text).root(), {.layout = &layout}).error();
        EXPECT_EQ(error.message, message);
        EXPECT_EQ(error.place.line, 2U) << text;
    }
    EXPECT_FALSE(pack_save(parsed("SlotBank(slots: {0: 2147483648})").root()));
}

TEST(Dump, InspectingLooksInsideLevels) {
    LevelArchive archive;
    ASSERT_OK(archive.store("a", bank_bytes(1).substr(0, 50)));
    const auto findings = inspect_save(archive.to_bytes()->view());
    ASSERT_EQ(findings.size(), 1U);
    EXPECT_EQ(findings[0].message,
              "in the level `a`, at byte 50: the file has 50 bytes, but was saved with 308");
}

}  // namespace
}  // namespace rondo::test
