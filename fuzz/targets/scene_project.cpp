// A small project, its files parted by lines of `=`: a.level, then a.mold, b.mold, c.mold and
// project.ron. What loads must resolve, replay, reload and unpack without changing.
#include <algorithm>
#include <string>
#include <vector>

#include "rondo/files.h"
#include "rondo/memory_file_system.h"
#include "rondo/scene_editor.h"
#include "support/by_value.h"
#include "support/scenes.h"

namespace {

using rondo::fuzz::scene_shape;

void put_project_files(rondo::MemoryFileSystem& files, std::string_view text) {
    for (const char* path : {"a.level", "a.mold", "b.mold", "c.mold", "project.ron"}) {
        const std::size_t end = text.find("\n=\n");
        FUZZ_REQUIRE(files.put(path, text.substr(0, end)));
        if (end == std::string_view::npos) return;
        text.remove_prefix(end + 3);
    }
}

void require_play_is_kept(const rondo::Project& project, rondo::Scene& scene, bool has_mold) {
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
    // A missing file that nothing uses cannot be reloaded.
    if (!has_mold && update.error().code == "io-not-found") return;
    FUZZ_REQUIRE(update && update->added.empty() && update->removed.empty());
    FUZZ_REQUIRE(update->changed.empty() && scene_shape(scene) == shape);
}

// Each part that a patch names reads as it does in the whole value, and can be set to itself.
void require_paths_agree(rondo::Scene& scene, std::string_view text) {
    std::vector<rondo::Key> paths;
    for (std::size_t at = text.find('"'); at != text.npos && paths.size() < 20;
         at = text.find('"', at + 1)) {
        const auto key = scene.path(text.substr(at + 1, text.find("\":", at + 1) - at - 1));
        if (key && key->name().find_first_of(".[") != text.npos) paths.push_back(*key);
    }
    for (const rondo::Piece piece : scene.pieces()) {
        for (const rondo::Key path : paths) {
            static_cast<void>(scene.explain(piece, path));
            const std::string before = piece[path].to_ron();
            FUZZ_REQUIRE(before.empty() != static_cast<bool>(piece[path]));
            if (before.empty() || !scene.set(piece, path, rondo::PropertyValue::from_ron(before)))
                continue;
            FUZZ_REQUIRE(piece[path].source() == rondo::PropertySource::run_time);
            for (const rondo::Key key : piece.keys()) FUZZ_REQUIRE(!piece[key].to_ron().empty());
            FUZZ_REQUIRE(scene.revert(piece, path) && piece[path].to_ron() == before);
        }
    }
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

void require_inspection_agrees(const rondo::Project& project, rondo::FileSystem& files,
                               bool loads) {
    rondo::Result<rondo::Document> level = rondo::load_document(files, "a.level");
    if (!level) return FUZZ_REQUIRE(!loads);
    const std::vector<rondo::Diagnostic> problems = project.inspect(*std::move(level));
    const auto error = std::find_if(problems.begin(), problems.end(), [](const auto& problem) {
        return problem.severity == rondo::Severity::error && problem.place.file != "project.ron";
    });
    FUZZ_REQUIRE(loads == (error == problems.end()));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    rondo::MemoryFileSystem files;
    put_project_files(files, rondo::fuzz::as_text(data, size));
    const auto project = rondo::Project::open("", {.files = &files, .max_pieces = 200});
    if (!project) return 0;
    rondo::Result<rondo::Scene> scene = project->load("a.level");
    require_inspection_agrees(*project, files, scene.ok());
    if (!scene) {
        FUZZ_REQUIRE(!scene.error().message.empty() && !scene.error().place.file.empty());
        return 0;
    }
    for (const rondo::Diagnostic& warning : scene->warnings()) {
        FUZZ_REQUIRE(warning.severity == rondo::Severity::warning && !warning.place.file.empty());
    }
    rondo::fuzz::require_resolved_level_loads(*project, *scene);
    require_paths_agree(*scene, rondo::fuzz::as_text(data, size));
    require_play_is_kept(*project, *scene, files.stat("a.mold").ok());
    require_unpacking_keeps_the_shape(*project);
    return 0;
}

FUZZ_BY_VALUE("\n=\n")
