#include "schema/schema_reader.h"

#include <cfloat>
#include <cmath>
#include <set>

#include "rondo/detail/field_reader.h"

namespace rondo::detail {
namespace {

struct SimpleType {
    std::string_view name;
    SchemaKind kind;
    std::uint8_t bits = 0;
};

constexpr SimpleType primitive_types[] = {
    {"Bool", SchemaKind::boolean},      {"I8", SchemaKind::integer, 8},
    {"I16", SchemaKind::integer, 16},   {"I32", SchemaKind::integer, 32},
    {"I64", SchemaKind::integer, 64},   {"I128", SchemaKind::integer, 128},
    {"U8", SchemaKind::integer, 8},     {"U16", SchemaKind::integer, 16},
    {"U32", SchemaKind::integer, 32},   {"U64", SchemaKind::integer, 64},
    {"U128", SchemaKind::integer, 128}, {"F32", SchemaKind::floating, 32},
    {"F64", SchemaKind::floating, 64},  {"Char", SchemaKind::character},
    {"String", SchemaKind::string},     {"Unit", SchemaKind::unit}};

// `ron2` refers to the types of Rust's library by name, and writes no schemas for them.
constexpr SimpleType built_in_types[] = {{"rondo::Any", SchemaKind::any},
                                         {"rondo::Asset", SchemaKind::asset},
                                         {"rondo::Ref", SchemaKind::reference},
                                         {"rondo::Bytes", SchemaKind::bytes},
                                         {"std::path::PathBuf", SchemaKind::string},
                                         {"std::ffi::OsString", SchemaKind::string}};

constexpr std::uint16_t bit_of_kind(Kind kind) noexcept {
    return static_cast<std::uint16_t>(1U << static_cast<unsigned>(kind));
}

void make_simple(SchemaNode& node, const SimpleType& type) noexcept {
    node.kind = type.kind;
    node.bits = type.bits;
    node.is_signed = type.bits != 0 && !type.name.starts_with('U');
    if (type.kind == SchemaKind::any || type.kind == SchemaKind::floating) {
        node.least = INT64_MIN;
        node.most = INT64_MAX;
        node.largest = type.bits == 32 ? FLT_MAX : DBL_MAX;
    } else if (type.kind == SchemaKind::integer) {
        const int magnitude = std::min(type.bits - (node.is_signed ? 1 : 0), 63);
        node.most = INT64_MAX >> (63 - magnitude);
        node.least = node.is_signed ? -node.most - 1 : 0;
    }
    if (type.kind == SchemaKind::any) node.plain_kinds = UINT16_MAX;
    if (type.kind == SchemaKind::boolean) node.plain_kinds = bit_of_kind(Kind::boolean);
    if (type.kind == SchemaKind::character) node.plain_kinds = bit_of_kind(Kind::character);
    if (type.kind == SchemaKind::string) node.plain_kinds = bit_of_kind(Kind::string);
}

class SchemaReader {
public:
    explicit SchemaReader(SchemaDefinition& definition)
        : definition_(definition),
          in_(FieldReader::strict(definition.document.root(), "bad-schema")) {}

    Result<> read() {
        const Value root = definition_.document.root();
        if (!root) return Diagnostic{"bad-schema", "the schema is an empty document"};
        if (!root["kind"] || root.kind() != Kind::structure) {
            in_.fail("bad-schema", {root.span().begin, root.span().begin},
                     "expected a schema, such as `Schema(kind: Struct(fields: []))`");
            return in_.status();
        }
        check_spelling(root, {"doc", "kind"});
        SchemaNode& own = expect_type(definition_.root, root["kind"]);
        for (std::size_t next = 0; next < unread_.size() && in_.ok(); ++next) {
            read_type(*unread_[next].stand_in, unread_[next].place);
        }
        own.doc = text_of(root["doc"]);
        if (own.name.empty()) give_name(own);
        return in_.status();
    }

private:
    void give_name(SchemaNode& own) const {
        own.name = definition_.name;
        own.own_name = last_segment(own.name);
        own.naming = own.name.empty() ? Naming::any : Naming::own;
        own.is_shared = own.kind >= SchemaKind::option;
    }

