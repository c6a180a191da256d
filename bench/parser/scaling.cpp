// Rondo's parser against itself: cost follows the size of the input, and never its shape.
#include "harness/level.h"
#include "harness/system.h"
#include "parser/sides.h"
#include "rondo/syntax_tree.h"

namespace rondo::bench {
namespace {

// "About ten": the larger input also falls out of a cache that the smaller one fits in.
constexpr Target about_ten_times = at_most(12);

std::string repeated(std::string_view part, std::size_t count) {
    std::string text;
    text.reserve(part.size() * count);
    for (std::size_t i = 0; i < count; ++i) text += part;
    return text;
}

// Every quote inside is followed by one `#` too few to end the string.
std::string raw_string_of_hashes(std::size_t count) {
    const std::string hashes(count, '#');
    return "r" + hashes + "\"" + repeated("\"" + hashes.substr(1), 8) + "\"" + hashes;
}

// With the search for duplicates, which is not part of parsing.
Side parse_and_warn(std::string name, const MakeText& make) {
    return timed(std::move(name), [make] {
        return [text = make(), parser = Parser()]() mutable {
            must(parser.parse(Buffer::borrow(text)));
            keep(parser.document().warnings());
        };
    });
}

void add_tenfold(Rows& rows, const std::string& name, std::size_t count,
                 std::string (*make)(std::size_t)) {
    const MakeText once = [=] { return make(count); };
    const MakeText tenfold = [=] { return make(10 * count); };
    rows.add("ten times the " + name + ", time", parse_and_warn("tenfold", tenfold),
             parse_and_warn("once", once), about_ten_times);
    rows.add("ten times the " + name + ", memory",
             bytes("tenfold", [tenfold] { return document_memory(tenfold()).peak; }),
             bytes("once", [once] { return document_memory(once()).peak; }), about_ten_times);
}

void add_depth(Rows& rows, const std::string& name, const char* open, const char* close) {
    const auto nested = [=](std::size_t depth) {
        return one_text([=] { return repeated(open, depth) + "0" + repeated(close, depth); });
    };
    rows.add("ten times the depth of " + name, rondo_parse(nested(100'000), "tenfold"),
             rondo_parse(nested(10'000), "once"), about_ten_times);
}

// A broken text: `start`, then many of `first`, then as many of `second`.
struct BrokenShape {
    const char* name;
    std::size_t count;
    const char* start;
    const char* first;
    const char* second = "";
};

constexpr BrokenShape broken_shapes[] = {
    {"errors, up to a million", 100'000, "[\n", "1 2,\n"},
    {"errors on one line", 20'000, "[", "1 2, "},
    {"unclosed brackets", 20'000, "", "[(a: {"},
    {"unclosed brackets on lines of their own", 20'000, "", "[\n"},
    {"wrong closing brackets", 20'000, "", "(", "]"},
    {"unclosed strings", 20'000, "[\n", "a: \"b,\n"},
    {"unclosed raw strings", 20'000, "[\n", "r#\"a,\n"},
    {"quotes on one line", 20'000, "[", "a\"'"},
    {"unclosed comments", 200'000, "[? ", "/* "},
    {"broken headers", 20'000, "", "#![/*\n"},
    {"conflict markers", 20'000, "[\n", "<<<<<<<\n=======\n>>>>>>>\n"},
    {"digits of another script", 200'000, "[", "٤"},
    {"errors after one long name", 20'000, "(a: 1, ", "bbbb", "\n-"},
};

// With the words of every error.
Side parse_broken(std::string name, const BrokenShape& shape, std::size_t count) {
    return self_timed(std::move(name), [shape, count] {
        return [text = shape.start + repeated(shape.first, count) + repeated(shape.second, count)] {
            release_free_memory();
            return seconds_of([&] {
                const SyntaxTree tree = must(parse_tolerant(Buffer::borrow(text)));
                require(!must(tree.errors(SIZE_MAX)).empty(), "the text has no error");
            });
        };
    });
}

}  // namespace

RONDO_BENCH_ROWS(tolerant, add_broken_text_rows) {
    for (const BrokenShape& shape : broken_shapes) {
        rows.add(std::string("ten times the ") + shape.name,
                 parse_broken("tenfold", shape, 10 * shape.count),
                 parse_broken("once", shape, shape.count), about_ten_times);
    }
}

RONDO_BENCH_ROWS(scaling, add_tenfold_rows) {
    add_tenfold(rows, "pieces", 1000, level_ron);
    add_tenfold(rows, "floats", 20'000,
                [](std::size_t n) { return "[" + repeated("-12.375e2, ", n) + "]"; });
    add_tenfold(rows, "escapes", 20'000,
                [](std::size_t n) { return "\"" + repeated("\\n\\u{e9}\\\"", n) + "\""; });
    add_tenfold(rows, "`#`", 20'000, raw_string_of_hashes);
    add_tenfold(rows, "nested comments", 40'000,
                [](std::size_t n) { return repeated("/* ", n) + repeated("*/ ", n) + "0"; });
    add_tenfold(rows, "duplicate keys", 20'000,
                [](std::size_t n) { return "{" + repeated("\"key\": 1, ", n) + "}"; });
}

RONDO_BENCH_ROWS(scaling, add_depth_rows) {
    add_depth(rows, "lists", "[", "]");
    add_depth(rows, "tuples", "(", ")");
    add_depth(rows, "structs", "(a:", ")");
    add_depth(rows, "maps", "{0:", "}");
}

}  // namespace rondo::bench
