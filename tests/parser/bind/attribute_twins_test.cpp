// Every attribute under all sixteen combinations of extensions: alone, against serde, and against
// the type's own schema.
#include "bound.h"
#include "generator/tree_mutator.h"
#include "oracle/ffi.h"
#include "random_twins.h"
#include "rondo/detail/collector.h"
#include "rondo/schema.h"
#include "rondo/write_schemas.h"
#include "support/files.h"
#include "support/ron2.h"

#ifdef RONDO_HAS_ORACLE
extern "C" bool rondo_oracle_rewrite_attributed(rondo::oracle::Text text, std::size_t extensions,
                                                rondo::oracle::Sink out);
#endif

namespace rondo::test {
namespace {

using twins::Attributed;

template <class T>
std::string under(unsigned extensions, const T& object, Style style = Style::pretty) {
    Writer out({.style = style});
    return text_or_error(write(out.enable(twins::extensions_of(extensions)), object).finish());
}

// Each alternative, `rounds` times under each set of extensions.
template <class Visit>
void for_each_attributed(std::size_t rounds, Visit visit) {
    constexpr std::size_t count = std::variant_size_v<Attributed>;
    for (std::size_t seed = 0; seed < rounds * count * 16; ++seed) {
        visit(seed, seed % count, static_cast<unsigned>(seed / count % 16));
        if (::testing::Test::HasFailure()) return;
    }
}

TEST(AttributeTwins, WhatIsWrittenReadsBack) {
    for_each_attributed(10, [](std::uint64_t seed, std::size_t alternative, unsigned extensions) {
        const Attributed twin = twins::Maker(seed).make_attributed(alternative);
        const std::string text = under(extensions, twin);
        EXPECT_EQ(one_line(bound<Attributed>(text, {.deny_unknown_fields = true})), one_line(twin))
            << text;
    });
}

void expect_written_back(const std::string& text, std::uint64_t seed, std::size_t alternative) {
    const Document document = parsed(text);
    EXPECT_EQ(text_or_error(write_back(document, bound<Attributed>(text))), text);
    fuzz::Random noise(~seed);
    const Attributed changed = twins::Maker(seed, &noise).make_attributed(alternative);
    const std::string saved = text_or_error(write_back(document, changed));
    EXPECT_EQ(one_line(bound<Attributed>(saved, {.deny_unknown_fields = true})), one_line(changed))
        << text << "\nbecame\n"
        << saved;
}

TEST(AttributeTwins, WhatIsWrittenBackReadsBack) {
    for_each_attributed(10, [](std::uint64_t seed, std::size_t alternative, unsigned extensions) {
        const Attributed before = twins::Maker(seed).make_attributed(alternative);
        expect_written_back(under(extensions, before, Style(seed % 3)), seed, alternative);
    });
}

#ifdef RONDO_HAS_ORACLE

// What serde writes under these extensions for what it reads from `text`.
std::string rewritten_by_serde(std::string_view text, unsigned extensions = 0) {
    std::string reply;
    EXPECT_TRUE(
        rondo_oracle_rewrite_attributed(oracle::lend(text), extensions, oracle::append_to(reply)))
        << text << reply;
    return reply;
}

TEST(SerdeAttributes, ReadsWhatWeWrite) {
    for_each_attributed(10, [](std::uint64_t seed, std::size_t alternative, unsigned extensions) {
        const Attributed twin = twins::Maker(seed).make_attributed(alternative);
        const std::string text = under(extensions, twin);
        EXPECT_EQ(one_line(bound<Attributed>(rewritten_by_serde(text))), one_line(twin)) << text;
    });
}

TEST(SerdeAttributes, WritesWhatWeReadAndWriteBackInto) {
    for_each_attributed(10, [](std::uint64_t seed, std::size_t alternative, unsigned extensions) {
        const Attributed twin = twins::Maker(seed).make_attributed(alternative);
        const std::string text = rewritten_by_serde(under(0, twin), extensions);
        EXPECT_EQ(parsed(text).extensions(), twins::extensions_of(extensions));
        EXPECT_EQ(one_line(bound<Attributed>(text)), one_line(twin)) << text;
        expect_written_back(text, seed, alternative);
    });
}

TEST(SerdeAttributes, ReadsTheSameFromTextsThatNeitherWouldWrite) {
    for (const char* text : {
             "Spread(hp: 3, gait: Stroll)",
             "Stats((health: 3, moveSpeed: 2))",
             R"(Event((type: "end")))",
             R"(Event(Anything(height: 2, type: "jump")))",
             R"(Event({"type": "level-up", "hp": 2, "home": (x: 1, y: 2), "gold": 5}))",
             R"(Event((type: "scores", ann: 1, bob: 2)))",
             "Order((c: (height: 1), t: Leap))",
             "Order((c: (hp: 1, gold: 2, home: (x: 1, y: 2)), t: Become))",
             "Order((t: Limit))",
             "Order((t: Wait, c: ()))",
             R"(Creature({"other": 1, "hp": 2, "name": "a", "y": 1, "x": 2}))",
         }) {
        EXPECT_EQ(one_line(bound<Attributed>(rewritten_by_serde(text))),
                  one_line(bound<Attributed>(text)));
    }
}

#else

TEST(SerdeAttributes, ReadsWhatWeWrite) { GTEST_SKIP() << "built without the Rust oracle"; }

#endif

template <class T>
SchemaType load_schemas(Schemas& schemas) {
    const Result<std::vector<SchemaFile>> files = to_schemas<T>("twins");
    EXPECT_OK(files);
    for (const SchemaFile& file : *files) EXPECT_OK(schemas.add(file.type_name, parsed(file.text)));
    const Result<SchemaType> type = schemas.find(files->front().type_name);
    EXPECT_OK(type);
    return *type;
}

struct Verdicts {
    std::size_t accepted = 0;
    std::size_t refused = 0;
};

// Sound texts from `make`, each followed by copies with more and more values changed. Where
// `is_exact` says so, the schema must refuse all that binding does, and otherwise it may take more.
template <class T, class Make, class IsExact>
Verdicts compare_with_schema(std::uint64_t seeds, const Make& make, const IsExact& is_exact) {
    Schemas schemas;
    const SchemaType type = load_schemas<T>(schemas);
    Verdicts verdicts;
    for (std::uint64_t seed = 0; seed < seeds && !::testing::Test::HasFailure(); ++seed) {
        std::string text = under(static_cast<unsigned>(seed % 16), make(seed), Style::one_line);
        fuzz::Random random(seed);
        for (int changes = 0; changes < 4; ++changes, fuzz::mutate_tree(random, text, "")) {
            const Result<Document> document = parse(text);
            // Binding reads only the last of duplicates, and the validator checks them all.
            if (!document || !document->warnings().empty()) break;
            std::vector<Diagnostic> warnings;
            const Result<T> object = read<T>(document->root(), {.warnings = &warnings});
            const std::vector<Diagnostic> problems = validate(*document, type);
            const Diagnostic* error = detail::first_error(problems);
            EXPECT_TRUE(changes != 0 || (object && problems.empty())) << text;
            if (object) {
                EXPECT_EQ(error, nullptr) << text << "\n" << to_string(*error);
            }
            if (is_exact(document->root(), object.error())) {
                EXPECT_EQ(object.ok(), error == nullptr) << text << "\n"
                                                         << to_string(object.error());
                EXPECT_TRUE(!object || warnings.size() == problems.size()) << text;
                ++(object ? verdicts.accepted : verdicts.refused);
            }
        }
    }
    return verdicts;
}

TEST(BoundSchemas, AgreeWithBindingOnEveryShape) {
    const auto make = [](std::uint64_t seed) {
        return twins::Maker(seed).make(static_cast<std::size_t>(seed) / 16 %
                                       twins::Maker::alternatives);
    };
    const Verdicts verdicts = compare_with_schema<twins::Twin>(
        5000, make, [](const Value&, const Diagnostic&) { return true; });
    EXPECT_GT(verdicts.accepted, 5000U);
    EXPECT_GT(verdicts.refused, 2000U);
}

TEST(BoundSchemas, AgreeWithBindingOnAliasesRangesAndDefaults) {
    const auto make = [](std::uint64_t seed) {
        return twins::Maker(seed).make_attributed(seed / 16 % 4);
    };
    const Verdicts verdicts = compare_with_schema<Attributed>(
        2000, make, [](const Value&, const Diagnostic&) { return true; });
    EXPECT_GT(verdicts.accepted, 2000U);
    EXPECT_GT(verdicts.refused, 500U);
}

TEST(BoundSchemas, TakeWhatIsWrittenAndReadInFlattenedFieldsAndTaggedVariants) {
    const auto make = [](std::uint64_t seed) {
        return twins::Maker(seed).make_attributed(4 + static_cast<std::size_t>(seed / 16 % 6));
    };
    compare_with_schema<Attributed>(2000, make,
                                    [](const Value&, const Diagnostic&) { return false; });
}

TEST(BoundSchemas, AreReadByRon2) {
    REQUIRE_RON2();
    const TempFolder folder;
    ASSERT_OK(write_schemas<twins::Twin>(native_file_system(), folder.path(), "plain"));
    ASSERT_OK(write_schemas<Attributed>(native_file_system(), folder.path(), "with::attributes"));
    std::size_t count = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder.path())) {
        if (entry.is_directory()) continue;
        EXPECT_TRUE(run_ron2({"read", entry.path().string()})) << read_file(entry.path());
        ++count;
    }
    EXPECT_EQ(count, to_schemas<twins::Twin>()->size() + to_schemas<Attributed>()->size());
    EXPECT_TRUE(std::filesystem::exists(folder / "with/attributes/Stats.schema.ron"));
}