    // The type is read later, so that nothing recurses on how deeply a schema nests.
    SchemaNode& expect_type(SchemaType& place, const Value& written) {
        SchemaNode& node = new_node(place, written);
        if (!written) in_.reject(written, {});
        unread_.push_back({&place, &node});
        return node;
    }

    SchemaNode& new_node(SchemaType& place, const Value& written) {
        SchemaNode& node = definition_.nodes.emplace_back();
        node.written = written;
        place = SchemaAccess::type(&node);
        return node;
    }

    void read_type(SchemaNode& node, SchemaType* place) {
        const Value written = node.written;
        const std::string_view name = written.name();
        for (const SimpleType& type : primitive_types) {
            if (written.kind() == Kind::name && name == type.name) return make_simple(node, type);
        }
        if (name == "Option" || name == "List") {
            node.kind = name == "List" ? SchemaKind::list : SchemaKind::option;
            if (name == "Option") node.plain_kinds = bit_of_kind(Kind::none);
            node.items.resize(1);
            expect_type(node.items[0], content_of(written));
        } else if (name == "Map") {
            node.kind = SchemaKind::map;
            check_spelling(written, {"key", "value"});
            node.items.resize(2);
            expect_type(node.items[0], written["key"]);
            expect_type(node.items[1], written["value"]);
        } else if (name == "Tuple") {
            read_items(node, content_of(written));
        } else if (name == "Struct") {
            check_spelling(written, {"fields"});
            read_fields(node, written["fields"]);
        } else if (name == "Enum") {
            read_enum(node, written);
        } else if (name == "TypeRef") {
            read_reference(node, place);
        } else {
            in_.unknown_variant(
                written, "type",
                {"Bool",   "I8",   "I16",  "I32",   "I64",    "I128", "U8",     "U16",
                 "U32",    "U64",  "U128", "F32",   "F64",    "Char", "String", "Unit",
                 "Option", "List", "Map",  "Tuple", "Struct", "Enum", "TypeRef"});
        }
    }

    void read_reference(SchemaNode& node, SchemaType* place) {
        node.name = name_in(content_of(node.written));
        for (const SimpleType& type : built_in_types) {
            if (node.name == type.name) return make_simple(node, type);
        }
        definition_.references.push_back({place, &node});
    }

    void read_items(SchemaNode& node, const Value& list) {
        node.kind = SchemaKind::tuple;
        if (!in_.require(list, Kind::list)) return;
        node.items.resize(list.size());
        auto place = node.items.begin();
        for (const Value item : list) expect_type(*place++, item);
    }

    void read_fields(SchemaNode& node, const Value& list) {
        node.kind = SchemaKind::structure;
        node.naming = Naming::any;
        if (!in_.require(list, Kind::list)) return;
        node.fields.reserve(list.size());  // since references point into it
        std::set<std::string_view> taken;
        for (const Value written : list) {
            check_spelling(written, {"name", "ty", "doc", "optional", "flattened", "min", "max",
                                     "was", "default", "tag"});
            SchemaField& field = node.fields.emplace_back();
            field.definition = written;
            field.is_flattened = in_.get_or(written["flattened"], false);
            // Files never write the name of a flattened field, so another may have it.
            field.name =
                field.is_flattened ? name_in(written["name"]) : claim_name(written["name"], taken);
            expect_type(field.type, written["ty"]);
            field.doc = text_of(written["doc"]);
            field.is_optional = in_.get_or(written["optional"], written["ty"].name() == "Option");
            field.was = claim_old_names(written, taken);
            field.minimum = bound_in(written["min"]);
            field.maximum = bound_in(written["max"]);
            field.default_value = written["default"];
            field.tag = text_of(written["tag"]);
            check_range_applies(written);
            if (field.minimum.get_or(-HUGE_VAL) > field.maximum.get_or(HUGE_VAL)) {
                in_.reject(field.minimum, "`min` is above `max`, so no value would fit");
            }
        }
    }

