#include "harness/system.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "harness/rows.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

#ifdef __APPLE__
extern char** environ;
#endif

namespace rondo::bench {

std::size_t heap_in_use() {
#ifdef __GLIBC__
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
#else
    skip("only glibc says how much of the heap is in use");
#endif
}

void release_free_memory() {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

std::string read_file(const std::string& path) {
    std::string bytes(std::filesystem::file_size(path), '\0');
    std::ifstream file(path, std::ios::binary);
    file.read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    require(file.good(), "cannot read " + path);
    return bytes;
}

void write_file(const std::string& path, std::string_view bytes) {
    std::filesystem::create_directories(std::filesystem::path(path).parent_path());
    std::ofstream file(path, std::ios::binary);
    file << bytes << std::flush;
    require(file.good(), "cannot write " + path);
}

std::string shared_path(std::string_view relative) {
    std::string path = RONDO_SHARED_DATA "/" + std::string(relative);
    if (!std::filesystem::exists(path)) skip("the real files are absent");
    return path;
}

std::vector<std::string> files_below(const std::string& folder) {
    std::vector<std::string> paths;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        if (entry.is_regular_file()) paths.push_back(entry.path().string());
    }
    std::sort(paths.begin(), paths.end());
    return paths;
}

TempFolder::TempFolder() : path_(std::filesystem::temp_directory_path() / "rondo-bench-XXXXXX") {
    require(mkdtemp(path_.data()) != nullptr, "cannot create " + path_);
}

TempFolder::~TempFolder() {
    std::error_code ignored;
    if (!path_.empty()) std::filesystem::remove_all(path_, ignored);
}

void run_program(const std::vector<std::string>& command, const std::string& output) {
    std::vector<char*> words;
    words.reserve(command.size() + 1);
    for (const std::string& word : command) words.push_back(const_cast<char*>(word.c_str()));
    words.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output.c_str(),
                                     O_WRONLY | O_CREAT | O_TRUNC, 0644);
    pid_t child = 0;
    const int error = posix_spawnp(&child, words[0], &actions, nullptr, words.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error == ENOENT) skip(command[0] + " is not installed");
    int status = 0;
    require(error == 0 && waitpid(child, &status, 0) == child && status == 0,
            command[0] + " failed");
}

// Through GNU time, since Linux would count this large program's peak as that of its own child.
double peak_memory_of(std::vector<std::string> command) {
    const TempFolder folder;
    command.insert(command.begin(), {"time", "-f", "%M", "-o", folder / "kibibytes"});
    run_program(command);
    return std::stod(read_file(folder / "kibibytes")) * 1024;
}

}  // namespace rondo::bench
