// The input chooses the patches of a mold, its variant and a level, and then a series of changes by
// a game or an editor. The property always reads as a plain tree does to which the same was done,
// with a schema or without, and also after a save, a reload or an undo.
#include <array>
#include <map>
#include <optional>
#include <set>

#include "rondo/bind_schema.h"
#include "rondo/memory_file_system.h"
#include "rondo/parser.h"
#include "rondo/piece_bind.h"
#include "rondo/project.h"
#include "rondo/scene_editor.h"
#include "rondo/scene_state.h"
#include "support/require.h"
#include "support/value_tree.h"

namespace {

using namespace rondo;
using fuzz::Random;
using fuzz::ValueTree;

enum class Temper { Calm, Angry };
RONDO_ENUM(Temper, Calm, Angry);
struct Spot {
    float x = 0;
    double y = 0;
};
RONDO_STRUCT(Spot, x, y);
// A struct of only floats is read and written in a way of its own.
struct Tint {
    float r = 0;
    float g = 0;
};
RONDO_STRUCT(Tint, r, g);
struct Room {
    int size = 0;
    std::vector<int> keys{};
};
RONDO_STRUCT(Room, size, keys);
struct Body {
    std::vector<Room> rooms{};
    std::map<std::string, Spot> marks{};
    std::vector<std::string> tags{};
    Spot at{};
    Tint tint{};
    std::array<float, 2> scale{};
    std::optional<Room> home{};
    bool is_awake = false;
    Temper temper{};
    std::string note{};
    int hp = 0;
};
RONDO_STRUCT(Body, rooms, marks, tags, at, tint, scale, home, is_awake, temper, note, hp);

constexpr std::string_view default_body = R"((
    rooms: [(size: 0, keys: [0]), (size: 1, keys: [1, 0, 1]), (size: 2, keys: [])],
    marks: {"k0": (x: 0.5, y: 0.5), "k1": (x: 1.5, y: 0.5)}, tags: ["k0", "k1"],
    at: (x: 0.5, y: 0.5), tint: (r: 0.5, g: 1.5), scale: (1.5, 1.5),
    home: Some((size: 0, keys: [0])), is_awake: true, temper: Calm, note: "k0", hp: 1))";

const ValueTree& default_tree() {
    static const ValueTree tree = ValueTree::of(parse(default_body)->root());
    return tree;
}

struct Change {
    PatchAction action = PatchAction::set;
    ValueTree::Path steps{};
    std::string path = "body";
    ValueTree value{};
};

// One that fits `body` as it is now.
Change any_change(Random& random, const ValueTree& body) {
    Change change;
    const ValueTree* part = &body;
    const ValueTree* type = &default_tree();
    const auto step = [&](const std::string& text) {
        change.steps.push_back(text);
        change.path += text;
    };
    while (!part->items.empty() && (change.steps.empty() || random.below(3) != 0)) {
        if (part->kind == Kind::some) {
            part = part->items.data();
            type = type->items.data();
        }
        const std::size_t index = random.below(part->items.size());
        step(part->step_to(index));
        type = &type->items[part->has_any_size() ? 0 : index];
        part = &part->items[index];
    }
    const std::size_t choice = part->has_any_size() ? random.below(3) : 2;
    if (choice == 2) {
        change.value = type->varied(random);
    } else if (part->kind == Kind::map) {
        const std::string key = ValueTree::key(random.below(4));
        if (choice == 0) return {PatchAction::remove, change.steps, change.path, {{}, key}};
        step("[" + key + "]");
        change.value = type->items[0].varied(random);
    } else if (choice == 0 && !part->items.empty()) {
        change.action = PatchAction::remove;
        change.value = part->items[random.below(part->items.size())];
    } else {
        change.action = PatchAction::add;
        change.value = type->items[0].varied(random);
    }
    return change;
}

