// What `rondo.ron` says about the files below it: how to format them, and which to walk.
//
//     rondo::SettingsFinder settings(rondo::native_file_system());
//     if (!settings.ignores("game/items.ron", false)) {
//         auto text = rondo::format(document, *settings.format_of("game/items.ron"));
//     }
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "rondo/export.h"
#include "rondo/file_system.h"
#include "rondo/format.h"

namespace rondo {

namespace detail {
struct WithoutProjects {};
}  // namespace detail

// The nearest `rondo.ron` above a file applies to it. A finder reads each one once, so make a new
// finder to see changes. It is for one thread at a time.
class RONDO_API SettingsFinder {
public:
    // `files` must outlive the finder.
    explicit SettingsFinder(FileSystem& files);
    // Not API: for a scan, which reads `project.ron` itself.
    SettingsFinder(FileSystem& files, detail::WithoutProjects tag);
    SettingsFinder(SettingsFinder&& other) noexcept;
    SettingsFinder& operator=(SettingsFinder&& other) noexcept;
    ~SettingsFinder();

    // How to format the file at `path`, or the error that keeps its `rondo.ron` from being read.
    // The options stay valid after the finder is gone.
    [[nodiscard]] Result<FormatOptions> format_of(std::string_view path);
    // Whether a walk leaves `path` out, by the `ignore` list of the nearest `rondo.ron` or of the
    // nearest `project.ron`. A `.meta` goes with its asset. The folders above `path` are not tried.
    [[nodiscard]] bool ignores(std::string_view path, bool is_folder);
    // Whether a walk takes the file at `path` for RON: its name ends in `.ron`, `.level`, `.mold`
    // or `.meta`, or `include` names it or a folder above it.
    [[nodiscard]] bool includes(std::string_view path);
    // The errors and warnings of the settings that have been read since the last call.
    [[nodiscard]] std::vector<Diagnostic> take_problems();

private:
    class State;
    std::unique_ptr<State> state_;
};

}  // namespace rondo
