// As bind.cpp, for types with attributes and owned values.
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "rondo/owned_value.h"
#include "support/attribute_twins.h"
#include "support/binding_laws.h"
#include "support/by_value.h"

namespace {

struct Opaque {
    rondo::OwnedValue value;
    std::optional<rondo::OwnedValue> maybe;
    std::map<std::string, rondo::OwnedValue> rest;
};
RONDO_STRUCT(Opaque, value, maybe, (rest, flatten));

using Input = std::variant<rondo::twins::Attributed, Opaque>;
RONDO_VARIANT((Input, untagged), Attributed, Opaque);

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    rondo::fuzz::require_binding_laws<Input>(rondo::fuzz::as_text(data, size));
    return 0;
}

FUZZ_BY_VALUE(std::string_view("\0", 1))
