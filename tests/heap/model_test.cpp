// Scenes and saves, when the standard heap is full.
#include "failing_heap.h"
#include "rondo/diff.h"
#include "rondo/memory_file_system.h"
#include "rondo/merge.h"
#include "rondo/piece_bind.h"
#include "rondo/project_names.h"
#include "rondo/save_dump.h"
#include "rondo/save_file.h"
#include "rondo/scene_editor.h"
#include "rondo/scene_state.h"

namespace rondo::test {
namespace {

std::string level_with(std::string_view hp, std::string_view name) {
    return R"((version: 1, pieces: [(id: "a", mold: (path: "bat.mold"), props: (hp: )" +
           std::string(hp) + R"(, extra: 1)), (id: "b", type: "t", name: ")" + std::string(name) +
           R"(")]))";
}

struct GameFiles {
    MemoryFileSystem files{
        {"project.ron", R"((version: 1, types: {"t": (hp: 1, tags: [], image: None)}))"},
        {"bat.mold",
         R"((version: 1, pieces: [(id: "1", type: "t", props: (image: (id: "", path: "a.png"))),
                                              (id: "2", parent: "1", mold: (path: "old.mold",
                                                id: "0000000000000000000000000000000c"))]))"},
        {"moved.mold", R"((version: 1, id: "0000000000000000000000000000000c",
                           pieces: [(id: "1", type: "t", props: (hp: 7))]))"},
        {"a.level", level_with("2", "B")},
        {"a.png", "image"}};

    static std::string describe() { return {}; }
};

struct OpenProject : GameFiles {
    Project project = *Project::open("", {.files = &files});

    std::string describe() const {
        return std::string(project.load("a.level")->to_resolved_ron()->view());
    }
};

struct Playing : OpenProject {
    Playing() { static_cast<void>(files.put("a.level", level_with("3", "C"))); }

    Scene scene = *project.load("a.level");
    Piece piece = scene.find("a");
    Key tags = project.key("tags");
    PropertyValue list = PropertyValue::from_ron("[\"a tag that needs the heap\"]");
    SceneChanges changes{.spawned = {{{7}, {0xa}, {{}, "bat.mold"}}},
                         .changed = {{{0xa}, "a property with a long name", 5}, {{9}, "hp", 1}},
                         .destroyed = {{0xb}}};
    Buffer state = *encode_scene_state(changes);

    // A refused spawn may have used up an ID.
    std::string describe() const {
        std::string text;
        for (const Piece each : scene.pieces()) {
            text +=
                std::string(each.name()) + each[tags].to_ron() + each[project.key("hp")].to_ron();
        }
        return text + std::to_string(scene.changes().changed.size());
    }
};

struct Place {
    float x = 0;
    std::vector<int> marks;
};
RONDO_STRUCT(Place, x, marks);

// A game whose engine follows the changes and has made a query.
struct Components {
    Components() {
        static_cast<void>(scene.set(piece, x, 1.0F));
        static_cast<void>(scene.take_recent_changes());
        static_cast<void>(scene.of_type("t"));
    }

    MemoryFileSystem files{
        {"project.ron",
         R"((version: 1, types: {"t": (at: (x: 0.0, marks: [1]), bag: {"a": 1}, to: None)}))"},
        {"bat.mold", R"((version: 2, pieces: [(id: "1", type: "t", patch: (set: {"to": Ref("2")})),
                                              (id: "2", parent: "1", type: "t")]))"},
        {"a.level", R"((version: 2, pieces: [(id: "b", type: "t"),
            (id: "a", mold: (path: "bat.mold"), patch: (add: {"at.marks": [2]}, remove: {"bag": ["a"]}))]))"}};
    Project project = *Project::open("", {.files = &files});
    Scene scene = *project.load("a.level");
    Piece piece = scene.find("a");
    Key at = scene.key("at");
    Key bag = scene.key("bag");
    Key x = *scene.path("at.x");
    Key marks = *scene.path("at.marks");
    PropertyValue whole = PropertyValue::from_ron("(x: 2.0, marks: [])");
    Place place{3, {4, 5}};

    std::string describe() const {
        std::string text = std::to_string(scene.of_type("t").size());
        for (const Piece each : scene.pieces()) {
            text += std::string(each.name()) + each[at].to_ron() + each[bag].to_ron() +
                    std::to_string(std::distance(each.children().begin(), each.children().end()));
        }
        return text;
    }
};

struct Editing : OpenProject {
    SceneEditor editor = *SceneEditor::open(project, "a.level", {1});

    std::string describe() const {
        return std::to_string(editor.scene().size()) + (editor.has_unsaved_changes() ? '*' : ' ') +
               std::to_string(parse(editor.text())->value_count()) +
               std::string(editor.undo_name()) +
               std::string(editor.scene().to_resolved_ron()->view());
    }
};

