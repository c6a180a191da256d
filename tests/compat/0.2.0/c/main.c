// Uses what release 0.2.0 adds to rondo.h, from C99.
#include <stdio.h>
#include <string.h>

#include <rondo/rondo.h>

#define CHECK(condition) \
    if (!(condition)) return printf("%s:%d: failed: %s\n", __FILE__, __LINE__, #condition) != 0

// The errors, then the warnings.
static void count_problem(void* counts, const rondo_error* problem, bool is_warning) {
    if (problem->line == 1) ++((int*)counts)[is_warning];
}

static int locates_and_formats(const rondo_document* document) {
    const rondo_value hp = rondo_field(rondo_root(document), "hp");
    const rondo_span span = rondo_span_of(hp);
    CHECK(rondo_extensions(document) == RONDO_IMPLICIT_SOME);
    CHECK(span.begin == 30 && span.end == 33 && rondo_field_span(hp).begin == 26);

    const rondo_format_options options = {
        .width = 40, .indent = "\t", .keep_indent = true, .compact = true};
    rondo_buffer* buffer = rondo_format(document, &options, NULL);
    const rondo_text text = rondo_buffer_text(buffer);
    const bool is_compact = text.size != 0 && memchr(text.data, ' ', text.size) == NULL;
    rondo_buffer_free(buffer);
    CHECK(is_compact);
    return 0;
}

static int validates(const rondo_document* document, rondo_schemas* schemas) {
    const char* schema = "Schema(kind: Struct(fields: [Field(name: \"hp\", ty: U8)]))";
    CHECK(rondo_schemas_add(schemas, "Pet", schema, strlen(schema), NULL));
    int counts[2] = {0, 0};
    const rondo_problem_handler handler = count_problem;
    rondo_error* error = NULL;
    const bool fits = rondo_validate(schemas, "Pet", rondo_root(document), handler, counts, &error);
    const bool has_error = error != NULL;
    rondo_error_free(error);
    CHECK(!fits && has_error && counts[0] == 1 && counts[1] == 1);
    return 0;
}

int main(void) {
    const char* text = "#![enable(implicit_some)](hp: 300, mp: 1)";
    rondo_document* document = rondo_parse(text, strlen(text), NULL, NULL);
    rondo_schemas* schemas = rondo_schemas_new();
    const int failures = locates_and_formats(document) + validates(document, schemas);
    rondo_schemas_free(schemas);
    rondo_document_free(document);
    return failures;
}
