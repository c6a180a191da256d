// Patterns for paths, as in the `ignore` list of `project.ron`.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rondo/export.h"
#include "rondo/result.h"
#include "rondo/value.h"

namespace rondo {

// A list of patterns, each in the syntax of a `.gitignore` line without `!`.
class RONDO_API Globs {
public:
    // From a RON list of strings. A missing value gives no patterns. Fails with `bad-ignore`.
    [[nodiscard]] static Result<Globs> read(const Value& list);

    // Adds one pattern, such as `*.tmp`, `/build/` or `art/**/*.psd`.
    void add(std::string_view pattern);
    // Whether any pattern matches `path` itself; the folders above it are not tried. `path` starts
    // at the folder that the patterns start at.
    [[nodiscard]] bool matches(std::string_view path, bool is_folder = false) const;
    // Whether any pattern matches `path` or a folder above it.
    [[nodiscard]] bool covers(std::string_view path, bool is_folder = false) const;

private:
    struct Pattern {
        std::vector<std::string> names;
        bool only_folders = false;
    };

    std::vector<Pattern> patterns_;
};

}  // namespace rondo
