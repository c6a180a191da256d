// Reads a text into bound types, writes it again, and writes a second one, which follows a zero
// byte, back into the first.
#include <string_view>

#include "support/binding_laws.h"
#include "support/by_value.h"
#include "support/twins.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    rondo::fuzz::require_binding_laws<rondo::twins::Twin>(rondo::fuzz::as_text(data, size));
    return 0;
}

FUZZ_BY_VALUE(std::string_view("\0", 1))
