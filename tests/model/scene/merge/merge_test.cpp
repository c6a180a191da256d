#include "rondo/merge.h"

#include "levels.h"
#include "rondo/piece_id.h"
#include "support/conflict_markers.h"
#include "support/small_stack.h"

namespace rondo::test {
namespace {

Merged merge_texts(std::string_view base, std::string_view ours, std::string_view theirs) {
    Result<Merged> result =
        merge(base.empty() ? Document() : parsed(base), parsed(ours), parsed(theirs));
    EXPECT_OK(result);
    for (const bool side : {true, false}) {
        EXPECT_OK(parse(fuzz::resolve_conflicts(result->text, [&] { return side; })));
    }
    return *std::move(result);
}

std::string merged(std::string_view ours, std::string_view theirs, std::string_view base = cave) {
    return merge_texts(base, ours, theirs).text;
}

// Their codes without "conflict-", which must be the same with the sides swapped.
std::string conflicts(std::string_view ours, std::string_view theirs,
                      std::string_view base = cave) {
    std::string codes;
    const Merged result = merge_texts(base, ours, theirs);
    for (const Diagnostic& conflict : result.conflicts) {
        codes.append(codes.empty() ? "" : " ").append(conflict.code.substr(9));
    }
    EXPECT_EQ(merge_texts(base, theirs, ours).conflicts.size(), result.conflicts.size());
    return codes;
}

struct Change {
    std::string_view from;
    std::string_view to;
};

// The merge, either way round, is the text with both changes.
void expect_both(Change a, Change b, const std::string& base = cave) {
    const std::string ours = with(base, a.from, a.to);
    const std::string theirs = with(base, b.from, b.to);
    EXPECT_EQ(merged(ours, theirs, base), with(ours, b.from, b.to));
    EXPECT_EQ(merged(theirs, ours, base), with(ours, b.from, b.to));
}

std::string markers(std::string_view ours, std::string_view theirs) {
    return "<<<<<<< ours\n" + std::string(ours) + "=======\n" + std::string(theirs) +
           ">>>>>>> theirs\n";
}

std::string plus(std::string_view pieces) {
    return level(cave_piece + bat_piece + room_piece + std::string(pieces));
}

TEST(Merge, EditsToDifferentEntriesCombine) {
    expect_both({"1.0", "2.0"}, {"bat.png", "owl.png"});
    expect_both({"\"group\"", "\"cavern\""}, {"Cave", "Grotto"});
    expect_both({"speed: 3.0", "speed: 4.0"}, {"(props: (", "(name: \"Boss\", props: ("});
    expect_both({"version: 1,", "version: 1,\n  music: Loud,"}, {bat_piece, ""});
    expect_both({"        speed: 1.0, // slow\n", ""},
                {"\"Bat\",", "\"Bat\",\n      editor: [1],"});
}

TEST(Merge, BothSidesNewPiecesAndPropertiesSurvive) {
    EXPECT_EQ(merged(plus("    (id: \"4\"),\n"), plus("    // New.\n    (id: \"5\"), // too\n")),
              plus("    (id: \"4\"),\n    // New.\n    (id: \"5\"), // too\n"));
    EXPECT_EQ(merged(with(cave, "\"Cave\"", "\"Cave\", props: (a: 1)"),
                     with(cave, "\"Cave\"", "\"Cave\", props: (b: 2)")),
              with(cave, "\"Cave\"", "\"Cave\", props: (a: 1, b: 2)"));
    EXPECT_EQ(merged("(pieces: [(id: \"1\")])", "(pieces: [(id: \"2\")])", ""),
              "(pieces: [(id: \"1\"), (id: \"2\")])");
}

TEST(Merge, AContainerThatOneSideDroppedKeepsOnlyWhatTheOtherAdded) {
    const std::string reverted =
        with(cave, "      overrides: {\n        \"b1\": (props: (speed: 3.0)),\n      },\n", "");
    EXPECT_EQ(merged(reverted, with(cave, "speed: 3.0", "speed: 3.0, size: 2")),
              with(cave, "speed: 3.0", "size: 2"));
    EXPECT_EQ(merged(reverted, with(cave, "speed: 3.0", "speed: 3.00")), reverted);
    EXPECT_EQ(conflicts(reverted, with(cave, "speed: 3.0", "speed: 4.0")), "deleted-and-edited");
}

TEST(Merge, CommentsTravelWithTheirEntry) {
    expect_both({"1.0", "2.0"}, {"// slow", "// in m/s"});
    expect_both({"\"Bat\"", "\"Owl\""}, {"It flies.", "It hunts."});
    expect_both({"1.0", "2.0"}, {"      ),\n", "        // size: 2,\n      ),\n"});
    expect_both({"(\n  version", "// Top.\n(\n  version"}, {"  ],\n)\n", "  ],\n)\n// End.\n"});
    expect_both({"\"Room\"", "\"Hall\""},
                {"    // It flies.", "    // Animals\n\n    // It flies."});
}

std::string with_props(std::string_view lines) {
    return level("    (id: \"1\", props: (\n" + std::string(lines) + "    )),\n");
}

void expect_props(std::string_view base, std::string_view ours, std::string_view theirs,
                  std::string_view result) {
    EXPECT_EQ(merged(with_props(ours), with_props(theirs), with_props(base)), with_props(result));
    EXPECT_EQ(merged(with_props(theirs), with_props(ours), with_props(base)), with_props(result));
}

TEST(Merge, AContinuedCommentStaysWholeAndAHeadingOutlivesItsFirstEntry) {
    const std::string wind = "wind: 1, // gusts of\n         // twice that\n";
    expect_props(wind + "rain: 1,\n", wind, wind + "rain: 1,\nfog: 1,\n", wind + "fog: 1,\n");
    expect_props(wind + "rain: 1,\n", "rain: 1,\n", wind + "rain: 2,\n", "rain: 2,\n");
    expect_props("// Sky\nwind: 1,\nrain: 1,\nfog: 1,\n\nmud: 1,\n",
                 "// Sky\nrain: 1,\nfog: 1,\n\nmud: 1,\n",
                 "// Sky\nwind: 1,\nrain: 2,\nfog: 1,\n\nmud: 1,\n",
                 "// Sky\nrain: 2,\nfog: 1,\n\nmud: 1,\n");
}

TEST(Merge, ACommentThatGotAnotherOwnerIsNeitherDoubledNorBroughtBack) {
    expect_props("// Sky\nwind: 1,\nrain: 1,\n", "// Sky\nfog: 1,\nwind: 1,\nrain: 1,\n",
                 "// Sky\nrain: 2,\n", "// Sky\nfog: 1,\nrain: 2,\n");
    expect_props("// Sky\nwind: 1,\nrain: 1,\n\nmud: 1,\n", "// Sky\nrain: 1,\n\nmud: 1,\n",
                 "// Air\nwind: 1,\nrain: 2,\n\nmud: 1,\n", "// Air\nrain: 2,\n\nmud: 1,\n");
    expect_props("wind: 1, rain: 1, // wet\n", "wind: 1,\nrain: 1, // wet\n", "wind: 2, // wet\n",
                 "wind: 2, // wet\n");
    expect_props("// Old\n// Sky\nwind: 1,\n", "// Sky\nwind: 2,\n",
                 "// Old\n// Sky\nfog: 1,\nwind: 1,\n", "// Sky\nfog: 1,\nwind: 2,\n");
    // These are two comments with one text.
    expect_props("// Tune\nwind: 1,\nrain: 1,\n", "wind: 1,\n// Tune\nrain: 1,\n",
                 "wind: 2,\nrain: 1,\n", "wind: 2,\n// Tune\nrain: 1,\n");
}

TEST(Merge, NoNewCommentIsLost) {
    EXPECT_EQ(merged(with(cave, "// slow", "// ours"), with(cave, "// slow", "// theirs")),
              with(cave, "speed: 1.0, // slow", "// theirs\n        speed: 1.0, // ours"));
    EXPECT_EQ(merged(with(cave, "bat.png", "owl.png"), with(cave, ", path", ", /* big */ path")),
              with(with(cave, "bat.png", "owl.png"), "image", "/* big */\n        image"));
    EXPECT_EQ(merged("// Ours.\n" + cave, "// Theirs.\n" + cave), "// Ours.\n// Theirs.\n" + cave);
}

TEST(Merge, ANewCommentOutlivesTheEntryThatTheOtherSideDeleted) {
    const auto expect_kept = [](std::string_view deleted, Change change, std::string_view left) {
        const std::string without = with(cave, deleted, "");
        const std::string commented = with(cave, change.from, change.to);
        EXPECT_EQ(merged(without, commented), with(cave, deleted, left));
        EXPECT_EQ(merged(commented, without), with(cave, deleted, left));
    };
    expect_kept(bat_piece, {"\"Bat\",", "\"Bat\", // the boss"}, "    // the boss\n");
    expect_kept("        speed: 1.0, // slow\n", {"slow", "in m/s"}, "        // in m/s\n");
    expect_kept("      overrides: {\n        \"b1\": (props: (speed: 3.0)),\n      },\n",
                {"3.0", "3.0 /* fast */"}, "      /* fast */\n");
}

TEST(Merge, TheFirstOfTwoEqualFieldsNeverComesToCount) {
    const auto piece = [](const std::string& fields) {
        return level("(id: \"1\", " + fields + ")");
    };
    const std::string base = piece("a: 1, b: 0, c: 0, d: 0");
    const std::string doubled = piece("b: 0, c: 0, d: 0, a: 9, a: 1");
    const std::string edited = piece("b: 0, c: 5, a: 1, d: 0");
    for (const std::string& text : {merged(doubled, edited, base), merged(edited, doubled, base)}) {
        EXPECT_EQ(parsed(text).root()["pieces"][0]["a"].get_or(0), 1) << text;
    }
    const std::string deleted = piece("b: 0, c: 0, d: 0");
    EXPECT_EQ(merged(doubled, deleted, base), deleted);
    EXPECT_EQ(merged(deleted, doubled, base), deleted);
}

TEST(Merge, AMoveInTheFileCombinesWithEdits) {
    const std::string moved = level(room_piece + cave_piece + bat_piece);
    EXPECT_EQ(merged(with(cave, "Room", "Hall"), moved), with(moved, "Room", "Hall"));
    EXPECT_EQ(merged(moved, with(cave, "Room", "Hall")), with(moved, "Room", "Hall"));
}

TEST(Merge, ASideThatChangedTheLineEndingsOrIndentationSetsThem) {
    const auto restyled = [](std::string text) {
        for (std::size_t at = 0; (at = text.find("  ")) != text.npos;) text.replace(at, 2, "\t");
        for (std::size_t at = 0; (at = text.find('\n', at)) != text.npos; at += 2)
            text.insert(at, "\r");
        return "\xEF\xBB\xBF" + text;
    };
    const std::string ours =
        with(cave, "// slow\n", "// slow\n        tags: [\n          1,\n        ],\n");
    EXPECT_EQ(merged(ours, restyled(with(cave, "Bat", "Owl"))), restyled(with(ours, "Bat", "Owl")));
}

TEST(Merge, ARefreshedPathHintGivesWayToARealChange) {
    const std::string refreshed = with(cave, "bat.png", "art/bat.png");
    const std::string other_image = with(with(cave, "66401c90", "77401c90"), "bat.png", "owl.png");
    EXPECT_EQ(merged(refreshed, other_image), other_image);
    EXPECT_EQ(merged(refreshed, with(cave, bat_piece, "")), with(cave, bat_piece, ""));
}

TEST(Merge, TheSameChangeOnBothSidesIsNoConflict) {
    EXPECT_EQ(conflicts(with(cave, "1.0", "2.0"), with(cave, "1.0", "2.00")), "");
    EXPECT_EQ(merged(plus("(id: \"a\", type: \"t\"),\n"), plus("(type: \"t\", id: \"0A\"),\n")),
              plus("(id: \"a\", type: \"t\"),\n"));
}

TEST(Merge, EditsInsideOnePropertyCombine) {
    const std::string base = with(cave, "1.0", R"(Some((x: 0, y: 0, rows: ["ab", "cd"])))");
    expect_both({"x: 0", "x: 1"}, {"y: 0", "y: 2"}, base);
    expect_both({"ab", "aa"}, {"cd", "cc"}, base);
    expect_both({"speed: 3.0", "speed: 3.0, a: 1"}, {"speed: 3.0", "b: 1, speed: 3.0"},
                with(cave, "(props: (speed: 3.0))", "(props: Some((speed: 3.0)))"));
    EXPECT_EQ(merge_texts(base, with(base, "x: 0", "x: 1"), with(base, "x: 0", "x: 2"))
                  .conflicts.at(0)
                  .message,
              "`props.speed.x` of \"Bat\" 0000000000000002 was changed on both sides, differently");
}

TEST(Merge, AnAssetReferenceIsOneValue) {
    const std::string base = with(cave, "66401c90be1e26a241e250e87b2fe284", "");
    EXPECT_EQ(conflicts(cave, with(base, "bat.png", "owl.png"), base), "");
    EXPECT_EQ(merged(cave, with(base, "bat.png", "owl.png"), base),
              with(base, "bat.png", "owl.png"));
}

// By line, the two have only traded IDs.
TEST(Merge, AnEditFollowsItsPieceWhereGitWouldGiveItToAnother) {
    const auto piece = [](const std::string& id, const std::string& cells) {
        return "(\nid: \"" + id + "\",\ntype: \"t\",\nprops: (a: [\n" + cells + "\n]),\n),\n";
    };
    const std::string base = level(piece("1", "0") + piece("2", "0"));
    EXPECT_EQ(merged(level(piece("2", "0") + piece("1", "0")),
                     level(piece("1", "5") + piece("2", "0")), base),
              level(piece("2", "0") + piece("1", "5")));
}

TEST(Merge, WhatOnlyGitCanMergeIsMergedByLine) {
    expect_both({"Walk", "Run"}, {"b: 0", "b: 1"}, with(cave, "1.0", "Walk(\na: 0,\nb: 0)"));
}

TEST(Merge, TakingASideSettlesConflictsOfMeaningToo) {
    const std::string deleted = with(cave, room_piece, "");
    const std::string used = plus("    (id: \"4\", parent: \"3\"),\n");
    const Merged result =
        *merge_levels(parsed(cave), parsed(deleted), parsed(used), {OnConflict::take_theirs});
    EXPECT_EQ(result.text, used);
    EXPECT_TRUE(result.conflicts.empty());
}

TEST(Merge, ALevelIsKnownByItsContent) {
    const auto are = [](std::string_view a, std::string_view b) {
        const Document first = parsed(a);
        const Document second = parsed(b);
        const Document none;
        return are_levels({&none, &first, &second});
    };
    EXPECT_TRUE(are(cave, "(volume: 3)"));
    EXPECT_TRUE(are("(pieces: [])", R"((pieces: [(id: "1")]))"));
    EXPECT_FALSE(are("(version: 1, pieces: [])", "(version: 1, pieces: [Pawn])"));
    EXPECT_FALSE(are(R"((pieces: [(id: "ace")]))", R"((pieces: [(id: "ace"), (id: "king")]))"));
}

TEST(Merge, ADeepValueNeedsNoStack) {
    const std::string open(20'000, '[');
    const std::string close(20'000, ']');
    const std::string base = with(cave, "1.0", open + "1" + close);
    const std::string theirs = with(cave, "1.0", open + "2" + close);
    on_small_stack(
        [&] { EXPECT_TRUE(merged(with(base, "[1]", "[0x1]"), theirs, base) == theirs); });
}

TEST(Conflicts, OnlyTheEntryGetsMarkersAndTheRestIsMerged) {
    const Merged result = merge_texts(cave, with(with(cave, "1.0", "2.0"), "Cave", "Grotto"),
                                      with(with(cave, "1.0", "5.0"), "Bat", "Owl"));
    EXPECT_EQ(
        result.text,
        with(with(with(cave, "Cave", "Grotto"), "Bat", "Owl"), "        speed: 1.0, // slow\n",
             markers("        speed: 2.0, // slow\n", "        speed: 5.0, // slow\n")));
    ASSERT_EQ(result.conflicts.size(), 1U);
    EXPECT_EQ(result.conflicts[0].message,
              "`props.speed` of \"Bat\" 0000000000000002 was changed on both sides, differently");
    EXPECT_EQ(result.conflicts[0].place.line, 12U);
}

TEST(Conflicts, AnEntryOnASharedLineGetsLinesOfItsOwn) {
    EXPECT_EQ(merged(with(cave, "group", "a"), with(cave, "group", "b")),
              with(cave, " type: \"group\", ",
                   "\n" + markers("      type: \"a\",\n", "      type: \"b\",\n") + "      "));
}

TEST(Conflicts, DeleteAgainstEdit) {
    const std::string deleted = with(cave, bat_piece, "");
    EXPECT_EQ(merged(deleted, with(cave, "1.0", "2.0")),
              with(cave, bat_piece, markers("", with(bat_piece, "1.0", "2.0"))));
    EXPECT_EQ(conflicts(deleted, with(cave, "1.0", "1.00")), "");
    EXPECT_EQ(conflicts(with(cave, "speed: 1.0, ", ""), with(cave, "1.0", "2.0")),
              "deleted-and-edited");
    EXPECT_EQ(conflicts(level(room_piece), with(cave, "1.0", "2.0")),
              "deleted-and-used deleted-and-edited");
}

TEST(Conflicts, DeleteAgainstANewChildOrRef) {
    const std::string deleted = with(cave, room_piece, "");
    EXPECT_EQ(conflicts(deleted, plus("(id: \"4\", parent: \"3\"),")), "deleted-and-used");
    EXPECT_EQ(conflicts(deleted, with(cave, "parent: \"1\"", "parent: \"03/b1\"")),
              "deleted-and-used");
    EXPECT_EQ(conflicts(deleted, with(cave, "1.0", "[Some(Ref(\"3/b1\"))]")), "deleted-and-used");
    EXPECT_EQ(conflicts(deleted, with(cave, "1.0", "\"3\"")), "");
    const std::string old_ref = with(cave, "1.0", "Ref(\"3\")");
    EXPECT_EQ(conflicts(with(old_ref, room_piece, ""), with(old_ref, "Bat", "Owl"), old_ref), "");
}

TEST(Conflicts, RemovingOrUnpackingInsideACopyIsADeletionToo) {
    const std::string hat = plus("(id: \"4\", parent: \"3/e1/f1\"),");
    EXPECT_EQ(conflicts(with(cave, "\"b1\":", "\"e1\": (removed: true), \"b1\":"), hat),
              "deleted-and-used");
    EXPECT_EQ(conflicts(with(cave, "\"b1\":", "\"e2\": (removed: true), \"b1\":"), hat), "");
    const std::string unpacked =
        with(cave, room_piece, "(id: \"3\", type: \"group\", name: \"Room\"),");
    EXPECT_EQ(conflicts(unpacked, hat), "deleted-and-used");
    EXPECT_EQ(conflicts(unpacked, with(cave, "\"b1\":", "\"e1\": (name: \"a\"), \"b1\":")),
              "deleted-and-edited");
}

const std::string unpacked_room = R"(    (id: "3", type: "group", name: "Room"),)";
const std::string id_in_room = to_string(combine({3}, {0xb1}));

TEST(Conflicts, UnpackingAgainstAnyChangeToThatCopy) {
    const std::string unpacked = with(cave, room_piece, unpacked_room);
    for (const Change change : {Change{"Room", "Hall"},
                                {"room.mold", "hall.mold"},
                                {"speed: 3.0", ""},
                                {"name: \"Room\"", R"(name: "Room", parent: "1")"},
                                {"name: \"Room\"", R"(name: "Room", props: (a: 1))"}}) {
        EXPECT_EQ(conflicts(unpacked, with(cave, change.from, change.to)), "deleted-and-edited")
            << change.to;
    }
    EXPECT_EQ(conflicts(unpacked, with(cave, "3.0", "3.00")), "");
    EXPECT_EQ(conflicts(unpacked, with(unpacked, "Cave", "Grotto")), "");
    EXPECT_EQ(conflicts(unpacked, with(unpacked, "\"Room\"", "\"Room\", props: (a: 1)")),
              "deleted-and-edited");
}

TEST(Conflicts, ThePiecesOfAnUnpackedCopyGoIfTheCopyIsChosen) {
    const std::string unpacked =
        with(cave, room_piece, unpacked_room + "(id: \"" + id_in_room + "\", parent: \"3\"),\n");
    const std::string text = merged(unpacked, with(cave, "Room", "Hall"));
    EXPECT_EQ(fuzz::resolve_conflicts(text, [] { return false; }).find(id_in_room), text.npos);
    EXPECT_EQ(conflicts(unpacked, with(cave, room_piece, unpacked_room)), "deleted-and-edited");
}

TEST(Conflicts, AResolvedIdCountsAsTheAddressThatItStandsFor) {
    const std::string deleted = with(cave, room_piece, "");
    const std::string no_override = to_string(combine({3}, {0xb2}));
    for (const std::string& id : {id_in_room, no_override}) {
        EXPECT_EQ(conflicts(deleted, plus("(id: \"4\", parent: \"" + id + "\"),")),
                  "deleted-and-used");
        EXPECT_EQ(conflicts(deleted, with(cave, "1.0", "Ref(\"" + id + "\")")), "deleted-and-used");
    }
    const std::string pointer = "Ref(\"" + id_in_room + "\")";
    EXPECT_EQ(
        conflicts(with(cave, "(props:", "(removed: true, props:"), with(cave, "1.0", pointer)),
        "deleted-and-used");
    // The override shows that the ID is in the copy that stays.
    const std::string two_copies = plus(R"((id: "5", mold: (path: "room.mold")),)");
    EXPECT_EQ(conflicts(cave, with(two_copies, "1.0", pointer), two_copies), "");
}

TEST(Conflicts, RemovingAnInheritedPieceAgainstAnEditOnItOrBelowIt) {
    const std::string base = plus(R"((id: "4", parent: "3/b1/f1"), (id: "5", parent: "4"),)");
    const std::string removed = with(base, "(props:", "(removed: true, props:");
    EXPECT_EQ(conflicts(removed, with(base, "3.0", "4.0"), base), "deleted-and-edited");
    EXPECT_EQ(conflicts(removed, with(base, "\"b1\":", R"("b1/f1": (name: "a"), "b1":)"), base),
              "deleted-and-edited");
    const std::string named = with(base, "id: \"5\"", R"(id: "5", name: "a")");
    EXPECT_EQ(conflicts(removed, named, base), "deleted-and-edited");
    EXPECT_EQ(conflicts(removed, with(base, "1.0", "Ref(\"5\")"), base), "deleted-and-used");
    EXPECT_EQ(conflicts(with(removed, "3/b1/f1", "1"), named, base), "");
    EXPECT_EQ(conflicts(removed, with(base, "\"b1\":", R"("b2": (name: "a"), "b1":)"), base), "");
}

TEST(Conflicts, AreFoundInFieldsWrittenAsOptions) {
    const std::string hat = plus(R"((id: "4", parent: Some("3/e1")),)");
    EXPECT_EQ(conflicts(with(cave, room_piece, ""), hat), "deleted-and-used");
    EXPECT_EQ(conflicts(with(cave, "\"b1\":", R"("e1": (removed: Some(true)), "b1":)"), hat),
              "deleted-and-used");
    EXPECT_EQ(conflicts(with(cave, R"((path: "room.mold"))", "None"), hat), "deleted-and-used");
    EXPECT_EQ(conflicts(with(cave, "id: \"1\",", R"(id: "1", parent: Some("3"),)"),
                        with(cave, "id: \"3\",", R"(id: "3", parent: Some("2"),)")),
              "cycle cycle");
}

TEST(Conflicts, OneIdAddedTwiceDifferently) {
    EXPECT_EQ(merged(plus("    (id: \"4\", a: 1),\n"), plus("    (id: \"04\", b: 1),\n")),
              plus(markers("    (id: \"4\", a: 1),\n", "    (id: \"04\", b: 1),\n")));
}

TEST(Conflicts, MovesThatTogetherFormACycle) {
    const std::string ours = with(cave, "id: \"1\",", "id: \"1\", parent: \"3/b1\",");
    const std::string theirs = with(cave, "id: \"3\",", "id: \"3\",\n      parent: \"2\",");
    EXPECT_EQ(conflicts(ours, theirs), "cycle cycle");
    EXPECT_NE(merged(ours, theirs).find(markers("", "      parent: \"2\",\n")), std::string::npos);
    EXPECT_EQ(conflicts(plus("(id: \"4\", parent: \"5\"),"), plus("(id: \"5\", parent: \"4\"),")),
              "cycle cycle");
}

TEST(Conflicts, HeadersChangedTwoWays) {
    EXPECT_EQ(conflicts("#![type = \"a\"]\n" + cave, "#![type = \"b\"]\n" + cave), "changed-twice");
    EXPECT_EQ(merged("// Ours.\n" + cave, "#![type = \"b\"]\n" + cave),
              "#![type = \"b\"]\n// Ours.\n" + cave);
}

TEST(Merge, AValueThatTheOtherSidesHeaderCouldMisreadIsRefused) {
    const std::string header = "#![enable(unwrap_newtypes)]\n";
    const auto code = [](const std::string& base, const std::string& a, const std::string& b) {
        const Result<Merged> result = merge(parsed(base), parsed(a), parsed(b));
        EXPECT_EQ(merge(parsed(base), parsed(b), parsed(a)).ok(), result.ok());
        return result.error().code;
    };
    EXPECT_EQ(code(cave, header + cave, with(cave, "1.0", "Metres(2.0)")), "merge-needs-extension");
    EXPECT_EQ(code(cave, header + cave, with(cave, "3.0", "3.0, a: [(1)]")),
              "merge-needs-extension");
    EXPECT_EQ(code(cave, header + cave, with(cave, "1.0", "(2.0, Ref(\"1\"))")), "");

    const std::string base = header + cave;
    EXPECT_EQ(code(base, cave, with(base, "speed: 1.0", "speed: 1.0, range: 5.0")),
              "merge-needs-extension");
    EXPECT_EQ(code(base, cave, with(base, "\"Bat\"", "\"Bat\", range: 5.0")),
              "merge-needs-extension");
    // The side that dropped the header left a plain number in this place.
    EXPECT_EQ(code(base, cave, with(base, "1.0", "2.0")), "");
    EXPECT_EQ(code(base, cave, with(with(base, "Bat", "Owl"), "1.0", "1.0, active: false")), "");
    EXPECT_EQ(code(cave, "#![enable(implicit_some)]\n" + cave, with(cave, "1.0", "Some(2)")), "");
}

TEST(Merge, AResultThatWouldNotBeRonIsRefused) {
    const std::string base = "#![enable(unwrap_variant_newtypes)]\n" + cave;
    EXPECT_EQ(
        merge(parsed(base), parsed(cave), parsed(with(base, "1.0", "Some(a: 1)"))).error().code,
        "merge-needs-extension");
}

}  // namespace
}  // namespace rondo::test
