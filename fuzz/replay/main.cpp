// Runs one fuzz target on saved inputs, with no fuzzing engine, so that any compiler can.

#include <cstdint>
#include <cstdio>
#include <string_view>

#include "support/inputs.h"

#define RONDO_FUZZ_TARGET(name) extern "C" int rondo_fuzz_##name(const std::uint8_t*, std::size_t);
#include "fuzz_targets.inc"
#undef RONDO_FUZZ_TARGET

namespace {

using Target = int (*)(const std::uint8_t*, std::size_t);

Target find_target(std::string_view wanted) {
#define RONDO_FUZZ_TARGET(name) \
    if (wanted == #name) return rondo_fuzz_##name;
#include "fuzz_targets.inc"
#undef RONDO_FUZZ_TARGET
    return nullptr;
}

}  // namespace

int main(int argc, char** argv) {
    const Target target = argc > 2 ? find_target(argv[1]) : nullptr;
    if (target == nullptr) {
        std::fputs("usage: fuzz_replay TARGET FILE_OR_FOLDER...\n", stderr);
        return 2;
    }
    const std::vector<std::string> inputs = rondo::fuzz::list_inputs({argv + 2, argv + argc});
    for (const std::string& path : inputs) {
        // The last name printed is the input that failed.
        std::fprintf(stderr, "%s\n", path.c_str());
        const std::optional<std::vector<char>> bytes = rondo::fuzz::read_input(path);
        if (!bytes) return 2;
        target(reinterpret_cast<const std::uint8_t*>(bytes->data()), bytes->size());
    }
    std::fprintf(stderr, "replayed %zu inputs\n", inputs.size());
    return inputs.empty() ? 2 : 0;
}
