#include "rondo/owned_value.h"

#include "bound.h"

namespace rondo::test {
namespace {

struct Bag {
    OwnedValue content;
    std::optional<OwnedValue> spare;
};
RONDO_STRUCT(Bag, content, spare);

OwnedValue owned(std::string_view text) {
    Result<OwnedValue> value = OwnedValue::from(ron(text));
    EXPECT_OK(value);
    return *std::move(value);
}

TEST(OwnedValue, OutlivesItsTextAndKeepsNamesAndSpellings) {
    const Bag bag = bound<Bag>(std::string("(content: Gem(hue: 0xFFu8, /* why */ cut: r\"a\"))"));
    EXPECT_EQ(bag.content.value().text(), "Gem(hue: 0xFFu8, /* why */ cut: r\"a\")");
    EXPECT_EQ(one_line(bag), "(content: Gem(hue: 0xFFu8, cut: r\"a\"), spare: None)");
    EXPECT_EQ(one_line(Bag()), "(content: (), spare: None)");
}

TEST(OwnedValue, IsBuiltFromAScalarATextOrAValue) {
    EXPECT_EQ(OwnedValue::from("a\"")->value().text(), R"("a\"")");
    EXPECT_EQ(OwnedValue::from(parsed("[1, (a: 2)]").root()[1])->value().text(), "(a: 2)");
    EXPECT_EQ(OwnedValue::from(ron("(a: 1 b: 2)")).error().code, "missing-comma");
    EXPECT_EQ(OwnedValue::from(Value()).error().code, "missing-value");
}

TEST(OwnedValue, ChangesLeaveItsCopiesAlone) {
    OwnedValue value;
    ASSERT_OK(value.set_at("tags", ron("[]")));
    const OwnedValue copy = value;
    ASSERT_OK(value.set_at("tags[]", "boss"));
    Editor editor(value.document());
    editor.append(value.value()["tags"], value.value()["tags"][0]);
    editor.set(value.value(), "hp", 3);
    ASSERT_OK(value.apply(editor));
    EXPECT_EQ(one_line(value), R"((tags: ["boss", "boss"], hp: 3))");
    ASSERT_OK(value.remove_at("tags"));
    EXPECT_FALSE(value.set_at("absent.field", 1));
    EXPECT_EQ(one_line(value), "(hp: 3)");
    EXPECT_EQ(one_line(copy), "(tags: [])");
}

TEST(OwnedValue, ComparesByData) {
    EXPECT_TRUE(owned("A(b: 0x10)") == owned("A( b: 16, )"));
    EXPECT_FALSE(owned("A(b: 16)") == owned("B(b: 16)"));
    EXPECT_TRUE(OwnedValue() == owned("()"));
}

TEST(OwnedValue, IsReadAsATypeUnderTheExtensionsOfItsFile) {
    const Bag bag = bound<Bag>("#![enable(implicit_some)] (content: (limit: 5))");
    EXPECT_EQ(read<Settings>(bag.content.value())->limit, 5);
}

TEST(OwnedValue, SharesTheParenthesesOfAnUnwrappedVariant) {
    const Extensions unwrapping{.unwrap_variant_newtypes = true};
    for (const std::string inside : {"", "1", "a: 1", "1, 2", "A(1, 2)", "(1)"}) {
        const std::string text = "(content: (), spare: Some(" + inside + "))";
        EXPECT_EQ(one_line(bound<Bag>(text, {.extensions = unwrapping}), unwrapping), text);
    }
}

TEST(OwnedValue, KeepsTheSomeAroundANone) {
    const Bag bag{.content = {}, .spare = owned("None")};
    EXPECT_EQ(one_line(bag, {.implicit_some = true}), "(content: (), spare: Some(None))");
}

TEST(OwnedValue, IsWrittenBackWithItsLayoutAndComments) {
    std::string text = "(\n\tcontent: (\n\t\ta: 1, // first\n\t\tb: 0x2,\n\t),\n)";
    Bag bag = bound<Bag>(text);
    ASSERT_OK(bag.content.set_at("c", 3));
    const Document document = parsed(text);
    EXPECT_EQ(text_or_error(write_back(document, bag)),
              text.insert(text.rfind("\t)"), "\t\tc: 3,\n"));
}

}  // namespace
}  // namespace rondo::test
