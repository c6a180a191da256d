#include "bind/report.h"

#include <utility>

#include "compact.h"
#include "rondo/detail/quoting.h"

namespace rondo::detail::binding {
namespace {

constexpr std::size_t longest_quotation = 40;
constexpr std::size_t longest_path = 200;
constexpr std::size_t most_names_listed = 8;
constexpr std::size_t most_warnings = 100;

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
        case Shape::structure:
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
        default:
            return "`Some(...)` or `None`";
    }
}

// The closest name, or else the first few.
std::string name_hint(const BoundType& type, std::string_view misspelt) {
    Suggestion suggestion(misspelt);
    for (std::uint32_t i = 0; i < type.count; ++i) suggestion.consider(type.members[i].name());
    std::string hint = suggestion.hint();
    if (!hint.empty()) return hint;
    for (std::uint32_t i = 0; i < type.count; ++i) {
        if (i == most_names_listed) {
            return joined({hint, " or one of ", std::to_string(type.count - i), " more"});
        }
        const char* separator = i == 0 ? "; expected " : i + 1 == type.count ? " or " : ", ";
        hint = joined({hint, separator, in_backticks(type.members[i].name(), longest_quotation)});
    }
    return hint;
}

bool has_member(const BoundType& type, std::string_view name) noexcept {
    for (std::uint32_t i = 0; i < type.count; ++i) {
        if (type.members[i].name() == name) return true;
    }
    return false;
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

void Report::deliver_warnings() {
    if (!std::exchange(wants_warnings_, false) || !collector_) return;
    for (Diagnostic& warning : collector_->take()) options_.warnings->push_back(std::move(warning));
}

RONDO_COMPACT Diagnostic Report::make(std::string_view code, const Node* node, Span span,
                                      Words message) {
    return {code, joined({path_prefix(node), joined(message)}), collector().locator().place(span)};
}

RONDO_COMPACT bool Report::fail(std::string_view code, const Node* node, Words message) {
    status_ = make(code, node, value(node).span(), message);
    return false;
}

template <class Message>
bool Report::warn(std::string_view code, const Node* field, const Message& message) {
    if (!wants_warnings_) return true;
    collector().warn(code, value(field).field_span(),
                     [&] { return path_prefix(field) + message(); });
    return true;
}

RONDO_COMPACT bool Report::wrong_kind(const BoundType& type, const Node* node) {
    std::string hint;
    std::string_view text;
    if (type.shape == Shape::optional) {
        hint = "; to leave out `Some`, begin the file with `#![enable(implicit_some)]`";
    } else if ((type.shape == Shape::enumeration || type.shape == Shape::variant) &&
               value(node).read(text)) {
        hint = name_hint(type, text);
        if (has_member(type, text))
            hint = joined({"; write ", in_backticks(text, longest_quotation), " without quotes"});
    }
    return fail("wrong-kind", node,
                {"expected ", expectation(type), ", found ", found(node), hint});
}

RONDO_COMPACT bool Report::out_of_range(const BoundType& type, const Node* node) {
    if (type.shape == Shape::float32) {
        return fail("out-of-range", node, {found(node), " is too large for a 32-bit float"});
    }
    return fail("out-of-range", node,
                {"expected an integer from ", integer_range(type), ", found ", found(node)});
}

RONDO_COMPACT bool Report::wrong_length(std::size_t expected, const Node* node) {
    if (!has_positional_items(node)) {
        return fail("wrong-kind", node,
                    {"expected ", counted_items(expected), " in `(...)`, found ", found(node)});
    }
    return fail(
        "wrong-length", node,
        {"expected ", counted_items(expected), ", found ", std::to_string(count_nodes(node))});
}

RONDO_COMPACT bool Report::wrong_name(const BoundType& type, const Node* node) {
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
    return fail("wrong-kind", node,
                {"expected `", alternative.name(),
                 form == VariantForm::unit ? "` without parentheses" : "(...)` with its content"});
}

RONDO_COMPACT bool Report::unknown_variant(const BoundType& type, std::string_view name,
                                           const Node* node) {
    return fail("unknown-variant", node,
                {"`", type.name, "` has no variant ", in_backticks(name, longest_quotation),
                 name_hint(type, name)});
}

RONDO_COMPACT bool Report::unknown_field(const BoundType& type, const Node* field) {
    const auto message = [&] {
        const std::string_view name = value(field).field_name();
        return joined({"`", type.name, "` has no field ", in_backticks(name, longest_quotation),
                       name_hint(type, name)});
    };
    if (!options_.deny_unknown_fields) return warn("unknown-field", field, message);
    status_ = make("unknown-field", field, value(field).field_span(), {message()});
    return false;
}

RONDO_COMPACT bool Report::duplicate_field(const Node* field) {
    return warn("duplicate-field", field,
                [] { return "the field is written more than once; the last one counts"; });
}

RONDO_COMPACT bool Report::missing_field(const BoundType& type, const BoundMember& member,
                                         const Node* node) {
    Suggestion misspelt(member.name());
    for (const Field field : value(node).fields()) {
        if (!has_member(type, field.name)) misspelt.consider(field.name);
    }
    const std::string problem = joined({"`", type.name, "` needs the field `", member.name(), "`"});
    if (misspelt.best().empty()) return fail("missing-field", node, {problem});
    status_ = make("missing-field", node, value(node)[misspelt.best()].field_span(),
                   {problem, " and has no field ", in_backticks(misspelt.best(), longest_quotation),
                    "; did you mean `", member.name(), "`?"});
    return false;
}

RONDO_COMPACT bool Report::too_deep(const Node* node) {
    const Diagnostic error = too_deep_error(options_.max_depth);
    return fail(error.code, node, {error.message});
}

RONDO_COMPACT bool Report::hook_failed(const Diagnostic& error, const Node* node) {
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
    status_ = std::move(placed);
    return false;
}

}  // namespace rondo::detail::binding
