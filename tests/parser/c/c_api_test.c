// The C API, from a C99 compiler.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "rondo/rondo.h"

#if defined(__cplusplus) || (!defined(_MSC_VER) && __STDC_VERSION__ != 199901L)
#error "this test must be compiled as C99"
#endif

static int failures = 0;

static void expect(bool holds, const char* condition, int line) {
    if (holds) return;
    fprintf(stderr, "%s:%d: failed: %s\n", __FILE__, line, condition);
    ++failures;
}

#define EXPECT(condition) expect(condition, #condition, __LINE__)

static bool is_text(rondo_text text, const char* expected) {
    if (text.data == NULL) return false;
    if (text.size == strlen(expected) && memcmp(text.data, expected, text.size) == 0) return true;
    fprintf(stderr, "the text is: %.*s\n", (int)text.size, text.data);
    return false;
}

// Frees the error, so that its pointer can be used again.
static bool failed_with(rondo_error** error, const char* code) {
    const bool matches = *error != NULL && strcmp((*error)->code, code) == 0;
    if (*error != NULL && !matches) fprintf(stderr, "%s: %s", (*error)->code, (*error)->report);
    rondo_error_free(*error);
    *error = NULL;
    return matches;
}

static rondo_document* parsed(const char* text) {
    return rondo_parse(text, RONDO_TERMINATED, NULL, NULL);
}

static rondo_input string(const char* text) { return rondo_string(text, RONDO_TERMINATED); }
static rondo_input ron(const char* text) { return rondo_ron(text, RONDO_TERMINATED); }

static void every_kind_has_its_constant(void) {
    rondo_document* document = parsed(
        "[true, 1, 1.0, 'a', \"a\", b\"a\", None, A, 1..2, (), Some(1), (1), (a: 1), [], {}]");
    const rondo_kind kinds[] = {
        RONDO_KIND_BOOLEAN, RONDO_KIND_INTEGER, RONDO_KIND_FLOAT, RONDO_KIND_CHARACTER,
        RONDO_KIND_STRING,  RONDO_KIND_BYTES,   RONDO_KIND_NONE,  RONDO_KIND_NAME,
        RONDO_KIND_RANGE,   RONDO_KIND_UNIT,    RONDO_KIND_SOME,  RONDO_KIND_TUPLE,
        RONDO_KIND_STRUCT,  RONDO_KIND_LIST,    RONDO_KIND_MAP,   RONDO_KIND_MISSING};
    EXPECT(rondo_size(rondo_root(document)) == 15);
    for (size_t i = 0; i < 16; ++i)
        EXPECT(rondo_kind_of(rondo_at(rondo_root(document), i)) == kinds[i]);
    rondo_document_free(document);
}

static void scalars_are_read(void) {
    rondo_document* document =
        parsed("(true, -5, 0xFFFFFFFFFFFFFFFF, 0.1, '\\u{e9}', \"a\\nb\", b\"\\0x\", ..=7)");
    const rondo_value root = rondo_root(document);
    bool flag = false;
    int64_t integer = 0;
    uint64_t natural = 0;
    float single = 0;
    double number = 0;
    uint32_t letter = 0;
    rondo_text text;
    rondo_range range;
    EXPECT(rondo_read_bool(rondo_at(root, 0), &flag, NULL) && flag);
    EXPECT(rondo_read_int(rondo_at(root, 1), &integer, NULL) && integer == -5);
    EXPECT(rondo_read_uint(rondo_at(root, 2), &natural, NULL) && natural == UINT64_MAX);
    EXPECT(rondo_read_float(rondo_at(root, 3), &single, NULL) && single == (float)0.1F);
    EXPECT(rondo_read_double(rondo_at(root, 3), &number, NULL) && number == (double)0.1);
    EXPECT(rondo_read_char(rondo_at(root, 4), &letter, NULL) && letter == 0xE9);
    EXPECT(rondo_read_string(rondo_at(root, 5), &text, NULL) && is_text(text, "a\nb"));
    EXPECT(rondo_read_bytes(rondo_at(root, 6), &text, NULL) && text.size == 2 &&
           text.data[1] == 'x');
    EXPECT(rondo_read_range(rondo_at(root, 7), &range, NULL) && range.inclusive);
    EXPECT(rondo_kind_of(range.start) == RONDO_KIND_MISSING);
    EXPECT(is_text(rondo_source(range.end), "7"));

    rondo_error* error = NULL;
    EXPECT(!rondo_read_int(rondo_at(root, 2), &integer, &error) && integer == -5);
    EXPECT(failed_with(&error, "out-of-range"));
    EXPECT(!rondo_read_range(root, &range, &error) && failed_with(&error, "wrong-kind"));
    rondo_document_free(document);
}

