// `check` with schemas, and `schema infer`.
#include <map>

#include "run_rondo.h"
#include "support/files.h"

namespace rondo::test {
namespace {

constexpr const char* item_schema =
    R"(Schema(kind: Struct(fields: [Field(name: "price", ty: U8)])))";

class SchemaCommands : public ::testing::Test {
protected:
    void write(const std::map<std::string, std::string>& files) {
        for (const auto& [name, text] : files) write_file(folder / name, text);
    }
    Outcome run(const std::vector<std::string>& arguments, const std::string& input = "") {
        return run_rondo(arguments, {.input = input,
                                     .folder = folder.path(),
                                     .environment = {"RON_SCHEMA_DIR=" + schema_dir}});
    }
    // The status, then the file and the code of each diagnostic.
    std::string checked(std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), {"check", "--format", "json"});
        const Outcome outcome = run(arguments);
        std::string summary = std::to_string(outcome.status);
        for (std::size_t at = 0; at < outcome.out.size(); at = outcome.out.find('\n', at) + 1) {
            for (const std::string key : {"\"file\":\"", "\"code\":\""}) {
                const std::size_t begin = outcome.out.find(key, at) + key.size();
                summary += " " + outcome.out.substr(begin, outcome.out.find('"', begin) - begin);
            }
        }
        return summary;
    }

    TempFolder folder;
    std::string schema_dir;
};

TEST_F(SchemaCommands, ASchemaHeaderIsAPathFromItsFile) {
    write(
        {{"item.schema.ron", item_schema},
         {"items/a.ron", "#![schema = \"../item.schema.ron\"]\n(price: 300, prise: 1)"},
         {"items/b.ron", R"(#![schema = "..\\item.schema.ron"] #![type = "Other"] (price: -1))"}});
    EXPECT_EQ(checked({"."}),
              "1 items/a.ron out-of-range items/a.ron unknown-field items/b.ron out-of-range");
    EXPECT_TRUE(
        run({"check", "items"})
            .err.starts_with(
                "items/a.ron:2:9: error: price: expected an integer from 0 to 255, found `300`\n"));
    EXPECT_EQ(checked({"--syntax-only", "."}), "0");
}

TEST_F(SchemaCommands, ASchemaThatIsNotFoundIsAWarning) {
    write({{"a.ron", "#![enable(implicit_some)]\n#![schema = \"does-not-exist.ron\"]\n1"}});
    EXPECT_EQ(checked({"a.ron"}), "0 a.ron schema-not-found");
    const Outcome strict = run({"check", "--strict", "a.ron"});
    EXPECT_EQ(strict.status, 1);
    EXPECT_TRUE(
        strict.err.starts_with("a.ron:2:1: warning: cannot read the schema `does-not-exist.ron`"))
        << strict;
}

TEST_F(SchemaCommands, ATypeHeaderIsPassedOverOnlyWithoutAnyFolder) {
    write({{"a.ron", "#![type = \"game::Itme\"] (price: 1)"},
           {"s/game/Item.schema.ron", item_schema}});
    EXPECT_EQ(run({"check", "--strict", "a.ron"}), Outcome{});
    schema_dir = "s";
    EXPECT_TRUE(run({"check", "a.ron"})
                    .err.starts_with("a.ron:1:1: warning: there is no schema for the type "
                                     "`game::Itme`; did you mean `game::Item`?"));
    schema_dir = "typo";
    EXPECT_NE(run({"check", "a.ron"}).err.find("typo: note: this schema folder cannot be read"),
              std::string::npos);
}

TEST_F(SchemaCommands, FoldersAreSearchedInOrder) {
    write({{"game/rondo.ron", R"((version: 1, schemas: ["first"]))"},
           {"game/project.ron", R"((version: 2, schemas: ["second"]))"},
           {"game/first/A.schema.ron", "Schema(kind: Tuple([TypeRef(\"B\"), TypeRef(\"C\")]))"},
           {"game/second/A.schema.ron", "Schema(kind: Unit)"},
           {"game/second/B.schema.ron", "Schema(kind: Bool)"},
           {"third/B.schema.ron", "Schema(kind: Unit)"},
           {"third/C.schema.ron", "Schema(kind: Char)"},
           {"game/deep/good.ron", "#![type = \"A\"] (true, 'c')"},
           {"game/deep/bad.ron", "#![type = \"A\"] (1, 1)"}});
    schema_dir = "third";
    EXPECT_EQ(checked({"game/deep"}),
              "1 game/deep/bad.ron wrong-kind game/deep/bad.ron wrong-kind");
}

