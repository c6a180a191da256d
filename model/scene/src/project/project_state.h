// What the scenes of one project share. Any thread may call it.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "project/keys.h"
#include "project/type_set.h"
#include "rondo/detail/field_reader.h"
#include "rondo/detail/regular_files.h"
#include "rondo/project.h"

namespace rondo::detail::inline scenes {

class MoldLibrary;

Diagnostic no_project();

class ProjectState {
public:
    ProjectState(std::string_view root_folder, const ProjectOptions& options);

    [[nodiscard]] std::string full_path(std::string_view path) const;
    [[nodiscard]] Key key(std::string_view name) { return keys.property(name); }
    // The path as the type now spells it, if `was` has renamed its property or a schema a field.
    Result<Key> current_path(const PieceType& type, Key path);
    // A number for each shape_signature() of one property. Zero once the property has too many.
    [[nodiscard]] std::uint8_t shape_number(Key property, std::string signature);

    Result<std::shared_ptr<const AssetIndex>> assets();
    // After files may have moved. An index that the engine supplied stays.
    void forget_assets();

    // Keeps a set of types for as long as the project lives, as Project::types() promises.
    const TypeSet& keep(std::unique_ptr<TypeSet> types);
    // The molds, and with them the types, that the next scene gets.
    [[nodiscard]] std::shared_ptr<MoldLibrary> library();
    void replace_library(std::shared_ptr<MoldLibrary> library);

    const std::string root;
    RegularFiles regular_files;
    FileSystem* const files = &regular_files;
    const Allocator allocator;
    const std::uint64_t max_pieces;
    const std::size_t max_diagnostics;
    const std::vector<TypeDefinition> types_in_code;
    const std::vector<std::string> schema_folders;
    Keys keys;
    std::atomic<std::uint64_t> worlds_made = 0;
    const Key active = key("active");

private:
    std::mutex assets_mutex_;
    const std::shared_ptr<const AssetIndex> supplied_assets_;
    std::optional<Result<std::shared_ptr<const AssetIndex>>> built_assets_;

    std::mutex library_mutex_;
    HashMap<std::uint32_t, std::vector<std::string>> shapes_;  // by the property's number
    std::vector<std::unique_ptr<TypeSet>> type_sets_;
    std::shared_ptr<MoldLibrary> library_;
};

}  // namespace rondo::detail::inline scenes