static void containers_are_walked_in_order(void) {
    rondo_document* document = parsed("Save(keys: {(1, 2): Some([3]), \"up\": W}, r#max-hp: 9)");
    const rondo_value root = rondo_root(document);
    rondo_value key;
    rondo_value value;
    EXPECT(is_text(rondo_name(root), "Save"));

    rondo_iterator fields = rondo_items(root);
    EXPECT(rondo_next(&fields, &key, &value) && rondo_kind_of(key) == RONDO_KIND_MISSING);
    rondo_iterator entries = rondo_items(value);
    EXPECT(rondo_next(&fields, NULL, &value) && is_text(rondo_field_name(value), "max-hp"));
    EXPECT(!rondo_next(&fields, &key, &value) && !rondo_next(&fields, &key, &value));

    EXPECT(rondo_next(&entries, &key, &value) && is_text(rondo_source(key), "(1, 2)"));
    EXPECT(is_text(rondo_source(rondo_unwrap(value)), "[3]"));
    EXPECT(rondo_next(&entries, NULL, NULL) && !rondo_next(&entries, NULL, NULL));
    EXPECT(is_text(rondo_name(rondo_query(root, "keys[\"up\"]", NULL)), "W"));
    rondo_document_free(document);
}

static void the_first_error_wins_and_outlives_its_document(void) {
    rondo_error* error = NULL;
    const rondo_parse_options options = {.file = "a.ron"};
    rondo_document* document =
        rondo_parse("(\n  a: 1\n  b: 2)", RONDO_TERMINATED, &options, &error);
    EXPECT(document == NULL && !rondo_read_int(rondo_root(document), NULL, &error));
    EXPECT(error->line == 3 && error->column == 3 && error->offset == 11);
    EXPECT(strcmp(error->file, "a.ron") == 0 &&
           strncmp(error->report, "a.ron:3:3: error:", 17) == 0);
    EXPECT(failed_with(&error, "missing-comma"));

    document = parsed("(size: -1)");
    rondo_reject(rondo_field(rondo_root(document), "size"), "must be positive", &error);
    EXPECT(error->column == 8 && strcmp(error->message, "must be positive") == 0);
    EXPECT(failed_with(&error, "invalid-value"));
    rondo_query(rondo_root(document), "size[", &error);
    EXPECT(failed_with(&error, "invalid-query"));
    rondo_read_int(rondo_at(rondo_field(rondo_root(document), "sise"), 0), NULL, &error);
    rondo_document_free(document);
    EXPECT(strstr(error->message, "did you mean `size`") != NULL);
    rondo_error_free(error);
}

static void options_are_honoured(void) {
    const char text[] = {'[', '[', '1', ']', ']'};
    rondo_error* error = NULL;
    rondo_parse(text, sizeof text, &(rondo_parse_options){.max_depth = 1}, &error);
    EXPECT(failed_with(&error, "too-deep"));
    rondo_parse(text, sizeof text, &(rondo_parse_options){.max_size = 4}, &error);
    EXPECT(failed_with(&error, "too-large"));

    for (int borrow = 0; borrow < 2; ++borrow) {
        const rondo_parse_options options = {.borrow = borrow != 0};
        rondo_document* document = rondo_parse(text, sizeof text, &options, NULL);
        EXPECT((rondo_source(rondo_root(document)).data == text) == options.borrow);
        rondo_document_free(document);
    }
    const rondo_parse_options unwrapping = {.extensions = RONDO_UNWRAP_VARIANT_NEWTYPES};
    rondo_document* document = rondo_parse("Some(a: 1)", RONDO_TERMINATED, &unwrapping, NULL);
    EXPECT(document != NULL && parsed("Some(a: 1)") == NULL);
    rondo_document_free(document);
}

