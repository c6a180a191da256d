// Against the real `ron2` crate. The types are in fuzz/oracle/ron2/src/game.rs.
#include "support/ron2.h"

#include "parser/schema/schemas.h"
#include "rondo/files.h"
#include "rondo/folders.h"
#include "support/files.h"

namespace rondo::test {
namespace {

class DerivedByRon2 : public ::testing::Test {
protected:
    void SetUp() override {
        REQUIRE_RON2();
        ASSERT_TRUE(run_ron2({"derive", folder_.path()}));
        const Result<Walk> walk = walk_folder(native_file_system(), folder_.path());
        for (const std::string& file : walk->files) {
            if (!file.ends_with(".schema.ron")) continue;
            std::string name;
            for (const char c : file.substr(0, file.find('.'))) {
                name += c == '/' ? std::string("::") : std::string(1, c);
            }
            ASSERT_OK(schemas_.add(name, *load_document(folder_ / file)));
        }
        const Result<SchemaType> found = schemas_.find("rondo_ron2::game::Save");
        ASSERT_OK(found);
        save_ = *found;
    }

    // What validation says of the crate's own value, once `from` in it has become `to`.
    [[nodiscard]] std::string messages_after(std::string_view from, std::string_view to) const {
        std::string text = read_file(folder_ / "save.ron");
        text.replace(text.find(from), from.size(), to);
        std::string all;
        for (const Diagnostic& problem : validate(parsed(text), save_)) all += problem.message;
        return all;
    }

    TempFolder folder_;
    Schemas schemas_;
    SchemaType save_;
};

TEST_F(DerivedByRon2, SchemasTakeTheValueThatTheCrateWrites) {
    EXPECT_EQ(messages_after("", ""), "");
    EXPECT_EQ(save_.doc(), "A saved game");
    EXPECT_EQ(save_.fields()[0].name, "playerName");
    EXPECT_EQ(save_.fields()[0].doc, "Shown in the menu");
}

TEST_F(DerivedByRon2, EveryReferenceLeadsToItsType) {
    EXPECT_EQ(messages_after("Fish(", "Fsih("),
              "bag[0].contents[0].gift_for: `Pet` has no variant `Fsih`; did you mean `Fish`?");
    EXPECT_EQ(messages_after("Weight(3.0)", "Weight(true)"),
              "stats[\"load\"][0]: expected a number, found `true`");
    EXPECT_EQ(messages_after("Slot(", "Slat("), "best: expected the name `Slot`, found `Slat`");
    EXPECT_EQ(messages_after("y: 2.0,", ""), "`Save` needs the field `y`");
    EXPECT_EQ(messages_after("alive: true", "alive: true, folder: 1"),
              "folder: expected a string, found `1`");
    EXPECT_EQ(messages_after("alive: true", "alive: 1"),
              "alive: expected `true` or `false`, found `1`");
}

TEST(Ron2, PassesOverWhatRondoAddsToTheFormat) {
    REQUIRE_RON2();
    const TempFolder folder;
    write_file(folder / "a.ron", R"(Schema(kind: Struct(fields: [
        Field(name: "a", ty: F32, min: 0.0, max: 1.0, was: ["b"], default: 0.5),
        Field(name: "c", ty: Enum(untagged: true, variants: [
            Variant(name: "D", was: ["E"], kind: Struct([Field(name: "f", ty: String, tag: "D")])),
        ])),
    ])))");
    EXPECT_TRUE(run_ron2({"read", folder / "a.ron"}));
    write_file(folder / "b.ron", "Schema(kind: Strng)");
    EXPECT_FALSE(run_ron2({"read", folder / "b.ron"}));
}

}  // namespace
}  // namespace rondo::test
