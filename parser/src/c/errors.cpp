#include <cstdlib>
#include <string>

#include "c/bridge.h"
#include "compact.h"
#include "rondo/detail/heap_guard.h"

namespace rondo::detail::c_api {
namespace {

// Reporting this must not need memory.
constexpr rondo_error no_memory_error{
    "out-of-memory", "out of memory", "error: out of memory\n", "", 0, 0, 0, 0};

const char* append_terminated(char*& at, std::string_view text) noexcept {
    char* const start = at;
    at += text.copy(at, text.size());
    *at++ = '\0';
    return start;
}

}  // namespace

// One block holds the struct and its strings.
RONDO_COMPACT void set_error(rondo_error** error, const Diagnostic& diagnostic) RONDO_TRY {
    if (!wants_error(error)) return;
    *error = const_cast<rondo_error*>(&no_memory_error);
    if (diagnostic.code == no_memory_error.code) return;
    const Place& place = diagnostic.place;
    const std::string report = to_string(diagnostic);
    void* block = std::malloc(sizeof(rondo_error) + diagnostic.code.size() +
                              diagnostic.message.size() + report.size() + place.file.size() + 4);
    if (block == nullptr) return;
    char* at = static_cast<char*>(block) + sizeof(rondo_error);
    *error = new (block) rondo_error{append_terminated(at, diagnostic.code),
                                     append_terminated(at, diagnostic.message),
                                     append_terminated(at, report),
                                     append_terminated(at, place.file),
                                     place.offset,
                                     place.length,
                                     place.line,
                                     place.column};
}
RONDO_ON_OUT_OF_MEMORY(return)

RONDO_COMPACT Diagnostic invalid_argument(std::string_view message) RONDO_TRY {
    return {"invalid-argument", std::string(message)};
}
RONDO_OR_OUT_OF_MEMORY

// In a namespace these are new declarations, so each says again that it is exported.
extern "C" {

RONDO_API void rondo_error_free(rondo_error* error) {
    if (error != &no_memory_error) std::free(error);
}

RONDO_COMPACT RONDO_API void rondo_reject(rondo_value value, const char* message,
                                          rondo_error** error) RONDO_TRY {
    if (!wants_error(error)) return;
    const Value subject = to_value(value);
    if (!subject) return set_error(error, subject.error());
    set_error(error, {"invalid-value", printable(to_view(message)), subject.place()});
}
RONDO_ON_OUT_OF_MEMORY(set_error(error, out_of_memory()))

}  // extern "C"
}  // namespace rondo::detail::c_api
