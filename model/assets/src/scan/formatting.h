// Keeps `rondo fmt --check` passing over what a scan writes.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "rondo/format.h"
#include "scan/survey.h"
#include "settings/settings_file.h"

namespace rondo::detail {

// Its functions take a file's path as the file system knows it.
class ProjectFormatting {
public:
    ProjectFormatting(FileSystem& files, const Survey& survey)
        : files_(files), survey_(survey), settings_(SettingsAccess::without_projects(files)) {}

    // The options by which `document` is formatted. No value if it is not.
    std::optional<FormatOptions> options_of(const Document& document);
    // The options for a file that does not exist yet: those of `rondo.ron`, or as the project's
    // other files are indented.
    FormatOptions options_for_new(std::string_view file);

private:
    std::string find_usual_indent(FormatOptions options);

    FileSystem& files_;
    const Survey& survey_;
    SettingsFinder settings_;
    std::optional<std::string> usual_indent_;
};

Result<Buffer> formatted_text(std::string_view text, const FormatOptions& options);

}  // namespace rondo::detail
