#include "support/files.h"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <random>
#include <sstream>

namespace rondo::test {

namespace fs = std::filesystem;

fs::path source_path(std::string_view relative) { return fs::path(RONDO_SOURCE_DIR) / relative; }

fs::path shared_path(std::string_view relative) { return fs::path(RONDO_SHARED_DATA) / relative; }

bool has_shared_data() {
    const bool present = fs::exists(shared_path("ron"));
    if (!present && std::getenv("CI") != nullptr &&
        std::getenv("RONDO_WITHOUT_SHARED_DATA") == nullptr) {
        ADD_FAILURE() << "CI needs the real files in " << RONDO_SHARED_DATA;
    }
    return present;
}

std::vector<fs::path> valid_ron_files() {
    const fs::path root = shared_path("ron");
    const std::string invalid = "\n" + read_file(root / "INVALID.txt") + "\n";
    std::vector<fs::path> files;
    for (const auto& entry : fs::recursive_directory_iterator(root)) {
        const std::string line =
            "\n" + entry.path().lexically_relative(root).generic_string() + "\n";
        if (line.ends_with(".ron\n") && invalid.find(line) == std::string::npos) {
            files.push_back(entry.path());
        }
    }
    std::sort(files.begin(), files.end());
    return files;
}

std::string read_file(const fs::path& path) {
    const std::ifstream in(path, std::ios::binary);
    if (!in) ADD_FAILURE() << "cannot read " << path;
    std::ostringstream bytes;
    bytes << in.rdbuf();
    return std::move(bytes).str();
}

void write_file(const fs::path& path, std::string_view bytes) {
    fs::create_directories(path.parent_path());
    std::ofstream out(path, std::ios::binary);
    out << bytes << std::flush;
    if (!out) ADD_FAILURE() << "cannot write " << path;
}

TempFolder::TempFolder() {
    std::random_device random;
    do {
        path_ = fs::temp_directory_path() / ("rondo-test-" + std::to_string(random()));
    } while (!fs::create_directory(path_));
}

TempFolder::~TempFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

}  // namespace rondo::test
