// Makes a project from a seed: molds that use each other, and a level.
#pragma once

#include <algorithm>
#include <map>
#include <numeric>
#include <random>

#include "game.h"

namespace rondo::test {

inline constexpr std::size_t mold_count = 4;

inline std::string mold_path(std::size_t number) { return "m" + std::to_string(number) + ".mold"; }

class RandomProject : public Game {
protected:
    using Addresses = std::vector<std::string>;

    RandomProject() {
        replace_in("project.ron", "layer: 0", R"(bag: {"gold": (count: 5, marks: [])}, rows: [],
            body: (at: (x: 0.0, y: 0.0), size: (1.0, 1.0), mood: Calm, foe: None))");
    }

    std::size_t below(std::size_t limit) { return random_() % limit; }
    bool one_in(std::size_t count) { return below(count) == 0; }
    std::string one_of(const Addresses& all) {
        return all.empty() || one_in(12) ? "dead" : all[below(all.size())];
    }

    std::pair<std::string, std::string> property(const Addresses& targets) {
        const std::string n = std::to_string(below(4));
        const std::string ref = "Ref(\"" + one_of(targets) + "\")";
        const std::pair<std::string, std::string> choices[] = {
            {"speed", n + ".0"},
            {"speed", "[" + n + "]"},
            {"position", "(0.0, " + n + ".0)"},
            {"target", ref},
            {"tags", "[1, " + ref + "]"},
            {"tags", R"(["a", "b", "a"])"},
            {"body", "(at: (x: " + n + ".5, y: 0.0), size: (1.0, 1.0), mood: Calm, foe: None)"},
            {"body", "(mood: Hunt(speed: " + n + ".0), foe: Some(" + ref + "), at: (y: 1.0))"},
            {"bag", "{\"key\": (count: " + n + ", marks: [" + ref + "])}"},
            {"rows", "[(count: 1, marks: [2]), (count: " + n + ", marks: [])]"},
            {"odd" + n, n},
            {"active", n == "0" ? "false" : "true"}};
        return choices[below(std::size(choices))];
    }

    struct Change {
        PatchAction action;
        std::string path;
        std::string value;  // or one item
    };

    // Its value is of the right kind, but its path may find nothing.
    Change change(const Addresses& targets) {
        const std::string n = std::to_string(below(3));
        const std::string ref = "Ref(\"" + one_of(targets) + "\")";
        const std::string row = "(count: " + n + ", marks: [])";
        const PatchAction set = PatchAction::set;
        const PatchAction edit = one_in(2) ? PatchAction::add : PatchAction::remove;
        const Change choices[] = {{set, "body.at.x", n + ".25"},
                                  {set, "body.at.y", n + ".5"},
                                  {set, "body.at", "(x: " + n + ".0, y: 7.0)"},
                                  {set, "body.size", "(2.0, " + n + ".0)"},
                                  {set, "body.size[1]", n + ".5"},
                                  {set, "body.mood", one_in(2) ? "Angry" : "Hunt(speed: 9.0)"},
                                  {set, "body.mood.speed", n + ".0"},
                                  {set, "body.foe", ref},
                                  {set, "body.wings", n},
                                  {set, "position[" + n + "]", "8.0"},
                                  {set, "speed", n + ".5"},
                                  {set, "tags[" + n + "]", ref},
                                  {set, one_in(2) ? "bag.key" : "bag.gold", row},
                                  {set, "bag.gold.count", n},
                                  {set, "rows[" + n + "].count", n},
                                  {PatchAction::remove, "bag", one_in(2) ? "\"key\"" : "\"gold\""},
                                  {edit, "tags", one_in(2) ? "\"a\"" : ref},
                                  {edit, "bag.gold.marks", n},
                                  {edit, "rows", row},
                                  {edit, "rows[" + n + "].marks", "2"}};
        return choices[below(std::size(choices))];
    }

    std::string patch(const Addresses& targets) {
        std::map<std::string, std::string> entries[3];
        for (std::size_t i = below(5); i > 0; --i) {
            const auto [action, path, value] = change(targets);
            std::string& entry = entries[static_cast<int>(action)][path];
            entry = action == PatchAction::set ? value : entry + value + ", ";
        }
        std::string text;
        for (const int action : {2, 0, 1}) {
            if (entries[action].empty()) continue;
            text += action == 0 ? "set: {" : action == 1 ? "remove: {" : "add: {";
            // Longer paths first, since the order in which they are written must not matter.
            for (auto entry = entries[action].rbegin(); entry != entries[action].rend(); ++entry) {
                text += '"' + entry->first +
                        "\": " + (action == 0 ? entry->second : "[" + entry->second + "]") + ", ";
            }
            text += "}, ";
        }
        return text.empty() ? "" : "patch: (" + text + "), ";
    }

    std::string fields(const Addresses& targets) {
        std::string text = one_in(3) ? "name: \"n" + std::to_string(below(99)) + "\", " : "";
        if (has_patches_) text += patch(targets);
        std::map<std::string, std::string> props;
        for (std::size_t i = below(4); i > 0; --i) props.insert(property(targets));
        if (props.empty()) return text;
        text += "props: (";
        for (const auto& [name, value] : props) text += name + ": " + value + ", ";
        return text + "), ";
    }

    std::string overrides(const Addresses& inside, const Addresses& targets) {
        std::map<std::string, std::string> entries;
        for (std::size_t i = below(4); i > 0; --i) {
            const char* removed = one_in(6)   ? "removed: true, "
                                  : one_in(4) ? "removed: false, "
                                              : "";
            const std::string address = one_of(inside);
            entries[address] = removed + fields(targets);
        }
        std::string text = "overrides: {";
        for (const auto& [address, entry] : entries)
            text += "\"" + address + "\": (" + entry + "),";
        return text + "}, ";
    }

    // It uses the molds made before it. Returns the addresses of all but a mold's root.
    Addresses make_file(const std::string& path, const std::vector<Addresses>& molds) {
        const bool is_mold = path.ends_with(".mold");
        has_patches_ = !one_in(4);
        Addresses all;
        std::vector<std::string> pieces;
        for (std::size_t i = 0, count = 2 + below(3); i < count; ++i) {
            const bool is_root = is_mold && i == 0;
            const std::string id = std::to_string((10 * (molds.size() + 1)) + i);
            std::string text = "(id: \"" + id + "\", ";
            if (i > 0 && (is_mold || !one_in(4))) text += "parent: \"" + one_of(all) + "\", ";
            all.push_back(id);
            if (molds.empty() || one_in(2)) {
                text += one_in(4) ? "type: \"group\", " : "type: \"sprite\", ";
            } else {
                const std::size_t mold = below(molds.size());
                for (const std::string& inner : molds[mold]) {
                    all.push_back(is_root ? inner : id + "/" + inner);
                }
                text += "mold: (path: \"" + mold_path(mold) + "\"), " + overrides(molds[mold], all);
            }
            text += fields(all) + "),\n";
            pieces.insert(pieces.begin() + static_cast<std::ptrdiff_t>(below(i + 1)), text);
        }
        put_pieces(path, std::accumulate(pieces.begin(), pieces.end(), std::string()));
        if (has_patches_) replace_in(path, "version: 1", "version: 2");
        if (is_mold) all.erase(all.begin());
        return all;
    }

    void make_project(unsigned seed) {
        random_.seed(seed);
        std::vector<Addresses> molds;
        while (molds.size() < mold_count)
            molds.push_back(make_file(mold_path(molds.size()), molds));
        make_file("cave.level", molds);
    }

private:
    std::mt19937 random_;
    bool has_patches_ = false;
};

}  // namespace rondo::test
