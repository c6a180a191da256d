// Which files a command that takes files and folders works on.
#pragma once

#include <string>
#include <vector>

#include "framework/arguments.h"
#include "framework/console.h"
#include "rondo/settings_finder.h"

namespace rondo::cli {

struct Selection {
    std::vector<std::string> paths{};
    std::vector<std::string> excluded{};  // patterns
    bool is_for_writing = false;          // then links out of a folder are left out

    Argument exclude_option() {
        return {"--exclude", "Leave out what matches this .gitignore pattern; may be repeated",
                &excluded, "PATTERN"};
    }
};

// A named file is taken whatever its name. A folder becomes the RON files below it that `settings`
// does not ignore, sorted, hidden ones aside. No path is listed twice. What cannot be listed is
// reported, and so are the problems of the settings of every file taken.
std::vector<std::string> select_files(Console& console, const Selection& selection,
                                      SettingsFinder& settings);

}  // namespace rondo::cli
