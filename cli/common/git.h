// Runs the user's Git.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rondo::cli {

struct GitAnswer {
    int status = 0;
    std::string output;

    // The output without its last line ending.
    [[nodiscard]] std::string_view line() const;
};

// `git` with these arguments. Nothing if it could not be run.
[[nodiscard]] std::optional<GitAnswer> run_git(std::vector<std::string> arguments);

// For a temporary file.
[[nodiscard]] std::string unpredictable_name();

// A new folder that only this user can enter. It is removed with all that is in it.
class ScratchFolder {
public:
    ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    // The new file's path, or nothing if it could not be written.
    [[nodiscard]] std::optional<std::string> put(const char* name, std::string_view text) const;

private:
    std::filesystem::path folder_;
    bool is_private_ = false;
};

}  // namespace rondo::cli
