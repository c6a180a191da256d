#include "schema/mismatches.h"

#include "rondo/detail/quoting.h"
#include "storage.h"

namespace rondo::detail::mismatch {
namespace {

std::string short_quote(std::string_view text) { return in_backticks(text, 40); }

std::string items_in_words(std::size_t count) {
    return std::to_string(count) + (count == 1 ? " item" : " items");
}

// "a, b or c", and past a few "a, b or one of 3 more". `word` gives the words for a position.
template <class Word>
std::string either_of(std::size_t count, const Word& word) {
    constexpr std::size_t most_listed = 8;
    std::string text;
    for (std::size_t i = 0; i < count; ++i) {
        if (i == most_listed) return text + " or one of " + std::to_string(count - i) + " more";
        text += (i == 0 ? "" : i + 1 == count ? " or " : ", ") + word(i);
    }
    return text;
}

// The closest name, or else the first few.
template <class Names, class NameOf>
std::string hint_among(const Names& names, std::string_view misspelt, const NameOf& name_of) {
    Suggestion suggestion(misspelt);
    for (const auto& each : names) suggestion.consider(name_of(each));
    if (!suggestion.best().empty() || names.empty()) return suggestion.hint();
    return "; expected " +
           either_of(names.size(), [&](std::size_t i) { return short_quote(name_of(names[i])); });
}

constexpr auto own_name = [](const auto& named) { return named.name; };

std::string subject(const SchemaNode& type, const char* unnamed) {
    return type.naming == Naming::own ? short_quote(type.own_name) : unnamed;
}

std::string shown(const Value& value) {
    const Kind kind = value.kind();
    const bool is_short = kind == Kind::boolean || kind == Kind::integer ||
                          kind == Kind::floating || kind == Kind::name;
    return is_short ? short_quote(value.text()) : std::string(describe(kind));
}

std::string expected_of(const SchemaNode& type) {
    const bool is_named = type.naming == Naming::own;
    switch (type.kind) {
        case SchemaKind::asset:
            return "an asset reference: a struct of the strings `id` and `path`";
        case SchemaKind::reference:
            return "a reference to a piece, such as `Ref(\"a3\")`";
        case SchemaKind::bytes:
            return "a byte string";
        case SchemaKind::boolean:
            return "`true` or `false`";
        case SchemaKind::integer:
            return "an integer";
        case SchemaKind::floating:
            return "a number";
        case SchemaKind::character:
            return "a character";
        case SchemaKind::string:
            return "a string";
        case SchemaKind::unit:
            return "`()`";
        case SchemaKind::option:
            return "`Some(...)` or `None`";
        case SchemaKind::list:
            return "a list";
        case SchemaKind::map:
            return "a map";
        case SchemaKind::tuple:
            return "a tuple of " + items_in_words(type.items.size()) + " in `(...)`";
        case SchemaKind::structure:
            return is_named ? "the struct " + short_quote(type.own_name) : "a struct";
        default:
            return is_named ? "a variant of " + short_quote(type.own_name) : "a variant";
    }
}

// The forms of an untagged enum, each named once.
std::string expected_forms(const SchemaNode& type) {
    std::vector<std::string> forms;
    for (const SchemaNode* alternative : type.alternatives) {
        if (forms.size() > 64) break;
        std::string form = expected_of(*alternative);
        if (std::find(forms.begin(), forms.end(), form) == forms.end()) forms.push_back(form);
    }
    if (forms.empty()) return expected_of(type);
    return either_of(forms.size(), [&](std::size_t i) { return forms[i]; });
}

std::string fault_of_asset(const Value& reference) {
    for (const auto [name, value] : reference.fields()) {
        if (name != "id" && name != "path") return " with the field " + short_quote(name);
        if (value.kind() != Kind::string)
            return " whose " + short_quote(name) + " is " + shown(value);
    }
    if (!reference["path"]) return " without `path`";
    return reference["id"] ? " with a field twice"
                           : " without `id`; write `id: \"\"`, and `rondo assets scan` fills it in";
}

}  // namespace

std::string wrong_kind(const SchemaNode& type, const Value& value) {
    std::string message = "expected " + expected_forms(type) + ", found " + shown(value);
    std::string_view text;
    if (type.kind == SchemaKind::option) {
        message += "; to leave out `Some`, begin the file with `#![enable(implicit_some)]`";
    } else if (type.kind == SchemaKind::asset && value.kind() == Kind::structure) {
        message += fault_of_asset(value);
    } else if (type.is_untagged && value.kind() >= Kind::some) {
        message += " that fits no variant";
    } else if (type.kind == SchemaKind::enumeration && !type.is_untagged && value.read(text)) {
        message += type.find(text) != no_member ? "; write " + short_quote(text) + " without quotes"
                                                : hint_among(type.variants, text, own_name);
    }
    return message;
}

std::string out_of_range(const SchemaNode& type, const Value& number) {
    if (type.kind == SchemaKind::floating)
        return shown(number) + " is too large for a 32-bit float";
    std::string range = type.is_signed ? "-2^127 to 2^127 - 1" : "0 to 2^128 - 1";
    if (type.bits <= 64) {
        const std::uint64_t most = UINT64_MAX >> (64 - type.bits + (type.is_signed ? 1 : 0));
        range = std::to_string(type.least) + " to " + std::to_string(most);
    }
    return "expected an integer from " + range + ", found " + shown(number);
}

std::string out_of_bounds(const SchemaField& field, const Value& number) {
    const std::string least = printable(field.minimum.text(), 40);
    const std::string most = printable(field.maximum.text(), 40);
    const std::string range = most.empty()    ? "of at least " + least
                              : least.empty() ? "of at most " + most
                                              : "from " + least + " to " + most;
    return "expected a number " + range + ", found " + shown(number);
}

std::string wrong_length(std::size_t expected, const Value& value) {
    const bool has_items = value.kind() >= Kind::unit && value.kind() <= Kind::tuple;
    return "expected " + items_in_words(expected) +
           (has_items ? ", found " + std::to_string(value.size())
                      : " in `(...)`, found " + shown(value));
}

std::string wrong_name(const SchemaNode& type, const Value& value) {
    if (type.naming != Naming::own)
        return "expected no name before `(`, found " + short_quote(value.name());
    return "expected the name " + short_quote(type.own_name) +
           (value.name().empty() ? ", as `explicit_struct_names` is enabled"
                                 : ", found " + short_quote(value.name()));
}

std::string wrong_variant_form(const SchemaVariant& variant) {
    if (!variant.content) return "expected " + short_quote(variant.name) + " without parentheses";
    return "expected " + short_quote(variant.name) + " with its content in parentheses";
}

std::string unknown_variant(const SchemaNode& type, std::string_view name) {
    return subject(type, "this enum") + " has no variant " + short_quote(name) +
           hint_among(type.variants, name, own_name);
}

std::string unknown_tag(const std::vector<std::string_view>& tags, const Value& value) {
    const std::string_view name = value.get_or(value.text());
    if (std::find(tags.begin(), tags.end(), name) != tags.end()) {
        return "write " + short_quote(name) + " in quotes";
    }
    return "there is no variant " + short_quote(name) +
           hint_among(tags, name, [](std::string_view tag) { return tag; });
}

std::string unknown_field(const SchemaNode& type, std::string_view name) {
    return subject(type, "this struct") + " has no field " + short_quote(name) +
           hint_among(type.members, name, own_name);
}

std::string missing_type(const SchemaNode& type) {
    const std::string_view file = ValueAccess::storage(type.written)->file_name();
    return "there is no schema for the type " + in_backticks(type.name) +
           (file.empty() ? "" : ", which " + in_backticks(file, 200) + " names") +
           ", so its values are not checked" + type.hint;
}

std::string missing_field(const SchemaNode& type, std::string_view name) {
    return subject(type, "this struct") + " needs the field " + short_quote(name);
}

}  // namespace rondo::detail::mismatch
