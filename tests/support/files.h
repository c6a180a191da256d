// The files that tests read, and folders for those that they write.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <gtest/gtest.h>

namespace rondo::test {

std::filesystem::path source_path(std::string_view relative);
// Other people's real files, which are read in place and never copied into the project.
std::filesystem::path shared_path(std::string_view relative);
// Whether they are there. In CI their absence is also a failure.
bool has_shared_data();
// Every real RON file but the broken ones, sorted.
std::vector<std::filesystem::path> valid_ron_files();

std::string read_file(const std::filesystem::path& path);
// Creates the folders on the way.
void write_file(const std::filesystem::path& path, std::string_view bytes);

// A new folder, removed with its content at the end of the scope.
class TempFolder {
public:
    TempFolder();
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;
    ~TempFolder();

    [[nodiscard]] std::string path() const { return path_.generic_string(); }
    [[nodiscard]] std::string operator/(std::string_view relative) const {
        return (path_ / relative).generic_string();
    }

private:
    std::filesystem::path path_;
};

}  // namespace rondo::test

#define REQUIRE_SHARED_DATA() \
    if (!::rondo::test::has_shared_data()) GTEST_SKIP() << "the shared real files are absent"
