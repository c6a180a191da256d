// The functions that differ by instruction set.
#pragma once

#include "rondo/parser.h"

namespace rondo::detail {

class Lexer;
struct Cursor;

struct KernelTable {
    // Skips valid UTF-8 up to `stop` or `other_stop`. It may give up sooner, between characters.
    const char* (*skip_text)(const char* at, const char* end, char stop, char other_stop) noexcept;
    // Reads on for as long as the text has common forms. It may read nothing.
    void (*run_fast_loop)(Lexer& lexer, Cursor& cursor) noexcept;
};

// Null for a kernel that is not supported.
const KernelTable* find_kernel(Kernel kernel) noexcept;

}  // namespace rondo::detail
