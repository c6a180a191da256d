// Expands `*` and `?` in paths, where the shell leaves that to the program.
//
// The C runtimes of MSVC and MinGW can do it, but only to every argument. They would turn
// `--exclude *.meta`, or a value of `*` for `rondo set`, into the names of files.
#pragma once

#include <string>
#include <vector>

namespace rondo::cli {

// On Windows, replaces each path that has wildcards by the paths that match it, sorted. A path that
// matches nothing stays, so that the command reports it. Elsewhere the paths are left alone.
void expand_wildcards(std::vector<std::string>& paths);

}  // namespace rondo::cli
