// A level as plain data, to edit at random and to write in a choice of layouts.
#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "generator/random.h"

namespace rondo::test {

using Properties = std::map<std::string, std::string>;

struct PlainPiece {
    int id = 0;
    int parent = 0;
    bool is_copy = false;  // of room.mold
    std::string comment{};
    // "name", "props.a", and for a copy "b1.a": the property `a` of its piece b1.
    Properties values{};
};

struct PlainLevel {
    std::vector<PlainPiece> pieces;

    PlainPiece* find(int id) {
        const auto has_id = [&](const PlainPiece& piece) { return piece.id == id; };
        const auto found = std::find_if(pieces.begin(), pieces.end(), has_id);
        return found == pieces.end() ? nullptr : &*found;
    }

    bool is_inside(int id, int ancestor) {
        while (id != 0 && id != ancestor) id = find(id)->parent;
        return id != 0;
    }
};

inline std::string in_quotes(int id) { return '"' + std::to_string(id) + '"'; }

struct LevelLayout {
    std::size_t one_line_from = 0;  // the depth
    bool trailing_commas = false;
    std::string line_ending;

    explicit LevelLayout(fuzz::Random& random)
        : one_line_from(2 + random.below(4)),
          trailing_commas(!random.one_in(3)),
          line_ending(random.one_in(4) ? "\r\n" : "\n") {}

    [[nodiscard]] std::string join(std::string_view brackets, const std::vector<std::string>& items,
                                   std::size_t depth) const {
        const bool is_one_line = depth >= one_line_from;
        std::string text(1, brackets[0]);
        for (const std::string& item : items) {
            if (!is_one_line) text += line_ending + std::string(2 * depth + 2, ' ');
            const bool is_last = &item == &items.back();
            text += item + (is_one_line                   ? (is_last ? "" : ", ")
                            : is_last && !trailing_commas ? ""
                                                          : ",");
        }
        if (!is_one_line) text += line_ending + std::string(2 * depth, ' ');
        return text + brackets[1];
    }

    [[nodiscard]] std::string write(const PlainPiece& piece) const {
        std::vector<std::string> fields = {"id: " + in_quotes(piece.id)};
        if (piece.parent != 0) fields.push_back("parent: " + in_quotes(piece.parent));
        fields.emplace_back(piece.is_copy ? "mold: (path: \"room.mold\")" : "type: \"thing\"");
        std::map<std::string, std::vector<std::string>> groups;
        for (const auto& [key, value] : piece.values) {
            const std::size_t dot = key.find('.');
            (dot == key.npos ? fields : groups[key.substr(0, dot)])
                .push_back(key.substr(dot + 1) + ": " + value);
        }
        std::vector<std::string> overrides;
        for (const auto& [group, props] : groups) {
            if (group == "props") {
                fields.push_back("props: " + join("()", props, 3));
            } else {
                overrides.push_back('"' + group +
                                    "\": " + join("()", {"props: " + join("()", props, 5)}, 4));
            }
        }
        if (!overrides.empty()) fields.push_back("overrides: " + join("{}", overrides, 3));
        return (piece.comment.empty() ? "" : piece.comment + line_ending + "    ") +
               join("()", fields, 2);
    }

    [[nodiscard]] std::string write(const PlainLevel& level) const {
        std::vector<std::string> pieces;
        pieces.reserve(level.pieces.size());
        for (const PlainPiece& piece : level.pieces) pieces.push_back(write(piece));
        return join("()", {"version: 1", "pieces: " + join("[]", pieces, 1)}, 0) + line_ending;
    }
};

// Its edits keep a level valid, with no parent or `Ref` left dangling.
class LevelMutator {
public:
    explicit LevelMutator(fuzz::Random& random) : random_(random) {}

    PlainLevel make(std::size_t size) {
        PlainLevel level;
        while (level.pieces.size() < size) add(level);
        for (std::size_t i = 0; i < 2 * size; ++i) set_value(level, any(level));
        return level;
    }

    PlainLevel edited(PlainLevel level, std::size_t count) {
        for (; count != 0 && level.pieces.size() > 1; --count) {
            const std::size_t choice = random_.below(9);
            PlainPiece& piece = any(level);
            if (choice == 0) add(level);
            if (choice == 1) remove(level, piece.id);
            if (choice == 2) std::swap(piece, any(level));
            if (choice == 3) piece.comment = "// note " + std::to_string(next_++);
            if (choice == 4 || choice == 5) set_value(level, piece);
            if (choice < 6) continue;
            const int parent = any(level).id;
            piece.parent = level.is_inside(parent, piece.id) ? 0 : parent;
        }
        return level;
    }

    PlainPiece& any(PlainLevel& level) { return level.pieces[random_.below(level.pieces.size())]; }

    std::string any_key(const PlainPiece& piece) {
        constexpr const char* keys[] = {"name", "props.a", "props.b", "props.c",
                                        "b1.a", "b1.b",    "b2.a"};
        return keys[random_.below(piece.is_copy ? 7 : 4)];
    }

    // Sets or clears one value.
    void set_value(PlainLevel& level, PlainPiece& piece, std::string key = {}) {
        if (key.empty()) key = any_key(piece);
        if (random_.one_in(4)) {
            piece.values.erase(key);
        } else if (key != "name" && random_.one_in(4)) {
            piece.values[key] = "Ref(" + in_quotes(any(level).id) + ")";
        } else {
            piece.values[key] = "\"v" + std::to_string(next_++) + '"';
        }
    }

private:
    void add(PlainLevel& level) {
        const int parent = level.pieces.empty() || random_.one_in(2) ? 0 : any(level).id;
        const auto place = static_cast<std::ptrdiff_t>(random_.below(level.pieces.size() + 1));
        level.pieces.insert(level.pieces.begin() + place, {next_++, parent, random_.one_in(3)});
    }

    static void remove(PlainLevel& level, int id) {
        PlainLevel before = level;
        std::erase_if(level.pieces,
                      [&](const PlainPiece& p) { return before.is_inside(p.id, id); });
        for (PlainPiece& piece : level.pieces) {
            std::erase_if(piece.values, [&](const auto& entry) {
                return entry.second.starts_with("Ref") &&
                       level.find(std::stoi(entry.second.substr(5))) == nullptr;
            });
        }
    }

    fuzz::Random& random_;
    int next_ = 1;
};

}  // namespace rondo::test
