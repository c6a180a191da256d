// The ways in which Rondo writes a document back to text.
#pragma once

#include <cstddef>

#include "rondo/buffer.h"
#include "rondo/document.h"

namespace rondo::oracle {

// `way` is any number. It picks the formatter, a writer that copies the root, or a writer that is
// handed each decoded value and has to spell it afresh; and one of their styles.
Result<Buffer> write_again(const Document& document, std::size_t way);

}  // namespace rondo::oracle
