#include "support/require.h"

#include <cstdio>
#include <cstdlib>

namespace rondo::fuzz {

void fail(const char* file, int line, const char* condition, std::string_view detail) {
    std::fprintf(stderr, "%s:%d: property does not hold: %s\n", file, line, condition);
    if (!detail.empty()) {
        std::fwrite(detail.data(), 1, detail.size(), stderr);
        std::fputc('\n', stderr);
    }
    std::abort();
}

}  // namespace rondo::fuzz
