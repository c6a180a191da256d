// A level or a mold, and two branches of it, each made by a series of the editor's operations.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "generator/random.h"
#include "rondo/memory_file_system.h"
#include "rondo/parser.h"
#include "rondo/scene_editor.h"

namespace rondo::fuzz {

using Molds = std::map<std::string, std::string>;  // each text by its path

struct Branch {
    std::string text{};
    Molds molds{};
    std::set<PieceId> replaced_copies{};  // those that were given another mold
    bool has_restored = false;
    bool has_removed_inherited = false;
    bool has_resolved_ids = false;
};

class LevelBranches {
public:
    explicit LevelBranches(Random& random)
        : random_(random), path_(random.one_in(5) ? "edited.mold" : "edited.level") {
        const bool is_mold = path_.ends_with(".mold");
        const Branch start{is_mold ? R"((version: 1, id: "00000000000000000000000000000001",
            pieces: [(id: "a", mold: (path: "room.mold"))]))"
                                   : R"((version: 1, pieces: [
            (id: "a", mold: (path: "room.mold"), overrides: {"b1/2": (removed: true)}),
            (id: "b", mold: (path: "bat.mold"), props: (speed: 3.0)),
            (id: "d", mold: (path: "bat.mold"), overrides: {"ff": (name: "Dangling")})]))",
                           first_molds()};
        base = edited(start, random.below(7), {1});
        ours = edited(base, 1 + random.below(4), {2});
        theirs = edited(base, 1 + random.below(4), {3});
        if (!is_mold && random.one_in(4)) write_resolved_ids(theirs);
    }

    [[nodiscard]] Result<Scene> load(const Branch& branch) {
        Result<SceneEditor> editor = open(branch, {});
        if (!editor) return editor.error();
        return std::move(editor->scene());
    }

    Branch base;
    Branch ours;
    Branch theirs;

private:
    // Each inherited piece is a child of its copy, so its address shows all that is above it. A
    // merge opens no mold, and could not know of any other hierarchy.
    static Molds first_molds() {
        return {{"bat.mold", R"((version: 1, pieces: [(id: "1", type: "t", props: (speed: 1.5)),
            (id: "2", parent: "1", type: "t", name: "Wing", props: (target: Ref("1")))]))"},
                {"fire.mold", R"((version: 1, pieces: [
            (id: "9", mold: (path: "bat.mold"), props: (speed: 2.5)),
            (id: "3", parent: "9", type: "t", name: "Flame")]))"},
                {"room.mold", R"((version: 1, pieces: [(id: "1", type: "t", name: "Room"),
            (id: "b1", parent: "1", mold: (path: "bat.mold"), props: (target: Ref("b2/3"))),
            (id: "b2", parent: "1", mold: (path: "fire.mold"), overrides: {"2": (removed: true)}),
            (id: "c", parent: "1", type: "t", props: (size: 2.0))]))"}};
    }

    Result<SceneEditor> open(const Branch& branch, IdGenerator ids) {
        for (const auto& [path, text] : branch.molds) {
            if (const Result<> put = files_.put(path, text); !put) return put.error();
        }
        if (const Result<> put = files_.put(path_, branch.text); !put) return put.error();
        return SceneEditor::open(project_, path_, ids);
    }

    Branch edited(const Branch& from, std::size_t count, IdGenerator ids) {
        SceneEditor editor = *open(from, ids);
        Branch branch;
        for (; count != 0; --count) edit(editor, branch);
        branch.text = editor.text();
        ignore(editor.save());
        for (const auto& [path, old] : from.molds)
            branch.molds[path] = read_file(files_, path)->view();
        return branch;
    }

    // The first pieces are the likeliest, so that the two branches often meet.
    Piece any_piece(const Scene& scene) {
        const std::vector<Piece> pieces(scene.pieces().begin(), scene.pieces().end());
        if (pieces.empty()) return {};
        const std::size_t index = random_.below(pieces.size());
        return pieces[random_.one_in(2) ? index : index / 3];
    }

    // An operation that the editor refuses is no change.
    void edit(SceneEditor& editor, Branch& branch) {
        constexpr const char* molds[] = {"bat.mold", "fire.mold", "room.mold"};
        constexpr const char* properties[] = {"speed", "size", "target"};
        const Piece piece = any_piece(editor.scene());
        const PieceId id = piece.id();
        const PieceId other = any_piece(editor.scene()).id();
        const std::size_t choice = random_.below(16);
        const auto number = static_cast<double>(1 + random_.below(3));
        if (choice == 0) ignore(editor.set(id, "speed", number));
        if (choice == 1) ignore(editor.set(id, "size", number));
        if (choice == 2) ignore(editor.set(id, "target", ron("Ref(\"" + to_string(other) + "\")")));
        if (choice == 3) ignore(editor.revert(id, random_.pick(properties)));
        if (choice == 4) ignore(editor.rename(id, random_.pick(properties)));
        if (choice == 5) ignore(editor.add(random_.one_in(4) ? PieceId{} : id, "t"));
        if (choice == 6)
            ignore(editor.place(random_.one_in(2) ? PieceId{} : id, random_.pick(molds)));
        if (choice == 7) ignore(editor.reparent(id, random_.one_in(4) ? PieceId{} : other));
        if (choice == 8 && editor.scene().size() < 30) ignore(editor.duplicate(id));
        if (choice == 9 || choice == 10) {
            branch.has_removed_inherited |= piece.is_inherited();
            ignore(editor.remove(id));
        }
        if (choice == 11) ignore(editor.unpack(id));
        if (choice == 12) restore_inside(editor, id, branch);
        // The variant has all of its base's pieces, so nothing comes to dangle.
        if (choice == 13 && piece.mold() == "bat.mold" && editor.replace_mold(id, "fire.mold")) {
            branch.replaced_copies.insert(id);
        }
        if (choice == 14 && editor.set(id, "speed", number)) {
            ignore(editor.apply_override(id, "speed", random_.pick(molds)));
        }
        if (choice == 15) ignore(editor.prune());
    }

    static void restore_inside(SceneEditor& editor, PieceId copy, Branch& branch) {
        const std::string before(editor.text());
        for (const PieceId step : {PieceId{2}, {3}, {0xb1}, {0xb2}, {0xc}}) {
            ignore(editor.restore(combine(copy, step)));
        }
        branch.has_restored |= editor.text() != before;
    }

    // A person may name an inherited piece by its ID in the scene, which the editor never does.
    void write_resolved_ids(Branch& branch) const {
        const Document document = *parse(branch.text);
        Editor editor(document);
        for (const Value value : document.root().subtree()) {
            const Value written = value.name() == "Ref" ? value[0] : value["parent"];
            const Address address = parse_address(written.get_or("")).value_or(Address());
            if (address.size() != 2 || base.text.find(written.text()) != std::string::npos)
                continue;
            editor.set(written, to_string(resolved_id(address)));
            branch.has_resolved_ids = true;
        }
        branch.text = editor.save()->view();
    }

    template <class T>
    static void ignore(const Result<T>& /*outcome*/) {}

    Random& random_;
    std::string path_;
    MemoryFileSystem files_{
        {"project.ron", R"((version: 1, types: {"t": (speed: 1.0, size: 1.0, target: None)}))"}};
    Project project_ = *Project::open("", {.files = &files_});
};

}  // namespace rondo::fuzz
