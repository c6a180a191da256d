// The writer, the formatter and to_json().
#include <cstdint>

#include <rondo/format.h>
#include <rondo/json.h>
#include <rondo/writer.h>

#include "check.h"

namespace compat {

CASE(writer_writes_every_kind_of_value) {
    const std::uint8_t bytes[] = {'a', '\n'};
    const std::string text = "s\n";
    rondo::Writer out({.style = rondo::Style::compact});
    out.begin_list().value(true).value(-1).value(UINT64_MAX).value(std::uint8_t{7});
    out.value(0.1F).value(64.0).value(U'é').value("lit").value(text);
    out.value(std::string_view(text)).value(rondo::Bytes(bytes));
    out.name("Sword").name("None").none().unit().begin_some().value(1).end();
    out.range(1, 2).range({}, 2.5).range(1, {}).inclusive_range({}, 3);
    CHECK(*out.end().text() ==
          R"([true,-1,18446744073709551615,7,0.1,64.0,'é',"lit","s\n","s\n",b"a\n",)"
          R"(Sword,r#None,None,(),Some(1),1..2,..2.5,1..,..=3])");

    out.clear();
    constexpr rondo::Number spelt = rondo::Number(124).hex(4).suffix("u16");
    const rondo::WideInteger wide{1, 0, true};
    out.begin_tuple().value(spelt).value(rondo::Number(255).hex()).value(wide);
    out.value(rondo::Number(1.5F).suffix("f32")).value(rondo::Number(2.5)).end();
    CHECK(out.finish()->view() == "(0x007Cu16,0xFF,-18446744073709551616,1.5f32,2.5)");
}

CASE(writer_writes_containers) {
    using rondo::Layout;
    const rondo::Document source = parsed("Pair(0x1, /* dropped */ 2)");
    const std::string name = "max-hp";
    rondo::Writer out({.style = rondo::Style::one_line});
    out.begin_struct("All").field("a", 1).field(name, "x").field(std::string("b")).value(2);
    out.field("c").begin_struct().field("x", 1.5).end();
    out.field("d").begin_struct(Layout::one_line).end();
    out.field("e").begin_struct({}, Layout::many_lines).field("x", true).end();
    out.field("f").begin_tuple("T", Layout::automatic).value(1).end();
    out.field("g").begin_tuple(Layout::one_line).value(1).value(2).end();
    out.field("h").begin_map().value("k").begin_list({}).end().end();
    out.field("i").begin_map(Layout::one_line).end();
    out.field("j", source.root()).field("k").value(source.root(), Layout::one_line);
    CHECK(out.end().finish()->view() ==
          R"(All(a: 1, r#max-hp: "x", b: 2, c: (x: 1.5), d: (), e: (x: true), f: T(1), )"
          R"(g: (1, 2), h: {"k": []}, i: {}, j: Pair(0x1, 2), k: Pair(0x1, 2)))");
}

CASE(writer_writes_headers_and_comments) {
    Heap heap;
    rondo::Writer out(rondo::WriteOptions{.style = rondo::Style::pretty,
                                          .indent = "\t",
                                          .crlf = true,
                                          .extensions = {.unwrap_newtypes = true},
                                          .allocator = heap.allocator()});
    out.enable({.implicit_some = true}).type_header("T").schema_header("t.ron");
    CHECK(out.extensions() == rondo::Extensions{true, true, false, false});
    out.begin_struct().comment("above").field("a", 1).trailing_comment("beside");
    const rondo::Result<rondo::Buffer> text = out.blank_line().field("b", 2).end().finish();
    CHECK(heap.live_bytes > 0);
    CHECK(contains(text->view(), "\t// above\r\n\ta: 1, // beside\r\n\r\n\tb: 2,\r\n"));
    const rondo::Document document = parsed(text->view());
    CHECK(document.extensions() == rondo::Extensions{.implicit_some = true});
    CHECK(document.type_header() == "T" && document.schema_header() == "t.ron");
    static_assert(rondo::max_indent_depth >= 32);
}

CASE(writer_remembers_its_first_error) {
    rondo::Writer out;
    CHECK(out.ok() && fails_with(out.begin_list().finish(), "writer-misuse"));
    CHECK(fails_with(rondo::Writer({.indent = "x"}).value(1).finish(), "invalid-option"));
    out.clear();
    CHECK(!out.fail({.code = "mine"}).fail({"later"}).value(1).ok());
    CHECK(fails_with(out.finish(), "mine"));
}

CASE(format_keeps_data_and_comments) {
    const rondo::Document document = parsed("(a:0x1,// one\nb:[1000000,2000000,3000000])");
    const rondo::Result<rondo::Buffer> text = rondo::format(document);
    CHECK(same_data(text->view(), document.text()));
    CHECK(contains(text->view(), "a: 0x1") && contains(text->view(), "// one"));
    CHECK(rondo::format(parsed(text->view()), {})->view() == text->view());

    const auto narrow = rondo::format(
        document, rondo::FormatOptions{.compact = false, .width = 12, .indent = "\t"});
    CHECK(same_data(narrow->view(), document.text()) && contains(narrow->view(), "\n\t\t"));
    CHECK(rondo::format(parsed("( a : [ 1 , 2 ] )"), {.compact = true})->view() == "(a:[1,2])\n");
}

CASE(to_json_maps_every_kind) {
    const rondo::Document document =
        parsed(R"((a: [1, 2.50], b: Pair(1, 2), c: Id(7), d: [Sword, 'a', None, (), Some(1)],)"
               R"( e: b"ab", f: {(1, 2): 1..=2}))");
    CHECK(rondo::to_json(document.root(), {.compact = true})->view() ==
          R"j({"a":[1,2.50],"b":{"Pair":[1,2]},"c":{"Id":7},"d":["Sword","a",null,null,1],)j"
          R"j("e":[97,98],"f":{"(1,2)":"1..=2"}})j");
    CHECK(rondo::to_json(document.root()["a"][0])->view() == "1\n");
    CHECK(rondo::to_json(document.root()["a"][0], {})->view() == "1\n");
    CHECK(fails_with(rondo::to_json(document.root()["z"], rondo::JsonOptions{}), "missing-value"));
}

}  // namespace compat
