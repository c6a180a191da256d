// How binding fills an OwnedValue.
#pragma once

#include "bind/rules.h"
#include "rondo/owned_value.h"

namespace rondo::detail {

struct OwnedValueAccess {
    // Makes `out` hold the value that `text` is. After an error, `out` is as it was.
    static Result<> hold(Result<Buffer> text, Extensions extensions, OwnedValue& out);
    // Makes `out` hold a copy of a value. With `without_name`, only its parentheses are copied.
    static Result<> copy(const Value& value, bool without_name, Extensions extensions,
                         OwnedValue& out);
};

}  // namespace rondo::detail
