// One version of a file, as `diff` and `merge` are given it.
#pragma once

#include <string_view>

#include "rondo/parser.h"

namespace rondo::cli {

// Git hands over an empty file for a version that does not exist, which gives an empty Document.
// The Document borrows `text`.
inline Result<Document> parse_version(std::string_view text, std::string_view name) {
    if (text.empty()) return Document();
    return parse(Buffer::borrow(text), {.file = name});
}

}  // namespace rondo::cli
