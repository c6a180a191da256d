// Uses all of rondo.h as release 0.1.0 declares it, from C99.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <rondo/rondo.h>

static int failures = 0;

static void check(bool holds, const char* condition, int line) {
    if (holds) return;
    fprintf(stderr, "%s:%d: failed: %s\n", __FILE__, line, condition);
    ++failures;
}

#define CHECK(condition) check(condition, #condition, __LINE__)

static bool is_text(rondo_text text, const char* expected) {
    return text.data != NULL && text.size == strlen(expected) &&
           memcmp(text.data, expected, text.size) == 0;
}

// Frees the error, so that its pointer can be used again.
static bool failed_with(rondo_error** error, const char* code) {
    const bool matches = *error != NULL && strcmp((*error)->code, code) == 0;
    rondo_error_free(*error);
    *error = NULL;
    return matches;
}

static void* allocate(void* live_bytes, size_t size) {
    *(size_t*)live_bytes += size;
    return malloc(size);
}

static void deallocate(void* live_bytes, void* block, size_t size) {
    *(size_t*)live_bytes -= size;
    free(block);
}

// Bindings for other languages copy these numbers.
static void constants_keep_their_values(void) {
    CHECK(RONDO_IMPLICIT_SOME == 1 && RONDO_UNWRAP_NEWTYPES == 2);
    CHECK(RONDO_UNWRAP_VARIANT_NEWTYPES == 4 && RONDO_EXPLICIT_STRUCT_NAMES == 8);
    CHECK(RONDO_STYLE_PRETTY == 0 && RONDO_STYLE_ONE_LINE == 1 && RONDO_STYLE_COMPACT == 2);

    const rondo_kind kinds[] = {
        RONDO_KIND_MISSING,   RONDO_KIND_BOOLEAN, RONDO_KIND_INTEGER, RONDO_KIND_FLOAT,
        RONDO_KIND_CHARACTER, RONDO_KIND_STRING,  RONDO_KIND_BYTES,   RONDO_KIND_NONE,
        RONDO_KIND_NAME,      RONDO_KIND_RANGE,   RONDO_KIND_UNIT,    RONDO_KIND_SOME,
        RONDO_KIND_TUPLE,     RONDO_KIND_STRUCT,  RONDO_KIND_LIST,    RONDO_KIND_MAP};
    rondo_document* document = rondo_parse(
        "[true, 1, 1.5, 'a', \"a\", b\"a\", None, A, 1..2, (), Some(1), (1, 2), (a: 1), [], {}]",
        RONDO_TERMINATED, NULL, NULL);
    for (size_t i = 1; i < 16; ++i) {
        CHECK(kinds[i] == (rondo_kind)i);
        CHECK(rondo_kind_of(rondo_at(rondo_root(document), i - 1)) == kinds[i]);
    }
    const rondo_value zero = {{0}};
    CHECK(kinds[0] == 0 && rondo_kind_of(zero) == kinds[0]);
    rondo_document_free(document);
}

static void parses_with_options(void) {
    size_t live_bytes = 0;
    rondo_error* error = NULL;
    rondo_parse_options options = {
        .file = "a.ron",
        .allocator = {.allocate = allocate, .deallocate = deallocate, .context = &live_bytes},
        .max_size = 12,
        .max_depth = 2,
        .extensions = RONDO_UNWRAP_VARIANT_NEWTYPES,
        .borrow = true};
    const char* text = "Some(a: 1) and no more";
    rondo_document* document = rondo_parse(text, 10, &options, &error);
    CHECK(document != NULL && error == NULL && live_bytes > 0);
    CHECK(rondo_source(rondo_root(document)).data == text);
    rondo_document_free(document);
    CHECK(live_bytes == 0);

    CHECK(!rondo_parse(text, RONDO_TERMINATED, &options, &error));
    CHECK(failed_with(&error, "too-large"));
    CHECK(!rondo_parse("[[[[1]]]]", RONDO_TERMINATED, &options, &error));
    CHECK(failed_with(&error, "too-deep"));

    CHECK(!rondo_parse("[1,\n 2 3]", RONDO_TERMINATED, &options, &error));
    if (error != NULL) {
        CHECK(strcmp(error->file, "a.ron") == 0 && error->line == 2 && error->column == 4);
        CHECK(error->offset == 7 && error->length <= 1);
        CHECK(error->message[0] != '\0' && strstr(error->report, error->message) != NULL);
    }
    CHECK(failed_with(&error, "missing-comma"));
}

