// Runs every case that was linked in.
//
//     PROGRAM FIXTURES_FOLDER SCRATCH_FOLDER
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <utility>
#include <vector>

#include "check.h"

namespace compat {
namespace {

int failures = 0;
std::string fixtures_folder;
std::string scratch_folder;

std::vector<void (*)()>& cases() {
    static std::vector<void (*)()> all;
    return all;
}

}  // namespace

Case::Case(void (*run)()) { cases().push_back(run); }

void report_failure(const char* condition, const char* file, int line) {
    std::fprintf(stderr, "%s:%d: failed: %s\n", file, line, condition);
    ++failures;
}

bool has_code(const rondo::Diagnostic& diagnostic, std::string_view code) {
    if (diagnostic.code == code) return true;
    std::fprintf(stderr, "the code is `%s`, not `%s`\n", std::string(diagnostic.code).c_str(),
                 std::string(code).c_str());
    return false;
}

bool any_has_code(std::span<const rondo::Diagnostic> diagnostics, std::string_view code) {
    for (const rondo::Diagnostic& diagnostic : diagnostics) {
        if (diagnostic.code == code) return true;
    }
    std::fprintf(stderr, "no diagnostic has the code `%s`\n", std::string(code).c_str());
    return false;
}

rondo::Document parsed(std::string_view text, std::string_view file) {
    rondo::Result<rondo::Document> document = rondo::parse(text, {.file = file});
    CHECK(document);
    return *std::move(document);
}

bool same_data(std::string_view text, std::string_view expected) {
    if (rondo::equal(parsed(text).root(), parsed(expected).root())) return true;
    std::fprintf(stderr, "the text is: %s\n", std::string(text).c_str());
    return false;
}

bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

std::string fixture_path(std::string_view name) {
    return fixtures_folder + "/" + std::string(name);
}

std::string fixture(std::string_view name) {
    std::ifstream file(fixture_path(name), std::ios::binary);
    CHECK(file.is_open());
    return {std::istreambuf_iterator<char>(file), {}};
}

std::string scratch_path(std::string_view name) { return scratch_folder + "/" + std::string(name); }

rondo::Allocator Heap::allocator() {
    return {.on_allocate =
                [](void* heap, std::size_t size) {
                    static_cast<Heap*>(heap)->live_bytes += size;
                    return std::malloc(size);
                },
            .on_deallocate =
                [](void* heap, void* block, std::size_t size) {
                    static_cast<Heap*>(heap)->live_bytes -= size;
                    std::free(block);
                },
            .context = this};
}

}  // namespace compat

int main(int argc, char** argv) {
    if (argc != 3) return 2;
    compat::fixtures_folder = argv[1];
    compat::scratch_folder = argv[2];
    for (const auto run : compat::cases()) run();
    std::printf("%zu cases, %d failed checks\n", compat::cases().size(), compat::failures);
    return compat::failures == 0 && !compat::cases().empty() ? 0 : 1;
}
