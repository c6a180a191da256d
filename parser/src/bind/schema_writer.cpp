// Writes the schemas of a bound type from its tables.
//
// The tables have no defaults, so the walk carries a default object along, and makes one of each
// item and alternative on the way.
#include <algorithm>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "bind/object_writer.h"
#include "bind/ranges.h"
#include "bind/report.h"
#include "compact.h"
#include "rondo/bind_schema.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/edit.h"

namespace rondo::detail {
namespace binding {
namespace {

class SchemaWriter {
public:
    explicit SchemaWriter(std::string_view module) noexcept : module_(module) {}

    Result<std::vector<SchemaFile>> run(std::initializer_list<SchemaRoot> roots) {
        for (const SchemaRoot& root : roots) define(*root.type, root.fresh);
        for (std::size_t i = 0; i < files_.size() && status_; ++i) drop_disputed_defaults(i);
        if (!status_) return status_.error();
        return std::move(files_);
    }

private:
    // Writes the type's schema, unless it has one. Returns its full name.
    std::string define(const BoundType& type, void* object);
    // The struct around a struct may start it from other values than the next one does. Then its
    // fields have no one default, and only the outer fields' say what is true.
    void note_defaults(const BoundType& type, const void* object);
    void drop_disputed_defaults(std::size_t file);
    // A type where it is used.
    void write_use(Writer& out, const BoundType& type, void* object);
    void write_kind(Writer& out, const BoundType& type, void* object);
    void write_container(Writer& out, const BoundType& type, void* object);
    void write_hook(Writer& out, const BoundType& type, void* object);
    void write_items(Writer& out, const BoundType& type, void* object);
    void write_fields(Writer& out, const BoundType& type, void* object);
    void write_flattened(Writer& out, std::string_view name, Part part);
    void write_enum(Writer& out, const BoundType& type, void* object);
    void write_content(Writer& out, const BoundType& type, const Payload& payload);
    void write_internally_tagged(Writer& out, const BoundType& type, std::uint32_t index,
                                 void* object);
    void write_adjacently_tagged(Writer& out, const BoundType& type, std::uint32_t index,
                                 const Payload& payload);