    void read_enum(SchemaNode& node, const Value& written) {
        node.kind = SchemaKind::enumeration;
        check_spelling(written, {"variants", "untagged"});
        node.is_untagged = node.is_shared = in_.get_or(written["untagged"], false);
        const Value list = written["variants"];
        if (!in_.require(list, Kind::list)) return;
        std::set<std::string_view> taken;
        for (const Value each : list) {
            check_spelling(each, {"name", "doc", "kind", "was"});
            SchemaVariant& variant = node.variants.emplace_back();
            variant.definition = each;
            variant.name = claim_name(each["name"], taken);
            variant.doc = text_of(each["doc"]);
            variant.was = claim_old_names(each, taken);
            const Value kind = each["kind"];
            if (kind.name() == "Tuple") {
                read_items(new_node(variant.content, kind), content_of(kind));
            } else if (kind.name() == "Struct") {
                read_fields(new_node(variant.content, kind), content_of(kind));
            } else if (kind.text() != "Unit") {
                in_.unknown_variant(kind, "kind of variant", {"Unit", "Tuple", "Struct"});
            }
        }
    }

    // Other tools add fields of their own, so only one that looks like a typo is refused.
    void check_spelling(const Value& value, KnownNames known) {
        in_.require(value, Kind::structure);
        for (const auto [name, content] : value.fields()) {
            if (std::find(known.begin(), known.end(), name) != known.end()) continue;
            Suggestion suggestion(name);
            for (const std::string_view candidate : known) suggestion.consider(candidate);
            if (!suggestion.best().empty()) in_.unknown_field(content, known);
        }
    }

    // A range that could never apply would turn its check off in silence.
    void check_range_applies(const Value& field) {
        for (const std::string_view name : {"minimum", "maximum", "at_least", "at_most"}) {
            if (field[name]) in_.reject(field[name], "a range is written as `min` and `max`");
        }
        const Value bound = optional_field(field["min"] ? field["min"] : field["max"]);
        for (const std::string_view type : {"Bool", "Char", "String", "Unit", "Map", "Struct"}) {
            if (bound && field["ty"].name() == type) {
                in_.reject(bound,
                           "`min` and `max` are for numbers, and not for a " + in_backticks(type));
            }
        }
    }

    // The `x` of `Name(x)`.
    Value content_of(const Value& written) {
        if (written.kind() == Kind::tuple && written.size() == 1) return *written.begin();
        in_.reject(written, in_backticks(written.name()) + " takes one value in parentheses");
        return {};
    }

    std::string_view text_of(const Value& field) {
        return in_.get_or(optional_field(field), std::string_view());
    }

    std::string_view name_in(const Value& value) {
        const auto name = in_.get<std::string_view>(value);
        if (name.empty()) in_.reject(value, "a name cannot be empty");
        return name;
    }

    std::string_view claim_name(const Value& value, std::set<std::string_view>& taken) {
        const std::string_view name = name_in(value);
        if (!taken.insert(name).second) in_.reject(value, in_backticks(name) + " is given twice");
        return name;
    }

    std::vector<std::string_view> claim_old_names(const Value& owner,
                                                  std::set<std::string_view>& taken) {
        std::vector<std::string_view> names;
        for (const Value name : in_.optional(optional_field(owner["was"]), Kind::list)) {
            names.push_back(claim_name(name, taken));
        }
        return names;
    }

    Value bound_in(const Value& field) {
        const Value bound = optional_field(field);
        if (bound && std::isnan(bound.get_or(std::nan("")))) in_.reject(bound, "expected a number");
        return bound;
    }

    SchemaDefinition& definition_;
    FieldReader in_;
    std::deque<SchemaReference> unread_;
};

}  // namespace

Result<> read_schema(SchemaDefinition& definition) {
    Result<> read = SchemaReader(definition).read();
    if (read || read.error().code == out_of_memory().code) return read;
    return Diagnostic{"bad-schema", read.error().message, read.error().place};
}

std::string_view last_segment(std::string_view type_name) noexcept {
    type_name = type_name.substr(0, type_name.find('<'));
    const std::size_t colons = type_name.rfind("::");
    return colons == std::string_view::npos ? type_name : type_name.substr(colons + 2);
}

}  // namespace rondo::detail
