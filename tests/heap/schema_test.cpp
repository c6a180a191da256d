// Loading, finding and deriving schemas, when the standard heap is full.
#include "failing_heap.h"
#include "rondo/memory_file_system.h"
#include "rondo/project.h"
#include "rondo/schema_finder.h"

namespace rondo::test {
namespace {

struct TypedFiles {
    Result<> add(std::string_view name, std::string_view file) {
        Result<Document> schema = load_document(files, file);
        return schema ? schemas.add(name, *std::move(schema)) : schema.error();
    }
    Result<> find_pet() { return keep(loaded.find("Pet")); }
    Result<> find_by_header(std::size_t index) { return keep(finder.type_of(documents[index])); }
    Result<> keep(const Result<SchemaType>& found) {
        type = *found;
        return found ? Result<>() : found.error();
    }
    Result<> load_level() {
        const Result<Project> project = Project::open("", {.files = &files});
        if (!project) return project.error();
        const Result<Scene> scene = project->load("a.level");
        warnings = scene->warnings().size() + project->warnings().size();
        return scene ? Result<>() : scene.error();
    }

    std::string describe() {
        std::string text = std::to_string(warnings) + (schemas.find("Pet") ? " added" : "");
        for (const Diagnostic& problem : validate(documents[0], type)) text += problem.message;
        return text;
    }

    TypedFiles() {
        static_cast<void>(loaded.add("Pet", *load_document(files, "schemas/Pet.schema.ron")));
        static_cast<void>(loaded.add("Age", *load_document(files, "schemas/Age.schema.ron")));
    }

    MemoryFileSystem files{
        {"project.ron", R"((version: 2, schemas: ["schemas"], includes: {"b": ["a"]},
            properties: {"pet": (schema: "Pet", was: ["animal"])},
            types: {"a": (pet: (years: 1)), "b": (at: (x: 0.0))}))"},
        {"a.level",
         R"((version: 1, pieces: [(id: "1", type: "b", props: (animal: (years: -1), at: (y: 1)))]))"},
        {"schemas/Pet.schema.ron", R"(Schema(kind: Struct(fields: [
            Field(name: "age", ty: TypeRef("Age"), flattened: true),
            Field(name: "friend", ty: Option(TypeRef("Pet")))])))"},
        {"schemas/Age.schema.ron",
         R"(Schema(kind: Struct(fields: [Field(name: "years", ty: U8)])))"}};
    Document documents[2] = {
        *parse("#![type = \"Pet\"] (years: -1, frend: None)", {.file = "a.ron"}),
        *parse("#![schema = \"schemas/Pet.schema.ron\"] ()", {.file = "b.ron"})};
    Schemas schemas;
    Schemas loaded;
    SchemaFinder finder{files};
    SchemaType type;
    std::size_t warnings = 0;
};

TEST(FullHeap, LoadingSchemas) {
    EXPECT_SURVIVES(TypedFiles, it.add("Pet", "schemas/Pet.schema.ron"));
    EXPECT_SURVIVES(TypedFiles, it.find_pet());
    EXPECT_SURVIVES(TypedFiles, infer_schema(it.documents));
}

TEST(FullHeap, FindingAFilesSchema) {
    EXPECT_SURVIVES(TypedFiles, it.find_by_header(0));
    EXPECT_SURVIVES(TypedFiles, it.find_by_header(1));
}

TEST(FullHeap, LoadingALevelWithSchemas) { EXPECT_SURVIVES(TypedFiles, it.load_level()); }

}  // namespace
}  // namespace rondo::test
