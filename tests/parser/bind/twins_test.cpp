// Every kind of variant under all sixteen combinations of extensions, alone and against serde.
#include "bound.h"
#include "oracle/ffi.h"
#include "random_twins.h"

#ifdef RONDO_HAS_ORACLE
extern "C" bool rondo_oracle_rewrite_twin(rondo::oracle::Text text, std::size_t extensions,
                                          rondo::oracle::Sink out);
#endif

namespace rondo::test {
namespace {

using twins::Maker;
using twins::Twin;

constexpr unsigned extension_sets = 16;

std::string with_header(const Twin& twin, unsigned extensions, Style style = Style::pretty) {
    Writer out({.style = style});
    return text_or_error(write(out.enable(twins::extensions_of(extensions)), twin).finish());
}

// Each alternative `rounds` times, and the largest, a list or a record, more often.
template <class Visit>
void for_each_twin(std::size_t rounds, Visit visit) {
    constexpr std::size_t list = 24;
    constexpr std::size_t record = 26;
    std::uint64_t seed = 0;
    for (unsigned extensions = 0; extensions < extension_sets; ++extensions) {
        for (std::size_t i = 0; i < rounds * (Maker::alternatives + 8); ++i) {
            const std::size_t slot = i % (Maker::alternatives + 8);
            visit(++seed, slot < Maker::alternatives ? slot : slot % 2 ? list : record, extensions);
            if (::testing::Test::HasFailure()) return;
        }
    }
}

TEST(Twins, WhatIsWrittenReadsBack) {
    for_each_twin(2, [](std::uint64_t seed, std::size_t alternative, unsigned extensions) {
        const Twin twin = Maker(seed).make(alternative);
        const std::string text = with_header(twin, extensions);
        EXPECT_TRUE(bound<Twin>(text) == twin) << text;
    });
}

TEST(Twins, WhatIsWrittenBackReadsBack) {
    for_each_twin(2, [](std::uint64_t seed, std::size_t alternative, unsigned extensions) {
        const Twin before = Maker(seed).make(alternative);
        const std::string text = with_header(before, extensions, Style(seed % 3));
        const Document document = parsed(text);
        EXPECT_EQ(text_or_error(write_back(document, before)), text);

        fuzz::Random noise(~seed);
        const Twin changed = Maker(seed, &noise).make(alternative);
        const std::string saved = text_or_error(write_back(document, changed));
        EXPECT_TRUE(bound<Twin>(saved) == changed) << text << "\nbecame\n" << saved;
    });
}

TEST(Twins, ARangeLiteralStaysOne) {
    const Document document = parsed("Record((span: 0x1..5))");
    Result<Twin> twin = read<Twin>(document.root());
    std::get<twins::Record>(*twin).span.end = -9;
    EXPECT_EQ(text_or_error(write_back(document, *twin)), "Record((span: 0x1..-9))");
}

#ifdef RONDO_HAS_ORACLE

struct SerdeReply {
    bool accepted = false;
    std::string text;
};

SerdeReply through_serde(std::string_view text, unsigned extensions = 0) {
    SerdeReply reply;
    reply.accepted =
        rondo_oracle_rewrite_twin(oracle::lend(text), extensions, oracle::append_to(reply.text));
    return reply;
}

// Returns whether both accept the text.
bool expect_same_reading(const std::string& text) {
    const SerdeReply theirs = through_serde(text);
    const Result<Twin> ours = from_ron<Twin>(text);
    EXPECT_EQ(ours.ok(), theirs.accepted) << text << "\n" << theirs.text << ours.error().message;
    if (!ours || !theirs.accepted) return false;
    EXPECT_TRUE(*ours == bound<Twin>(theirs.text)) << text << "\nserde read\n" << theirs.text;
    return true;
}

TEST(Serde, ReadsWhatWeWrite) {
    for_each_twin(2, [](std::uint64_t seed, std::size_t alternative, unsigned extensions) {
        const Twin twin = Maker(seed).make(alternative);
        const std::string text = with_header(twin, extensions);
        const SerdeReply reply = through_serde(text);
        ASSERT_TRUE(reply.accepted) << text << reply.text;
        EXPECT_TRUE(bound<Twin>(reply.text) == twin) << text << "serde read\n" << reply.text;
    });
}

// The crate writes `Some(Flip::None)` as `None` under `implicit_some`, so the twin that went in is
// not always the answer. What the crate reads from its own text is.
TEST(Serde, WritesWhatWeRead) {
    for_each_twin(2, [](std::uint64_t seed, std::size_t alternative, unsigned extensions) {
        const Twin twin = Maker(seed).make(alternative);
        const SerdeReply written = through_serde(with_header(twin, 0), extensions);
        ASSERT_TRUE(written.accepted) << written.text;
        EXPECT_EQ(parsed(written.text).extensions(), twins::extensions_of(extensions));
        EXPECT_TRUE(expect_same_reading(written.text));
    });
}

TEST(Serde, AcceptsAndRefusesTheSameForms) {
    // clang-format off
    const char* const forms[] = {
        "Unit", "Unit()", "None", "r#None", "Signed(1)", "Signed((1))", "Signed()", "Signed(1, 2)",
        "Signed(1.0)", "Single(1)", "Blob([1, 2])", "Pair(1, \"a\")", "Pair((1, \"a\"))",
        "Colour(1, 2, 3)", "Colour(1, 2)", "Colour(1, 2, 256)", "NoFields()", "NoFields",
        "Link(weight: 1)", "Link()", "Link((weight: 1))", "Link(weight: 1, next: Unit)",
        "Link(weight: 1, next: Some(None))", "Point(x: 1, y: 2)", "Point((x: 1, y: 2))",
        "Point(Point(x: 1, y: 2))", "Point(Other(x: 1, y: 2))", "Point((1, 2))", "Rgb(1, 2, 3)",
        "Rgb((1, 2, 3))", "Rgb(Rgb(1, 2, 3))", "Tuple(1, true)", "Tuple((1, true))",
        "Tuple(Named(1, true))", "Wrapper(1)", "Wrapper((1))", "Wrapper(Wrapper(1))", "Marker()",
        "Marker(())", "Marker(Marker)", "Marker(Marker())", "Nothing()", "Nothing(())",
        "Array(1, 2)", "Array((1, 2))", "Array([1, 2])", "Flip(None)", "Flip(r#both-ways)",
        "Flip(\"None\")", "Maybe(None)", "Maybe(x: 1, y: 2)", "Maybe((x: 1, y: 2))",
        "Maybe(Some(x: 1, y: 2))", "Maybe(Some((x: 1, y: 2)))", "Maybe(Some(Point(x: 1, y: 2)))",
        "At(x: 1, y: 2)", "At((x: 1, y: 2))", "List([])", "List(())", "Map({})", "Map(())"};
    const char* const fields[] = {
        "number: 1", "number: Some(1)", "nested: true", "nested: Some(true)", "nested: Some(None)",
        "pair: (None, 1)", "pair: Some(None, 1)", "pair: Some((true, 1))", "wrapped: true",
        "wrapped: Some(None)", "wrapped: Some((None))", "wrapped: Wrapper(true)", "nothing: ()",
        "nothing: Some()", "nothing: Some(())", "marker: Marker", "marker: Some()", "flip: None",
        "flip: Some(None)", "origin: (x: 1, y: 2)", "origin: ((x: 1, y: 2))", "tag: ()",
        "tag: Marker", "empty: ()", "empty: NoFields()", "empty: NoFields", "single: (true)",
        "single: true", "span: 1..2", "span: 1..=2", "span: Range(start: 1, end: 2)", "odd: 1"};
    // clang-format on
    std::vector<std::string> bodies(std::begin(forms), std::end(forms));
    for (const std::string field : fields) {
        for (const std::string open : {"Record(", "Record((", "Record(Record("}) {
            bodies.push_back(open + field + (open == "Record(" ? ")" : "))"));
        }
    }
    std::size_t accepted = 0;
    for (unsigned extensions = 0; extensions < extension_sets; ++extensions) {
        std::string header = with_header(Twin(), extensions);
        header.erase(header.rfind("Unit"));
        for (const std::string& body : bodies) accepted += expect_same_reading(header + body);
    }
    EXPECT_GT(accepted, 500U);
}

#else

TEST(Serde, ReadsWhatWeWrite) { GTEST_SKIP() << "built without the Rust oracle"; }

#endif

}  // namespace
}  // namespace rondo::test