static const char original[] = "(\n    a: 1, // one\n    b: [2],\n    c: 3, // gone\n)";
static const char edited[] =
    "(\n    first: \"x\\\")\", // one\n    b: [0.1, 2, None],\n    d: true,\n)";

static rondo_text save_edits(rondo_editor* editor, rondo_value root, rondo_error** error) {
    rondo_edit_set(editor, rondo_field(root, "a"), string("x\")"));
    rondo_edit_rename(editor, rondo_field(root, "a"), string("first"));
    rondo_edit_insert(editor, rondo_field(root, "b"), 0, rondo_float(0.1F));
    rondo_edit_insert(editor, rondo_field(root, "b"), RONDO_AT_END, ron("None"));
    rondo_edit_remove(editor, rondo_field(root, "c"));
    rondo_edit_put(editor, root, string("d"), rondo_bool(true));
    return rondo_editor_save(editor, error);
}

static void edits_keep_the_rest_and_bad_ones_give_no_text(void) {
    rondo_document* document = parsed(original);
    rondo_editor* editor = rondo_editor_new(document);
    rondo_error* error = NULL;
    EXPECT(is_text(save_edits(editor, rondo_root(document), NULL), edited));
    rondo_edit_set(editor, rondo_field(rondo_root(document), "a"), ron("1, z: 2"));
    EXPECT(rondo_editor_save(editor, &error).data == NULL && error != NULL);
    rondo_error_free(error);
    rondo_editor_free(editor);
    rondo_document_free(document);
}

static const char written[] = "Hero(at:(-1,2),bag:{'x':Some(b\"a\"),Sword:[0.5,1..2]})";

static rondo_text write_hero(rondo_writer* writer, rondo_error** error) {
    rondo_write_begin(writer, RONDO_KIND_STRUCT, "Hero");
    rondo_write_field(writer, "at");
    rondo_write_begin(writer, RONDO_KIND_TUPLE, NULL);
    rondo_write_value(writer, rondo_int(-1));
    rondo_write_value(writer, rondo_uint(2));
    rondo_write_end(writer);
    rondo_write_field(writer, "bag");
    rondo_write_begin(writer, RONDO_KIND_MAP, NULL);
    rondo_write_value(writer, rondo_char('x'));
    rondo_write_begin(writer, RONDO_KIND_SOME, NULL);
    rondo_write_value(writer, rondo_bytes("a", 1));
    rondo_write_end(writer);
    rondo_write_name(writer, "Sword");
    rondo_write_begin(writer, RONDO_KIND_LIST, NULL);
    rondo_write_value(writer, rondo_double(0.5));
    rondo_write_value(writer, ron("1..2"));
    for (int i = 0; i < 3; ++i) rondo_write_end(writer);
    return rondo_writer_text(writer, error);
}

static void values_are_written(void) {
    rondo_writer* writer = rondo_writer_new(&(rondo_write_options){.style = RONDO_STYLE_COMPACT});
    EXPECT(is_text(write_hero(writer, NULL), written));
    rondo_writer_free(writer);

    writer =
        rondo_writer_new(&(rondo_write_options){.extensions = RONDO_IMPLICIT_SOME, .crlf = true});
    rondo_write_comment(writer, "Hello");
    rondo_write_value(writer, rondo_int(1));
    EXPECT(
        is_text(rondo_writer_text(writer, NULL), "#![enable(implicit_some)]\r\n// Hello\r\n1\r\n"));
    rondo_writer_free(writer);
}

static void mistakes_in_writing_give_no_text(void) {
    const rondo_input zeroed = {{0}};
    for (int mistake = 0; mistake < 6; ++mistake) {
        rondo_error* error = NULL;
        rondo_writer* writer = rondo_writer_new(&(rondo_write_options){.style = mistake ? 0 : 9});
        rondo_write_begin(writer, mistake == 1 ? 99 : RONDO_KIND_LIST, mistake == 2 ? "A" : NULL);
        if (mistake == 3) rondo_write_value(writer, ron("1 // and more"));
        if (mistake == 4) rondo_write_value(writer, ron("#![enable(implicit_some)] 1"));
        if (mistake == 5) rondo_write_value(writer, zeroed);
        rondo_write_end(writer);
        EXPECT(rondo_writer_text(writer, &error).data == NULL);
        EXPECT(failed_with(&error, mistake == 5 ? "empty-document" : "invalid-argument"));
        rondo_writer_free(writer);
    }
}

