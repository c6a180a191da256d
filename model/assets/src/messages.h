// The pieces of this library's diagnostics.
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "rondo/detail/quoting.h"
#include "rondo/diagnostic.h"

namespace rondo::detail {

inline Place whole_file(std::string file) { return {.file = std::move(file)}; }

inline Diagnostic asset_warning(std::string_view code, std::string message, Place place) {
    return {code, std::move(message), std::move(place), {}, Severity::warning};
}

inline Diagnostic as_warning(Diagnostic diagnostic) {
    diagnostic.severity = Severity::warning;
    return diagnostic;
}

inline Diagnostic changed_during_scan(std::string file) {
    return {"io-changed", "this file changed during the scan, and was left alone; scan again",
            whole_file(std::move(file))};
}

}  // namespace rondo::detail
