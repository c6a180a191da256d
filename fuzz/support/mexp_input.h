// Wraps a fuzzer's bytes in a sound `.8xv` file, since no mutation would get past its checksum.
#pragma once

#include <string>
#include <string_view>

#include "rondo/mexp/tools.h"

namespace rondo::fuzz {

// Empty if the payload is too large.
inline std::string as_8xv(std::string_view name, std::string_view payload) {
    return *mexp::write_variable({std::string(name), std::string(payload)});
}

// The first error that inspect() finds, or nothing.
inline std::string mexp_error(std::string_view file) {
    for (const Diagnostic& finding : mexp::inspect(file)) {
        if (finding.severity == Severity::error) return to_string(finding);
    }
    return {};
}

}  // namespace rondo::fuzz