struct EditingAgain : Editing {
    EditingAgain() {
        static_cast<void>(editor.set({0xb}, "hp", 5));
        static_cast<void>(editor.remove({0xa}));
        static_cast<void>(editor.undo());
        static_cast<void>(files.put("a.level", level_with("3", "B")));
    }

    Piece copy = editor.scene().find("a");
    Piece plain = editor.scene().find("b");
    Key tags = project.key("tags");
    std::string clipboard = *editor.copy({&copy, 1});
    Piece both[2] = {copy, plain};

    // Edits in place, a rebuild, and edits after it.
    Result<> edit_in_group() {
        return editor.group("all", [&] {
            Result<> done = editor.rename(plain, "a name that needs the heap");
            if (done) done = editor.reparent(plain, copy);
            if (done) done = editor.apply_override(copy, "hp", "bat.mold");
            return done ? editor.remove(plain) : done;
        });
    }
};

struct Dragging : EditingAgain {
    Dragging() {
        static_cast<void>(editor.scene().set(copy, hp, 8));
        static_cast<void>(editor.scene().set(plain, hp, 9));
        static_cast<void>(editor.scene().add(plain, tags, 1));
    }

    Key hp = project.key("hp");
};

struct Edited : Editing {
    Edited() { static_cast<void>(editor.apply_override({0xa}, "hp", "bat.mold")); }

    std::string describe() {
        return std::string(read_file(files, "a.level")->view()) +
               std::string(read_file(files, "bat.mold")->view());
    }
};

struct Versions {
    Document base = *parse(level_with("1", "B"));
    Document ours = *parse(level_with("2", "C"));
    Document theirs = *parse(level_with("3", "B"));

    Result<Merged> merged = out_of_memory();

    Result<> merge_them() {
        merged = merge(base, ours, theirs);
        return merged ? Result<>() : Result<>(merged.error());
    }
    std::string describe() const { return merged->text; }
};

struct AnyVersions {
    Document base = *parse("(a: [(id: 1), 2, 3], // Note\n\n m: {(k: 1): 0},\n\n z: 0)");
    Document ours = *parse("(a: [3, (id: 1, x: 1), 5], // Ours\n\n m: {(k: 1): 1},\n\n z: 0)");
    Document theirs = *parse("(a: [(id: 1), 6, 3], // Theirs\n\n m: {(k: 1): 2},\n\n z: 0)");
    Document by_line = *parse("(a: [(id: 1), 2, 3], // Note\n\n m: {(k: 1): 0},\n\n z: 1)");
    Result<Merged> merged = out_of_memory();

    Result<> merge_with(const Document& other) {
        merged = merge_ron(base, ours, other);
        return merged ? Result<>() : Result<>(merged.error());
    }
    std::string describe() const { return merged->text; }
};

struct Saves {
    Saves() { static_cast<void>(archive.store("a level with a long name", "bytes")); }

    MemoryFileSystem files;
    SaveFile file{"a save with a long name.sav", {.files = &files}};
    Document names = *parse(R"((slots: [(name: "a slot with a long name")]))");
    SlotBank bank = *SlotBank::create(4);
    Result<> written = file.write(bank);
    LevelArchive archive;
    Buffer bytes = *bank.to_bytes();
    Document dump = *parse(*dump_save(bytes.view()));

    std::string describe() {
        return std::string(archive.to_bytes()->view()) +
               std::string(file.load_slot_bank().error().code);
    }
};

TEST(FullHeap, Opening) {
    EXPECT_SURVIVES(GameFiles, Project::open("", {.files = &it.files}));
    EXPECT_SURVIVES(OpenProject, it.project.assets());
    EXPECT_SURVIVES(OpenProject, it.project.load("a.level"));
}

TEST(FullHeap, Playing) {
    EXPECT_SURVIVES(Playing, it.scene.set(it.piece, it.tags, it.list));
    EXPECT_SURVIVES(Playing, it.scene.revert(it.piece, it.tags));
    EXPECT_SURVIVES(Playing, it.scene.spawn("bat.mold", it.piece));
    EXPECT_SURVIVES(Playing, it.scene.reload("a.level"));
    EXPECT_SURVIVES(Playing, it.scene.to_resolved_ron());
    EXPECT_SURVIVES(Playing, it.scene.apply(it.changes));
    EXPECT_SURVIVES(Playing, encode_scene_state(it.changes));
    EXPECT_SURVIVES(Playing, restore_scene_state(it.scene, it.state.view()));
}

