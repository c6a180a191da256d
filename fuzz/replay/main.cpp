// Runs one fuzz target on saved inputs, with no fuzzing engine, so that any compiler can.

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <memory>
#include <string_view>
#include <vector>

#define RONDO_FUZZ_TARGET(name) extern "C" int rondo_fuzz_##name(const std::uint8_t*, std::size_t);
#include "fuzz_targets.inc"
#undef RONDO_FUZZ_TARGET

namespace {

namespace fs = std::filesystem;
using Target = int (*)(const std::uint8_t*, std::size_t);

Target find_target(std::string_view wanted) {
#define RONDO_FUZZ_TARGET(name) \
    if (wanted == #name) return rondo_fuzz_##name;
#include "fuzz_targets.inc"
#undef RONDO_FUZZ_TARGET
    return nullptr;
}

void collect_inputs(const fs::path& path, std::vector<fs::path>& inputs) {
    if (!fs::is_directory(path)) return inputs.push_back(path);
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path)) {
        if (entry.is_regular_file()) inputs.push_back(entry.path());
    }
}

// The block has the exact size of the input, so that ASan sees a read past its end.
bool replay(Target target, const fs::path& path) {
    std::error_code error;
    const auto size = static_cast<std::size_t>(fs::file_size(path, error));
    if (error) return false;
    const auto block = std::make_unique<std::uint8_t[]>(size);
    std::ifstream file(path, std::ios::binary);
    if (!file.read(reinterpret_cast<char*>(block.get()), static_cast<std::streamsize>(size))) {
        return false;
    }
    target(block.get(), size);
    return true;
}

}  // namespace

int main(int argc, char** argv) {
    const Target target = argc > 2 ? find_target(argv[1]) : nullptr;
    if (target == nullptr) {
        std::fputs("usage: fuzz_replay TARGET FILE_OR_FOLDER...\n", stderr);
        return 2;
    }
    std::vector<fs::path> inputs;
    for (int i = 2; i < argc; ++i) collect_inputs(argv[i], inputs);
    std::sort(inputs.begin(), inputs.end());
    for (const fs::path& path : inputs) {
        // The last name printed is the input that failed.
        std::fprintf(stderr, "%s\n", path.string().c_str());
        if (!replay(target, path)) {
            std::fputs("cannot read it\n", stderr);
            return 2;
        }
    }
    std::fprintf(stderr, "replayed %zu inputs\n", inputs.size());
    return inputs.empty() ? 2 : 0;
}
