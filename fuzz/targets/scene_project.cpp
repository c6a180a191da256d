// A small project, its files parted by lines of `=`: a.level, then a.mold, b.mold, c.mold and
// project.ron. What loads must resolve, replay, reload and unpack without changing.
#include <string>
#include <vector>

#include "rondo/memory_file_system.h"
#include "rondo/scene_editor.h"
#include "support/by_value.h"
#include "support/require.h"

namespace {

void put_project_files(rondo::MemoryFileSystem& files, std::string_view text) {
    for (const char* path : {"a.level", "a.mold", "b.mold", "c.mold", "project.ron"}) {
        const std::size_t end = text.find("\n=\n");
        FUZZ_REQUIRE(files.put(path, text.substr(0, end)));
        if (end == std::string_view::npos) return;
        text.remove_prefix(end + 3);
    }
}

// Every piece's ID, parent, type, name and state, in tree order.
std::string scene_shape(const rondo::Scene& scene) {
    std::string shape;
    std::size_t count = 0;
    for (const rondo::Piece piece : scene.pieces()) {
        FUZZ_REQUIRE(scene.find(piece.id()) == piece);
        FUZZ_REQUIRE(rondo::resolved_id(piece.address()) == piece.id());
        shape += to_string(piece.id()) + to_string(piece.parent().id());
        ((shape += piece.type()) += piece.name()) += piece.is_active() ? '+' : '-';
        ++count;
    }
    FUZZ_REQUIRE(count == scene.size());
    return shape;
}

void require_resolved_level_loads(const rondo::Project& project, const rondo::Scene& scene) {
    const rondo::Result<rondo::Buffer> text = scene.to_resolved_ron();
    FUZZ_REQUIRE_WITH(text, to_string(text.error()));
    const auto flat = project.load(*rondo::parse(text->view(), {.file = "flat.level"}));
    FUZZ_REQUIRE_WITH(flat, to_string(flat.error()));
    FUZZ_REQUIRE(scene_shape(*flat) == scene_shape(scene));
}

void require_play_is_kept(const rondo::Project& project, rondo::Scene& scene) {
    scene.set_id_generator({1});
    const rondo::Piece first = *scene.roots().begin();
    const rondo::Piece spawned = *(first ? scene.spawn("a.mold", first) : scene.spawn("a.mold"));
    FUZZ_REQUIRE(scene.set(spawned, scene.key("active"), false).ok() == static_cast<bool>(spawned));
    scene.destroy(*spawned.children().begin());
    const std::string shape = scene_shape(scene);

    rondo::Scene restored = *project.load("a.level");
    FUZZ_REQUIRE(restored.apply(scene.changes())->empty());
    FUZZ_REQUIRE(scene_shape(restored) == shape);
    const rondo::Result<rondo::SceneUpdate> update = scene.reload("a.mold");
    FUZZ_REQUIRE(update && update->added.empty() && update->removed.empty());
    FUZZ_REQUIRE(update->changed.empty() && scene_shape(scene) == shape);
}

void require_unpacking_keeps_the_shape(const rondo::Project& project) {
    rondo::SceneEditor editor = *rondo::SceneEditor::open(project, "a.level", {1});
    const std::string shape = scene_shape(editor.scene());
    FUZZ_REQUIRE(editor.prune());
    for (const rondo::Piece piece : editor.scene().pieces()) {
        if (piece.mold().empty()) continue;
        const std::string before(editor.text());
        FUZZ_REQUIRE(editor.unpack(piece.id()) || editor.text() == before);
        break;
    }
    FUZZ_REQUIRE_WITH(scene_shape(editor.scene()) == shape, editor.text());
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    rondo::MemoryFileSystem files;
    put_project_files(files, rondo::fuzz::as_text(data, size));
    const auto project = rondo::Project::open("", {.files = &files, .max_pieces = 200});
    if (!project) return 0;
    rondo::Result<rondo::Scene> scene = project->load("a.level");
    if (!scene) {
        FUZZ_REQUIRE(!scene.error().message.empty() && !scene.error().place.file.empty());
        return 0;
    }
    for (const rondo::Diagnostic& warning : scene->warnings()) {
        FUZZ_REQUIRE(warning.severity == rondo::Severity::warning && !warning.place.file.empty());
    }
    require_resolved_level_loads(*project, *scene);
    require_play_is_kept(*project, *scene);
    require_unpacking_keeps_the_shape(*project);
    return 0;
}

FUZZ_BY_VALUE("\n=\n")
