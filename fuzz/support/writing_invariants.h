// What must hold for all that Rondo writes. Each returns the first violation, or nothing.
#pragma once

#include <string>

#include "generator/random.h"
#include "rondo/document.h"
#include "rondo/format.h"

namespace rondo::fuzz {

// The formatted text has equal data and the same spellings, comments and headers. Each comment
// has the same owner, and formatting the text again changes nothing.
std::string find_format_violation(const Document& document, const FormatOptions& options);

// A Writer's copy of the root, in each style, is equal to it.
std::string find_copy_violation(const Document& document);

// Makes random calls on a Writer, a few of them wrong. It must refuse just the wrong ones, and
// otherwise give a text that reads back as what it was given.
std::string find_writer_violation(Random& random);

}  // namespace rondo::fuzz
