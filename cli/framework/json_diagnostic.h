#pragma once

#include <string>
#include <string_view>

#include "rondo/diagnostic.h"

namespace rondo::cli {

// With its quotes. It is safe to print on a terminal.
std::string json_string(std::string_view any_bytes);

// One JSON object and a newline.
std::string to_json_line(const Diagnostic& diagnostic);

}  // namespace rondo::cli
