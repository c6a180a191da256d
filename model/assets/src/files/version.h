#pragma once

#include <cstdint>
#include <string>

#include "messages.h"
#include "rondo/value.h"

namespace rondo::detail {

// Refuses a file whose `version` is above ours. Whether it must have one is the caller's matter.
inline Result<> refuse_newer_version(const Value& root) {
    const Value version = root["version"];
    const WideInteger number = version.get_or(WideInteger{});
    if (number.negative || (number.high == 0 && number.low <= 1)) return {};
    return Diagnostic{"newer-version",
                      "this file has version " + printable(version.text(), 40) +
                          ", and this Rondo reads only version 1",
                      version.place()};
}

}  // namespace rondo::detail