TEST(BoundSchemas, HaveTheDocsRangesAliasesAndDefaultsOfTheDeclaration) {
    Schemas schemas;
    const SchemaType stats = load_schemas<twins::Stats>(schemas);
    EXPECT_EQ(stats.name(), "twins::Stats");
    EXPECT_EQ(stats.doc(), "What a creature can do");
    const SchemaField& hp = stats.fields()[0];
    EXPECT_EQ(hp.name, "maxHp");
    EXPECT_FALSE(hp.is_optional);
    EXPECT_EQ(hp.was, (std::vector<std::string_view>{"health", "hp"}));
    const SchemaField& speed = stats.fields()[1];
    EXPECT_EQ(speed.doc, "In tiles a second");
    EXPECT_EQ(speed.minimum.get_or(-1.0), 0);
    EXPECT_EQ(speed.maximum.get_or(-1.0), 8);
    EXPECT_EQ(speed.default_value.text(), "1.0");
}

template <class T>
struct Curve {
    T from{};
    int steps = 8;
};
template <class T>
RONDO_STRUCT(Curve<T>, from, steps);
struct Fade {
    Curve<float> curve{.from = 1};
};
RONDO_STRUCT(Fade, curve);
struct Slide {
    Curve<int> curve;
    Curve<float> speed{.from = 2};
};
RONDO_STRUCT(Slide, curve, speed);

