#include <algorithm>
#include <map>
#include <numeric>
#include <random>

#include "game.h"
#include "naive_resolver.h"

namespace rondo::test {
namespace {

constexpr std::size_t mold_count = 4;

std::string mold_path(std::size_t number) { return "m" + std::to_string(number) + ".mold"; }

class RandomProjects : public Game {
protected:
    using Addresses = std::vector<std::string>;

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
            {"odd" + n, n},
            {"active", n == "0" ? "false" : "true"}};
        return choices[below(std::size(choices))];
    }

    std::string fields(const Addresses& targets) {
        std::string text = one_in(3) ? "name: \"n" + std::to_string(below(99)) + "\", " : "";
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

    Result<> edit_at_random(SceneEditor& editor) {
        const Scene& scene = editor.scene();
        Addresses all;
        for (const Piece piece : scene.pieces()) all.push_back(to_string(piece.address()));
        const Piece piece = scene.find(one_of(all));
        const PieceId id = piece.id();
        const PieceId other = scene.find(one_of(all)).id();
        const auto [name, value] = property(all);
        const std::string mold = mold_path(below(mold_count));
        const auto status = [](const auto& result) { return result ? Result<>() : result.error(); };
        switch (below(12)) {
            case 0:
                return status(editor.add(other, "sprite", "new"));
            case 1:
                return status(editor.place(other, mold));
            case 2:
                return status(editor.duplicate(id));
            case 3:
                return editor.remove(id);
            case 4:
                return editor.rename(id, "renamed");
            case 5:
                return editor.reparent(id, other);
            case 6:
                return editor.set(id, name, ron(value));
            case 7:
                return editor.revert(id, name);
            case 8:
            case 9:
                return apply_and_compare(editor, piece, mold);
            default:
                return unpack_and_compare(editor, id);
        }
    }

    Result<> apply_and_compare(SceneEditor& editor, const Piece& piece, const std::string& mold) {
        if (!piece) return {};
        const std::vector<Key> keys = piece.keys();
        const Key key = keys[below(keys.size())];
        const auto meaning = [&] {
            const Value value = piece[key].value();
            const Value last =
                value.empty() || value.name() == "Ref" ? value : value[value.size() - 1];
            return last.name() == "Ref" ? to_string(piece[key].target(last).id())
                                        : piece[key].to_ron();
        };
        const std::string before = meaning();
        Result<> done = editor.apply_override(piece.id(), key.name(), mold);
        EXPECT_EQ(meaning(), before);
        applied += done ? 1 : 0;
        return done;
    }

    Result<> unpack_and_compare(SceneEditor& editor, PieceId id) {
        EXPECT_OK(editor.prune());
        const std::string before = describe_scene(editor.scene());
        Result<> done = editor.unpack(id);
        EXPECT_EQ(describe_scene(editor.scene()), before) << editor.text();
        unpacked += done ? 1 : 0;
        return done;
    }

    int applied = 0;
    int unpacked = 0;

private:
    std::mt19937 random_;
};

TEST_F(RandomProjects, ResolveAsTheNaiveResolverDoes) {
    for (unsigned seed = 0; seed < 100; ++seed) {
        make_project(seed);
        ASSERT_EQ(describe_scene(load()), describe_naively(files, "cave.level")) << "seed " << seed;
    }
}

TEST_F(RandomProjects, StillDoAfterEditsSavingAndReopening) {
    const std::string refusals =
        "missing-piece inherited-piece mold-root parent-cycle mold-cycle wrong-kind outward-ref "
        "missing-mold no-override not-a-copy not-a-level";
    for (unsigned seed = 0; seed < 30; ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        make_project(seed);
        SceneEditor level = edit();
        for (int round = 0; round < 2; ++round) {
            const std::string path = mold_path(below(mold_count));
            SceneEditor mold = must(SceneEditor::open(project(), path, {1 + below(1'000'000)}));
            for (int i = 0; i < 16; ++i) {
                const Result<> done = edit_at_random(i < 4 ? mold : level);
                ASSERT_NE(refusals.find(done.error().code), std::string::npos)
                    << to_string(done.error());
                if (i != 3) continue;
                ASSERT_OK(mold.save());
                ASSERT_OK(level.scene().reload(path));
            }
            ASSERT_OK(level.save());
            const std::string expected = describe_naively(files, "cave.level");
            ASSERT_EQ(describe_scene(level.scene()), expected);
            ASSERT_EQ(describe_scene(load()), expected);
        }
    }
    EXPECT_GT(applied, 0);
    EXPECT_GT(unpacked, 5);
}

}  // namespace
}  // namespace rondo::test
