// Finding and changing names across a project.
#include "rondo/project_names.h"

#include "component_game.h"

namespace rondo::test {
namespace {

// Replaces only so many files, like a run that is killed.
class DyingDisk : public ForwardingFileSystem {
public:
    DyingDisk(FileSystem& next, std::size_t replacements)
        : ForwardingFileSystem(next), left_(replacements) {}

    Result<> rename(std::string_view from, std::string_view to) override {
        if (left_ == 0) return file_error(FileError::failed, to);
        --left_;
        return ForwardingFileSystem::rename(from, to);
    }

private:
    std::size_t left_;
};

class ProjectNames : public ComponentGame {
protected:
    ProjectNames() {
        for (const char* unused : {"bat.mold", "fire.mold", "room.mold"})
            EXPECT_OK(files.remove(unused));
    }

    std::string uses(std::string_view target) {
        std::string text;
        const Uses all = must(find_uses(project(), target));
        for (const Use& use : all.found)
            text += use.place.file + ":" + std::to_string(use.place.line) + use.piece + " ";
        return text + codes_of(all.problems);
    }
    std::map<std::string, std::string> all_files() {
        std::map<std::string, std::string> all;
        for (const char* path : {"project.ron", "goblin.mold", "boss.mold", "cave.level"})
            all[path] = bytes(path);
        return all;
    }
};

TEST_F(ProjectNames, UsesAreListedWithTheirPlacesAndPieces) {
    EXPECT_EQ(uses("./goblin.mold"), "boss.mold:51 cave.level:5a ");
    EXPECT_EQ(uses("weight"), "cave.level:6b/2 project.ron:8 ");
    EXPECT_EQ(uses("item"), "goblin.mold:72 project.ron:8 project.ron:10 ");
    EXPECT_EQ(uses("transform.scale.x"), "goblin.mold:61 project.ron:4 ");
    put("game.ron", R"((icon: (id: "", path: "gone.png")))");
    put("broken.level", "(");
    put("other/project.ron", "(version: 1, types: {})");
    put("other/game.ron", bytes("game.ron"));
    EXPECT_EQ(uses("gone.png"), "game.ron:1 " + std::string(parse("(").error().code));
}

TEST_F(ProjectNames, ARenamedPropertyKeepsItsValuesPatchesAndSaves) {
    Scene played = load();
    ASSERT_OK(played.set(played.find("a"), *played.path("bag.gold"), 7));
    EXPECT_EQ(must(rename_property(project(), "bag", "purse")),
              (std::vector<std::string>{"project.ron", "boss.mold", "goblin.mold"}));
    ASSERT_OK(rename_property(project(), "purse", "my.purse"));
    Scene scene = load();
    EXPECT_EQ(codes_of(scene.warnings()) + codes_of(must(scene.apply(played.changes()))), "");
    EXPECT_EQ(ron_at(scene, "a", "my.purse") + ron_at(scene, "b", "my.purse"),
              R"({"gold": 7, "key": 1}{"gold": 0})");
    EXPECT_NE(bytes("project.ron").find(R"("my.purse": (was: ["bag", "purse"]))"),
              std::string::npos);
}

TEST_F(ProjectNames, ARunThatIsCutShortIsFinishedByTheNext) {
    const auto first = all_files();
    for (const auto& [rename, name] :
         {std::pair{&rename_property, "tags"}, {&rename_type, "actor"}}) {
        const std::size_t count = must(rename(project(), name, "other", {})).size();
        const auto finished = all_files();
        for (std::size_t done = 0; done < count; ++done) {
            for (const auto& [path, text] : first) put(path, text);
            DyingDisk disk(files, done);
            EXPECT_FALSE(rename(must(Project::open("", {.files = &disk})), name, "other", {}));
            EXPECT_EQ(must(rename(project(), name, "other", {})).size(), count - done);
            EXPECT_EQ(all_files(), finished);
        }
        for (const auto& [path, text] : first) put(path, text);
    }
}

TEST_F(ProjectNames, WhatIsRefusedWritesNothing) {
    replace_in("cave.level", "name: \"Hero\"", "props: (mana: 1)");
    const auto first = all_files();
    EXPECT_EQ(rename_property(project(), "health", "weight").error().code, "name-taken");
    EXPECT_EQ(rename_property(project(), "health", "mana").error().place.file, "cave.level");
    EXPECT_EQ(rename_property(project(), "helth", "hp").error().message,
              "no type has a property `helth`; did you mean `health`?");
    EXPECT_EQ(rename_property(project(), "health", "a b").error().code, "invalid-name");
    EXPECT_EQ(rename_type(project(), "item", "enemy").error().code, "name-taken");
    EXPECT_EQ(rename_type(project(), "typo", "enemy").error().code, "unknown-type");
    put("z.level", "(");
    EXPECT_EQ(rename_property(project(), "health", "hp").error().place.file, "z.level");
    EXPECT_EQ(all_files(), first);
}

TEST_F(ProjectNames, AProjectOfVersion1GetsVersion2ForTheOldName) {
    put("project.ron", "(\n    version: 1,\n    types: {\"t\": (a: 1)}, // Ours\n)\n");
    ASSERT_OK(rename_property(project(), "a", "b"));
    EXPECT_EQ(bytes("project.ron"),
              "(\n    version: 2,\n    types: {\"t\": (b: 1)}, // Ours\n"
              "    properties: {\n        \"b\": (was: [\"a\"]),\n    },\n)\n");
}

}  // namespace
}  // namespace rondo::test
