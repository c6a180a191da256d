// Binding's attributes, owned values and schemas, when the standard heap is full.
#include "failing_heap.h"
#include "rondo/asset_bind.h"
#include "rondo/memory_file_system.h"
#include "rondo/owned_value.h"
#include "rondo/write_schemas.h"

namespace rondo::test {
namespace {

struct Named {
    std::string name;
    float weight = 0;
};
RONDO_STRUCT((Named, skip_default), (name, required, alias("title")), (weight, at_most(0.5)));

using Loot = std::variant<int, Named>;
RONDO_VARIANT((Loot, untagged), Gold, Item);

using Lock = std::variant<std::monostate, Named>;
RONDO_VARIANT((Lock, tag("lock")), Open, Key);

struct Chest {
    std::vector<Loot> loot;
    Lock lock;
    AssetReference image;
    OwnedValue script;
};
RONDO_STRUCT(Chest, loot, (lock, flatten), image, script);

constexpr std::string_view chest_text = R"((
    loot: [1, (title: "a name too long for a short string")],
    lock: "Key", name: "another name that needs the heap",
    image: (id: "", path: "a path that needs the heap.png"),
    script: (
        steps: [1, 2],
    ),
))";

struct Chests {
    Document document = *parse(chest_text);
    Chest changed{{Named{"a new name, which is long as well"}}, {}, {}, {}};
    OwnedValue owned = *OwnedValue::from(ron("(a: 1)"));
    std::vector<Diagnostic> errors;
    MemoryFileSystem files;

    [[nodiscard]] std::string describe() const { return std::string(owned.value().text()); }
};

TEST(FullHeap, BindingWithAttributes) {
    EXPECT_SURVIVES(Chests, from_ron<Chest>(chest_text));
    EXPECT_SURVIVES(Chests, to_ron(it.changed));
    EXPECT_SURVIVES(Chests, write_back(it.document, it.changed));
    EXPECT_SURVIVES(Chests, read_or(it.document.root()["loot"][1], Named()));
    EXPECT_SURVIVES(
        Chests, refused(from_ron<Chest>("(loot: [true, (weight: 1)])", {.errors = &it.errors})));
    EXPECT_SURVIVES(Chests, refused(from_ron<Chest>("(loot: [1 2 3])", {.errors = &it.errors})));
}

TEST(FullHeap, OwnedValues) {
    EXPECT_SURVIVES(Chests, OwnedValue::from(it.document.root()));
    EXPECT_SURVIVES(Chests, it.owned.set_at("b", "a text that needs the heap"));
    EXPECT_SURVIVES(Chests, it.owned.remove_at("a"));
    EXPECT_SURVIVES(Chests, refused(it.owned.set_at("absent.field", 1)));
}

TEST(FullHeap, WritingSchemas) {
    EXPECT_SURVIVES(Chests, write_schemas<Chest>(it.files, "schemas", "a_long_module_name"));
}

}  // namespace
}  // namespace rondo::test
