#include "bind/report.h"

#include <algorithm>
#include <utility>

#include "bind/ranges.h"
#include "compact.h"
#include "rondo/detail/quoting.h"

namespace rondo::detail::binding {
namespace {

constexpr std::size_t longest_quotation = 40;
constexpr std::size_t longest_path = 200;
constexpr std::size_t most_names_listed = 8;
constexpr std::size_t most_warnings = 100;
constexpr std::size_t most_errors = 100;

std::string integer_range(const BoundType& type) {
    const std::uint64_t most = UINT64_MAX >> (64 - (type.size * 8));
    if (type.shape == Shape::unsigned_integer) return joined({"0 to ", std::to_string(most)});
    return joined({"-", std::to_string((most / 2) + 1), " to ", std::to_string(most / 2)});
}

std::string counted_items(std::uint64_t count) {
    return joined({std::to_string(count), count == 1 ? " item" : " items"});
}

std::string expectation(const BoundType& type) {
    switch (type.shape) {
        case Shape::boolean:
            return "`true` or `false`";
        case Shape::signed_integer:
        case Shape::unsigned_integer:
        case Shape::wide_integer:
            return "an integer";
        case Shape::float32:
        case Shape::float64:
            return "a number";
        case Shape::character:
            return "a character";
        case Shape::string:
            return "a string";
        case Shape::bytes:
            return "a byte string";
        case Shape::unit:
            return "`()`";
        case Shape::enumeration:
        case Shape::variant:
            return joined({"a variant of `", type.name, "`"});
        case Shape::untagged:
            return joined({"a value of `", type.name, "`"});
        case Shape::internally_tagged:
        case Shape::adjacently_tagged:
            return joined(
                {"a struct whose `", type.rules->tag, "` names a variant of `", type.name, "`"});
        case Shape::structure:
        case Shape::checked_struct:
        case Shape::flat_struct:
            return joined({"the struct `", type.name, "`"});
        case Shape::newtype:
            return joined({"`", type.name, "(...)` or `(...)`"});
        case Shape::tuple:
        case Shape::array:
            return joined({"a tuple of ", counted_items(type.count), " in `(...)`"});
        case Shape::list:
            return "a list";
        case Shape::map:
            return "a map";
        case Shape::optional:
            return "`Some(...)` or `None`";
        case Shape::box:
        case Shape::converted:
            return expectation(*type.item);
        default:
            return "what a hook reads";
    }
}

// "a, b or c", of the first few.
template <class Describe>
std::string listed(std::size_t count, const Describe& describe_item) {
    std::string list;
    for (std::size_t i = 0; i < count; ++i) {
        if (i == most_names_listed) {
            return joined({list, " or one of ", std::to_string(count - i), " more"});
        }
        list = joined({list, i == 0 ? "" : i + 1 == count ? " or " : ", ", describe_item(i)});
    }
    return list;
}

// The closest name, or else the first few.
std::string name_hint(const std::vector<std::string_view>& names, std::string_view misspelt) {
    Suggestion suggestion(misspelt);
    for (const std::string_view name : names) suggestion.consider(name);
    if (!suggestion.best().empty() || names.empty()) return suggestion.hint();
    return "; expected " + listed(names.size(), [&](std::size_t index) {
               return in_backticks(names[index], longest_quotation);
           });
}

std::string name_hint(const BoundType& type, std::string_view misspelt) {
    std::vector<std::string_view> names(type.count);
    for (std::uint32_t i = 0; i < type.count; ++i) names[i] = type.members[i].name();
    return name_hint(names, misspelt);
}

// The same among a type's fields, with the flattened ones.
std::string field_hint(const BoundType& type, std::string_view misspelt) {
    if (type.shape == Shape::structure || type.shape == Shape::checked_struct) {
        return name_hint(type, misspelt);
    }
    std::vector<std::string_view> names;
    for_each_name_of(type, [&](std::string_view name) { names.push_back(name); });
    if (std::find(names.begin(), names.end(), misspelt) != names.end()) {
        return " in this variant";
    }
    std::erase(names, std::string_view());
    return name_hint(names, misspelt);
}

// In the syntax of a query.
std::string path_step(const Value& container, const Value& key, std::size_t index) {
    if (container.kind() == Kind::map) {
        return joined({"[", printable(key.text(), longest_quotation), "]"});
    }
    if (container.kind() == Kind::structure) {
        const std::string name = printable(key.field_name(), longest_quotation);
        const bool is_plain = name.find('.') == std::string::npos;
        return joined({is_plain ? "." : "[\"", name, is_plain ? "" : "\"]"});
    }
    if (container.kind() < Kind::tuple) return {};
    return joined({"[", std::to_string(index), "]"});
}

}  // namespace

RONDO_COMPACT std::string joined(Words words) {
    std::string text;
    for (const std::string_view word : words) text += word;
    return text;
}

RONDO_COMPACT Diagnostic too_deep_error(std::uint32_t limit) {
    return {"too-deep", joined({"the value nests deeper than the limit of ", std::to_string(limit),
                                " levels for a bound type"})};
}

RONDO_COMPACT Diagnostic cannot_flatten_error() {
    return {"bad-declaration",
            "a flattened field, like the alternative of a variant with only a `tag`, must be a "
            "struct, a variant or a map with string keys"};
}

// Found by descending from the root, so that reading need not keep track of it.
RONDO_COMPACT std::string Report::path_prefix(const Node* target) const {
    std::string path;
    for (const Node* container = storage_->nodes; container != target;) {
        const bool keyed = container->kind() == Kind::map;
        const Node* key = container + 1;
        const Node* item = keyed ? key->next() : key;
        std::size_t index = 0;
        for (; item->next() <= target; ++index) {
            key = item->next();
            item = keyed ? key->next() : key;
        }
        path += path_step(value(container), value(key), index);
        if (path.size() > longest_path) {
            const std::size_t cut = path.find_first_of(".[", path.size() - (longest_path / 2));
            if (cut != std::string::npos) path = joined({"…", std::string_view(path).substr(cut)});
        }
        if (target < item) break;  // it is in a map's key
        container = item;
    }
    if (path.empty()) return path;
    return joined({std::string_view(path).substr(path[0] == '.' ? 1 : 0), ": "});
}

RONDO_COMPACT std::string Report::found(const Node* node) const {
    const Kind kind = node->kind();
    if (kind == Kind::boolean || kind == Kind::integer || kind == Kind::floating ||
        kind == Kind::name) {
        return in_backticks(value(node).text(), longest_quotation);
    }
    return std::string(describe(kind));
}

RONDO_COMPACT Collector& Report::collector() {
    if (!collector_) collector_.emplace(storage_->collector(most_warnings));
    return *collector_;
}

void Report::deliver() {
    if (std::exchange(wants_errors_, false)) {
        sort_by_place(errors_);
        for (Diagnostic& error : errors_) options_.errors->push_back(std::move(error));
    }
    if (!std::exchange(wants_warnings_, false) || !collector_) return;
    for (Diagnostic& warning : collector_->take()) options_.warnings->push_back(std::move(warning));
}

RONDO_COMPACT Diagnostic Report::make(std::string_view code, const Node* node, Span span,
                                      Words message) {
    return {code, joined({path_prefix(node), joined(message)}), collector().locator().place(span)};
}

Span Report::name_span(const WrittenField& field) const noexcept {
    return field.key != nullptr ? value(field.key).span() : value(field.value).field_span();
}

RONDO_COMPACT bool Report::add(Diagnostic error) {
    if (error_count_++ == 0 || error.code == out_of_memory().code) status_ = error;
    if (!wants_errors_) return false;
    errors_.push_back(std::move(error));
    return error_count_ < most_errors;
}

RONDO_COMPACT bool Report::fail(std::string_view code, const Node* node, Words message) {
    return add(make(code, node, value(node).span(), message));
}

template <class Message>
bool Report::warn(std::string_view code, const WrittenField& field, const Message& message) {
    if (!wants_warnings_ || is_trying_) return true;
    collector().warn(code, name_span(field), [&] { return path_prefix(field.value) + message(); });
    return true;
}

RONDO_COMPACT bool Report::wrong_kind(const BoundType& type, const Node* node) {
    if (is_trying_) return miss(reach_of(node));
    std::string hint;
    std::string_view text;
    if (type.shape == Shape::optional) {
        hint = "; to leave out `Some`, begin the file with `#![enable(implicit_some)]`";
    } else if (type.shape == Shape::untagged) {
        hint = "; it can be " + listed(type.count, [&](std::size_t index) {
                   return expectation(payload_type(type.members[index]));
               });
    } else if ((type.shape == Shape::enumeration || type.shape == Shape::variant) &&
               value(node).read(text)) {
        hint = name_hint(type, text);
        if (find_named(type, text) != type.count)
            hint = joined({"; write ", in_backticks(text, longest_quotation), " without quotes"});
    }
    return fail("wrong-kind", node,
                {"expected ", expectation(type), ", found ", found(node), hint});
}

RONDO_COMPACT bool Report::out_of_range(const BoundType& type, const Node* node) {
    if (is_trying_) return miss(reach_of(node) + 1);
    if (type.shape == Shape::float32) {
        return fail("out-of-range", node, {found(node), " is too large for a 32-bit float"});
    }
    return fail("out-of-range", node,
                {"expected an integer from ", integer_range(type), ", found ", found(node)});
}

RONDO_COMPACT bool Report::out_of_range(const MemberRules& rules, bool is_single,
                                        const Node* node) {
    if (is_trying_) return miss(reach_of(node) + 1);
    return fail("out-of-range", node, {expected_range(rules, is_single), ", found ", found(node)});
}

RONDO_COMPACT bool Report::wrong_tag(const BoundType& type, const Node* node) {
    if (is_trying_) return miss(reach_of(node));
    const char* form = type.shape == Shape::internally_tagged ? "in quotes" : "without quotes";
    return fail(
        "wrong-kind", node,
        {"expected the name of a variant of `", type.name, "` ", form, ", found ", found(node)});
}

RONDO_COMPACT bool Report::wrong_length(std::size_t expected, const Node* node) {
    if (is_trying_) return miss(reach_of(node) + (has_positional_items(node) ? 1 : 0));
    if (!has_positional_items(node)) {
        return fail("wrong-kind", node,
                    {"expected ", counted_items(expected), " in `(...)`, found ", found(node)});
    }
    return fail(
        "wrong-length", node,
        {"expected ", counted_items(expected), ", found ", std::to_string(count_nodes(node))});
}

RONDO_COMPACT bool Report::wrong_name(const BoundType& type, const Node* node) {
    if (is_trying_) return miss(reach_of(node));
    const std::string_view name = value(node).name();
    if (name.empty()) {
        return fail("wrong-name", node,
                    {"expected the name `", type.name, "`, as `explicit_struct_names` is enabled"});
    }
    if (type.name.empty()) {
        return fail("wrong-name", node,
                    {"expected no name before `(`, found ", in_backticks(name, longest_quotation)});
    }
    return fail(
        "wrong-name", node,
        {"expected the name `", type.name, "`, found ", in_backticks(name, longest_quotation)});
}

RONDO_COMPACT bool Report::wrong_variant_form(const BoundMember& alternative, VariantForm form,
                                              const Node* node) {
    if (is_trying_) return miss(reach_of(node) + 1);
    return fail("wrong-kind", node,
                {"expected `", alternative.name(),
                 form == VariantForm::unit ? "` without parentheses" : "(...)` with its content"});
}

RONDO_COMPACT bool Report::unknown_variant(const BoundType& type, std::string_view name,
                                           const Node* node) {
    if (is_trying_) return miss(reach_of(node) + 1);
    return fail("unknown-variant", node,
                {"`", type.name, "` has no variant ", in_backticks(name, longest_quotation),
                 name_hint(type, name)});
}

RONDO_COMPACT bool Report::unknown_field(const BoundType& type, const WrittenField& field) {
    const auto message = [&] {
        return joined({"`", type.name, "` has no field ",
                       in_backticks(field.name, longest_quotation), field_hint(type, field.name)});
    };
    if (!options_.deny_unknown_fields) return warn("unknown-field", field, message);
    if (is_trying_) return miss(reach_of(field.value));
    return add(make("unknown-field", field.value, name_span(field), {message()}));
}

RONDO_COMPACT bool Report::duplicate_field(const WrittenField& field) {
    return warn("duplicate-field", field,
                [] { return "the field is written more than once; the last one counts"; });
}

RONDO_COMPACT bool Report::missing_field(const BoundType& type, std::string_view name,
                                         WrittenFields& fields) {
    const Node* node = fields.container();
    if (is_trying_) return miss(reach_of(node) + 1);
    Suggestion misspelt(name);
    Span span;
    for (const WrittenField& field : fields.all()) {
        if (field.taken_at == 0) misspelt.consider(field.name);
        if (field.name == misspelt.best()) span = name_span(field);
    }
    const std::string problem = joined({"`", type.name, "` needs the field `", name, "`"});
    if (misspelt.best().empty()) return fail("missing-field", node, {problem});
    return add(
        make("missing-field", node, span,
             {problem, " and has no field ", in_backticks(misspelt.best(), longest_quotation),
              "; did you mean `", name, "`?"}));
}

RONDO_COMPACT bool Report::missing_variant(const BoundType& type, const Node* node) {
    if (is_trying_) return miss(reach_of(node) + 1);
    const std::string names = listed(type.count, [&](std::size_t index) {
        return in_backticks(type.members[index].name(), longest_quotation);
    });
    return fail("missing-field", node, {"`", type.name, "` needs a field named ", names});
}

RONDO_COMPACT bool Report::stop(const Diagnostic& error, const Node* node) {
    has_stopped_ = true;
    add(placed(error, node));
    return false;
}

RONDO_COMPACT bool Report::hook_failed(const Diagnostic& error, const Node* node) {
    if (error.code == out_of_memory().code) return ran_out_of_memory();
    return is_trying_ ? miss(reach_of(node) + 1) : add(placed(error, node));
}

RONDO_COMPACT Diagnostic Report::placed(const Diagnostic& error, const Node* node) {
    Diagnostic placed = error;
    if (error.code != out_of_memory().code) {
        // A hook that calls read() on a part of its value gets a message that has the path.
        const std::string prefix = path_prefix(node);
        const bool has_path = error.place.line != 0 && prefix.size() > 2 &&
                              error.message.starts_with({prefix.data(), prefix.size() - 2});
        if (!has_path) placed.message = joined({prefix, error.message});
        if (placed.code.empty()) placed.code = "invalid-value";
        if (placed.place.line == 0) placed.place = collector().locator().place(value(node).span());
    }
    return placed;
}

}  // namespace rondo::detail::binding