// The text of a file with one piece, whose `props` and `patch` are also applied to `body`.
std::string any_layer(Random& random, const std::string& origin, ValueTree& body) {
    std::string text = "(version: 2, pieces: [(id: \"1\", " + origin;
    if (random.one_in(8)) {
        body = default_tree().varied(random);
        text += ", props: (body: " + body.text() + ")";
    }
    std::vector<Change> changes;
    std::set<std::pair<PatchAction, std::string>> taken;
    for (std::size_t count = random.below(6); count > 0; --count) {
        Change change = any_change(random, body);
        if (taken.emplace(change.action, change.path).second) changes.push_back(std::move(change));
    }
    std::string entries[3];
    for (const Change& change : changes) {
        const std::string value = change.value.text();
        entries[static_cast<int>(change.action)] +=
            "r#\"" + change.path +
            "\"#: " + (change.action == PatchAction::set ? value : "[" + value + "]") + ",";
    }
    std::stable_sort(changes.begin(), changes.end(), [](const Change& a, const Change& b) {
        if (a.action != b.action) return a.action < b.action;
        return a.action == PatchAction::set && a.steps.size() < b.steps.size();
    });
    for (const Change& change : changes) body.apply(change.action, change.steps, change.value);
    return text + ", patch: (set: {" + entries[0] + "}, remove: {" + entries[1] + "}, add: {" +
           entries[2] + "}))])";
}

void require_reads_as(const Property& property, const ValueTree& wanted, const std::string& log) {
    const std::string found = ValueTree::of(parse(property.to_ron())->root()).text();
    FUZZ_REQUIRE_WITH(found == wanted.text(), found + "\n-- instead of --\n" + wanted.text() + log);
}

// A scene, or an editor and its scene, with the tree that its piece's `body` must equal.
struct Subject {
    Scene& scene;
    SceneEditor* editor;  // null while the game makes the changes
    ValueTree body;
    std::string log;

    void require_in_step(const Scene& any) {
        const Piece piece = any.find("1");
        require_part_binds<Tint>(piece[*any.path("body.tint")], ".tint");
        require_part_binds<Spot>(piece[*any.path("body.at")], ".at");
        require_reads_as(piece[any.key("body")], body, log);
    }

    template <class Object>
    void require_part_binds(const Property& property, const std::string& step) {
        const Result<Object> object = read<Object>(property);
        FUZZ_REQUIRE_WITH(object, to_string(object.error()) + log);
        const std::string found = ValueTree::of(parse(to_ron(*object)->view())->root()).text();
        FUZZ_REQUIRE_WITH(found == body.find({&step, 1})->text(), found + log);
    }

    template <class Object>
    Result<> write_object(const ValueTree::Path& steps) {
        const Key key = *scene.path(steps.empty() ? "body" : "body" + steps[0]);
        const Result<Object> object = read<Object>(parse(body.find(steps)->text())->root());
        FUZZ_REQUIRE_WITH(object, to_string(object.error()));
        const Piece piece = scene.find("1");
        return editor != nullptr ? write_back(*editor, piece, key, *object)
                                 : write_back(scene, piece, key, *object);
    }

    Result<> call(const Change& change, Key key) {
        const Piece piece = scene.find("1");
        const std::string text = change.value.text();
        if (editor != nullptr) {
            if (change.action == PatchAction::set) return editor->set(piece, key, ron(text));
            return change.action == PatchAction::add ? editor->add_item(piece, key, ron(text))
                                                     : editor->remove_item(piece, key, ron(text));
        }
        // Numbers that are given as such are stored without text.
        const Document parsed = *parse(text);
        const Value given = parsed.root();
        const PropertyValue value =
            given.kind() == Kind::integer    ? PropertyValue(given.get_or(0))
            : given.kind() == Kind::floating ? PropertyValue(given.get_or(0.0F))
            : given.kind() == Kind::tuple
                ? PropertyValue(std::array{given[0].get_or(0.0), given[1].get_or(0.0)})
                : PropertyValue::from_ron(text);
        if (change.action == PatchAction::set) return scene.set(piece, key, value);
        return change.action == PatchAction::add ? scene.add(piece, key, value)
                                                 : scene.remove(piece, key, value);
    }