TEST_F(SchemaCommands, TheSettingsGiveTypesByPattern) {
    write({{"rondo.ron", R"((version: 1, schemas: ["items"],
                             types: {"/items/**": "Item", "*.flag.ron": "Flag"}))"},
           {"items/Item.schema.ron", item_schema},
           {"items/Flag.schema.ron", "Schema(kind: Bool)"},
           {"items/a/axe.ron", "(price: true)"},
           {"items/a/own.ron", "#![type = \"Flag\"] true"},
           {"items/a/sold.flag.ron", "true"},
           {"items/a/axe.png.meta", "(version: 1, id: \"\", hash: \"\")"},
           {"other.ron", "1"}});
    EXPECT_EQ(checked({"."}), "1 items/a/axe.ron wrong-kind");
    write({{"rondo.ron", "(version: 1, types: {\"*\": Item})"}});
    EXPECT_EQ(checked({"other.ron"}), "1 rondo.ron bad-settings");
}

TEST_F(SchemaCommands, TheFlagWinsOverAFilesOwnSchema) {
    write({{"item.ron", item_schema},
           {"a.ron", "#![schema = \"lost.ron\"] (price: 1)"},
           {"b.ron", "()"}});
    EXPECT_EQ(checked({"--schema", "item.ron", "a.ron", "b.ron"}), "1 b.ron missing-field");
    EXPECT_EQ(run({"check", "--schema", "item.ron", "-"}, "(price: 1.5)").status, 1);
    EXPECT_EQ(checked({"--schema", "lost.ron", "a.ron"}), "2 lost.ron io-not-found");
    EXPECT_EQ(checked({"--schema", "b.ron", "a.ron"}), "1 b.ron bad-schema");
    EXPECT_EQ(checked({"--schema", "item.ron", "--syntax-only", "a.ron"}), "2");
}

TEST_F(SchemaCommands, AnErrorInASchemaIsReportedOnce) {
    const std::string user = "#![schema = \"x.schema.ron\"] 1";
    write({{"a.ron", user}, {"b.ron", user}, {"x.schema.ron", "Schema(kind: Strng)"}});
    EXPECT_EQ(checked({"."}), "1 x.schema.ron bad-schema");
    EXPECT_EQ(checked({"x.schema.ron"}), "1 x.schema.ron bad-schema");
    write({{"x.schema.ron", "Schema(kind: U8"}});
    EXPECT_EQ(checked({"."}), "1 x.schema.ron unclosed-bracket");
    EXPECT_EQ(checked({"a.ron", "b.ron"}), "1 x.schema.ron unclosed-bracket");
}

TEST_F(SchemaCommands, TheEnvironmentsFolderServesAProjectToo) {
    write(
        {{"project.ron",
          R"((version: 2, properties: {"item": (schema: "Item")}, types: {"t": (item: (price: 1))}))"},
         {"a.level",
          R"((version: 1, pieces: [(id: "1", type: "t", props: (item: (price: 300)))]))"},
         {"s/Item.schema.ron", item_schema}});
    EXPECT_EQ(checked({"a.level"}), "0 project.ron schema-not-found");
    schema_dir = "s";
    EXPECT_EQ(checked({"a.level"}), "0 a.level out-of-range");
}

TEST_F(SchemaCommands, InferredSchemasPassTheirFilesAndCatchATypo) {
    write({{"items/a.ron", "(price: 1, rare: true)"},
           {"items/b.ron", "(price: 2)"},
           {"items/rondo.ron", "(version: 1)"}});
    for (int time = 0; time < 2; ++time) {
        EXPECT_EQ(run({"schema", "infer", "items", "-o", "items/item.schema.ron"}), Outcome{});
    }
    EXPECT_EQ(run({"schema", "infer", "items/a.ron", "items/b.ron"}).out,
              read_file(folder / "items/item.schema.ron"));
    EXPECT_EQ(checked({"--schema", "items/item.schema.ron", "items"}), "0");
    write({{"items/b.ron", "(price: 2, rar: true)"}});
    EXPECT_EQ(checked({"--schema", "items/item.schema.ron", "items"}),
              "0 items/b.ron unknown-field");
}

TEST_F(SchemaCommands, InferringWritesNothingFromABrokenFileOrOverAnInput) {
    write({{"a.ron", "(price: 1)"}, {"b.ron", "(price: "}});
    EXPECT_EQ(run({"schema", "infer", ".", "-o", "x.schema.ron"}).status, 1);
    EXPECT_FALSE(std::filesystem::exists(folder / "x.schema.ron"));
    EXPECT_EQ(run({"schema", "infer", "a.ron", "-o", "./a.ron"}).status, 2);
    EXPECT_EQ(read_file(folder / "a.ron"), "(price: 1)");
}

TEST_F(SchemaCommands, AMistakeInTheProjectComesBeforeTheWarningsThatItCauses) {
    write(
        {{"project.ron",
          R"((version: 2, types: {"actor": (hp: 1), "enemy": ()}, includes: {"enemy": ["actr"]}))"},
         {"a.level", R"((version: 1, pieces: [(id: "1", type: "enemy", props: (hp: 2))]))"}});
    const Outcome outcome = run({"check", "--max-diagnostics", "1", "."});
    EXPECT_NE(outcome.err.find("did you mean `actor`?"), std::string::npos) << outcome;
}

}  // namespace
}  // namespace rondo::test
