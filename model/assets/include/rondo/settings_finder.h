// What `rondo.ron` says about the files below it: how to format them, and which to walk.
// Link `rondo::assets`.
//
//     rondo::SettingsFinder settings(rondo::native_file_system());
//     const auto options = settings.format_of("game/items.ron");
//     if (options && !settings.ignores("game/items.ron")) text = rondo::format(document, *options);
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "rondo/export.h"
#include "rondo/file_system.h"
#include "rondo/format.h"

namespace rondo {

namespace detail {
struct SettingsAccess;
}  // namespace detail

// The nearest `rondo.ron` above a file applies to it. A finder reads each one once, so make a new
// finder to see changes. It is for one thread at a time.
class RONDO_API SettingsFinder {
public:
    // `files` must outlive the finder.
    explicit SettingsFinder(FileSystem& files);
    SettingsFinder(SettingsFinder&& other) noexcept;
    SettingsFinder& operator=(SettingsFinder&& other) noexcept;
    ~SettingsFinder();

    // Whether there is a `rondo.ron` above the file at `path`.
    [[nodiscard]] bool has_settings(std::string_view path);
    // How to format the file at `path`, or the error that keeps its `rondo.ron` from being read.
    // The options stay valid after the finder is gone.
    [[nodiscard]] Result<FormatOptions> format_of(std::string_view path);
    // Whether the file at `path`, or a folder above it, is in the `ignore` list of its nearest
    // `rondo.ron` or `project.ron`. A `.meta` goes with its asset. A list that cannot be read names
    // nothing, and take_problems() says why.
    [[nodiscard]] bool ignores(std::string_view path);
    // ignores() for a walk that has come to this file or folder: the folders above are not tried.
    [[nodiscard]] bool ignores_entry(std::string_view path, bool is_folder);
    // Whether a walk takes the file at `path` for RON: its name ends in `.ron`, `.level`, `.mold`
    // or `.meta`, or `include` names it or a folder above it.
    [[nodiscard]] bool includes(std::string_view path);
    // The errors and warnings of the settings that have been read since the last call.
    [[nodiscard]] std::vector<Diagnostic> take_problems();

private:
    friend struct detail::SettingsAccess;
    class State;
    std::unique_ptr<State> state_;
};

}  // namespace rondo
