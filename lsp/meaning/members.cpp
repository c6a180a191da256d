#include "lsp/meaning/members.h"

#include <algorithm>

namespace rondo::lsp {
namespace {

// Types may be recursive, and a schema may be made to branch without end.
constexpr std::size_t most_members = 1000;

void add_once(Members& members, const Member& member) {
    const auto is_same = [&](const Member& other) {
        return other.type == member.type && other.example.id() == member.example.id();
    };
    if ((member.type || member.example) && members.size() < most_members &&
        std::none_of(members.begin(), members.end(), is_same))
        members.push_back(member);
}

bool is_newtype(SchemaType type) {
    return type.kind() == SchemaKind::tuple && type.items().size() == 1;
}

bool has_name(std::string_view name, std::span<const std::string_view> was,
              std::string_view wanted) {
    return name == wanted || std::find(was.begin(), was.end(), wanted) != was.end();
}

// What a container holds that is written as this form. No type if it cannot be.
SchemaType content_of(SchemaType form, SyntaxNode container, Extensions extensions) {
    switch (form.kind()) {
        case SchemaKind::enumeration: {
            const SchemaVariant* variant =
                form.is_untagged() ? nullptr : variant_of(form, container.name());
            if (variant == nullptr) return {};
            const SchemaType content = variant->content;
            const bool is_unwrapped = extensions.unwrap_variant_newtypes && is_newtype(content) &&
                                      !(content.items()[0].fields().empty() &&
                                        content.items()[0].kind() != SchemaKind::tuple);
            return is_unwrapped ? content.items()[0] : content;
        }
        case SchemaKind::option:
            if (container.kind() != Kind::some && container.name() != "Some") return {};
            return extensions.unwrap_variant_newtypes && !form.items()[0].fields().empty()
                       ? form.items()[0]
                       : form;
        case SchemaKind::list:
            return container.kind() == Kind::list ? form : SchemaType();
        case SchemaKind::map:
            return container.kind() == Kind::map ? form : SchemaType();
        default:
            return has_round_brackets(container) && !is_some(container) ? form : SchemaType();
    }
}

// Of several structs, keeps those that have the most of the fields that are written.
void keep_closest(Members& contents, SyntaxNode container) {
    if (contents.size() < 2) return;
    std::vector<std::size_t> counts;
    for (const Member& content : contents) {
        const Members fields = fields_of({content});
        std::size_t& count = counts.emplace_back();
        for (const SyntaxNode item : children_of(container))
            count += named(fields, item.field_name()).size();
    }
    Members closest;
    const std::size_t most = *std::max_element(counts.begin(), counts.end());
    for (std::size_t i = 0; i < contents.size(); ++i) {
        if (counts[i] == most) closest.push_back(contents[i]);
    }
    contents = std::move(closest);
}

std::string describe_type(SchemaType type, int levels) {
    if (!type.name().empty()) return std::string(type.name());
    std::string items;
    for (const SchemaType item : type.items())
        items += (items.empty() ? "" : ", ") + (levels > 0 ? describe_type(item, levels - 1) : "…");
    if (type.bits() != 0)
        return (type.kind() == SchemaKind::floating ? "F"
                : type.is_signed()                  ? "I"
                                                    : "U") +
               std::to_string(type.bits());
    // By SchemaKind.
    constexpr const char* names[] = {"Any", "Asset", "Ref",    "Bytes", "Bool",   "",
                                     "",    "Char",  "String", "Unit",  "Option", "List",
                                     "Map", "Tuple", "Struct", "Enum"};
    return names[static_cast<int>(type.kind())] + (items.empty() ? "" : "(" + items + ")");
}

}  // namespace

const SchemaVariant* variant_of(SchemaType type, std::string_view name) {
    for (const SchemaVariant& variant : type.variants()) {
        if (has_name(variant.name, variant.was, name)) return &variant;
    }
    return nullptr;
}

Members forms_of(const Members& members, Extensions extensions) {
    Members forms = members;
    // NOLINTNEXTLINE(modernize-loop-convert): the loop adds forms.
    for (std::size_t i = 0; i < forms.size(); ++i) {
        const SchemaType type = forms[i].type;
        if ((type.kind() == SchemaKind::option && extensions.implicit_some) ||
            (is_newtype(type) && extensions.unwrap_newtypes && !type.name().empty()))
            add_once(forms, {.type = type.items()[0]});
        if (!type.is_untagged()) continue;
        for (const SchemaVariant& variant : type.variants())
            add_once(forms, {.type = is_newtype(variant.content) ? variant.content.items()[0]
                                                                 : variant.content});
    }
    return forms;
}

Members contents_of(const Members& members, SyntaxNode container, Extensions extensions) {
    Members contents;
    for (const Member& form : forms_of(members, extensions)) {
        // `Some` is looked through, since an example may lack it.
        const Value example = form.example.unwrapped();
        const bool is_other_variant = !example.name().empty() && !container.name().empty() &&
                                      example.name() != container.name();
        add_once(contents, {.type = content_of(form.type, container, extensions),
                            .example = is_other_variant ? Value() : example});
    }
    keep_closest(contents, container);
    return contents;
}

Members fields_of(const Members& contents) {
    Members structs = contents;
    Members fields;
    // NOLINTNEXTLINE(modernize-loop-convert): the loop adds the flattened structs.
    for (std::size_t i = 0; i < structs.size() && fields.size() < 10 * most_members; ++i) {
        const Member content = structs[i];
        for (const SchemaField& field : content.type.fields()) {
            if (field.is_flattened) {
                const bool is_option = field.type.kind() == SchemaKind::option;
                add_once(structs, {.type = is_option ? field.type.items()[0] : field.type,
                                   .example = content.example});
            } else {
                fields.push_back({field.name, field.type, content.example[field.name], field.doc,
                                  field.was, &field});
            }
        }
        if (content.type.kind() != SchemaKind::any) continue;
        for (const auto [name, value] : content.example.fields())
            fields.push_back({.name = name, .example = value});
    }
    return fields;
}

Members named(const Members& fields, std::string_view name) {
    Members found;
    for (const Member& field : fields) {
        if (has_name(field.name, field.was, name)) found.push_back(field);
    }
    return found;
}

Members items_at(const Members& contents, const Step& step) {
    Members items;
    const Kind kind = step.container.kind();
    const std::size_t index = kind == Kind::map    ? (step.is_key ? 0 : 1)
                              : kind == Kind::list ? 0
                                                   : step.index;
    for (const Member& content : contents) {
        const std::span<const SchemaType> types = content.type.items();
        const Value example = is_some(step.container) ? content.example
                              : step.is_key           ? Value()
                                            : content.example[kind == Kind::map ? 0 : index];
        add_once(items,
                 {.type = index < types.size() ? types[index] : SchemaType(), .example = example});
    }
    return items;
}

std::string describe_type(const Member& member) {
    return member.type || !member.example ? describe_type(member.type, 4)
                                          : std::string(describe(member.example.kind()));
}

}  // namespace rondo::lsp
