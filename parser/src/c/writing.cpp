#include "c/bridge.h"
#include "compact.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/detail/new_value.h"
#include "rondo/writer.h"

struct rondo_writer {
    rondo::Allocator allocator;
    rondo::Writer out;
};

namespace rondo::detail::c_api {
namespace {

static_assert(RONDO_STYLE_ONE_LINE == static_cast<int>(Style::one_line) &&
              RONDO_STYLE_COMPACT == static_cast<int>(Style::compact));

RONDO_COMPACT void write_ron(rondo_writer& writer, std::string_view text) RONDO_TRY {
    Parser parser({.allocator = writer.allocator, .extensions = writer.out.extensions()});
    const Result<Value> value = parse_one_value(parser, text);
    if (value.error().code == "not-one-value") {
        writer.out.fail(invalid_argument("RON text must be one value, with nothing around it"));
    }
    static_cast<void>(value ? writer.out.value(*value) : writer.out.fail(value.error()));
}
RONDO_ON_OUT_OF_MEMORY(writer.out.fail(out_of_memory()))

}  // namespace

// In a namespace these are new declarations, so each says again that it is exported.
extern "C" {

RONDO_COMPACT RONDO_API rondo_writer* rondo_writer_new(const rondo_write_options* options) {
    const rondo_write_options given = options != nullptr ? *options : rondo_write_options{};
    const bool has_style = given.style >= RONDO_STYLE_PRETTY && given.style <= RONDO_STYLE_COMPACT;
    const Allocator allocator = to_allocator(given.allocator);
    Writer out({.style = has_style ? static_cast<Style>(given.style) : Style::pretty,
                .crlf = given.crlf,
                .allocator = allocator});
    if (!has_style) out.fail(invalid_argument("the style is none of the RONDO_STYLE constants"));
    out.enable(to_extensions(given.extensions));
    return new_handle<rondo_writer>(allocator, std::move(out));
}

RONDO_COMPACT RONDO_API void rondo_writer_free(rondo_writer* writer) { free_handle(writer); }

RONDO_API void rondo_write_begin(rondo_writer* writer, rondo_kind kind, const char* name) {
    if (writer == nullptr) return;
    Writer& out = writer->out;
    if (kind == RONDO_KIND_STRUCT) {
        out.begin_struct(to_view(name));
    } else if (kind == RONDO_KIND_TUPLE) {
        out.begin_tuple(to_view(name));
    } else if (!to_view(name).empty()) {
        out.fail(invalid_argument("only a struct or tuple has a name"));
    } else if (kind == RONDO_KIND_LIST) {
        out.begin_list();
    } else if (kind == RONDO_KIND_MAP) {
        out.begin_map();
    } else if (kind == RONDO_KIND_SOME) {
        out.begin_some();
    } else {
        out.fail(invalid_argument("only a struct, tuple, list, map or Some can be begun"));
    }
}

RONDO_API void rondo_write_end(rondo_writer* writer) {
    if (writer != nullptr) writer->out.end();
}

RONDO_API void rondo_write_field(rondo_writer* writer, const char* name) {
    if (writer != nullptr) writer->out.field(to_view(name));
}

RONDO_API void rondo_write_value(rondo_writer* writer, rondo_input value) {
    if (writer == nullptr) return;
    unpack<Input>(value).visit([writer](auto scalar) { writer->out.value(scalar); },
                               [writer](std::string_view text) { write_ron(*writer, text); });
}

RONDO_API void rondo_write_name(rondo_writer* writer, const char* name) {
    if (writer != nullptr) writer->out.name(to_view(name));
}

RONDO_API void rondo_write_comment(rondo_writer* writer, const char* text) {
    if (writer != nullptr) writer->out.comment(to_view(text));
}

RONDO_COMPACT RONDO_API rondo_text rondo_writer_text(rondo_writer* writer, rondo_error** error) {
    if (writer == nullptr) {
        set_error(error, invalid_argument("the writer is NULL: there was no memory for it"));
        return {};
    }
    const Result<std::string_view> text = writer->out.text();
    if (text) return to_text(*text);
    set_error(error, text.error());
    return {};
}

}  // extern "C"
}  // namespace rondo::detail::c_api
