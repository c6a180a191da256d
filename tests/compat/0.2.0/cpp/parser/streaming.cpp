// rondo/pull.h, rondo/syntax_tree.h and rondo/value_index.h.
#include <algorithm>
#include <utility>

#include <rondo/format.h>
#include <rondo/pull.h>
#include <rondo/syntax_tree.h>
#include <rondo/value_index.h>

#include "check.h"

namespace compat {

CASE(pull_reader_walks_a_buffer) {
    rondo::PullReader first(
        rondo::Buffer::borrow("#![enable(implicit_some)]\nCave(title: \"Hall\", size: (3, 4), "
                              "rest: [[1], 2], last: (a: 1))"));
    rondo::PullReader reader(std::move(first));
    CHECK(reader.next() && reader.kind() == rondo::Kind::structure && reader.name() == "Cave");
    CHECK(reader.extensions() == parsed("#![enable(implicit_some)] 1").extensions());
    reader.enter();
    CHECK(reader.next() && reader.field_name() == "title" && reader.get_or("") == "Hall");
    CHECK(reader.text() == "\"Hall\"" && reader.offset() == 38 && reader.place().line == 2);
    CHECK(!reader.get<int>() && reader.ok());
    reader.next();
    reader.enter();
    int width = 0;
    CHECK(reader.next() && reader.read(width) && width == 3 && reader.get_or(0) == 3);
    CHECK(reader.leave() && reader.next() && reader.skip() && reader.next());
    CHECK(reader.take()->root()["a"].get_or(0) == 1);
    CHECK(reader.finish());

    reader = rondo::PullReader(rondo::Buffer::borrow("[1 2]"), {.file = "a.ron"});
    CHECK(fails_with(reader.finish(), "missing-comma"));
}

CASE(pull_reader_reads_a_stream) {
    std::string_view left = "[10, 20]";
    const rondo::Stream stream{
        .on_read = [](void* context, char* into, std::size_t) -> rondo::Result<std::size_t> {
            auto& text = *static_cast<std::string_view*>(context);
            const std::size_t count = text.copy(into, 1);
            text.remove_prefix(count);
            return count;
        },
        .context = &left};
    rondo::PullReader reader(stream, {});
    reader.next();
    reader.enter();
    int sum = 0;
    while (reader.next()) sum += *reader.get<int>();
    CHECK(sum == 30 && reader.finish());
}

CASE(tolerant_parse_gives_a_tree_and_every_error) {
    rondo::SyntaxTree tree;
    CHECK(!tree.root() && !rondo::SyntaxNode());
    tree = *rondo::parse_tolerant("Bat(hp: 5 mp: 8, tags: [\"a\")");
    CHECK(tree.error_count() == 2 && tree.errors()->size() == 2 && tree.errors(1)->size() == 1);
    const rondo::SyntaxNode node = tree.node_at(14);
    CHECK(node.field_name() == "mp" && node.kind() == rondo::Kind::integer && node.id() == 2);
    CHECK(node.span().begin == 14 && node.field_span().begin == 10 &&
          node.parent().name() == "Bat");
    CHECK(tree.root().first_child().next_sibling().id() == tree.node(2).id());
    CHECK(tree.tokens().back().span.end == tree.text().size());
}

CASE(tolerant_parse_names_each_token) {
    using Kind = rondo::SyntaxTokenKind;
    const auto tree = rondo::parse_tolerant(
        rondo::Buffer::borrow(
            R"(#![enable(implicit_some)] /**/ A(x: 1..2, y: [true, 1.5, 'a', "a", b"a", @]))"),
        {.file = "a.ron"});
    for (const Kind kind :
         {Kind::white_space, Kind::comment, Kind::header, Kind::opening_bracket,
          Kind::closing_bracket, Kind::comma, Kind::colon, Kind::range_dots, Kind::field_name,
          Kind::name, Kind::keyword, Kind::integer, Kind::floating, Kind::character, Kind::string,
          Kind::bytes, Kind::invalid}) {
        CHECK(std::any_of(tree->tokens().begin(), tree->tokens().end(),
                          [&](const rondo::SyntaxToken& token) { return token.kind == kind; }));
    }
}

CASE(value_index_finds_what_the_value_does) {
    const rondo::Document document = parsed(R"(({"a": 1, (2, 3): 4}, [5, 6]))");
    const auto map = rondo::ValueIndex::build(document.root()[0]);
    CHECK(map->size() == 2 && (*map)["a"].get_or(0) == 1);
    CHECK(map->find(parsed("(2, 3)").root()).get_or(0) == 4);
    CHECK((*rondo::ValueIndex::build(document.root()[1]))[1].get_or(0) == 6);
    CHECK(rondo::ValueIndex().size() == 0);
}

CASE(new_kernels_and_options) {
    for (const rondo::Kernel kernel : {rondo::Kernel::swar, rondo::Kernel::simd128})
        CHECK(rondo::parse("[1]", {.kernel = kernel}).ok() == rondo::is_supported(kernel));
    const rondo::Document document = parsed("(\n\ta: 1, // note\n)");
    CHECK(contains(rondo::format(document, {.keep_indent = true})->view(), "\ta: 1"));
    CHECK(document.locator().place(document.root()["a"].span()).line == 2);
}

}  // namespace compat
