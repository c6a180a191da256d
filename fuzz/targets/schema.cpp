// A document and then the schemas of A, B and Range, parted by lines of `=`. A schema loads
// or is refused with a place. Reporting and a silent trial agree on whether the document fits A.
// And the document passes the schema that is derived from it.
#include "rondo/schema.h"

#include "rondo/detail/schema_tools.h"
#include "rondo/parser.h"
#include "support/by_value.h"
#include "support/require.h"

namespace {

using namespace rondo;

std::string_view take_part(std::string_view& text) {
    const std::string_view part = text.substr(0, text.find("\n=\n"));
    text.remove_prefix(std::min(part.size() + 3, text.size()));
    return part;
}

void require_refusal_has_place(const Diagnostic& error) {
    FUZZ_REQUIRE(error.code == "bad-schema" && !error.message.empty() && error.place.line != 0);
}

void require_verdicts_agree(const Document& document, const SchemaType& type) {
    for (const Diagnostic& problem : validate(document, type, {.max_diagnostics = 3})) {
        FUZZ_REQUIRE(problem.place.line != 0 || problem.code == "too-many-diagnostics");
        FUZZ_REQUIRE(problem.message.find_first_of("\x1b\n\r") == std::string::npos);
    }
    const auto problems = validate(document, type, {.extensions = {.implicit_some = true}});
    const bool has_error = detail::first_error(problems) != nullptr;
    FUZZ_REQUIRE(has_error != detail::fits_schema(document.root(), type));
}

void require_derived_schema_fits(const Document& document) {
    const Result<Buffer> text = infer_schema({&document, 1});
    FUZZ_REQUIRE(text);
    Schemas schemas;
    const Result<SchemaType> type = schemas.add_unnamed(*parse(text->view()));
    FUZZ_REQUIRE_WITH(type && validate(document, *type).empty(), text->view());
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    std::string_view text = fuzz::as_text(data, size);
    const Result<Document> document = parse(take_part(text));
    if (document) require_derived_schema_fits(*document);

    Schemas schemas;
    for (const char* name : {"game::A", "game::B", "game::Range"}) {
        Result<Document> schema = parse(take_part(text));
        if (!schema) continue;
        const Result<> added = schemas.add(name, *std::move(schema));
        if (!added) require_refusal_has_place(added.error());
    }
    const Result<SchemaType> type = schemas.find("game::A");
    FUZZ_REQUIRE(schemas.find("game::A").error().code == type.error().code);
    if (!type && type.error().code != "schema-not-found") require_refusal_has_place(type.error());
    if (type && document) require_verdicts_agree(*document, *type);
    return 0;
}

FUZZ_BY_VALUE("\n=\n")
