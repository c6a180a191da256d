// The `.8xv` file, which carries one application variable to or from a calculator.
// In all MExp headers, an argument `file` names the bytes in diagnostics.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "rondo/export.h"
#include "rondo/result.h"

namespace rondo::mexp {

// What a file says besides the variable's name and content.
struct Envelope {
    static constexpr std::uint8_t archived = 0x80;

    std::string comment{};  // up to 42 bytes
    std::uint8_t product = 0;
    std::uint8_t version = 0;
    std::uint8_t flags = 0;
    bool old_header = false;  // which has no room for `version` and `flags`
};

struct Variable {
    std::string name{};     // up to 8 bytes
    std::string payload{};  // up to 65,516 bytes
    Envelope envelope{};
};

// Whether the bytes begin as a `.8xv` file does.
[[nodiscard]] RONDO_API bool is_8xv(std::string_view bytes) noexcept;

// Reads a whole `.8xv` file, and checks every size and the checksum. `file` names it in
// diagnostics.
RONDO_API Result<Variable> read_variable(std::string_view bytes, std::string_view file = {});
// A variable as a whole `.8xv` file. What read_variable() gave is written as the same bytes.
RONDO_API Result<std::string> write_variable(const Variable& variable);

}  // namespace rondo::mexp