    std::string_view module_;
    std::vector<SchemaFile> files_;
    std::vector<const BoundType*> defined_;  // the type of each file
    std::vector<const BoundType*> open_hooks_;
    struct Default {
        std::string first;
        bool is_disputed = false;
    };
    std::map<const BoundMember*, Default> defaults_;
    Result<> status_;
};

bool is_declared(const BoundType& type) noexcept {
    return !type.name.empty() && type.shape < Shape::converted;
}

void write_type_ref(Writer& out, std::string_view name) {
    out.begin_tuple("TypeRef").value(name).end();
}

void write_doc(Writer& out, const char* doc) {
    if (doc != nullptr) out.field("doc").begin_some().value(std::string_view(doc)).end();
}

// Opens a `Field` or a `Variant`.
void begin_member(Writer& out, std::string_view kind, std::string_view name,
                  const MemberRules& rules, Layout layout = Layout::one_line) {
    out.begin_struct(kind, layout).field("name", name);
    write_doc(out, rules.doc);
    if (rules.alias_count == 0) return;
    out.field("was").begin_list(Layout::one_line);
    for (const char* alias : aliases_of(rules)) out.value(std::string_view(alias));
    out.end();
}

// Copies a text into `out` as a field, unless it is an error.
void write_text_field(Writer& out, std::string_view name, const Result<std::string_view>& text) {
    const Result<Document> document = text ? parse(*text) : text.error();
    if (document) out.field(name).value(document->root());
    if (document.error().code == out_of_memory().code) out.fail(out_of_memory());
}

// A default that cannot be written, such as a null pointer, is left out.
void write_default(Writer& out, Part part) {
    Writer text({.style = Style::compact});
    ObjectWriter writer(text, Purpose::output, BindOptions().max_depth);
    writer.keep_defaults();
    writer.write(part.type, part.object);
    write_text_field(out, "default", text.text());
}

void write_range(Writer& out, const BoundType& type, const MemberRules& rules) {
    const Shape leaf = leaf_of(type).shape;
    const bool is_word =
        leaf == Shape::boolean || leaf == Shape::character || leaf == Shape::string;
    if (is_word || leaf == Shape::unit || leaf == Shape::map || has_fields(leaf)) return;
    for (const auto& [name, end] : {std::pair("min", rules.least), std::pair("max", rules.most)}) {
        if (!end.is_set) continue;
        const std::string number = range_end_text(end.value, has_single_precision(type));
        write_text_field(out, name, std::string_view(number));
    }
}

// No one type of Rust has all the values of a WideInteger.
void write_wide_integer(Writer& out) {
    out.begin_struct("Enum").field("untagged", true).field("variants").begin_list();
    for (const std::string_view name : {"I128", "U128"}) {
        begin_member(out, "Variant", name, no_rules);
        out.field("kind").begin_tuple("Tuple").begin_list().name(name).end().end().end();
    }
    out.end().end();
}

void write_scalar_kind(Writer& out, const BoundType& type) {
    const std::string bits = std::to_string(type.size * 8);
    switch (type.shape) {
        case Shape::boolean:
            out.name("Bool");
            break;
        case Shape::signed_integer:
            out.name("I" + bits);
            break;
        case Shape::unsigned_integer:
            out.name("U" + bits);
            break;
        case Shape::wide_integer:
            write_wide_integer(out);
            break;
        case Shape::float32:
        case Shape::float64:
            out.name("F" + bits);
            break;
        case Shape::character:
            out.name("Char");
            break;
        case Shape::string:
            out.name("String");
            break;
        case Shape::bytes:
            write_type_ref(out, "rondo::Bytes");
            break;
        default:
            out.name("Unit");
    }
}

std::string schema_path(std::string name) {
    for (std::size_t at = name.find("::"); at != std::string::npos; at = name.find("::", at)) {
        name.replace(at, 2, "/");
    }
    return name + ".schema.ron";
}

RONDO_COMPACT void SchemaWriter::note_defaults(const BoundType& type, const void* object) {
    if (type.shape < Shape::structure || type.shape > Shape::array) return;
    for (std::uint32_t i = 0; i < type.count; ++i) {
        const Part part = part_of(type, object, i);
        note_defaults(part.type, part.object);
        if (!has_fields(type.shape)) continue;
        Writer out({.style = Style::compact});
        ObjectWriter(out, Purpose::comparison, BindOptions().max_depth)
            .write(part.type, part.object);
        const Result<std::string_view> text = out.text();
        if (text.error().code == out_of_memory().code) status_ = out_of_memory();
        Default& known =
            defaults_.try_emplace(&type.members[i], Default{std::string(*text)}).first->second;
        known.is_disputed |= known.first != *text;
    }
}

RONDO_COMPACT void SchemaWriter::drop_disputed_defaults(std::size_t file) {
    const BoundType& type = *defined_[file];
    if (!has_fields(type.shape)) return;
    const Result<Document> schema = parse(files_[file].text);
    if (!schema) return static_cast<void>(status_ = schema.error());
    Editor editor(*schema);
    const BoundMember* member = type.members;
    for (const Value field : schema->root()["kind"]["fields"]) {
        if (defaults_[member++].is_disputed && field["default"]) editor.remove(field["default"]);
    }
    const Result<Buffer> text = editor.save();
    if (!text) status_ = text.error();
    files_[file].text = text->view();
}

RONDO_COMPACT std::string SchemaWriter::define(const BoundType& type, void* object) {
    note_defaults(type, object);
    const auto known = std::find(defined_.begin(), defined_.end(), &type);
    const auto index = static_cast<std::size_t>(known - defined_.begin());
    if (known != defined_.end()) return files_[index].type_name;

    // The last part of the name must be what files write, so a namesake gets a module of its own.
    const auto namesakes =
        std::count_if(defined_.begin(), defined_.end(),
                      [&](const BoundType* each) { return each->name == type.name; });
    std::string name =
        joined({module_, module_.empty() ? "" : "::",
                namesakes == 0 ? "" : "n" + std::to_string(namesakes + 1) + "::", type.name});
    defined_.push_back(&type);
    files_.push_back({name, schema_path(name)});

    Writer out;
    write_doc(out.begin_struct("Schema"), type.rules != nullptr ? type.rules->doc : nullptr);
    // A hook met again inside a named type is no longer an endless nest of unnamed ones.
    std::vector<const BoundType*> outer_hooks = std::exchange(open_hooks_, {});
    write_kind(out.field("kind"), type, object);
    open_hooks_ = std::move(outer_hooks);
    const Result<std::string_view> text = out.end().text();
    if (!text) status_ = text.error();
    files_[index].text = *text;
    return name;
}

RONDO_COMPACT void SchemaWriter::write_use(Writer& out, const BoundType& type, void* object) {
    is_declared(type) ? write_type_ref(out, define(type, object)) : write_kind(out, type, object);
}

RONDO_COMPACT void SchemaWriter::write_kind(Writer& out, const BoundType& type, void* object) {
    if (type.shape == Shape::enumeration || is_variant(type.shape)) {
        write_enum(out, type, object);
    } else if (!is_nested(type.shape)) {
        write_scalar_kind(out, type);
    } else if (has_fields(type.shape)) {
        write_fields(out.begin_struct("Struct").field("fields"), type, object);
        out.end();
    } else if (type.shape <= Shape::array) {
        write_items(out, type, object);
    } else if (type.shape == Shape::list || type.shape == Shape::map) {
        write_container(out, type, object);
    } else if (type.shape == Shape::optional) {
        write_use(out.begin_tuple("Option"), *type.item, type.emplace(object, 1));
        out.end();
    } else if (type.shape == Shape::box) {
        write_use(out, *type.item, type.emplace(object, 1));
    } else {
        write_hook(out, type, object);
    }
}

RONDO_COMPACT void SchemaWriter::write_container(Writer& out, const BoundType& type, void* object) {
    auto write_first = [&](void* key, void* item) {
        if (key != nullptr) {
            write_use(out.begin_struct("Map").field("key"), *type.key, key);
            out.field("value");
        } else {
            out.begin_tuple("List");
        }
        write_use(out, *type.item, item);
        out.end();
        return false;
    };
    type.fill(object, 1, filler_of(write_first));
}

RONDO_COMPACT void SchemaWriter::write_hook(Writer& out, const BoundType& type, void* object) {
    if (!type.name.empty()) return write_type_ref(out, type.name);
    const bool holds_itself =
        std::find(open_hooks_.begin(), open_hooks_.end(), &type) != open_hooks_.end();
    if (type.shape != Shape::converted || holds_itself) return write_type_ref(out, "rondo::Any");
    auto write_stored = [&](void* /*key*/, void* stored) {
        write_use(out, *type.item, stored);
        return false;
    };
    open_hooks_.push_back(&type);
    static_cast<void>(type.read(object, Value(), filler_of(write_stored)));
    open_hooks_.pop_back();
}

RONDO_COMPACT void SchemaWriter::write_items(Writer& out, const BoundType& type, void* object) {
    out.begin_tuple("Tuple").begin_list(Layout::one_line);
    for (std::uint32_t i = 0; i < type.count; ++i) {
        const Part part = part_of(type, object, i);
        write_use(out, part.type, part.object);
    }
    out.end().end();
}

RONDO_COMPACT void SchemaWriter::write_fields(Writer& out, const BoundType& type, void* object) {
    out.begin_list();
    for (std::uint32_t i = 0; i < type.count; ++i) {
        const BoundMember& member = type.members[i];
        const MemberRules& rules = rules_of(type, i);
        const Part part = part_of(type, object, i);
        if (rules.is_flattened) {
            write_flattened(out, member.name(), part);
            continue;
        }
        begin_member(out, "Field", member.name(), rules);
        out.field("optional", !member.marked);
        write_range(out, part.type, rules);
        // Before the type, since the walk through that changes the object.
        if (!member.marked) write_default(out, part);
        write_use(out.field("ty"), part.type, part.object);
        out.end();
    }
    out.end();
}

RONDO_COMPACT void SchemaWriter::write_flattened(Writer& out, std::string_view name, Part part) {
    if (part.type.shape == Shape::newtype) {
        return write_flattened(out, name, part_of(part.type, part.object, 0));
    }
    begin_member(out, "Field", name, no_rules);
    write_use(out.field("flattened", true).field("ty"), part.type, part.object);
    out.end();
}

RONDO_COMPACT void SchemaWriter::write_enum(Writer& out, const BoundType& type, void* object) {
    out.begin_struct("Enum");
    if (type.shape > Shape::variant) out.field("untagged", true);
    out.field("variants").begin_list();
    for (std::uint32_t i = 0; i < type.count; ++i) {
        if (type.shape == Shape::internally_tagged) {
            write_internally_tagged(out, type, i, object);
            continue;
        }
        const BoundMember& member = type.members[i];
        const Payload payload = type.shape == Shape::enumeration
                                    ? Payload{VariantForm::unit, {type, object}}
                                    : payload_of(member, type.emplace(object, i));
        const bool is_adjacent = type.shape == Shape::adjacently_tagged;
        const bool has_lines =
            is_adjacent || (payload.form == VariantForm::fields && has_fields(member.type->shape));
        begin_member(out, "Variant", member.name(), rules_of(type, i),
                     has_lines ? Layout::automatic : Layout::one_line);
        out.field("kind");
        is_adjacent ? write_adjacently_tagged(out, type, i, payload)
                    : write_content(out, type, payload);
        out.end();
    }
    out.end().end();
}

RONDO_COMPACT void SchemaWriter::write_content(Writer& out, const BoundType& type,
                                               const Payload& payload) {
    const auto [form, part] = payload;
    // In an untagged enum, a tuple of one item would stand for the item alone.
    const bool is_lone_item = type.shape == Shape::untagged && part.type.count == 1;
    if (form == VariantForm::unit) {
        out.name("Unit");
    } else if (form == VariantForm::fields && has_fields(part.type.shape)) {
        write_fields(out.begin_tuple("Struct"), part.type, part.object);
        out.end();
    } else if (form == VariantForm::fields && !is_lone_item) {
        write_items(out, part.type, part.object);
    } else {
        write_use(out.begin_tuple("Tuple").begin_list(), part.type, part.object);
        out.end().end();
    }
}

// A field takes only one `tag`, so each alias of the alternative is a variant of its own.
RONDO_COMPACT void SchemaWriter::write_internally_tagged(Writer& out, const BoundType& type,
                                                         std::uint32_t index, void* object) {
    const BoundMember& member = type.members[index];
    const MemberRules& rules = rules_of(type, index);
    for (std::size_t i = 0; i <= rules.alias_count; ++i) {
        const std::string_view name = i == 0 ? member.name() : rules.aliases[i - 1];
        begin_member(out, "Variant", name, {.doc = rules.doc}, Layout::automatic);
        begin_member(out.field("kind").begin_tuple("Struct").begin_list(), "Field", type.rules->tag,
                     no_rules);
        out.field("tag", name).field("ty").name("String").end();
        write_flattened(out, name, payload_of(member, type.emplace(object, index)).part);
        out.end().end().end();
    }
}

RONDO_COMPACT void SchemaWriter::write_adjacently_tagged(Writer& out, const BoundType& type,
                                                         std::uint32_t index,
                                                         const Payload& payload) {
    begin_member(out.begin_tuple("Struct").begin_list(), "Field", type.rules->tag, no_rules);
    out.field("ty").begin_struct("Enum").field("variants").begin_list();
    begin_member(out, "Variant", type.members[index].name(), rules_of(type, index));
    out.field("kind").name("Unit").end().end().end().end();

    begin_member(out, "Field", type.rules->content, no_rules, Layout::automatic);
    out.field("optional", may_lack_content(payload)).field("ty");
    const auto [form, part] = payload;
    form == VariantForm::newtype ? write_use(out, part.type, part.object)
                                 : write_kind(out, part.type, part.object);
    out.end().end().end();
}

}  // namespace
}  // namespace binding

Result<std::vector<SchemaFile>> make_schemas(std::initializer_list<SchemaRoot> roots,
                                             std::string_view module) RONDO_TRY {
    return binding::SchemaWriter(module).run(roots);
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace rondo::detail
