// What including the parser costs the compiler.
#include "harness/compiling.h"
#include "harness/rows.h"

namespace rondo::bench {

RONDO_BENCH_ROWS(headers, add_include_rows) {
    rows.add("include rondo/parser.h", compiling("Rondo", "#include <rondo/parser.h>\n", "-O2"),
             compiling("string and vector", "#include <string>\n#include <vector>\n", "-O2"),
             at_most(1.5));
}

}  // namespace rondo::bench
