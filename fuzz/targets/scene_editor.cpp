// The input chooses a small project, and a series of an editor's operations, undos and redos, with
// or without a game that plays meanwhile. It is also pasted, as a clipboard may hold anything.
#include "support/editing_history.h"
#include "support/require.h"
#include "support/scene_files.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using rondo::fuzz::SceneFiles;
    using Game = rondo::fuzz::EditingHistory::Game;
    const std::string_view input = rondo::fuzz::as_text(data, size);
    rondo::fuzz::Random random(input);
    SceneFiles project;
    for (std::size_t edits = random.below(4); edits > 0; --edits) project.edit(random);
    rondo::MemoryFileSystem files;
    for (const auto& [path, text] : project.texts()) FUZZ_REQUIRE(files.put(path, text));
    const char* path =
        random.one_in(4) ? random.pick(SceneFiles::mold_paths) : SceneFiles::level_path;
    const Game game = size != 0 && data[size - 1] % 4 == 3 ? Game::plays : Game::only_drags;
    FUZZ_REQUIRE_NONE(rondo::fuzz::EditingHistory::run(files, path, random, game));

    auto editor = rondo::SceneEditor::open(*rondo::Project::open("", {.files = &files}), path);
    const std::string before(editor->text());
    if (editor->paste({}, input) && !editor->undo_name().empty()) FUZZ_REQUIRE(editor->undo());
    FUZZ_REQUIRE(editor->text() == before);
    return 0;
}
