#include <string>

#include "c/bridge.h"
#include "compact.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/query.h"
#include "storage.h"

namespace rondo::detail::c_api {
namespace {

static_assert(RONDO_KIND_MISSING == static_cast<int>(Kind::missing) &&
              RONDO_KIND_MAP == static_cast<int>(Kind::map));

struct ItemCursor {
    const Tree* tree;
    const Node* next;
    const Node* end;
    bool keyed;
};

rondo_value to_handle(const Value& value) noexcept { return pack<rondo_value>(value); }

template <class T>
RONDO_COMPACT void report_unreadable(const Value& value, rondo_error** error) {
    set_error(error, value.get<T>().error());
}

template <class T>
bool read_or_report(const rondo_value& handle, T& out, rondo_error** error) {
    const Value value = to_value(handle);
    if (value.read(out)) return true;
    if (wants_error(error)) report_unreadable<T>(value, error);
    return false;
}

template <class T, class Out>
bool read_scalar(const rondo_value& value, Out* out, rondo_error** error) {
    T scalar{};
    if (!read_or_report(value, scalar, error)) return false;
    if (out != nullptr) *out = scalar;
    return true;
}

}  // namespace

Value to_value(const rondo_value& value) noexcept {
    const auto unpacked = unpack<Value>(value);
    return ValueAccess::node(unpacked) != nullptr ? unpacked : Value();
}

// In a namespace these are new declarations, so each says again that it is exported.
extern "C" {

RONDO_COMPACT RONDO_API rondo_document* rondo_parse(const char* text, size_t size,
                                                    const rondo_parse_options* options,
                                                    rondo_error** error) {
    const rondo_parse_options given = options != nullptr ? *options : rondo_parse_options{};
    ParseOptions settings{.file = to_view(given.file),
                          .allocator = to_allocator(given.allocator),
                          .extensions = to_extensions(given.extensions)};
    if (given.max_size != 0) settings.max_size = given.max_size;
    if (given.max_depth != 0) settings.max_depth = given.max_depth;

    const std::string_view input = to_view(text, size);
    Result<Document> parsed =
        given.borrow ? parse(Buffer::borrow(input), settings) : parse(input, settings);
    if (!parsed) {
        set_error(error, parsed.error());
        return nullptr;
    }
    auto* document = new_handle<rondo_document>(settings.allocator, std::move(*parsed));
    if (document == nullptr) set_error(error, out_of_memory());
    return document;
}

RONDO_API void rondo_document_free(rondo_document* document) { free_handle(document); }

RONDO_API uint32_t rondo_extensions(const rondo_document* document) {
    const Extensions enabled = document != nullptr ? document->document.extensions() : Extensions();
    return static_cast<uint32_t>(
        (enabled.implicit_some ? RONDO_IMPLICIT_SOME : 0) |
        (enabled.unwrap_newtypes ? RONDO_UNWRAP_NEWTYPES : 0) |
        (enabled.unwrap_variant_newtypes ? RONDO_UNWRAP_VARIANT_NEWTYPES : 0) |
        (enabled.explicit_struct_names ? RONDO_EXPLICIT_STRUCT_NAMES : 0));
}

RONDO_API rondo_value rondo_root(const rondo_document* document) {
    return to_handle(document != nullptr ? document->document.root() : Value());
}

RONDO_API rondo_kind rondo_kind_of(rondo_value value) {
    return static_cast<rondo_kind>(to_value(value).kind());
}

RONDO_API rondo_value rondo_field(rondo_value container, const char* name) {
    return to_handle(to_value(container)[to_view(name)]);
}

RONDO_API rondo_value rondo_at(rondo_value container, size_t index) {
    return to_handle(to_value(container)[index]);
}

RONDO_API size_t rondo_size(rondo_value container) { return to_value(container).size(); }

RONDO_COMPACT RONDO_API rondo_value rondo_query(rondo_value from, const char* path,
                                                rondo_error** error) {
    const Result<Value> found = query(to_value(from), to_view(path));
    if (!found) set_error(error, found.error());
    return to_handle(*found);
}

RONDO_API rondo_value rondo_unwrap(rondo_value value) {
    return to_handle(to_value(value).unwrapped());
}

RONDO_API rondo_iterator rondo_items(rondo_value container) {
    const Value value = to_value(container);
    if (value.empty()) return {};
    const Node* node = ValueAccess::node(value);
    return pack<rondo_iterator>(
        ItemCursor{ValueAccess::storage(value), node + 1, node->next(), value.kind() == Kind::map});
}

RONDO_API bool rondo_next(rondo_iterator* items, rondo_value* key, rondo_value* value) {
    if (items == nullptr) return false;
    auto cursor = unpack<ItemCursor>(*items);
    if (cursor.next == cursor.end) return false;
    const Node* item = cursor.keyed ? cursor.next->next() : cursor.next;
    if (key != nullptr) {
        *key = to_handle(cursor.keyed ? ValueAccess::make(cursor.tree, cursor.next) : Value());
    }
    if (value != nullptr) *value = to_handle(ValueAccess::make(cursor.tree, item));
    cursor.next = item->next();
    *items = pack<rondo_iterator>(cursor);
    return true;
}

RONDO_API rondo_text rondo_name(rondo_value value) { return to_text(to_value(value).name()); }

RONDO_API rondo_text rondo_field_name(rondo_value value) {
    return to_text(to_value(value).field_name());
}

RONDO_API rondo_text rondo_source(rondo_value value) { return to_text(to_value(value).text()); }

RONDO_API rondo_span rondo_span_of(rondo_value value) {
    const Span span = to_value(value).span();
    return {span.begin, span.end};
}

RONDO_API rondo_span rondo_field_span(rondo_value value) {
    const Span span = to_value(value).field_span();
    return {span.begin, span.end};
}

RONDO_API bool rondo_read_bool(rondo_value value, bool* out, rondo_error** error) {
    return read_scalar<bool>(value, out, error);
}

RONDO_API bool rondo_read_int(rondo_value value, int64_t* out, rondo_error** error) {
    return read_scalar<std::int64_t>(value, out, error);
}

RONDO_API bool rondo_read_uint(rondo_value value, uint64_t* out, rondo_error** error) {
    return read_scalar<std::uint64_t>(value, out, error);
}

RONDO_API bool rondo_read_float(rondo_value value, float* out, rondo_error** error) {
    return read_scalar<float>(value, out, error);
}

RONDO_API bool rondo_read_double(rondo_value value, double* out, rondo_error** error) {
    return read_scalar<double>(value, out, error);
}

RONDO_API bool rondo_read_char(rondo_value value, uint32_t* out, rondo_error** error) {
    return read_scalar<char32_t>(value, out, error);
}

RONDO_API bool rondo_read_string(rondo_value value, rondo_text* out, rondo_error** error) {
    std::string_view text;
    if (!read_or_report(value, text, error)) return false;
    if (out != nullptr) *out = to_text(text);
    return true;
}

RONDO_API bool rondo_read_bytes(rondo_value value, rondo_text* out, rondo_error** error) {
    Bytes bytes;
    if (!read_or_report(value, bytes, error)) return false;
    if (out != nullptr) *out = to_text({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    return true;
}

RONDO_COMPACT RONDO_API bool rondo_read_range(rondo_value value, rondo_range* out,
                                              rondo_error** error) RONDO_TRY {
    const Value range = to_value(value);
    if (range.kind() == Kind::range) {
        if (out == nullptr) return true;
        *out = {to_handle(range.range_start()), to_handle(range.range_end()),
                range.range_is_inclusive()};
        return true;
    }
    if (!wants_error(error)) return false;
    if (range) {
        const std::string message = std::string("expected a range, found ") +=
            describe(range.kind());
        set_error(error, {"wrong-kind", message, range.place()});
    } else {
        set_error(error, range.error());
    }
    return false;
}
RONDO_ON_OUT_OF_MEMORY(set_error(error, out_of_memory()); return false)

}  // extern "C"
}  // namespace rondo::detail::c_api
