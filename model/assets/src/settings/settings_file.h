// The format of `rondo.ron`.
#pragma once

#include <string_view>
#include <vector>

#include "rondo/document.h"
#include "rondo/format.h"
#include "rondo/glob.h"
#include "rondo/settings_finder.h"

namespace rondo::detail {

inline constexpr std::string_view settings_file_name = "rondo.ron";

struct SettingsFile {
    FormatOptions format{};
    Globs include{};
    Globs ignore{};
};

// An unknown field is a warning. A value that cannot be used is an error, since going on without it
// would rewrite files in a way, or in a place, that their owner has ruled out.
Result<SettingsFile> read_settings_file(const Document& document,
                                        std::vector<Diagnostic>& warnings);

struct SettingsAccess {
    // For a scan, to which only its own `project.ron` applies.
    static SettingsFinder without_projects(FileSystem& files);
};

}  // namespace rondo::detail