TEST(FullHeap, PlayingWithComponents) {
    EXPECT_SURVIVES(Components, it.project.path("bag[Key(1)].a_long_name_for_a_field"));
    EXPECT_SURVIVES(Components, it.scene.set(it.piece, it.x, 0.1));
    EXPECT_SURVIVES(Components, it.scene.set(it.piece, it.at, it.whole));
    EXPECT_SURVIVES(Components, it.scene.revert(it.piece, it.at));
    EXPECT_SURVIVES(Components, it.scene.add(it.piece, it.marks, 7));
    EXPECT_SURVIVES(Components, it.scene.remove(it.piece, it.marks, 2));
    EXPECT_SURVIVES(Components, it.scene.add(it.piece, it.bag, "b", 7));
    EXPECT_SURVIVES(Components, it.scene.remove(it.scene.find("b"), it.bag, "a"));
    EXPECT_SURVIVES(Components, write_back(it.scene, it.piece, it.at, it.place));
    EXPECT_SURVIVES(Components, read<Place>(it.piece[it.at]));
    EXPECT_SURVIVES(Components, it.scene.clone(it.piece));
    EXPECT_SURVIVES(Components, it.scene.spawn_type("t"));
    EXPECT_SURVIVES(Components, it.scene.reparent(it.piece, it.scene.find("b")));
    EXPECT_SURVIVES(Components, it.scene.rename(it.piece, "a name that needs the heap"));
    EXPECT_SURVIVES(Components, it.scene.reload("project.ron"));
    EXPECT_SURVIVES(Components, it.scene.take_recent_changes());
}

TEST(FullHeap, EditingALevel) {
    EXPECT_SURVIVES(OpenProject, SceneEditor::open(it.project, "a.level"));
    EXPECT_SURVIVES(OpenProject, SceneEditor::create_variant(it.project, "b.mold", "bat.mold"));
    EXPECT_SURVIVES(Editing, it.editor.set({0xb}, "hp", 5));
    EXPECT_SURVIVES(Editing, it.editor.place({}, "bat.mold"));
    EXPECT_SURVIVES(Editing, it.editor.remove({0xb}));
    EXPECT_SURVIVES(Editing, it.editor.unpack({0xa}));
    EXPECT_SURVIVES(Editing, it.editor.apply_override({0xa}, "hp", "bat.mold"));
    EXPECT_SURVIVES(Edited, it.editor.save());
}

TEST(FullHeap, UndoingAndPasting) {
    EXPECT_SURVIVES(EditingAgain, it.editor.undo());
    EXPECT_SURVIVES(EditingAgain, it.editor.redo());
    EXPECT_SURVIVES(EditingAgain, it.editor.add(it.plain, "t"));
    EXPECT_SURVIVES(EditingAgain, it.editor.reparent(it.plain, it.copy));
    EXPECT_SURVIVES(EditingAgain, it.editor.reorder(it.plain, it.copy));
    EXPECT_SURVIVES(EditingAgain, it.editor.add_item(it.copy, it.tags, 1));
    EXPECT_SURVIVES(EditingAgain, it.editor.copy({&it.copy, 1}));
    EXPECT_SURVIVES(EditingAgain, it.editor.paste(it.plain, it.clipboard));
    EXPECT_SURVIVES(EditingAgain, it.editor.make_mold(it.plain, "new.mold"));
    EXPECT_SURVIVES(EditingAgain, it.editor.merge_from_disk());
    EXPECT_SURVIVES(EditingAgain, it.editor.discard());
    EXPECT_SURVIVES(OpenProject, find_uses(it.project, "hp"));
    EXPECT_SURVIVES(OpenProject, rename_property(it.project, "hp", "life", {.dry_run = true}));
}

TEST(FullHeap, Groups) {
    EXPECT_SURVIVES(EditingAgain, it.edit_in_group());
    EXPECT_SURVIVES(EditingAgain, it.editor.make_mold(it.both, "t", "new.mold"));
    EXPECT_SURVIVES(Dragging, it.editor.keep_run_time_values());
    EXPECT_SURVIVES(Dragging, write_back(it.editor, it.copy, it.hp, 3));
}

TEST(FullHeap, Merging) {
    EXPECT_SURVIVES(Versions, diff(it.base, it.ours));
    EXPECT_SURVIVES(Versions, it.merge_them());
    EXPECT_SURVIVES(AnyVersions, diff_ron(it.base, it.ours));
    EXPECT_SURVIVES(AnyVersions, it.merge_with(it.theirs));
    EXPECT_SURVIVES(AnyVersions, it.merge_with(it.by_line));
}

TEST(FullHeap, Saving) {
    EXPECT_SURVIVES(Saves, SlotLayout::from_ron(it.names.root()));
    EXPECT_SURVIVES(Saves, it.file.write(it.bank));
    EXPECT_SURVIVES(Saves, it.file.write(it.archive));
    EXPECT_SURVIVES(Saves, it.file.load_slot_bank());
    EXPECT_SURVIVES(Saves, it.archive.store("another level with a long name", "more"));
    EXPECT_SURVIVES(Saves, refused(it.archive.read("a level that is not there")));
    EXPECT_SURVIVES(Saves, refused(SlotBank::from_bytes("not a save at all, and long enough")));
    EXPECT_SURVIVES(Saves, dump_save(it.bytes.view()));
    EXPECT_SURVIVES(Saves, pack_save(it.dump.root()));
}

}  // namespace
}  // namespace rondo::test
