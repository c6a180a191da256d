// What an editor's operations cost, against opening the level that they change.
#include "harness/random.h"
#include "harness/rows.h"
#include "rondo/memory_file_system.h"
#include "rondo/scene_editor.h"

namespace rondo::bench {
namespace {

constexpr std::size_t usual_size = 20'000;
constexpr std::size_t selection_size = 500;

// Rooms of 100 pieces: the room, 49 props with a transform each, and 25 copies of a mold of two.
std::string level_of(std::size_t count) {
    Random random;
    std::string text = "(\n    version: 2,\n    pieces: [\n";
    for (std::size_t room = 0; room < count / 100; ++room) {
        const std::string parent = to_string(PieceId{random.bits()});
        text += "        (id: \"" + parent + "\", type: \"prop\", name: \"Room\"),\n";
        for (int i = 0; i < 74; ++i) {
            const std::string x = std::to_string(random.bits() % 1000) + ".5";
            text += "        (\n            id: \"" + to_string(PieceId{random.bits()}) +
                    "\",\n            parent: \"" + parent + "\",\n            ";
            text += i % 3 == 0
                        ? "mold: (path: \"goblin.mold\"),\n            patch: (set: "
                          "{\"transform.position.x\": " +
                              x + "})"
                        : "type: \"prop\",\n            props: (transform: (position: (x: " + x +
                              ", y: 2.0), scale: (x: 1.0, y: 1.0)))";
            text += ",\n        ),\n";
        }
    }
    return text + "    ],\n)\n";
}

struct Level {
    explicit Level(std::size_t count) : text(level_of(count)) {
        must(files.put("a.level", text));
        editor = must(SceneEditor::open(project, "a.level"));
        require(editor.scene().size() == count && editor.scene().warnings().empty(),
                "the level opens cleanly");
        for (const Piece room : editor.scene().roots()) {
            rooms.push_back(room.id());
            for (const Piece piece : room.children()) pieces.push_back(piece.id());
        }
    }

    // From all over the level.
    PieceId any_piece() { return pieces[random.bits() % pieces.size()]; }
    PieceId any_copy() {
        PieceId id = any_piece();
        while (editor.scene().find(id).mold().empty()) id = any_piece();
        return id;
    }
    PieceId any_room() { return rooms[random.bits() % rooms.size()]; }
    std::vector<Piece> selection() const {
        std::vector<Piece> chosen(selection_size);
        for (std::size_t i = 0; i < selection_size; ++i)
            chosen[i] = editor.scene().find(pieces[i * 29]);
        return chosen;
    }

    MemoryFileSystem files{
        {"project.ron",
         R"((version: 2, includes: {"enemy": ["prop"]}, types: {"enemy": (hp: 10, tags: []),
            "prop": (transform: (position: (x: 0.0, y: 0.0), scale: (x: 1.0, y: 1.0)))}))"},
        {"chief.mold",
         R"((version: 2, pieces: [(id: "1", mold: (path: "goblin.mold"), props: (hp: 90))]))"},
        {"goblin.mold", R"((version: 2, pieces: [(id: "1", type: "enemy", props: (hp: 30)),
            (id: "2", parent: "1", type: "prop", patch: (set: {"transform.scale.x": 2.0}))]))"}};
    Project project = must(Project::open("", {.files = &files}));
    Key x = must(project.path("transform.position.x"));
    std::string text;
    SceneEditor editor;
    Random random;
    std::vector<PieceId> rooms;
    std::vector<PieceId> pieces;
};

// Does its work, takes it back, and returns the seconds that count.
using Work = double (*)(Level&);

Side on_level(std::string name, std::size_t count, Work work) {
    return self_timed(std::move(name), [=] {
        return [work, level = std::make_unique<Level>(count)] { return work(*level); };
    });
}

template <class Edit>
double time_and_undo(Level& level, const Edit& edit) {
    const double seconds = seconds_of([&] { must(edit()); });
    // Moving a piece to the room that it is in makes no step.
    if (!level.editor.undo_name().empty()) must(level.editor.undo());
    return seconds;
}

Result<> set_one(Level& level) {
    return level.editor.set(level.editor.scene().find(level.any_piece()), level.x, -1.0F);
}

Result<> drag_selection(Level& level, const std::vector<Piece>& selection) {
    for (const Piece& piece : selection) must(level.editor.scene().set(piece, level.x, -1.0F));
    return level.editor.keep_run_time_values();
}

