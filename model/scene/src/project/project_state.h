// What the scenes of one project share. The types never change once it is open; the rest is locked.
#pragma once

#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "hash_tables.h"
#include "rondo/detail/field_reader.h"
#include "rondo/detail/regular_files.h"
#include "rondo/project.h"
#include "rondo/schema_finder.h"
#include "storage/cell.h"
#include "storage/piece_type.h"
#include "storage/prototype.h"

namespace rondo::detail::inline scenes {

class MoldLibrary;

Diagnostic no_project();

class ProjectState {
public:
    ProjectState(std::string_view root_folder, const ProjectOptions& options);

    [[nodiscard]] std::string full_path(std::string_view path) const;
    [[nodiscard]] Key key(std::string_view name);
    // Null for an unknown type.
    [[nodiscard]] const PieceType* find_type(std::string_view name) const;
    [[nodiscard]] std::string hint_for_type(std::string_view misspelt) const;
    // In the order in which they were first defined.
    [[nodiscard]] const std::deque<std::string>& type_names() const noexcept { return type_names_; }
    // It has only `active`.
    [[nodiscard]] const PieceType& unknown_type() const noexcept { return types_.front(); }
    [[nodiscard]] bool knows_types() const noexcept { return knows_types_; }

    Result<std::shared_ptr<const AssetIndex>> assets();
    // After files may have moved. An index that the engine supplied stays.
    void forget_assets();

    // The molds that the next scene gets.
    [[nodiscard]] std::shared_ptr<MoldLibrary> library();
    void replace_library(std::shared_ptr<MoldLibrary> library);

    const std::string root;
    RegularFiles regular_files;
    FileSystem* const files = &regular_files;
    const Allocator allocator;
    const std::uint64_t max_pieces;
    const std::size_t max_diagnostics;
    std::vector<Diagnostic> warnings;

private:
    friend class TypeReader;

    std::deque<Origin> origins_;
    std::optional<SchemaFinder> schemas_;
    std::deque<PropertyRules> rules_;
    std::deque<PieceType> types_;
    std::deque<std::string> type_names_;
    HashMap<std::string_view, const PieceType*> types_by_name_;
    PrototypeStore prototypes_;
    bool knows_types_ = false;

    std::mutex keys_mutex_;
    std::deque<std::string> key_names_;
    HashMap<std::string_view, Key> keys_;

    std::mutex assets_mutex_;
    const std::shared_ptr<const AssetIndex> supplied_assets_;
    std::optional<Result<std::shared_ptr<const AssetIndex>>> built_assets_;

    std::mutex library_mutex_;
    std::shared_ptr<MoldLibrary> library_;
};

}  // namespace rondo::detail::inline scenes
