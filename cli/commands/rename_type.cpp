#include "common/renaming.h"

namespace rondo::cli {

Command rename_type_command() {
    return renaming_command({.name = "rename type",
                             .summary = "Rename a type of piece in every file of a project",
                             .details = "If it is cut short, run it again.",
                             .example = "rondo rename type enemy foe --dry-run"},
                            rename_type);
}

}  // namespace rondo::cli