const std::pair<const char*, Work> single_edits[] = {
    {"set", [](Level& level) { return time_and_undo(level, [&] { return set_one(level); }); }},
    {"add",
     [](Level& level) {
         return time_and_undo(level, [&] { return level.editor.add(level.any_room(), "prop"); });
     }},
    {"rename",
     [](Level& level) {
         return time_and_undo(level, [&] { return level.editor.rename(level.any_piece(), "New"); });
     }},
    {"reparent",
     [](Level& level) {
         return time_and_undo(
             level, [&] { return level.editor.reparent(level.any_piece(), level.any_room()); });
     }},
    {"remove",
     [](Level& level) {
         return time_and_undo(level, [&] { return level.editor.remove(level.any_piece()); });
     }},
    {"undo",
     [](Level& level) {
         must(set_one(level));
         return seconds_of([&] { must(level.editor.undo()); });
     }},
    {"redo", [](Level& level) {
         must(set_one(level));
         must(level.editor.undo());
         return time_and_undo(level, [&] { return level.editor.redo(); });
     }}};

const std::pair<const char*, Work> selection_edits[] = {
    {"move 500 pieces",
     [](Level& level) {
         const std::vector<Piece> selection = level.selection();
         return time_and_undo(level, [&] { return drag_selection(level, selection); });
     }},
    {"undo moving 500",
     [](Level& level) {
         must(drag_selection(level, level.selection()));
         return seconds_of([&] { must(level.editor.undo()); });
     }},
    {"paste 500", [](Level& level) {
         const std::string clipboard = must(level.editor.copy(level.selection()));
         return time_and_undo(level,
                              [&] { return level.editor.paste(level.any_room(), clipboard); });
     }}};

const std::pair<const char*, Work> mold_edits[] = {
    {"replace a copy's mold",
     [](Level& level) {
         return time_and_undo(
             level, [&] { return level.editor.replace_mold(level.any_copy(), "chief.mold"); });
     }},
    {"unpack a copy",
     [](Level& level) {
         return time_and_undo(level, [&] { return level.editor.unpack(level.any_copy()); });
     }},
    {"apply an override to a mold with one copy",
     [](Level& level) {
         const PieceId chief = must(level.editor.place(level.any_room(), "chief.mold"));
         must(level.editor.set(chief, "hp", 99));
         const double seconds = time_and_undo(
             level, [&] { return level.editor.apply_override(chief, "hp", "chief.mold"); });
         must(level.editor.undo());
         must(level.editor.undo());
         return seconds;
     }},
    {"apply an override to a mold with 5,000 copies",
     [](Level& level) {
         const Piece copy = level.editor.scene().find(level.any_copy());
         return time_and_undo(
             level, [&] { return level.editor.apply_override(copy, level.x, "goblin.mold"); });
     }},
    {"make a mold of 100 pieces",
     [](Level& level) {
         const Piece room = level.editor.scene().find(level.any_room());
         return time_and_undo(level, [&] { return level.editor.make_mold(room, "room.mold"); });
     }},
    {"one set beside a spawned copy", [](Level& level) {
         Scene& scene = level.editor.scene();
         const Piece spawned = must(scene.spawn("goblin.mold"));
         const double seconds = time_and_undo(level, [&] { return set_one(level); });
         scene.destroy(spawned);
         return seconds;
     }}};

// Directly after an edit, when no line has been counted yet.
double explain_selection(Level& level) {
    const std::vector<Piece> selection = level.selection();
    must(set_one(level));
    const double seconds = seconds_of([&] {
        for (const Piece& piece : selection) keep(level.editor.scene().explain(piece, level.x));
    });
    must(level.editor.undo());
    return seconds;
}

}  // namespace

RONDO_BENCH_ROWS(editor, add_editing_rows) {
    const Side open = on_level("open 20,000", usual_size, [](Level& level) {
        Scene scene;
        return seconds_of(
            [&] { scene = must(level.project.load(must(parse(Buffer::borrow(level.text))))); });
    });
    for (const auto& [name, work] : single_edits) {
        rows.add(std::string("one ") + name, on_level("Rondo", usual_size, work), open,
                 times_as_fast(100));
        rows.add(std::string("one ") + name + " in ten times the level",
                 on_level("200,000", 10 * usual_size, work), on_level("20,000", usual_size, work),
                 at_most(2));
    }
    for (const auto& [name, work] : selection_edits)
        rows.add(name, on_level("Rondo", usual_size, work), open, at_most(1));
    for (const auto& [name, work] : mold_edits)
        rows.add(name, on_level("Rondo", usual_size, work), open);
    rows.add("explain 500", on_level("Rondo", usual_size, explain_selection), open, at_most(0.5));
}

}  // namespace rondo::bench
