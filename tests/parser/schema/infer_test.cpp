#include <map>

#include "generator/generator.h"
#include "parser/schema/schemas.h"
#include "rondo/files.h"
#include "support/files.h"
#include "support/small_stack.h"

namespace rondo::test {
namespace {

// The schema of some documents, which must all pass it.
class Inferred {
public:
    explicit Inferred(std::vector<Document> documents) : documents_(std::move(documents)) {
        const Result<Buffer> text = infer_schema(documents_);
        EXPECT_OK(text);
        text_ = text->view();
        const Result<SchemaType> type = schemas_.add_unnamed(parsed(text_));
        EXPECT_OK(type);
        type_ = *type;
        for (const Document& document : documents_) {
            for (const Diagnostic& problem : validate(document, type_)) {
                ADD_FAILURE() << to_string(problem) << document.text() << "\n" << text_;
            }
        }
    }
    Inferred(std::initializer_list<std::string_view> texts) : Inferred(parse_all(texts)) {}

    [[nodiscard]] const std::string& text() const { return text_; }
    [[nodiscard]] const std::vector<Document>& documents() const { return documents_; }
    [[nodiscard]] std::vector<Diagnostic> problems(std::string_view text) const {
        return validate(parsed(text), type_);
    }
    [[nodiscard]] std::string first_code(std::string_view text) const {
        const std::vector<Diagnostic> found = problems(text);
        return found.empty() ? "" : std::string(found[0].code);
    }

private:
    static std::vector<Document> parse_all(std::initializer_list<std::string_view> texts) {
        std::vector<Document> documents;
        for (const std::string_view text : texts) documents.push_back(parsed(text));
        return documents;
    }

    std::vector<Document> documents_;
    std::string text_;
    Schemas schemas_;
    SchemaType type_;
};

TEST(InferSchema, WritesWhatTheFilesHaveInCommon) {
    const Inferred items{R"(Item(name: "Axe", weight: 3, kind: Weapon(7), tags: ["iron"]))",
                         R"((name: "Pie", weight: 0.5, kind: Food, owner: Some("Ada"), tags: []))"};
    EXPECT_EQ(items.text(), R"(Schema(
    kind: Struct(
        fields: [
            Field(name: "name", ty: String),
            Field(name: "weight", ty: F64),
            Field(
                name: "kind",
                ty: Enum(
                    variants: [
                        Variant(name: "Weapon", kind: Tuple([I64])),
                        Variant(name: "Food", kind: Unit),
                    ],
                ),
            ),
            Field(name: "tags", ty: List(String)),
            Field(name: "owner", ty: Option(String), optional: true),
        ],
    ),
)
)");
    EXPECT_EQ(items.first_code(R"((name: "", weight: 1, kind: Food, tags: []))"), "");
    EXPECT_EQ(items.first_code(R"((name: "", weight: 1, kind: Fod, tags: []))"), "unknown-variant");
    EXPECT_EQ(items.first_code(R"((name: "", weight: 1, kind: Food, tags: [1]))"), "wrong-kind");
    EXPECT_EQ(items.first_code(R"((name: "", kind: Food, tags: []))"), "missing-field");
    EXPECT_EQ(items.first_code(R"((name: "", weight: 1, kind: Food, tags: [], ownr: None))"),
              "unknown-field");
}

TEST(InferSchema, APlaceWithSeveralKindsTakesOnlyThose) {
    const Inferred mixed{R"([1, "a", (x: 1), (1, 2), A, A(1)])"};
    EXPECT_EQ(mixed.first_code("[A(2), (3, 4), (x: 5)]"), "");
    EXPECT_EQ(mixed.first_code("[true]"), "wrong-kind");
    EXPECT_NE(mixed.first_code("[(y: 1)]"), "");
}

TEST(InferSchema, ReadsEachFileUnderItsOwnExtensions) {
    const Inferred options{"#![enable(implicit_some)] (a: (x: 1))", "(a: Some((y: 1)))",
                           "(a: None)", "#![enable(unwrap_variant_newtypes)] (a: Some(x: 2))"};
    EXPECT_EQ(options.text().find("untagged"), std::string::npos) << options.text();
    EXPECT_EQ(options.first_code("(a: Some((z: 1)))"), "unknown-field");
    EXPECT_EQ(Inferred{"[None, Left]"}.first_code("[Some(Left)]"), "unknown-variant");
    EXPECT_EQ(Inferred{"#![enable(unwrap_newtypes)] (1)"}.first_code("(true)"), "wrong-kind");
}

TEST(InferSchema, NeedsADocument) { EXPECT_EQ(infer_schema({}).error().code, "empty-document"); }

TEST(InferSchema, TakesAnyDepthOnASmallStack) {
    on_small_stack([] {
        const Inferred deep{repeated("A(a: [", 10'000) + repeated("])", 10'000)};
        EXPECT_LT(deep.text().size(), 50'000U);
    });
}

TEST(InferSchema, RandomDocumentsPassTheirSchema) {
    for (std::uint64_t seed = 0; seed < 3'000 && !HasFailure(); ++seed) {
        fuzz::Random random(seed);
        std::vector<Document> documents;
        for (std::size_t count = 1 + random.below(6); documents.size() < count;) {
            documents.push_back(parsed(fuzz::generate(random, {.comments = false}).text));
        }
        const Inferred inferred(std::move(documents));
    }
}

TEST(InferSchema, RealFilesPassTheirFoldersSchemaAndNotWithAMisspeltField) {
    REQUIRE_SHARED_DATA();
    std::map<std::filesystem::path, std::vector<Document>> by_folder;
    for (const std::filesystem::path& file : valid_ron_files()) {
        by_folder[file.parent_path()].push_back(*load_document(file.generic_string()));
    }
    fuzz::Random random(1);
    std::size_t caught = 0;
    for (auto& [folder, documents] : by_folder) {
        const Inferred inferred(std::move(documents));
        for (const Document& document : inferred.documents()) {
            std::vector<Span> names;
            for (const Value value : document.root().subtree()) {
                if (!value.field_name().empty()) names.push_back(value.field_span());
            }
            if (names.empty()) continue;
            const Span name = names[random.below(names.size())];
            EXPECT_NE(inferred.first_code(std::string(document.text()).insert(name.end, "qq")), "")
                << document.file() << ": " << document.text(name);
            ++caught;
        }
    }
    EXPECT_GT(caught, 300U);
}

}  // namespace
}  // namespace rondo::test
