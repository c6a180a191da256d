// What `rename property` and `rename type` share.
#pragma once

#include "framework/command.h"
#include "rondo/project_names.h"

namespace rondo::cli {

// Gives the command its arguments, and makes it run `rename`.
Command renaming_command(Command command, decltype(&rename_type) rename);

}  // namespace rondo::cli
