// The input is a series of operations: two people edit one level and its molds, save, and take in
// or overwrite each other's saves.
//
// - save() never writes over a level that the editor has not seen, and works after a merge.
// - A merge of the level keeps each name that only one of them changed.
// - Whatever fails changes nothing, and the scene is always that of the editor's text.
#include <map>

#include "rondo/memory_file_system.h"
#include "support/conflict_markers.h"
#include "support/random_edits.h"
#include "support/scene_files.h"
#include "support/scenes.h"

namespace {

using namespace rondo;
using fuzz::Random;
using fuzz::SceneFiles;

// Of the level's own pieces, by ID.
std::map<std::string, std::string> names_in(std::string_view level) {
    std::map<std::string, std::string> names;
    const Document document = *parse(level);
    for (const Value piece : document.root()["pieces"])
        names[to_string(*parse_piece_id(piece["id"].get_or("")))] = piece["name"].get_or("");
    return names;
}

class Designer {
public:
    Designer(MemoryFileSystem& files, Random& random, IdGenerator ids)
        : files_(files),
          random_(random),
          editor_(*SceneEditor::open(*Project::open("", {.files = &files}), SceneFiles::level_path,
                                     ids)),
          edits_(editor_, random,
                 {std::begin(SceneFiles::mold_paths), std::end(SceneFiles::mold_paths)}),
          seen_(editor_.text()) {}

    void take_step(std::size_t choice) {
        const std::string before(editor_.text());
        const Result<> done = choice < 3    ? edit()
                              : choice == 3 ? rename()
                              : choice < 6  ? save()
                              : choice == 6 ? merge()
                                            : give_in();
        FUZZ_REQUIRE(done || editor_.text() == before);
    }

private:
    [[nodiscard]] std::string on_disk() const {
        return std::string(read_file(files_, SceneFiles::level_path)->view());
    }

    Result<> edit() {
        Result<> done = edits_.make_one();
        FUZZ_REQUIRE_NONE(edits_.problem);
        return done;
    }

    // The two often meet on these.
    Result<> rename() {
        return editor_.rename(PieceId{1 + random_.below(2)}, std::to_string(random_.below(4)));
    }

    Result<> save() {
        const std::string before = on_disk();
        Result<> done = editor_.save();
        FUZZ_REQUIRE(on_disk() == before || (done && before == seen_));
        if (done && on_disk() == editor_.text()) seen_ = on_disk();
        return done;
    }

    Result<> merge() {
        const std::string ours(editor_.text());
        Result<> done = editor_.merge_from_disk();
        FUZZ_REQUIRE((done.error().code == "merge-conflict") != editor_.conflicts().empty());
        if (done) require_names_are_kept(ours);
        if (!editor_.conflicts().empty()) {
            const bool takes_ours = random_.one_in(2);
            const std::vector files(editor_.conflicts().begin(), editor_.conflicts().end());
            for (const ConflictedFile& file : files) {
                done = editor_.settle(
                    file, fuzz::resolve_conflicts(file.merged.text, [&] { return takes_ours; }));
                if (!done) return done;
            }
            done = editor_.merge_from_disk();
            FUZZ_REQUIRE(done.error().code != "merge-conflict");
        }
        if (!done) return done;
        const Result<> saved = editor_.save();
        FUZZ_REQUIRE_WITH(saved, to_string(saved.error()) + edits_.log);
        require_to_equal_the_disk();
        return {};
    }

    void require_names_are_kept(std::string_view ours) const {
        const auto old_names = names_in(seen_);
        const auto merged = names_in(editor_.text());
        for (const auto& side : {names_in(ours), names_in(on_disk())}) {
            for (const auto& [id, name] : side) {
                if (old_names.contains(id) && old_names.at(id) == name) continue;
                FUZZ_REQUIRE_WITH(merged.contains(id) && merged.at(id) == name, editor_.text());
            }
        }
    }

    // One of the two loses their work.
    Result<> give_in() {
        if (random_.one_in(2)) {
            const std::string before = on_disk();
            Result<> done = editor_.overwrite();
            if (on_disk() != before) FUZZ_REQUIRE(on_disk() == editor_.text());
            if (done && on_disk() == editor_.text()) seen_ = on_disk();
            return done;
        }
        Result<> done = editor_.discard();
        if (done) require_to_equal_the_disk();
        return done;
    }

    void require_to_equal_the_disk() {
        seen_ = on_disk();
        FUZZ_REQUIRE(editor_.text() == seen_ && !editor_.has_unsaved_changes());
        const Result<Scene> fresh =
            Project::open("", {.files = &files_})->load(SceneFiles::level_path);
        FUZZ_REQUIRE_WITH(fresh, to_string(fresh.error()));
        FUZZ_REQUIRE_WITH(
            fresh->to_resolved_ron()->view() == editor_.scene().to_resolved_ron()->view(),
            edits_.log);
    }

    MemoryFileSystem& files_;
    Random& random_;
    SceneEditor editor_;
    fuzz::RandomEdits edits_;
    std::string seen_;  // the level on the disk when this editor last read or wrote it
};

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    Random random(fuzz::as_text(data, size));
    MemoryFileSystem files;
    for (const auto& [path, text] : SceneFiles().texts()) FUZZ_REQUIRE(files.put(path, text));
    Designer designers[] = {{files, random, {1}}, {files, random, {2}}};
    for (int step = 0; step < 16; ++step) {
        const std::size_t choice = random.below(32);
        if (choice == 0) break;
        designers[choice % 2].take_step(choice / 2 % 8);
    }
    return 0;
}
