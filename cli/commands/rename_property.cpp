#include "common/renaming.h"

namespace rondo::cli {

Command rename_property_command() {
    return renaming_command(
        {.name = "rename property",
         .summary = "Rename a property in every file of a project",
         .details = "It records the old name under `was` in project.ron, so saves still apply.\n"
                    "If it is cut short, run it again.",
         .example = "rondo rename property health hp"},
        rename_property);
}

}  // namespace rondo::cli
