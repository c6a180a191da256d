#include "rondo/detail/field_reader.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "storage.h"

namespace rondo::detail {
namespace {

Collector collector_for(const Value& any, std::size_t limit) noexcept {
    const Storage* storage = ValueAccess::storage(any);
    if (storage == nullptr) return {{}, {}, limit};
    return storage->collector(limit);
}

// Ends in the closest of the known names, or else in all of them.
std::string unknown_name_message(std::string_view what, std::string_view name, KnownNames known) {
    Suggestion suggestion(name);
    std::string all;
    for (const std::string_view candidate : known) {
        suggestion.consider(candidate);
        all.append(all.empty() ? "; expected one of " : ", ").append(candidate);
    }
    return "unknown " + std::string(what) + " " + in_backticks(name, 60) +
           (suggestion.best().empty() ? all : suggestion.hint());
}

}  // namespace

FieldReader::FieldReader(const Value& any, std::size_t limit, std::string_view code) noexcept
    : Collector(collector_for(any, limit)), code_(code) {}

FieldReader FieldReader::lenient(const Document& document, std::size_t limit) noexcept {
    return {document.root(), limit, {}};
}

FieldReader FieldReader::strict(const Value& any, std::string_view code) noexcept {
    return {any, 1, code};
}

template <class Message>
void FieldReader::mistake(std::string_view lenient_code, Span span, const Message& message) {
    if (!is_strict()) {
        warn(lenient_code, span, message);
    } else if (ok()) {
        fail(code_, span, message);
    }
}

bool FieldReader::accept_version(const Value& root, std::uint32_t newest) {
    const Span start{root.span().begin, root.span().begin};
    if (!is_struct(root)) {
        fail("wrong-kind", start,
             "expected a struct such as `(version: 1, ...)`, found " +
                 std::string(describe(root.kind())));
    } else if (const Result<std::uint32_t> version = read_version(root, newest); !version) {
        add(version.error());
    } else if (*version == 0) {
        warn("missing-field", start, "there is no `version`; it is read as 1");
    }
    return ok();
}

void FieldReader::check_fields(const Value& value, KnownNames known) {
    if (!(is_strict() ? require(value, Kind::structure) : expect(value, Kind::structure))) return;
    std::vector<bool> is_seen(known.size());
    for (const auto [name, content] : value.fields()) {
        const auto index =
            static_cast<std::size_t>(std::find(known.begin(), known.end(), name) - known.begin());
        if (index == known.size()) {
            unknown_field(content, known);
        } else if (is_seen[index] && is_strict()) {
            mistake({}, content.field_span(), in_backticks(name) + " is given twice");
        } else {
            is_seen[index] = true;
        }
        if (has_ended()) return;
    }
}

Value FieldReader::only_field(const Value& parent, std::string_view name) {
    Value found;
    for (const auto [other, value] : parent.fields()) {
        if (other != name) continue;
        if (found) mistake("duplicate-field", value.span(), in_backticks(name) + " is given twice");
        found = value;
    }
    if (!found) mistake("missing-field", parent.span(), in_backticks(name) + " is missing");
    return found;
}

bool FieldReader::require(const Value& value, Kind kind) {
    if (!value) reject(value, {});
    return expect(value, kind);
}

void FieldReader::reject(const Value& value, const std::string& message) {
    if (value) return mistake("invalid-value", value.span(), message);
    failed_read(value, [](const Value& missing) { return missing.error(); });
}

void FieldReader::unknown_field(const Value& field, KnownNames known) {
    mistake("unknown-field", field.field_span(),
            [&] { return unknown_name_message("field", field.field_name(), known); });
}

void FieldReader::unknown_variant(const Value& value, std::string_view what, KnownNames known) {
    if (!value) return reject(value, {});
    const std::string_view name = value.name().empty() ? value.text() : value.name();
    mistake("unknown-variant", value.span(),
            [&] { return unknown_name_message(what, name, known); });
}

// A Value's own error counts the lines before it, so it is made only if it will be kept.
void FieldReader::failed_read(const Value& value, Diagnostic (*explain)(const Value&)) {
    if (has_ended()) return;
    const Severity severity = is_strict() ? Severity::error : Severity::warning;
    if (!admit(severity, value.span().begin)) return;
    Diagnostic problem = explain(value);
    problem.severity = severity;
    keep(std::move(problem));
}

void FieldReader::wrong_kind(const Value& value, Kind kind, std::string_view name) {
    mistake("wrong-kind", value.span(), [&] {
        if (name.empty()) name = value.field_name();
        const std::string subject = name.empty() ? "this value" : in_backticks(name);
        return (is_strict() ? "" : subject + " is ignored: ") + "expected " +
               std::string(describe(kind)) + ", found " + std::string(describe(value.kind()));
    });
}

}  // namespace rondo::detail
