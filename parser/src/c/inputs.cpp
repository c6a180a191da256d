
#include "c/bridge.h"
#include "rondo/detail/bit_cast.h"

namespace rondo::detail::c_api {
namespace {

rondo_input make_input(Input::Type type, std::uint64_t bits, std::string_view text = {}) noexcept {
    return pack<rondo_input>(Input{type, bits, text});
}

}  // namespace

// In a namespace these are new declarations, so each says again that it is exported.
extern "C" {

RONDO_API rondo_input rondo_bool(bool value) {
    return make_input(Input::Type::boolean, value ? 1 : 0);
}

RONDO_API rondo_input rondo_int(int64_t value) {
    return make_input(Input::Type::signed_integer, static_cast<std::uint64_t>(value));
}

RONDO_API rondo_input rondo_uint(uint64_t value) {
    return make_input(Input::Type::unsigned_integer, value);
}

RONDO_API rondo_input rondo_float(float value) {
    return make_input(Input::Type::float32, rondo::detail::bit_cast<std::uint32_t>(value));
}

RONDO_API rondo_input rondo_double(double value) {
    return make_input(Input::Type::float64, rondo::detail::bit_cast<std::uint64_t>(value));
}

RONDO_API rondo_input rondo_char(uint32_t code_point) {
    return make_input(Input::Type::character, code_point);
}

RONDO_API rondo_input rondo_string(const char* text, size_t size) {
    return make_input(Input::Type::string, 0, to_view(text, size));
}

RONDO_API rondo_input rondo_bytes(const void* bytes, size_t size) {
    return make_input(Input::Type::bytes, 0, to_view(static_cast<const char*>(bytes), size));
}

RONDO_API rondo_input rondo_ron(const char* text, size_t size) {
    return make_input(Input::Type::ron, 0, to_view(text, size));
}

}  // extern "C"
}  // namespace rondo::detail::c_api
