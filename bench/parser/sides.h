// Rondo's side of the parser's rows. As for the peers, the parser is reused and the text borrowed.
#pragma once

#include <cstddef>
#include <string>

#include "parser/workloads.h"
#include "rondo/parser.h"

namespace rondo::bench {

Side rondo_parse(const MakeTexts& make, std::string name = "Rondo",
                 Kernel kernel = Kernel::automatic);
// Parses, then walks the tree and reads every value, as simdjson_read() does on the twin. It fails
// unless the two walks add up to the same.
Side rondo_read(const Workload& workload);

// What a new document asks of the allocator, besides its text.
struct DocumentMemory {
    std::size_t kept;
    std::size_t peak;
};
DocumentMemory document_memory(const std::string& text);

}  // namespace rondo::bench
