// Parsing, documents, values and queries.
#include <cstdint>
#include <utility>

#include <rondo/document.h>
#include <rondo/kind.h>
#include <rondo/parser.h>
#include <rondo/query.h>
#include <rondo/value.h>

#include "check.h"

namespace compat {

CASE(parse_takes_any_text_and_its_options) {
    const std::string text = "[1]";
    CHECK(rondo::parse("[1]") && rondo::parse(text) && rondo::parse(text, {}));
    CHECK(rondo::parse({text.data(), text.size()}));
    CHECK(rondo::parse(rondo::Buffer::borrow(text))->text().data() == text.data());

    Heap heap;
    const rondo::ParseOptions options{.file = "a.ron",
                                      .allocator = heap.allocator(),
                                      .max_size = 10,
                                      .max_depth = 2,
                                      .extensions = {.unwrap_variant_newtypes = true},
                                      .kernel = rondo::Kernel::automatic};
    const auto document = rondo::parse(rondo::Buffer::adopt("Some(a: 1)"), options);
    REQUIRE(document);
    CHECK(document->file() == "a.ron" && document->root()["a"].get_or(0) == 1);
    CHECK(heap.live_bytes > 0 && document->allocator().context == &heap);
    CHECK(fails_with(rondo::parse("[1, 2, 3, 4]", options), "too-large"));
    CHECK(fails_with(rondo::parse("[[[[1]]]]", options), "too-deep"));
}

CASE(kernels_can_be_chosen) {
    using rondo::Kernel;
    CHECK(rondo::is_supported(Kernel::portable) && rondo::is_supported(rondo::best_kernel()));
    for (const Kernel kernel : {Kernel::portable, Kernel::sse2, Kernel::avx2, Kernel::neon}) {
        CHECK(!rondo::kernel_name(kernel).empty());
        CHECK(has_code(rondo::parse("[1]", {.kernel = kernel}).error(),
                       rondo::is_supported(kernel) ? "" : "unsupported-kernel"));
    }
}

CASE(parser_is_reused) {
    rondo::Parser parser;
    CHECK(parser.parse("1")->get_or(0) == 1);
    CHECK(parser.parse(rondo::Buffer::borrow("2"))->get_or(0) == 2);
    const rondo::Result<rondo::Value> root = parser.parse(rondo::Buffer::borrow("3"), "b.ron");
    CHECK(parser.document().file() == "b.ron");
    rondo::Document kept;
    CHECK(!kept.root());
    kept = parser.take();
    const rondo::Document moved(std::move(kept));
    CHECK(root->get_or(0) == 3 && moved.text() == "3");

    rondo::Parser shallow({.max_depth = 1});
    CHECK(shallow.parse("[[[1]]]", "c.ron").error().place.file == "c.ron");
    CHECK(!shallow.document().root());
}

CASE(syntax_errors_keep_their_codes) {
    const std::pair<const char*, const char*> errors[] = {
        {"[1,,]", "expected-value"},
        {"(a: 1, 2)", "expected-field"},
        {"{1 2}", "missing-colon"},
        {"[1 2]", "missing-comma"},
        {"1 2", "trailing-text"},
        {"[1", "unclosed-bracket"},
        {"[1)", "mismatched-bracket"},
        {"\"a", "unclosed-string"},
        {"/* a", "unclosed-comment"},
        {"1e", "invalid-number"},
        {"256u8", "integer-out-of-range"},
        {"1..=", "invalid-range"},
        {R"("\q")", "invalid-escape"},
        {"'ab'", "invalid-character"},
        {"r#", "invalid-identifier"},
        {"Some(1, 2)", "invalid-some"},
        {"#![other] 1", "invalid-header"},
        {"#![enable(magic)] 1", "unknown-extension"},
        {"", "empty-document"},
        {"\xFF\xFE[", "wrong-encoding"},
        {"\"\xE9\"", "invalid-utf8"},
        {"(a = 1)", "equals-for-colon"},
        {"(\"a\": 1)", "quoted-field"},
        {"[a: 1]", "field-outside-struct"},
        {"(max-hp: 1)", "needs-raw-identifier"},
        {"(a: art/hero.png)", "unquoted-text"},
        {R"("C:\Users")", "path-backslash"},
        {"(x: 1,5)", "decimal-comma"},
        {"“a”", "curly-quote"},
        {"[1,\xC2\xA0 2]", "odd-space"},
        {"[\n<<<<<<< ours\n1]", "conflict-marker"},
        {"Colour::Red", "unexpected-text"},
    };
    for (const auto& [text, code] : errors) CHECK(fails_with(rondo::parse(text), code));
}

CASE(document_keeps_headers_and_comments) {
    const std::string text =
        "#![enable(implicit_some, unwrap_newtypes, explicit_struct_names)]\n"
        "#![type = \"game::Pet\"]\n#![schema = \"pet.ron\"]\n"
        "(a: 1, a: {2: 3, 0x2: 4}) // end\n";
    const rondo::Document document = parsed(text, "a.ron");
    CHECK(document.text() == text && document.text({0, 3}) == "#![");
    CHECK(document.extensions() == rondo::Extensions{.implicit_some = true,
                                                     .unwrap_newtypes = true,
                                                     .unwrap_variant_newtypes = false,
                                                     .explicit_struct_names = true});
    CHECK(document.type_header() == "game::Pet" && document.schema_header() == "pet.ron");
    REQUIRE(document.headers().size() == 3 && document.comments().size() == 1);
    CHECK(document.text(document.comments()[0]) == "// end");
    CHECK(document.locator().place(document.headers()[2]).line == 3);
    CHECK(document.value_count() == 7 && !document.value(7));
    CHECK(document.value(1).text() == "1" && document.value(1).id() == 1);

    CHECK(any_has_code(document.warnings(), "duplicate-key"));
    CHECK(any_has_code(document.warnings(1), "duplicate-field"));
    CHECK(any_has_code(parsed("\xEF\xBB\xBF[]").warnings(), "crate-incompatible"));
}

CASE(values_have_kinds) {
    using rondo::Kind;
    const rondo::Document document = parsed(
        R"([true, 1, 1.5, 'a', "a", b"a", None, A, 1..2, (), Some(1), (1, 2), (a: 1), [], {}])");
    std::size_t index = 0;
    for (const Kind kind :
         {Kind::boolean, Kind::integer, Kind::floating, Kind::character, Kind::string, Kind::bytes,
          Kind::none, Kind::name, Kind::range, Kind::unit, Kind::some, Kind::tuple, Kind::structure,
          Kind::list, Kind::map, Kind::missing}) {
        CHECK(document.root()[index++].kind() == kind && !rondo::describe(kind).empty());
    }
    CHECK(!rondo::Value() && rondo::Value{}.id() == UINT32_MAX);
}

CASE(values_are_read) {
    const rondo::Document document =
        parsed(R"((on: true, hp: -0x10i8, far: -18446744073709551617, speed: 1.5, mark: 'é',)"
               R"( name: "a\n", raw: b"ab"))");
    const rondo::Value root = document.root();
    CHECK(*root["on"].get<bool>() && *root["mark"].get<char32_t>() == U'é');
    CHECK(*root["hp"].get<std::int8_t>() == -16 && root["hp"].suffix() == "i8");
    CHECK(*root["hp"].get<long long>() == -16 && *root["hp"].get<double>() == -16.0);
    CHECK(*root["far"].get<rondo::WideInteger>() ==
          rondo::WideInteger{.high = 1, .low = 1, .negative = true});
    CHECK(*root["speed"].get<float>() == 1.5F && root["speed"].get_or(0.0) == 1.5);
    CHECK(*root["name"].get<std::string>() == "a\n");
    CHECK(*root["name"].get<std::string_view>() == "a\n");
    const rondo::Bytes raw = *root["raw"].get<rondo::Bytes>();
    CHECK(raw.size() == 2 && raw[1] == 'b');
    CHECK(root["name"].get_or("") == "a\n" && root["hp"].get_or("none") == "none");
    CHECK(root["gone"].get_or<std::string>({}).empty());

    int number = 5;
    CHECK(!root["name"].read(number) && number == 5 && root["hp"].read(number) && number == -16);
    CHECK(fails_with(root["hp"].get<unsigned>(), "out-of-range"));
    CHECK(fails_with(root["speed"].get<int>(), "wrong-kind"));
    CHECK(has_code(root["gone"][0]["deeper"].error(), "missing-value"));
}

CASE(values_are_walked) {
    const rondo::Document document =
        parsed("Hero(\n  r#type: Some([1, 2]), keys: {Up: 3, \"w\": 4}, reach: 1..=2)");
    const rondo::Value root = document.root();
    CHECK(root.name() == "Hero" && root.size() == 3 && !root.empty());
    CHECK(root[0].field_name() == "type" && document.text(root[0].field_span()) == "r#type");
    CHECK(document.text(root[0].span()) == "Some([1, 2])" && root[0].place().line == 2);
    CHECK(root[std::string("keys")]["w"].text() == "4");
    CHECK(root["keys"].find(parsed("Up").root()).text() == "3");
    const rondo::Value reach = root["reach"];
    CHECK(reach.range_start().text() == "1" && reach.range_end().text() == "2");
    CHECK(reach.range_is_inclusive());

    std::string seen;
    for (const rondo::Value item : root["type"].unwrapped()) seen += item.text();
    for (const auto [name, value] : root.fields()) seen += value ? name : "?";
    for (const auto [key, value] : root["keys"].entries()) seen += value ? key.text() : "?";
    for (const rondo::Value value : reach.subtree()) seen += value.text();
    CHECK(seen == "12typekeysreachUp\"w\"1..=212");

    const rondo::Field field = *root.fields().begin();
    const rondo::Entry entry = *root["keys"].entries().begin();
    CHECK(field.name == "type" && field.value && entry.key && entry.value.text() == "3");
    auto item = root.begin();
    CHECK((*item++).field_name() == "type" && ++item != root.end() && ++item == root.end());

    CHECK(rondo::equal(parsed("[0x10, /* a */]").root(), parsed("[16]").root()));
    CHECK(!rondo::equal(parsed("1").root(), parsed("1.0").root()) && !rondo::equal({}, {}));
}

CASE(queries_find_values) {
    const rondo::Document document = parsed(R"((a: Some((b: [1, 2])), m: {"x.y": 3, K(1): 4}))");
    const rondo::Value root = document.root();
    CHECK(rondo::query(root, "a.b[1]")->text() == "2");
    CHECK(rondo::query(root, R"(.m["x.y"])")->text() == "3");
    CHECK(rondo::query(root, "m[K(1)]")->text() == "4");
    CHECK(rondo::query(root, ".")->id() == 0 && rondo::query(root, {})->id() == 0);
    CHECK(fails_with(rondo::query(root, "a.c"), "missing-value"));
    CHECK(fails_with(rondo::query(root, "a["), "invalid-query"));
    static_assert(rondo::max_query_size >= 4096);
}

}  // namespace compat
