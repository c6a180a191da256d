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

void require_owned_copy(const rondo::Value& root) {
    rondo::OwnedValue owned = *rondo::OwnedValue::from(root);
    FUZZ_REQUIRE(rondo::equal(owned.value(), root));
    if (!owned.set_at("added", 1)) return;
    FUZZ_REQUIRE(*rondo::read_or(owned.value()["added"], 0) == 1);
    FUZZ_REQUIRE(owned.remove_at("added").ok());
    FUZZ_REQUIRE(*rondo::read_or(owned.value()["added"], 2) == 2);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view input = rondo::fuzz::as_text(data, size);
    rondo::fuzz::require_binding_laws<Input>(input);
    const rondo::Result<rondo::Document> document = rondo::parse(input.substr(0, input.find('\0')));
    if (document) require_owned_copy(document->root());
    return 0;
}

FUZZ_BY_VALUE(std::string_view("\0", 1))