static void null_and_zeroed_handles_are_safe(void) {
    const rondo_value zeroed = {{0}};
    rondo_iterator unstarted = {{0}};
    rondo_iterator items = rondo_items(zeroed);
    rondo_error* error = NULL;
    EXPECT(rondo_parse(NULL, 5, NULL, &error) == NULL && failed_with(&error, "empty-document"));
    EXPECT(rondo_kind_of(rondo_unwrap(rondo_at(rondo_field(zeroed, NULL), 1))) ==
           RONDO_KIND_MISSING);
    EXPECT(rondo_kind_of(rondo_query(rondo_root(NULL), NULL, NULL)) == RONDO_KIND_MISSING);
    EXPECT(rondo_size(zeroed) == 0 && is_text(rondo_source(zeroed), ""));
    EXPECT(is_text(rondo_name(zeroed), "") && is_text(rondo_field_name(zeroed), ""));
    EXPECT(!rondo_next(NULL, NULL, NULL) && !rondo_next(&items, NULL, NULL));
    EXPECT(!rondo_next(&unstarted, NULL, NULL));
    EXPECT(!rondo_read_string(zeroed, NULL, &error) && failed_with(&error, "missing-value"));
    rondo_reject(zeroed, NULL, &error);
    EXPECT(failed_with(&error, "missing-value"));
    EXPECT(save_edits(rondo_editor_new(NULL), zeroed, &error).data == NULL);
    EXPECT(failed_with(&error, "invalid-argument"));
    rondo_write_comment(NULL, NULL);
    EXPECT(write_hero(NULL, &error).data == NULL && failed_with(&error, "invalid-argument"));

    rondo_document* document = parsed(original);
    rondo_editor* editor = rondo_editor_new(document);
    EXPECT(save_edits(editor, zeroed, &error).data == NULL && failed_with(&error, "missing-value"));
    rondo_editor_free(editor);
    rondo_document_free(document);
    rondo_document_free(NULL);
    rondo_editor_free(NULL);
    rondo_writer_free(NULL);
    rondo_error_free(NULL);
}

typedef struct memory {
    size_t fail_at;
    size_t calls;
    size_t live_bytes;
} memory;

static void* allocate(void* context, size_t size) {
    memory* state = context;
    if (state->calls++ == state->fail_at) return NULL;
    state->live_bytes += size;
    return malloc(size);
}

static void deallocate(void* context, void* block, size_t size) {
    ((memory*)context)->live_bytes -= size;
    free(block);
}

static void every_failed_allocation_is_reported_and_leaks_nothing(void) {
    memory state = {0, 1, 0};
    size_t fail_at = 0;
    for (; state.calls > state.fail_at; ++fail_at) {
        state = (memory){fail_at, 0, 0};
        const rondo_allocator allocator = {allocate, deallocate, &state};
        rondo_error* error = NULL;
        rondo_document* document = rondo_parse(
            original, RONDO_TERMINATED, &(rondo_parse_options){.allocator = allocator}, &error);
        rondo_editor* editor = rondo_editor_new(document);
        rondo_writer* writer = rondo_writer_new(
            &(rondo_write_options){.allocator = allocator, .style = RONDO_STYLE_COMPACT});
        const rondo_text saved = save_edits(editor, rondo_root(document), &error);
        const rondo_text text = write_hero(writer, &error);
        if (error == NULL) {
            EXPECT(is_text(saved, edited) && is_text(text, written));
        } else {
            const bool lacks_handle = document != NULL && (editor == NULL || writer == NULL);
            EXPECT(failed_with(&error, lacks_handle ? "invalid-argument" : "out-of-memory"));
        }
        rondo_writer_free(writer);
        rondo_editor_free(editor);
        rondo_document_free(document);
        EXPECT(state.live_bytes == 0);
    }
    EXPECT(fail_at > 5);
}

