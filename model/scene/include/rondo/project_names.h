// Finds and changes names in all the files of a project.
//
//     const auto uses = rondo::find_uses(project, "molds/bat.mold");
//     const auto changed = rondo::rename_property(project, "health", "hp");
//
// They read the files as they are on the disk, and leave out those that the project ignores.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "rondo/export.h"
#include "rondo/project.h"

namespace rondo {

// One place that names something.
struct Use {
    enum class Of : std::uint8_t { asset, type, property };

    Of of = Of::asset;  // a mold is an asset
    Place place{};
    std::string piece{};  // the address of the piece or the override; empty outside one
};

// What find_uses() found.
struct Uses {
    std::vector<Use> found{};            // by file, and in file order
    std::vector<Diagnostic> problems{};  // the files and folders that could not be searched
};

// Where `target` is used: the path or ID of an asset or a mold, or the name of a type or a
// property, or a path into one. A property's old names count too.
RONDO_API Result<Uses> find_uses(const Project& project, std::string_view target);

// The options of rename_property() and rename_type().
struct RenameOptions {
    bool dry_run = false;  // nothing is written
};

// Renames a property in project.ron and in every level and mold, and lists the old name under `was`
// for saves. It returns the paths of the files that change. Nothing is written if a file has an
// error, or if the new name is taken (`name-taken`). A call that was cut short is finished by the
// same call again. Open scenes see the change after a reload.
RONDO_API Result<std::vector<std::string>> rename_property(const Project& project,
                                                           std::string_view old_name,
                                                           std::string_view new_name,
                                                           const RenameOptions& options = {});
// The same for a type. No record of its old name is kept.
RONDO_API Result<std::vector<std::string>> rename_type(const Project& project,
                                                       std::string_view old_name,
                                                       std::string_view new_name,
                                                       const RenameOptions& options = {});

}  // namespace rondo
