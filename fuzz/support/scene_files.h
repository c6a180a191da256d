// A small project that a designer edits at random: a level, and molds that use each other.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "generator/random.h"

namespace rondo::fuzz {

class SceneFiles {
public:
    using Texts = std::map<std::string, std::string>;  // by path

    static constexpr const char* level_path = "a.level";
    static constexpr const char* mold_paths[] = {"bat.mold", "fire.mold", "room.mold"};

    [[nodiscard]] Texts texts() const {
        Texts texts{
            {"project.ron", R"((version: 2, types: {"t": (hp: "", to: None, at: (x: ""), bag: []),
            "s": (hp: 1, to: None, bag: {"a": 1}, tags: [1], at: )" +
                                std::string(body_) + ")})"}};
        for (const File& file : files_) {
            if (file.is_deleted) continue;
            std::string& text = texts[file.path] = "(version: 2, ";
            if (file.id != 0) text += "id: \"" + std::string(32, file.id) + "\", ";
            text += "pieces: [\n";
            for (const PieceText& piece : file.pieces) text += text_of(piece);
            text += file.is_cut_off ? "" : "])";
        }
        return texts;
    }

    // Makes one edit, which may leave a file that does not load.
    void edit(Random& random) {
        constexpr const char* bodies[] = {"(x: 0.0, y: 0.0)", "(y: 1.0)", "(x: true, y: [])", "7"};
        if (random.one_in(8)) {
            body_ = random.pick(bodies);
            return;
        }
        File& file = files_[random.below(files_.size())];
        if (file.path != level_path && random.one_in(4)) return edit_whole_mold(file, random);
        const std::size_t index = random.below(file.pieces.size());
        PieceText& piece = file.pieces[index];
        switch (random.below(8)) {
            case 0:
                if (index != 0) file.pieces.erase(file.pieces.begin() + static_cast<int>(index));
                break;
            case 1:
                piece.kind = any_kind(random);
                break;
            case 2:
                piece.overrides[any_address(random)] = !random.one_in(4);
                break;
            case 3:
                file.pieces.push_back({std::to_string(file.pieces.size() + 1), any_address(random),
                                       any_kind(random)});
                break;
            case 4:
                std::swap(piece, file.pieces.back());
                break;
            case 5: {
                constexpr const char* patches[] = {"", R"(set: {"at.y": 2.0, "bag.b": 2})",
                                                   R"(remove: {"bag": ["a"], "tags": [1]})",
                                                   R"(add: {"tags": [2], "bag": [Ref("3")]})"};
                piece.patch = random.pick(patches);
                break;
            }
            default:
                if (index != 0 || file.path == level_path) piece.parent = any_address(random);
        }
    }

private:
    struct PieceText {
        std::string id;
        std::string parent;
        std::string kind;                         // a type, or a mold's path
        std::map<std::string, bool> overrides{};  // whether each is removed
        std::string patch{};
    };
    struct File {
        std::string path;
        char id;  // every digit of it, or zero for none
        std::vector<PieceText> pieces;
        bool is_deleted = false;
        bool is_cut_off = false;
    };

    static std::string any_address(Random& random) {
        const std::string step = std::to_string(1 + random.below(6));
        return random.one_in(3) ? step + "/" + std::to_string(2 + random.below(3)) : step;
    }
    static std::string any_kind(Random& random) {
        constexpr const char* types[] = {"s", "t", "unknown"};
        return random.one_in(2) ? random.pick(mold_paths) : random.pick(types);
    }

    static std::string text_of(const PieceText& piece) {
        std::string text =
            "(id: \"" + piece.id + "\", props: (to: Ref(\"2\")), patch: (" + piece.patch + "), ";
        if (!piece.parent.empty()) text += "parent: \"" + piece.parent + "\", ";
        if (!piece.kind.ends_with(".mold")) return text + "type: \"" + piece.kind + "\"),\n";
        text += "mold: (path: \"" + piece.kind + "\"), overrides: {";
        for (const auto& [address, is_removed] : piece.overrides) {
            text += "\"" + address + "\": (removed: " + (is_removed ? "true" : "false") + "), ";
        }
        return text + "}),\n";
    }

    void edit_whole_mold(File& file, Random& random) {
        switch (random.below(5)) {
            case 0:
                file.is_deleted = !file.is_deleted;
                break;
            case 1:
                file.is_cut_off = !file.is_cut_off;
                break;
            case 2:
                file.path = "moved/" + file.path;
                break;
            case 3:
                file.id = file.id != 0 ? '\0' : file.path[0] == 'b' ? 'b' : '7';
                break;
            default:
                std::swap(file.path, files_[1 + random.below(3)].path);
        }
    }

    const char* body_ = "(x: 0.0, y: 0.0)";  // the default of `at`
    std::vector<File> files_{
        {level_path,
         0,
         {{"1", "", "s"},
          {"2", "", "s"},
          {"3", "", "room.mold"},
          {"4", "3/2", "s"},
          {"5", "1", "bat.mold"},
          {"6", "", "t"}}},
        {"bat.mold", 0, {{"1", "", "s"}, {"2", "1", "s"}, {"3", "1", "s"}}},
        {"fire.mold", 'f', {{"1", "", "bat.mold"}, {"4", "2", "t"}}},
        {"room.mold", 'c', {{"1", "", "s"}, {"2", "1", "fire.mold"}, {"3", "1", "s"}}}};
};

}  // namespace rondo::fuzz
