// What binding costs the compiler.
#include <string>

#include "harness/compiling.h"
#include "harness/rows.h"

namespace rondo::bench {
namespace {

constexpr const char* standard_headers =
    "#include <map>\n#include <string>\n#include <variant>\n#include <vector>\n";

// Six fields each. Every struct holds the one before it: directly, or each fifth in a vector. All
// are read and written through the last.
std::string twenty_bound_structs() {
    std::string source = standard_headers;
    source += R"(#include <rondo/bind.h>
enum class Mode { off, on };
RONDO_ENUM(Mode, off, on);
using S0 = std::variant<int, std::string>;
RONDO_VARIANT(S0, Number, Text);
)";
    const char* const extras[] = {"bool", "std::vector<int>", "std::map<std::string, int>",
                                  "double"};
    for (int i = 1; i <= 20; ++i) {
        const std::string name = "S" + std::to_string(i);
        const std::string before = "S" + std::to_string(i - 1);
        source +=
            "struct " + name + " { int id = 0; float speed = 1; std::string name; Mode mode; ";
        source += std::string(extras[i % 4]) + " extra; ";
        source += (i % 5 == 0 ? "std::vector<" + before + ">" : before) + " inner; };\n";
        source += "RONDO_STRUCT(" + name + ", (id, required), speed, name, mode, extra, inner);\n";
    }
    return source + R"(
rondo::Result<> load(const rondo::Value& value, S20& out) { return rondo::read_into(value, out); }
rondo::Result<rondo::Buffer> save(const S20& object) { return rondo::to_ron(object); }
)";
}

}  // namespace

RONDO_BENCH_ROWS(bind, add_bind_compile_rows) {
    for (const std::string level : {"-O0", "-O2"}) {
        rows.add("compile 20 structs at " + level,
                 compiling("Rondo", twenty_bound_structs(), level),
                 compiling("four standard headers", standard_headers, level), at_most(3));
    }
}

}  // namespace rondo::bench
