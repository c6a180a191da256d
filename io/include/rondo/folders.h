// Listing folders. The order never depends on the file system.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "rondo/export.h"
#include "rondo/file_system.h"

namespace rondo {

// The entries of one folder, sorted by the bytes of the names.
RONDO_API Result<std::vector<FolderEntry>> list_folder(FileSystem& files, std::string_view folder);

struct WalkOptions {
    // Whether to take files and folders whose names begin with a dot.
    bool hidden = false;
    // Whether to enter links to folders. Either way each folder is entered once, under its own name
    // if it has one below the root, so loops do no harm. Links to files count as files.
    bool follow_links = true;
    // If set, it is asked about each file and folder, by its path from the root.
    std::function<bool(std::string_view path, FileKind kind)> accept{};
    // Whether to leave out, with the warning `link-leads-outside`, each link to a file or folder
    // that is not below the root. Set it for a walk whose files will be written.
    bool stay_inside = false;
};

struct Walk {
    // Paths from the root, sorted by their bytes. Pipes, devices and sockets are left out.
    std::vector<std::string> files{};
    // An error for each folder that could not be listed, and a warning for each accepted pipe,
    // device, socket or link that leads nowhere. None of them stops the walk.
    std::vector<Diagnostic> problems{};
};

// Every file below `root`. It fails only if the root itself cannot be listed.
RONDO_API Result<Walk> walk_folder(FileSystem& files, std::string_view root,
                                   const WalkOptions& options = {});

}  // namespace rondo
