// Random recursive schemas, against a plain checker that recurses and remembers nothing.
#include <algorithm>

#include "generator/random.h"
#include "parser/schema/schemas.h"

namespace rondo::test {
namespace {

constexpr std::size_t type_count = 3;

std::string random_type(fuzz::Random& random, int depth) {
    const auto inner = [&] { return random_type(random, depth - 1); };
    std::string parts;
    switch (random.below(depth > 0 ? 9 : 4)) {
        case 0:
            return "U8";
        case 1:
            return "Bool";
        case 2:
        case 3:
            return "TypeRef(\"T" + std::to_string(random.below(type_count)) + "\")";
        case 4:
            return "List(" + inner() + ")";
        case 5:
            return "Option(" + inner() + ")";
        case 6:
            for (const char* name : {"a", "b", "c"}) {
                if (random.one_in(3)) continue;
                parts += std::string("Field(name: \"") + name + "\", optional: ";
                parts += random.one_in(2) ? "true, ty: " : "false, ty: ";
                parts += inner() + "),";
            }
            return "Struct(fields: [" + parts + "])";
        default:
            for (const char* name : {"A", "B", "C"}) {
                parts +=
                    std::string("Variant(name: \"") + name + "\", kind: Tuple([" + inner() + "])),";
            }
            return "Enum(variants: [" + parts + (random.one_in(4) ? "])" : "], untagged: true)");
    }
}

// Mostly of the type, with now and then something else.
std::string random_value(fuzz::Random& random, const SchemaType& type, int depth) {
    constexpr const char* others[] = {"1", "300", "true", "[]", "None", "()", "(d: 1)", "A(1)"};
    if (depth == 0 || random.one_in(12)) return random.pick(others);
    const auto inner = [&](const SchemaType& of) { return random_value(random, of, depth - 1); };
    std::string parts;
    switch (type.kind()) {
        case SchemaKind::list:
            for (std::size_t i = random.below(3); i != 0; --i)
                parts += inner(type.items()[0]) + ",";
            return "[" + parts + "]";
        case SchemaKind::option:
            return random.one_in(3) ? "None" : "Some(" + inner(type.items()[0]) + ")";
        case SchemaKind::structure:
            for (const SchemaField& field : type.fields()) {
                if (random.one_in(8)) continue;
                const std::string item = std::string(field.name) + ": " + inner(field.type) + ",";
                parts.insert(random.one_in(4) ? 0 : parts.size(), item);
            }
            return "(" + parts + (random.one_in(8) ? "d: 1)" : ")");
        case SchemaKind::enumeration: {
            const SchemaVariant& variant = type.variants()[random.below(3)];
            const std::string content = inner(variant.content.items()[0]);
            return type.is_untagged() ? content : std::string(variant.name) + "(" + content + ")";
        }
        default:
            return type.kind() == SchemaKind::boolean ? "true" : "7";
    }
}

enum class Verdict : std::uint8_t { sound, warning, error };

// Where in a document the plain checker is.
struct Context {
    bool& has_looped;  // an option without `Some` led back to itself, so no verdict holds
    bool is_in_untagged = false;             // `Some` may be left out
    std::vector<SchemaType> options_here{};  // those without `Some` that led to this one value

    [[nodiscard]] Context of_item() const { return {has_looped, is_in_untagged}; }
};

Verdict plain_verdict(const Value& value, const SchemaType& type, Context context);

Verdict plain_verdict_of_struct(const Value& value, const SchemaType& type,
                                const Context& context) {
    if (value.kind() != Kind::structure && value.kind() != Kind::unit) return Verdict::error;
    Verdict worst = Verdict::sound;
    std::size_t known = 0;
    for (const SchemaField& field : type.fields()) {
        if (!value[field.name] && !field.is_optional) return Verdict::error;
        if (!value[field.name]) continue;
        worst = std::max(worst, plain_verdict(value[field.name], field.type, context.of_item()));
        ++known;
    }
    return known == value.size() ? worst : std::max(worst, Verdict::warning);
}

Verdict plain_verdict(const Value& value, const SchemaType& type, Context context) {
    const auto sound_if = [](bool is_so) { return is_so ? Verdict::sound : Verdict::error; };
    if (type.kind() == SchemaKind::integer) return sound_if(value.get<std::uint8_t>().ok());
    if (type.kind() == SchemaKind::boolean) return sound_if(value.kind() == Kind::boolean);
    if (type.kind() == SchemaKind::structure) return plain_verdict_of_struct(value, type, context);
    if (type.kind() == SchemaKind::enumeration) {
        Verdict best = Verdict::error;
        context.is_in_untagged |= type.is_untagged();
        for (const SchemaVariant& variant : type.variants()) {
            if (!type.is_untagged() && value.name() != variant.name) continue;
            const Value content = type.is_untagged() ? value : value[0];
            best = std::min(best, plain_verdict(content, variant.content.items()[0],
                                                type.is_untagged() ? context : context.of_item()));
        }
        return best;
    }
    const bool is_option = value.kind() == Kind::none || value.kind() == Kind::some;
    if (type.kind() == SchemaKind::option && !is_option && context.is_in_untagged) {
        std::vector<SchemaType>& options = context.options_here;
        context.has_looped |= std::find(options.begin(), options.end(), type) != options.end();
        options.push_back(type);
        return context.has_looped ? Verdict::error : plain_verdict(value, type.items()[0], context);
    }
    Verdict worst =
        sound_if(type.kind() == SchemaKind::list ? value.kind() == Kind::list : is_option);
    if (worst == Verdict::error) return worst;
    for (const Value item : value)
        worst = std::max(worst, plain_verdict(item, type.items()[0], context.of_item()));
    return worst;
}

TEST(RandomSchemas, ValidationAgreesWithAPlainChecker) {
    std::size_t verdicts[3] = {};
    for (std::uint64_t seed = 0; seed < 2'000; ++seed) {
        fuzz::Random random(seed);
        Schemas schemas;
        for (std::size_t i = 0; i < type_count; ++i) {
            ASSERT_OK(schemas.add("T" + std::to_string(i), schema_of(random_type(random, 3))));
        }
        const Result<SchemaType> type = schemas.find("T0");
        // Some are defined as themselves.
        for (int i = 0; i < 10 && type; ++i) {
            const Document document = parsed(random_value(random, *type, 7));
            Verdict found = Verdict::sound;
            for (const Diagnostic& problem : validate(document, *type)) {
                found = std::max(
                    found, problem.severity == Severity::error ? Verdict::error : Verdict::warning);
            }
            bool has_looped = false;
            const Verdict wanted = plain_verdict(document.root(), *type, {has_looped});
            if (has_looped) continue;
            ASSERT_EQ(found, wanted) << seed << ": " << document.text();
            ++verdicts[static_cast<std::size_t>(found)];
        }
    }
    for (const std::size_t count : verdicts) EXPECT_GT(count, 200U);
}

}  // namespace
}  // namespace rondo::test
