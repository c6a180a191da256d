// A pattern of `project.ron`'s `ignore` list, in the syntax of a `.gitignore` line without `!`.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace rondo::detail {

class Glob {
public:
    explicit Glob(std::string_view pattern);

    // `path` starts at the project's root.
    [[nodiscard]] bool matches(std::string_view path, bool is_folder) const;

private:
    std::vector<std::string> names_;
    bool only_folders_ = false;
};

}  // namespace rondo::detail