static void walks_and_reads(void) {
    rondo_error* error = NULL;
    rondo_document* document = rondo_parse(
        "Hero(on: true, hp: -0x10, big: 18446744073709551615, speed: 1.5, mark: 'a',"
        " name: \"a\\n\", raw: b\"ab\", reach: 1..=2, pet: Some(7), keys: {\"up\": 3})",
        RONDO_TERMINATED, NULL, &error);
    const rondo_value root = rondo_root(document);
    CHECK(rondo_size(root) == 10 && is_text(rondo_name(root), "Hero"));
    CHECK(is_text(rondo_field_name(rondo_at(root, 1)), "hp"));
    CHECK(is_text(rondo_source(rondo_field(root, "hp")), "-0x10"));
    CHECK(is_text(rondo_source(rondo_unwrap(rondo_field(root, "pet"))), "7"));
    CHECK(is_text(rondo_source(rondo_query(root, "keys[\"up\"]", &error)), "3"));

    bool boolean = false;
    int64_t integer = 0;
    uint64_t big = 0;
    float single = 0;
    double number = 0;
    uint32_t character = 0;
    rondo_text text = {.data = NULL, .size = 0};
    rondo_range range = {.start = {{0}}, .end = {{0}}, .inclusive = false};
    CHECK(rondo_read_bool(rondo_field(root, "on"), &boolean, &error) && boolean);
    CHECK(rondo_read_int(rondo_field(root, "hp"), &integer, &error) && integer == -16);
    CHECK(rondo_read_uint(rondo_field(root, "big"), &big, &error) && big == UINT64_MAX);
    CHECK(rondo_read_float(rondo_field(root, "speed"), &single, &error) && single == 1.5F);
    CHECK(rondo_read_double(rondo_field(root, "hp"), &number, &error) && number == -16.0);
    CHECK(rondo_read_char(rondo_field(root, "mark"), &character, &error) && character == 'a');
    CHECK(rondo_read_string(rondo_field(root, "name"), &text, &error) && is_text(text, "a\n"));
    CHECK(rondo_read_bytes(rondo_field(root, "raw"), &text, &error) && is_text(text, "ab"));
    CHECK(rondo_read_range(rondo_field(root, "reach"), &range, &error) && range.inclusive);
    CHECK(is_text(rondo_source(range.start), "1") && is_text(rondo_source(range.end), "2"));
    CHECK(error == NULL);

    rondo_iterator items = rondo_items(rondo_field(root, "keys"));
    rondo_value key;
    rondo_value value;
    CHECK(rondo_next(&items, &key, &value));
    CHECK(is_text(rondo_source(key), "\"up\"") && is_text(rondo_source(value), "3"));
    CHECK(!rondo_next(&items, NULL, NULL));

    CHECK(!rondo_read_int(rondo_field(root, "big"), &integer, &error) && integer == -16);
    CHECK(!rondo_read_int(rondo_field(root, "name"), &integer, &error));
    CHECK(failed_with(&error, "out-of-range"));
    CHECK(!rondo_read_int(rondo_at(rondo_field(root, "gone"), 0), &integer, &error));
    CHECK(failed_with(&error, "missing-value"));
    rondo_reject(rondo_field(root, "hp"), "too low", &error);
    CHECK(error != NULL && strstr(error->message, "too low") != NULL);
    CHECK(failed_with(&error, "invalid-value"));
    rondo_document_free(document);
}

static void edits(void) {
    rondo_error* error = NULL;
    rondo_document* document = rondo_parse("( a: 1 /* one */, b: [2, 3], c: 4, d: 5, e: 6 )",
                                           RONDO_TERMINATED, NULL, NULL);
    const rondo_value root = rondo_root(document);
    rondo_editor* editor = rondo_editor_new(document);
    rondo_edit_set(editor, rondo_field(root, "a"), rondo_int(-1));
    rondo_edit_insert(editor, rondo_field(root, "b"), RONDO_AT_END, rondo_uint(9));
    rondo_edit_remove(editor, rondo_field(root, "c"));
    rondo_edit_rename(editor, rondo_field(root, "d"), rondo_string("f", 1));
    rondo_edit_put(editor, root, rondo_string("e", RONDO_TERMINATED), rondo_ron("Key(1)", 6));
    CHECK(is_text(rondo_editor_save(editor, &error),
                  "( a: -1 /* one */, b: [2, 3, 9], f: 5, e: Key(1) )"));

    const rondo_input no_value = {{0}};
    rondo_edit_set(editor, root, no_value);
    CHECK(rondo_editor_save(editor, &error).data == NULL && error != NULL);
    rondo_error_free(error);
    error = NULL;
    CHECK(rondo_editor_save(NULL, &error).data == NULL && failed_with(&error, "invalid-argument"));
    rondo_editor_free(editor);
    rondo_document_free(document);
}

static void writes(void) {
    rondo_error* error = NULL;
    rondo_write_options options = {0};
    options.style = RONDO_STYLE_COMPACT;
    rondo_writer* writer = rondo_writer_new(&options);
    rondo_write_begin(writer, RONDO_KIND_STRUCT, "All");
    rondo_write_field(writer, "items");
    rondo_write_begin(writer, RONDO_KIND_LIST, NULL);
    rondo_write_value(writer, rondo_bool(true));
    rondo_write_value(writer, rondo_float(0.1F));
    rondo_write_value(writer, rondo_double(2.0));
    rondo_write_value(writer, rondo_char('a'));
    rondo_write_value(writer, rondo_bytes("ab", 2));
    rondo_write_name(writer, "Sword");
    rondo_write_end(writer);
    rondo_write_end(writer);
    CHECK(
        is_text(rondo_writer_text(writer, &error), "All(items:[true,0.1,2.0,'a',b\"ab\",Sword])"));
    rondo_writer_free(writer);

    size_t live_bytes = 0;
    const rondo_allocator allocator = {allocate, deallocate, &live_bytes};
    writer = rondo_writer_new(&(rondo_write_options){.allocator = allocator,
                                                     .style = RONDO_STYLE_PRETTY,
                                                     .extensions = RONDO_IMPLICIT_SOME,
                                                     .crlf = true});
    rondo_write_comment(writer, "note");
    rondo_write_value(writer, rondo_int(1));
    const rondo_text text = rondo_writer_text(writer, &error);
    char copy[100];
    snprintf(copy, sizeof copy, "%.*s", (int)text.size, text.data != NULL ? text.data : "");
    CHECK(strstr(copy, "#![enable(implicit_some)]") != NULL && strstr(copy, "// note\r\n") != NULL);
    CHECK(error == NULL && live_bytes > 0);
    rondo_writer_free(writer);
    CHECK(live_bytes == 0);
}

int main(void) {
    constants_keep_their_values();
    parses_with_options();
    walks_and_reads();
    edits();
    writes();
    return failures == 0 ? 0 : 1;
}
