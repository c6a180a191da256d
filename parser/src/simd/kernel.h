// The functions that differ by instruction set.
#pragma once

#include <cstdint>

#include "rondo/parser.h"

namespace rondo::detail {

class Lexer;
struct Cursor;

struct KernelTable {
    // Each skips valid UTF-8 up to its stop, in blocks that start before `limit`. It may give up
    // sooner, between characters.
    using Skip = const char* (*)(const char* at, const char* limit) noexcept;
    Skip to_quote_or_backslash;
    Skip to_line_end;
    Skip to_star_or_slash;
    // Reads on for as long as the text has common forms. It may read nothing.
    void (*run_fast_loop)(Lexer* lexer, Cursor* cursor) noexcept;
    // Skips plain strings and counts the brackets between them in `*open`, up to a closing bracket
    // that finds it at 0. It may give up sooner, outside a string. It reads the byte before `at`.
    const char* (*skip_brackets)(const char* at, const char* end, std::uint64_t* open) noexcept;
};

// The functions of a kernel, or null if this build or processor cannot run it.
const KernelTable* find_kernel(Kernel kernel) noexcept;

}  // namespace rondo::detail
