// The `#![...]` headers before a document's value.
#pragma once

#include <string_view>

#include "read/lexer.h"

namespace rondo::detail {

struct ExtensionName {
    std::string_view name;
    bool Extensions::*flag;
};

inline constexpr ExtensionName known_extensions[] = {
    {"implicit_some", &Extensions::implicit_some},
    {"unwrap_newtypes", &Extensions::unwrap_newtypes},
    {"unwrap_variant_newtypes", &Extensions::unwrap_variant_newtypes},
    {"explicit_struct_names", &Extensions::explicit_struct_names},
};

// Reads the header whose `#` the lexer is at into the lexer's storage.
bool read_header(Lexer& lexer) noexcept;
// Reads all the headers into the lexer's storage, with the trivia around them.
bool read_headers(Lexer& lexer) noexcept;

}  // namespace rondo::detail
