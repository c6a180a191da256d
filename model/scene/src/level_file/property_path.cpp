#include "level_file/property_path.h"

#include <algorithm>

#include "level_file/refs.h"
#include "level_file/value_text.h"
#include "rondo/detail/query_steps.h"
#include "rondo/query.h"

namespace rondo::detail::inline scenes {
namespace {

bool needs_no_brackets(std::string_view name) noexcept {
    return !name.empty() && !name.starts_with("r#") &&
           name.find_first_of(".[]\"'") == std::string_view::npos &&
           std::none_of(name.begin(), name.end(), [](char c) { return c >= 0 && c <= ' '; });
}

void write_canonical_scalar(Writer& out, const Value& value) {
    switch (value.kind()) {
        case Kind::integer:
            out.value(Number(value.get_or(WideInteger())));
            break;
        case Kind::floating:
            out.value(value.get_or(0.0));
            break;
        case Kind::character:
            out.value(value.get_or(U' '));
            break;
        case Kind::string:
            out.value(value.get_or(""));
            break;
        case Kind::bytes:
            out.value(value.get_or(Bytes()));
            break;
        case Kind::name:
            out.name(value.name());
            break;
        default:
            out.value(value);
    }
}

PieceId no_target(const Value&) { return {}; }

}  // namespace

bool PropertyStep::names_key(const Value& map_key) const noexcept {
    if (!is_named) return equal(map_key, key.root());
    std::string_view text = map_key.name();
    return (map_key.kind() == Kind::name || map_key.read(text)) && text == name;
}

Result<PropertyStep> step_by_name(std::string_view name) {
    const Result<std::string> id = ron_string(name);
    if (!id) return id.error();
    return PropertyStep{*id, needs_no_brackets(name) ? "." + std::string(name) : "[" + *id + "]",
                        true, std::string(name)};
}

Result<PropertyStep> step_by_key(const Value& key) {
    if (key.kind() == Kind::string) return step_by_name(key.get_or(""));
    const Result<std::string> text = canonical_text(key, no_target);
    if (!text) return text.error();
    Result<PropertyStep> step =
        key.kind() == Kind::name ? step_by_name(key.name()) : PropertyStep{*text};
    if (!step) return step;
    Result<Document> document = parse(*text);
    if (!document) return document.error();
    step->key = *std::move(document);
    step->spelling = "[" + *text + "]";
    step->position = key.get_or(PropertyStep::no_position);
    return step;
}

Result<std::vector<PropertyStep>> parse_path(std::string_view path) {
    std::vector<PropertyStep> steps;
    QuerySteps query(path);
    while (query.has_more()) {
        if (const Result<> taken = query.take(); !taken) return taken.error();
        if (query.appends) return query.refuse("a path has no `[]`: `add` appends").error();
        if (steps.size() > max_path_steps) {
            return query.refuse("a path may have at most 32 steps after the property").error();
        }
        Result<PropertyStep> step = query.key ? step_by_key(query.key) : step_by_name(query.name);
        if (step.error().code == out_of_memory().code) return step.error();
        if (!step) return query.refuse(step.error().message).error();
        if (steps.empty() && !step->is_field()) break;
        steps.push_back(*std::move(step));
    }
    if (steps.empty()) return query.refuse("a path starts with the name of a property").error();
    if (spell_path(steps).size() > max_query_size) {
        return query.refuse("a path may have at most 4096 bytes").error();
    }
    return steps;
}

std::string spell_path(std::span<const PropertyStep> steps) {
    std::string path;
    for (const PropertyStep& step : steps) path += step.spelling;
    return path.starts_with('.') ? path.substr(1) : path;
}

Value step_into(const Value& value, const PropertyStep& step) noexcept {
    const Value container = through_some(value);
    if (container.kind() == Kind::structure) {
        return step.is_field() ? container[step.name] : Value();
    }
    if (container.kind() != Kind::map) {
        const bool has_items = container.kind() >= Kind::tuple && !is_ref(container);
        return has_items && step.position != PropertyStep::no_position ? container[step.position]
                                                                       : Value();
    }
    Value found;
    for (const Entry entry : container.entries()) {
        if (step.names_key(entry.key)) found = entry.value;
    }
    return found;
}

Result<std::string> canonical_text(const Value& value, RefTarget target) {
    Writer out({.style = Style::one_line});
    copy_in_parts(
        out, value, [](const Value& part) { return part.kind() >= Kind::some; },
        [&](const Value& part, bool is_address) {
            if (const PieceId id = is_address ? target(part) : PieceId()) {
                out.value(to_string(id));
            } else {
                write_canonical_scalar(out, part);
            }
        });
    return finished_text(out);
}

Result<std::string> id_of_key(const Value& key) {
    return key.kind() == Kind::name ? ron_string(key.name()) : canonical_text(key, no_target);
}

}  // namespace rondo::detail::inline scenes
