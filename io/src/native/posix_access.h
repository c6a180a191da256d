// Who may use a file, on POSIX systems.
#pragma once

#ifndef _WIN32
#include <sys/stat.h>

namespace rondo::detail {

// Gives the new file `descriptor` the owner, mode and access list of the file at `model_path`. What
// cannot be copied is narrowed, never widened, and is no reason to refuse a save: only root may
// give a file away, and FAT has no modes.
void copy_access(int descriptor, const char* model_path, const struct stat& model);

}  // namespace rondo::detail
#endif
