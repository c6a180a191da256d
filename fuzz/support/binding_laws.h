// What must hold when any text is read into a bound type, written again and written back into.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rondo/bind.h"
#include "rondo/bind_schema.h"
#include "rondo/schema.h"
#include "support/invariants.h"
#include "support/require.h"
#include "support/twins.h"

namespace rondo::fuzz {

// Writing spells out defaults, which can lie a few levels below what was read.
inline constexpr BindOptions shallow_binding{.max_depth = 100};

// Objects are compared by their text, since a NaN is not equal to itself.
template <class T>
std::string bound_text(const T& object, Extensions extensions = {}) {
    Writer out({.style = Style::compact});
    const Result<Buffer> text = rondo::write(out.enable(extensions), object).finish();
    FUZZ_REQUIRE_WITH(text, to_string(text.error()));
    return std::string(text->view());
}

template <class T>
void require_reads_as(std::string_view text, const T& expected) {
    const Result<T> object = from_ron<T>(text);
    FUZZ_REQUIRE_WITH(object, std::string(text) + "\n" + to_string(object.error()));
    FUZZ_REQUIRE_WITH(bound_text(*object) == bound_text(expected), text);
}

// Asking for all errors changes no result, and each error and warning has a sound place.
template <class T>
void require_all_errors(const Document& document, const Diagnostic& first) {
    std::vector<Diagnostic> warnings;
    std::vector<Diagnostic> errors;
    BindOptions options = shallow_binding;
    options.warnings = &warnings;
    options.errors = &errors;
    FUZZ_REQUIRE(to_string(read<T>(document.root(), options).error()) == to_string(first));
    FUZZ_REQUIRE(errors.empty() == first.code.empty());
    errors.insert(errors.end(), warnings.begin(), warnings.end());
    for (const Diagnostic& each : errors) FUZZ_REQUIRE_NONE(find_violation(each, document.text()));
}

template <class T>
SchemaType schema_of() {
    static Schemas schemas;
    static const SchemaType type = [] {
        const Result<std::vector<SchemaFile>> files = to_schemas<T>();
        FUZZ_REQUIRE_WITH(files, to_string(files.error()));
        for (const SchemaFile& file : *files)
            FUZZ_REQUIRE(schemas.add(file.type_name, *parse(file.text)));
        return *schemas.find(files->front().type_name);
    }();
    FUZZ_REQUIRE(type);
    return type;
}

// The type's schema takes whatever binding takes. Texts with duplicate fields are exempt, since
// binding reads only the last, and the schema checks them all.
template <class T>
void require_schema_agrees(const Document& document, bool binds) {
    for (const Diagnostic& problem : validate(document, schema_of<T>(), {.max_diagnostics = 3})) {
        FUZZ_REQUIRE_WITH(
            problem.severity != Severity::error || !binds || !document.warnings().empty(),
            to_string(problem));
    }
}

// `input` is a text, and after a zero byte a second one, which is written back into the first.
template <class T>
void require_binding_laws(std::string_view input) {
    const std::string_view first = input.substr(0, input.find('\0'));
    const Result<Document> document = parse(first);
    if (!document) return;

    const Result<T> object = read<T>(document->root(), shallow_binding);
    require_all_errors<T>(*document, object.error());
    require_schema_agrees<T>(*document, object.ok());
    if (!object) return;
    require_reads_as(bound_text(*object, twins::extensions_of(input.size() % 16)), *object);
    FUZZ_REQUIRE(write_back(*document, *object)->view() == first);

    if (first.size() == input.size()) return;
    const Result<T> other = from_ron<T>(input.substr(first.size() + 1), shallow_binding);
    if (!other) return;
    const Result<Buffer> saved = write_back(*document, *other);
    FUZZ_REQUIRE_WITH(saved, to_string(saved.error()));
    require_reads_as(saved->view(), *other);
}

}  // namespace rondo::fuzz
