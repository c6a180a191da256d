// Rondo for C99, and for languages that bind to C: read, edit, write, format and validate RON.
//
//     rondo_error* error = NULL;
//     rondo_document* document = rondo_parse(text, size, NULL, &error);
//     int64_t width = 640;
//     rondo_read_int(rondo_at(rondo_field(rondo_root(document), "size"), 0), &width, &error);
//     if (error) fputs(error->report, stderr);
//     rondo_error_free(error);
//     rondo_document_free(document);
//
// Ownership:
// - Documents, editors, writers, buffers, schemas and errors are yours, each to be passed to its
//   _free function.
// - Values, iterators, editors and the texts read from a value point into their document, and must
//   not outlive it. An error points into nothing.
// - Whatever you pass in is copied, unless it is an allocator's context or a borrowed text.
//
// Any pointer may be NULL. A NULL document has a missing root, a missing value passes its failure
// on, and a NULL editor or writer ignores calls and fails at the end. So test once, after a chain.
//
// Any number of threads may read one document. An editor or writer is for one thread at a time.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "rondo/export.h"

#ifdef __cplusplus
extern "C" {
#endif

// Text

// Not terminated. Print it with `printf("%.*s", (int)text.size, text.data)`.
typedef struct rondo_text {
    const char* data;
    size_t size;
} rondo_text;

// In place of a size: the text ends at its first zero byte.
#define RONDO_TERMINATED SIZE_MAX

// Errors

// Where a function takes `rondo_error** error`, pass NULL, or the address of a pointer that starts
// as NULL. A failure sets it if it still is NULL, so several calls can share it and the first wins.
// Only Rondo makes errors: a later version may add members at the end.
typedef struct rondo_error {
    const char* code;     // stable, such as "missing-comma"
    const char* message;  // one line
    const char* report;   // with the place, the source line and the notes; ends in a newline
    const char* file;     // "" if the text has no name
    uint64_t offset;      // in bytes
    uint64_t length;
    uint32_t line;    // from 1; 0 if the error has no place
    uint32_t column;  // from 1, in Unicode scalar values
} rondo_error;

RONDO_API void rondo_error_free(rondo_error* error);

// Parsing

// All zero, it uses malloc. `context` must outlive everything allocated through it.
typedef struct rondo_allocator {
    // Returns memory aligned as malloc's is, or NULL, which becomes an `out-of-memory` error.
    void* (*allocate)(void* context, size_t size);
    // May be NULL, for an arena that is dropped whole.
    void (*deallocate)(void* context, void* block, size_t size);
    void* context;
} rondo_allocator;

// What `#![enable(...)]` can switch on, as flags.
enum {
    RONDO_IMPLICIT_SOME = 1,
    RONDO_UNWRAP_NEWTYPES = 2,
    RONDO_UNWRAP_VARIANT_NEWTYPES = 4,
    RONDO_EXPLICIT_STRUCT_NAMES = 8
};

// A member that is zero has its default.
typedef struct rondo_parse_options {
    const char* file;  // names the text in errors
    rondo_allocator allocator;
    uint64_t max_size;    // 2 GiB
    uint32_t max_depth;   // 1,000,000
    uint32_t extensions;  // enabled as if the text had the header
    bool borrow;          // no copy: the text must outlive the document, unchanged
} rondo_parse_options;

typedef struct rondo_document rondo_document;

// NULL after an error.
RONDO_API rondo_document* rondo_parse(const char* text, size_t size,
                                      const rondo_parse_options* options, rondo_error** error);
RONDO_API void rondo_document_free(rondo_document* document);
// The flags of the extensions that its headers or its options enable.
RONDO_API uint32_t rondo_extensions(const rondo_document* document);

// Walking

// A handle, to copy freely. All zero, it is a missing value.
typedef struct rondo_value {
    uint64_t opaque[8];
} rondo_value;

typedef int rondo_kind;
enum {
    RONDO_KIND_MISSING,  // the result of a lookup that failed
    RONDO_KIND_BOOLEAN,
    RONDO_KIND_INTEGER,
    RONDO_KIND_FLOAT,
    RONDO_KIND_CHARACTER,
    RONDO_KIND_STRING,
    RONDO_KIND_BYTES,
    RONDO_KIND_NONE,
    RONDO_KIND_NAME,  // Sword
    RONDO_KIND_RANGE,
    RONDO_KIND_UNIT,  // ()
    RONDO_KIND_SOME,
    RONDO_KIND_TUPLE,
    RONDO_KIND_STRUCT,
    RONDO_KIND_LIST,
    RONDO_KIND_MAP
};

RONDO_API rondo_value rondo_root(const rondo_document* document);
RONDO_API rondo_kind rondo_kind_of(rondo_value value);

// A struct's field, or the value of a map's string key. Of duplicates, the last.
RONDO_API rondo_value rondo_field(rondo_value container, const char* name);
// An item by position. This and rondo_size() walk the items: to visit them all, iterate.
RONDO_API rondo_value rondo_at(rondo_value container, size_t index);
RONDO_API size_t rondo_size(rondo_value container);
// The value at a path such as `window.size[0]` or `bindings["up"]`, or a missing one.
RONDO_API rondo_value rondo_query(rondo_value from, const char* path, rondo_error** error);
// `x` for `Some(x)`; anything else as it is.
RONDO_API rondo_value rondo_unwrap(rondo_value value);

typedef struct rondo_iterator {
    uint64_t opaque[8];
} rondo_iterator;

// The items of any container in file order, duplicates too. Other values have none.
RONDO_API rondo_iterator rondo_items(rondo_value container);
// False at the end. `key` receives a map's key, and otherwise a missing value.
RONDO_API bool rondo_next(rondo_iterator* items, rondo_value* key, rondo_value* value);

// A bare name, or that of a tuple or struct. These three are empty where they do not apply.
RONDO_API rondo_text rondo_name(rondo_value value);
// The name of the field that holds the value.
RONDO_API rondo_text rondo_field_name(rondo_value value);
// The value as it is written. It is also the way to an integer of more than 64 bits.
RONDO_API rondo_text rondo_source(rondo_value value);

// The bytes [begin, end) of the document's text.
typedef struct rondo_span {
    uint32_t begin;
    uint32_t end;
} rondo_span;

// Where rondo_source() lies. Empty for a missing value.
RONDO_API rondo_span rondo_span_of(rondo_value value);
// Where the name of the value's field is written, with its `r#`. Empty outside a struct.
RONDO_API rondo_span rondo_field_span(rondo_value value);

// Reading. After a failure `*out` is as it was, so it can hold the default.

RONDO_API bool rondo_read_bool(rondo_value value, bool* out, rondo_error** error);
RONDO_API bool rondo_read_int(rondo_value value, int64_t* out, rondo_error** error);
RONDO_API bool rondo_read_uint(rondo_value value, uint64_t* out, rondo_error** error);
// Rounded once. An integer serves.
RONDO_API bool rondo_read_float(rondo_value value, float* out, rondo_error** error);
RONDO_API bool rondo_read_double(rondo_value value, double* out, rondo_error** error);
RONDO_API bool rondo_read_char(rondo_value value, uint32_t* out, rondo_error** error);
// With escapes resolved, so it may hold zero bytes. A string is UTF-8.
RONDO_API bool rondo_read_string(rondo_value value, rondo_text* out, rondo_error** error);
RONDO_API bool rondo_read_bytes(rondo_value value, rondo_text* out, rondo_error** error);

typedef struct rondo_range {
    rondo_value start;  // each is missing if it is not written
    rondo_value end;
    bool inclusive;
} rondo_range;

RONDO_API bool rondo_read_range(rondo_value value, rondo_range* out, rondo_error** error);

// Makes an `invalid-value` error with your own message and the value's place. For a missing value,
// the error is that of the lookup.
RONDO_API void rondo_reject(rondo_value value, const char* message, rondo_error** error);

// New values, for editing and writing

// It points to the text that it was made from, so pass it on and don't keep it. All zero, it is
// no value.
typedef struct rondo_input {
    uint64_t opaque[4];
} rondo_input;

RONDO_API rondo_input rondo_bool(bool value);
RONDO_API rondo_input rondo_int(int64_t value);
RONDO_API rondo_input rondo_uint(uint64_t value);
RONDO_API rondo_input rondo_float(float value);
RONDO_API rondo_input rondo_double(double value);
RONDO_API rondo_input rondo_char(uint32_t code_point);
// Always one string, whatever is in it. It must be UTF-8.
RONDO_API rondo_input rondo_string(const char* text, size_t size);
RONDO_API rondo_input rondo_bytes(const void* bytes, size_t size);
// RON text such as `None` or `Key(1, 2)`: exactly one value, with no header or comment around it.
RONDO_API rondo_input rondo_ron(const char* text, size_t size);

// Editing. The document never changes: values and indexes keep the meaning they had before the
// first edit. The first edit that fails is remembered, and saving reports it.

typedef struct rondo_editor rondo_editor;

// The index after the last item.
#define RONDO_AT_END SIZE_MAX

// Its memory comes from the document's allocator. NULL if there is none, or no document.
RONDO_API rondo_editor* rondo_editor_new(const rondo_document* document);
RONDO_API void rondo_editor_free(rondo_editor* editor);

// Replaces a value. The comments around it stay.
RONDO_API void rondo_edit_set(rondo_editor* editor, rondo_value target, rondo_input value);
// Replaces the value that a struct or map has for `key`, or adds one. A field's key is a string.
RONDO_API void rondo_edit_put(rondo_editor* editor, rondo_value container, rondo_input key,
                              rondo_input value);
// Adds to a list or tuple.
RONDO_API void rondo_edit_insert(rondo_editor* editor, rondo_value container, size_t index,
                                 rondo_input value);
// Removes an item, field or entry with its own comments.
RONDO_API void rondo_edit_remove(rondo_editor* editor, rondo_value item);
// Gives the field or entry that has this value another key.
RONDO_API void rondo_edit_rename(rondo_editor* editor, rondo_value item, rondo_input key);

// The new text, which the editor owns until it is saved again or freed. After an error, `data` is
// NULL.
RONDO_API rondo_text rondo_editor_save(rondo_editor* editor, rondo_error** error);

// Writing. The text is valid RON or there is none: the first mistake is remembered.

typedef struct rondo_writer rondo_writer;

enum {
    RONDO_STYLE_PRETTY,
    RONDO_STYLE_ONE_LINE,  // (a: 1, b: [2, 3])
    RONDO_STYLE_COMPACT    // (a:1,b:[2,3])
};

// A member that is zero has its default.
typedef struct rondo_write_options {
    rondo_allocator allocator;
    int style;
    uint32_t extensions;  // written as a header
    bool crlf;
} rondo_write_options;

// NULL if memory ran out.
RONDO_API rondo_writer* rondo_writer_new(const rondo_write_options* options);
RONDO_API void rondo_writer_free(rondo_writer* writer);

// Opens a struct, tuple, list, map or Some. Only the first two take a name, and it may be NULL.
// A map takes keys and values in turn.
RONDO_API void rondo_write_begin(rondo_writer* writer, rondo_kind kind, const char* name);
RONDO_API void rondo_write_end(rondo_writer* writer);
// Names the next value of a struct.
RONDO_API void rondo_write_field(rondo_writer* writer, const char* name);
RONDO_API void rondo_write_value(rondo_writer* writer, rondo_input value);
// A bare name, such as `Sword`.
RONDO_API void rondo_write_name(rondo_writer* writer, const char* name);
RONDO_API void rondo_write_comment(rondo_writer* writer, const char* text);

// The text, once exactly one value is complete. The writer owns it until the next call on that
// writer. After an error, `data` is NULL.
RONDO_API rondo_text rondo_writer_text(rondo_writer* writer, rondo_error** error);

// Formatting changes only white space and trailing commas.

// A member that is zero has its default.
typedef struct rondo_format_options {
    uint32_t width;      // 100 columns
    const char* indent;  // four spaces; at most 16 spaces or tabs
    bool keep_indent;    // as the document is indented, if it is
    bool compact;        // no white space that is not needed
} rondo_format_options;

// A text that you own. It takes its memory from the document's allocator, and may outlive the
// document.
typedef struct rondo_buffer rondo_buffer;

// The document's text, laid out afresh. NULL after an error.
RONDO_API rondo_buffer* rondo_format(const rondo_document* document,
                                     const rondo_format_options* options, rondo_error** error);
// Valid until the buffer is freed. For NULL, `data` is NULL.
RONDO_API rondo_text rondo_buffer_text(const rondo_buffer* buffer);
RONDO_API void rondo_buffer_free(rondo_buffer* buffer);

// Validating

// Named types that may refer to each other, for one thread at a time.
typedef struct rondo_schemas rondo_schemas;

// NULL if memory ran out.
RONDO_API rondo_schemas* rondo_schemas_new(void);
RONDO_API void rondo_schemas_free(rondo_schemas* schemas);
// Adds the text of a schema under a name such as "game::Pet". Add them all first: once a value has
// been validated, this fails.
RONDO_API bool rondo_schemas_add(rondo_schemas* schemas, const char* type_name, const char* text,
                                 size_t size, rondo_error** error);

// `problem` is valid only during the call.
typedef void (*rondo_problem_handler)(void* context, const rondo_error* problem, bool is_warning);

// Whether the value fits the named type. `handler` gets each mismatch in file order, and `error`
// the first that is no warning, or the reason why nothing could be checked.
RONDO_API bool rondo_validate(rondo_schemas* schemas, const char* type_name, rondo_value value,
                              rondo_problem_handler handler, void* context, rondo_error** error);

#ifdef __cplusplus
}
#endif
