// Lays a document out afresh, changing only white space and trailing commas.
//
//     rondo::Result<rondo::Buffer> text = rondo::format(document);
//
// Every comment, header and spelling is kept, as are the byte-order mark, the line ending, single
// blank lines and the columns that the author aligned. Each comment stays with the same item.
#pragma once

#include <cstdint>
#include <string_view>

#include "rondo/buffer.h"
#include "rondo/document.h"
#include "rondo/export.h"
#include "rondo/result.h"

namespace rondo {

struct FormatOptions {
    // No white space but the line breaks that comments need, and the final line ending.
    bool compact = false;
    // A container that would pass this column is broken over lines.
    std::uint32_t width = 100;
    // One level of indentation: at most 16 spaces or tabs. A tab counts as four columns.
    std::string_view indent = "    ";
    // Indent as the document already does. `indent` then serves only if it has no indented line.
    bool keep_indent = false;
};

// The document's text, laid out afresh, on the document's allocator. Formatting it again changes
// nothing. Fails for an empty document, an invalid indent or a lack of memory.
RONDO_API Result<Buffer> format(const Document& document, const FormatOptions& options = {});

}  // namespace rondo
