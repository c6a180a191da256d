// The input chooses a small project, and a series of searches and renames in it. Queries give what
// a walk of the scene does. A rename changes that name in the scene and nothing else, and moves
// every use of it.
#include <algorithm>
#include <map>
#include <set>

#include "rondo/memory_file_system.h"
#include "rondo/project_names.h"
#include "support/scene_files.h"
#include "support/scenes.h"

namespace {

using namespace rondo;
using fuzz::SceneFiles;

Project project_on(FileSystem& files) {
    Result<Project> project = Project::open("", {.files = &files});
    FUZZ_REQUIRE_WITH(project, to_string(project.error()));
    return *std::move(project);
}

template <class Matches>
void require_query_finds(const Scene& scene, const std::vector<Piece>& found, Matches matches) {
    std::multiset<PieceId> ids;
    for (const Piece& piece : found) ids.insert(piece.id());
    for (const Piece piece : scene.pieces())
        FUZZ_REQUIRE(ids.erase(piece.id()) == (matches(piece) ? 1U : 0U));
    FUZZ_REQUIRE(ids.empty());
}

void query(fuzz::Random& random, Scene& scene) {
    constexpr const char* paths[] = {"hp", "gold", "at.y", "bag.b", "tags[1]"};
    const char* mold = random.pick(SceneFiles::mold_paths);
    const Key key = *scene.path(random.pick(paths));
    do {
        require_query_finds(scene, scene.with_property(key),
                            [&](const Piece& piece) { return static_cast<bool>(piece[key]); });
        require_query_finds(scene, scene.of_type("s"),
                            [](const Piece& piece) { return piece.type() == "s"; });
        // Those of its variants are among them too.
        const std::vector<Piece> copies = scene.copies_of(mold);
        require_query_finds(scene, copies, [&](const Piece& piece) {
            if (piece.mold().empty() || piece.mold() == mold) return piece.mold() == mold;
            return std::find(copies.begin(), copies.end(), piece) != copies.end();
        });
        const Piece piece = scene.find(PieceId{1 + random.below(6)});
        const std::size_t choice = random.below(4);
        if (choice == 0) static_cast<void>(scene.set(piece, key, 2));
        if (choice == 1) static_cast<void>(scene.revert(piece, key));
        if (choice == 2) static_cast<void>(scene.spawn(mold));
        if (choice == 3) scene.destroy(piece);
    } while (random.below(4) != 0);
}

// Every piece's type and values, with `from` spelt as `to`.
std::set<std::string> facts_of(const Scene& scene, std::string_view from, std::string_view to) {
    const auto spelt = [&](std::string_view name) { return std::string(name == from ? to : name); };
    std::set<std::string> facts;
    for (const Piece piece : scene.pieces()) {
        const std::string id = to_string(piece.id());
        facts.insert(id + to_string(piece.parent().id()) + spelt(piece.type()));
        for (const Key key : piece.keys())
            facts.insert(id + spelt(key.name()) + piece[key].to_ron());
    }
    return facts;
}

std::size_t count_uses(const Project& project, std::string_view name) {
    const Result<Uses> uses = find_uses(project, name);
    FUZZ_REQUIRE_WITH(uses, to_string(uses.error()));
    return static_cast<std::size_t>(
        std::count_if(uses->found.begin(), uses->found.end(),
                      [](const Use& use) { return use.place.file != "project.ron"; }));
}

void rename(FileSystem& files, const Project& project, const Scene& scene, bool is_type,
            std::string_view from, std::string_view to) {
    const auto call = is_type ? rename_type : rename_property;
    const std::size_t uses = count_uses(project, from);
    const auto planned = call(project, from, to, {.dry_run = true});
    const auto changed = call(project, from, to, {});
    FUZZ_REQUIRE(planned.error().code == changed.error().code && *planned == *changed);
    const Project renamed = project_on(files);
    if (!changed) to = from;
    FUZZ_REQUIRE(facts_of(*renamed.load(SceneFiles::level_path), {}, {}) ==
                 facts_of(scene, from, to));
    FUZZ_REQUIRE(count_uses(renamed, to) == uses);
    // A property's old name goes on standing for it.
    if (changed && is_type) FUZZ_REQUIRE(count_uses(renamed, from) == 0);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    fuzz::Random random(fuzz::as_text(data, size));
    SceneFiles edited;
    for (std::size_t edits = random.below(8); edits > 0; --edits) edited.edit(random);
    MemoryFileSystem files;
    for (const auto& [path, text] : edited.texts()) FUZZ_REQUIRE(files.put(path, text));

    std::string names[] = {"s", "t", "hp", "to", "at", "bag", "tags"};
    for (int step = 0; step < 4; ++step) {
        const std::size_t choice = random.below(16);
        if (choice == 0) break;
        const Project project = project_on(files);
        Result<Scene> scene = project.load(SceneFiles::level_path);
        if (!scene) break;
        scene->set_id_generator({1});
        if (choice < std::size(names) + 1) {
            std::string& name = names[choice - 1];
            const bool is_type = choice <= 2;
            const std::string fresh = random.one_in(8) ? names[is_type ? 0 : 2] : name + "2";
            rename(files, project, *scene, is_type, name, fresh);
            if (count_uses(project_on(files), name + "2") != 0) name += "2";
        } else if (choice == 8) {
            const char* mold = random.pick(SceneFiles::mold_paths);
            const auto is_own_copy = [&](const Piece& piece) {
                return piece.mold() == mold && !piece.is_inherited();
            };
            // A reference whose ID finds a mold has none here, so the path alone decides.
            FUZZ_REQUIRE(count_uses(project, mold) >=
                         static_cast<std::size_t>(std::count_if(
                             scene->pieces().begin(), scene->pieces().end(), is_own_copy)));
        } else {
            query(random, *scene);
        }
    }
    return 0;
}
