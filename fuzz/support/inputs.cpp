#include "support/inputs.h"

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <fstream>

namespace rondo::fuzz {

std::vector<std::string> list_inputs(const std::vector<std::string>& paths) {
    std::vector<std::string> inputs;
    for (const std::string& path : paths) {
        if (!std::filesystem::is_directory(path)) {
            inputs.push_back(path);
            continue;
        }
        for (const auto& entry : std::filesystem::recursive_directory_iterator(path)) {
            if (entry.is_regular_file()) inputs.push_back(entry.path().generic_string());
        }
    }
    std::sort(inputs.begin(), inputs.end());
    return inputs;
}

std::optional<std::vector<char>> read_input(const std::string& path) {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    if (!error) {
        std::vector<char> bytes(static_cast<std::size_t>(size));
        std::ifstream file(path, std::ios::binary);
        if (file.read(bytes.data(), static_cast<std::streamsize>(size))) return bytes;
    }
    std::fprintf(stderr, "cannot read %s\n", path.c_str());
    return std::nullopt;
}

}  // namespace rondo::fuzz
