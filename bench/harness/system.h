// Files and processes, for the rows that need them. Any failure fails the row.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace rondo::bench {

std::string read_file(const std::string& path);
// Creates the folders on the way.
void write_file(const std::string& path, std::string_view bytes);

// A path among the real files, which are read in place. Skips the row if they are absent.
std::string shared_path(std::string_view relative);
// Every file below `folder`, sorted.
std::vector<std::string> files_below(const std::string& folder);

// A new folder, removed with its content by the destructor.
class TempFolder {
public:
    TempFolder();
    TempFolder(TempFolder&& other) noexcept : path_(std::exchange(other.path_, {})) {}
    ~TempFolder();

    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] std::string operator/(const std::string& name) const {
        return path_ + "/" + name;
    }

private:
    std::string path_;
};

// Runs a program to its end, with its standard output sent to the file `output`. Skips the row
// if there is no such program, and fails it unless the exit status is 0.
void run_program(const std::vector<std::string>& command, const std::string& output = "/dev/null");
// Runs a program as run_program() does, and returns the most bytes of memory that it had.
double peak_memory_of(std::vector<std::string> command);

// Call it before each timing of a row that compares two sizes. Otherwise malloc keeps the smaller
// side's pages between runs, and only the larger pays for fresh ones.
void release_free_memory();
// The bytes that malloc has handed out, with what it adds to them. Skips the row without glibc.
std::size_t heap_in_use();

}  // namespace rondo::bench