TEST(BoundSchemas, SeveralTypesShareTheirPartsAndOnlyTheDefaultsThatAgree) {
    const std::vector<SchemaFile> files = must(to_schemas<Fade, Slide>());
    Schemas schemas;
    for (const SchemaFile& file : files) EXPECT_OK(schemas.add(file.type_name, parsed(file.text)));
    EXPECT_EQ(files.size(), 4U);
    const SchemaField& fade = schemas.find("Fade")->fields()[0];
    const auto slide = schemas.find("Slide")->fields();
    EXPECT_EQ(slide[0].type.name(), "n2::Curve");
    EXPECT_EQ(slide[1].type, fade.type);
    EXPECT_EQ(slide[1].default_value["from"].text(), "2.0");
    EXPECT_FALSE(fade.type.fields()[0].default_value);
    EXPECT_EQ(fade.type.fields()[1].default_value.text(), "8");
}

TEST(BoundSchemas, TypesOfOneNameGetModulesOfTheirOwn) {
    std::string paths;
    for (const SchemaFile& file : *to_schemas<twins::Record>()) {
        if (file.type_name.ends_with("Wrapper")) paths += file.path + " ";
    }
    EXPECT_EQ(paths, "Wrapper.schema.ron n2/Wrapper.schema.ron n3/Wrapper.schema.ron ");
}

TEST(BoundSchemas, AHookHasTheSchemaOfItsStoredForm) {
    Schemas schemas;
    const SchemaType settings = load_schemas<Settings>(schemas);
    EXPECT_EQ(settings.fields().back().type.kind(), SchemaKind::string);
    EXPECT_EQ(settings.fields().back().default_value.get_or(""), "#000000");
}

}  // namespace
}  // namespace rondo::test
