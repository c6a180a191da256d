#include "c/bridge.h"
#include "compact.h"
#include "rondo/format.h"

struct rondo_buffer {
    rondo::Allocator allocator;
    rondo::Buffer text;
};

namespace rondo::detail::c_api {

// In a namespace these are new declarations, so each says again that it is exported.
extern "C" {

RONDO_COMPACT RONDO_API rondo_buffer* rondo_format(const rondo_document* document,
                                                   const rondo_format_options* options,
                                                   rondo_error** error) {
    if (document == nullptr) {
        set_error(error, invalid_argument("there is no document"));
        return nullptr;
    }
    const rondo_format_options given = options != nullptr ? *options : rondo_format_options{};
    FormatOptions settings{.compact = given.compact, .keep_indent = given.keep_indent};
    if (given.width != 0) settings.width = given.width;
    if (given.indent != nullptr) settings.indent = given.indent;
    Result<Buffer> text = format(document->document, settings);
    auto* buffer = text ? new_handle<rondo_buffer>(document->allocator, std::move(*text)) : nullptr;
    if (buffer == nullptr) set_error(error, text ? out_of_memory() : text.error());
    return buffer;
}

RONDO_API rondo_text rondo_buffer_text(const rondo_buffer* buffer) {
    return buffer != nullptr ? to_text(buffer->text.view()) : rondo_text{};
}

RONDO_API void rondo_buffer_free(rondo_buffer* buffer) { free_handle(buffer); }

}  // extern "C"
}  // namespace rondo::detail::c_api