    void change_at_random(Random& random, bool by_object) {
        const Change change = any_change(random, body);
        log += std::string(by_object ? "\nwrite back " : "\n") +
               std::to_string(static_cast<int>(change.action)) + " " + change.path + " " +
               change.value.text();
        body.apply(change.action, change.steps, change.value);
        const Key key = *scene.path(change.path);
        const Result<> done = !by_object                   ? call(change, key)
                              : change.steps[0] == ".tint" ? write_object<Tint>({".tint"})
                                                           : write_object<Body>({});
        FUZZ_REQUIRE_WITH(done, to_string(done.error()) + log);
        // The part comes first, since reading the whole puts it together.
        require_reads_as(scene.find("1")[key], *body.find(change.steps), log);
        FUZZ_REQUIRE_WITH(!scene.explain(scene.find("1"), key).empty(), log);
        require_in_step(scene);
    }

    void take_steps(Random& random) {
        const ValueTree in_files = body;
        for (int step = 0; step < 12; ++step) {
            const std::size_t choice = random.below(16);
            if (choice == 0) break;
            if (choice > 2 || editor != nullptr) {
                change_at_random(random, choice >= 12);
                continue;
            }
            log += choice == 1 ? "\nreload" : "\nrevert";
            FUZZ_REQUIRE(choice == 1 ? scene.reload("a.mold").ok()
                                     : scene.revert(scene.find("1"), scene.key("body")).ok());
            if (choice == 2) body = in_files;
            require_in_step(scene);
        }
    }
};

void play(Random& random, const Project& project, const ValueTree& body, const std::string& log) {
    Scene scene = *project.load("a.level");
    Subject game{scene, nullptr, body, log};
    game.require_in_step(scene);
    game.take_steps(random);
    const SceneChanges changes = scene.changes();
    if (changes.changed.empty() && changes.patched.empty()) return;
    Scene restored = *project.load("a.level");
    const auto warnings = restore_scene_state(restored, encode_scene_state(changes)->view());
    FUZZ_REQUIRE_WITH(warnings && warnings->empty(), game.log);
    game.require_in_step(restored);
}

// With `drags`, the changes go through the editor's scene, and are then kept.
void edit(Random& random, const Project& project, const ValueTree& body, const std::string& log,
          bool drags) {
    SceneEditor editor = *SceneEditor::open(project, "a.level", {1});
    Subject designer{editor.scene(), drags ? nullptr : &editor, body, log + "\nin an editor"};
    designer.take_steps(random);
    const Result<> kept = editor.keep_run_time_values();
    designer.log += "\n" + std::string(editor.text());
    FUZZ_REQUIRE_WITH(kept, to_string(kept.error()) + designer.log);
    designer.require_in_step(editor.scene());
    designer.require_in_step(*project.load(*parse(editor.text(), {.file = "a.level"})));
    while (!editor.undo_name().empty()) FUZZ_REQUIRE(editor.undo());
    designer.body = body;
    designer.require_in_step(editor.scene());
}

void put_schemas(MemoryFileSystem& files) {
    static const std::vector<SchemaFile> schemas = *to_schemas<Body>();
    for (const SchemaFile& schema : schemas) FUZZ_REQUIRE(files.put(schema.path, schema.text));
    FUZZ_REQUIRE(files.put(
        "project.ron", R"((version: 2, schemas: ["."], properties: {"body": (schema: "Body")}))"));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    Random random(fuzz::as_text(data, size));
    const std::size_t role = random.below(4);
    const bool has_schema = random.one_in(4);
    ValueTree body = default_tree();
    const std::string mold = any_layer(random, R"(type: "t")", body);
    const std::string variant = any_layer(random, R"(mold: (path: "a.mold"))", body);
    const std::string level = any_layer(random, R"(mold: (path: "b.mold"))", body);
    MemoryFileSystem files{{"a.mold", mold}, {"b.mold", variant}, {"a.level", level}};
    if (has_schema) put_schemas(files);
    const Project project = *Project::open(
        "", {.files = &files, .types = {{"t", "(body: " + std::string(default_body) + ")"}}});
    const std::string log = "\nafter:\n" + mold + "\n" + variant + "\n" + level;
    role < 2 ? play(random, project, body, log) : edit(random, project, body, log, role == 3);
    return 0;
}