static void spans_and_extensions_are_given(void) {
    rondo_document* document = parsed("#![enable(implicit_some, explicit_struct_names)](r#a: 12)");
    const rondo_value a = rondo_field(rondo_root(document), "a");
    EXPECT(rondo_extensions(document) == (RONDO_IMPLICIT_SOME | RONDO_EXPLICIT_STRUCT_NAMES));
    EXPECT(rondo_field_span(a).begin == 49 && rondo_field_span(a).end == 52);
    EXPECT(rondo_span_of(a).begin == 54 && rondo_span_of(a).end == 56);
    EXPECT(rondo_extensions(NULL) == 0 && rondo_span_of(rondo_root(NULL)).end == 0);
    rondo_document_free(document);
}

static void a_formatted_text_outlives_its_document(void) {
    rondo_error* error = NULL;
    rondo_document* document = parsed("(a:1, // one\nb:[2])");
    rondo_buffer* text = rondo_format(document, &(rondo_format_options){.indent = "\t"}, &error);
    EXPECT(rondo_format(document, &(rondo_format_options){.indent = "x"}, NULL) == NULL);
    rondo_document_free(document);
    EXPECT(is_text(rondo_buffer_text(text), "(\n\ta: 1, // one\n\tb: [2],\n)\n"));
    rondo_buffer_free(text);
    EXPECT(rondo_buffer_text(rondo_format(NULL, NULL, &error)).data == NULL);
    EXPECT(failed_with(&error, "invalid-argument"));
}

static void list_problem(void* list, const rondo_error* problem, bool is_warning) {
    strcat(strcat(list, problem->code), is_warning ? "? " : "! ");
}

static void validating_reports_every_mismatch(void) {
    const char* pet = "Schema(kind: Struct(fields: [Field(name: \"age\", ty: U8)]))";
    rondo_error* error = NULL;
    rondo_schemas* schemas = rondo_schemas_new();
    EXPECT(rondo_schemas_add(schemas, "Pet", pet, RONDO_TERMINATED, &error));
    EXPECT(!rondo_schemas_add(schemas, "Pet", pet, RONDO_TERMINATED, &error) &&
           failed_with(&error, "bad-schema"));
    rondo_document* document = parsed("[(age: 1, odd: 1), (odd: 1, age: 256)]");
    const rondo_value pets = rondo_root(document);
    char list[100] = "";
    EXPECT(rondo_validate(schemas, "Pet", rondo_at(pets, 0), NULL, NULL, &error) && error == NULL);
    EXPECT(!rondo_validate(schemas, "Pet", rondo_at(pets, 1), list_problem, list, &error));
    EXPECT(failed_with(&error, "out-of-range") &&
           strcmp(list, "unknown-field? out-of-range! ") == 0);
    EXPECT(!rondo_validate(schemas, "Cat", pets, NULL, NULL, &error) &&
           failed_with(&error, "schema-not-found"));
    EXPECT(!rondo_validate(schemas, "Pet", rondo_at(pets, 2), NULL, NULL, NULL));
    EXPECT(!rondo_schemas_add(schemas, "Cat", pet, RONDO_TERMINATED, &error) &&
           failed_with(&error, "invalid-argument"));
    EXPECT(!rondo_validate(NULL, NULL, pets, NULL, NULL, &error) &&
           failed_with(&error, "invalid-argument"));
    rondo_document_free(document);
    rondo_schemas_free(schemas);
}

int main(void) {
    spans_and_extensions_are_given();
    a_formatted_text_outlives_its_document();
    validating_reports_every_mismatch();
    every_kind_has_its_constant();
    scalars_are_read();
    containers_are_walked_in_order();
    the_first_error_wins_and_outlives_its_document();
    options_are_honoured();
    edits_keep_the_rest_and_bad_ones_give_no_text();
    values_are_written();
    mistakes_in_writing_give_no_text();
    null_and_zeroed_handles_are_safe();
    every_failed_allocation_is_reported_and_leaks_nothing();
    return failures == 0 ? 0 : 1;
}
