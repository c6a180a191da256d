#pragma once

#include <string>

#include "rondo/diagnostic.h"

namespace rondo::cli {

// One JSON object and a newline.
std::string to_json_line(const Diagnostic& diagnostic);

}  // namespace rondo::cli
