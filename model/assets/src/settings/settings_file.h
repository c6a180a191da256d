// The format of `rondo.ron`.
#pragma once

#include <string>
#include <string_view>
#include <utility>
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
    std::vector<std::string> schemas{};                  // folders, from the file's own
    std::vector<std::pair<Globs, std::string>> types{};  // in file order
};

// An unknown field is a warning. A value that cannot be used is an error, since going on without it
// would rewrite files in a way, or in a place, that their owner has ruled out.
Result<SettingsFile> read_settings_file(const Document& document,
                                        std::vector<Diagnostic>& warnings);

struct SettingsAccess {
    // For a scan, to which only its own `project.ron` applies.
    static SettingsFinder without_projects(FileSystem& files);
    // The `schemas` of the file's `rondo.ron`, and then those of its `project.ron`.
    static std::vector<std::string> schema_folders_of(SettingsFinder& finder,
                                                      std::string_view path);
    // The last entry of `types` whose pattern matches the file, or nothing.
    static std::string_view type_for(SettingsFinder& finder, std::string_view path);
};

}  // namespace rondo::detail
