// A folder of levels and molds, and the types of their pieces.
//
//     rondo::Result<rondo::Project> project = rondo::Project::open("game");
//     rondo::Result<rondo::Scene> cave = project->load("levels/cave.level");
//     float speed = cave->find("a3/b1")[project->key("speed")].get_or(1.0F);
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "rondo/allocator.h"
#include "rondo/asset_index.h"
#include "rondo/document.h"
#include "rondo/export.h"
#include "rondo/file_system.h"
#include "rondo/scene.h"
#include "rondo/schema.h"

namespace rondo {

// What an entry of `types` in project.ron says: {"sprite", "(speed: 1.0, image: None)"}.
struct TypeDefinition {
    std::string name{};
    std::string defaults{};
};

struct ProjectOptions {
    // The operating system's files if null. It must outlive the project and its scenes.
    FileSystem* files = nullptr;
    // For documents, pieces and their values. Threads that load at once all call it.
    Allocator allocator{};
    // Besides those in project.ron. One of the same name replaces it.
    std::vector<TypeDefinition> types{};
    // Finds molds that have moved. If null, the project is indexed when the first one is missed.
    std::shared_ptr<const AssetIndex> assets{};
    // For one scene, removed pieces included. Anything above 250,000,000 means that.
    std::uint64_t max_pieces = 10'000'000;
    // Of each severity, for each file. One more then says how many were left out.
    std::size_t max_diagnostics = 1000;
    // Searched for the schemas of properties, after the folders of rondo.ron and project.ron.
    std::vector<std::string> schema_folders{};
};

// A property of a type, for an editor's inspector. All but the key and the default come from
// `properties` in project.ron.
struct PropertyDescription {
    Key key{};
    Value default_value{};
    SchemaType schema{};  // no type if it has none, or if that was not found
    std::string_view doc{};
    std::vector<std::string_view> was{};  // the old names that files may still use
    bool is_saved = true;
};

// A type of piece. Its properties are `active`, then those that it includes, then its own.
struct TypeDescription {
    std::string_view name{};
    std::vector<PropertyDescription> properties{};
};

// A handle to a project. Copies share the project, and its scenes keep it alive. Each mold is read
// and flattened once, until Scene::reload() is told that it changed. Any thread may call it.
class RONDO_API Project {
public:
    // No project: what needs one fails with `no-project`.
    Project() noexcept = default;

    // Reads `project.ron` in the folder `root`, if there is one. Without it or `options.types`, no
    // type or property is reported as unknown. A missing folder is `io-not-found`.
    static Result<Project> open(std::string_view root, const ProjectOptions& options = {});
    // The root of the project that a file belongs to: the nearest folder above it that has a
    // `project.ron`, or else its own folder.
    [[nodiscard]] static std::string root_of(std::string_view file,
                                             FileSystem& files = native_file_system());

    // The project's folder, as it was given to open().
    [[nodiscard]] std::string_view root() const noexcept;
    // The warnings about project.ron and `options.types`.
    [[nodiscard]] std::span<const Diagnostic> warnings() const noexcept;
    // Every type in the order of definition. What they refer to is valid as long as the project
    // lives.
    [[nodiscard]] std::vector<TypeDescription> types() const;
    // The key for a property's name. The project keeps each name that it is asked for, so the key
    // is valid for as long as the project lives.
    [[nodiscard]] Key key(std::string_view property) const;
    // The key for a part of a property, such as `transform.position.y`: a query (see
    // rondo/query.h) that starts with the property's name. Fails with `invalid-query`. The project
    // keeps each path that it is asked for.
    Result<Key> path(std::string_view query) const;
    // `options.assets`, or the index of the project's files, which is built on the first call.
    Result<std::shared_ptr<const AssetIndex>> assets() const;

    // Loads a level or a mold, by its path from the root. Of several errors, it returns the first.
    Result<Scene> load(std::string_view path) const;
    // Loads a level or a mold that is already parsed. It is a mold if it is named `*.mold`, and if
    // it has an `id` and is not named `*.level`.
    Result<Scene> load(Document document) const;
    // Every error and warning that loading this level or mold would meet, and the warnings about
    // its asset references.
    [[nodiscard]] std::vector<Diagnostic> inspect(Document document) const;

private:
    friend struct detail::PieceAccess;

    std::shared_ptr<detail::ProjectState> state_;
};

// Checks many files of one project. Project::inspect() repeats a mold's problems for every file
// that uses the mold; an Inspector reads each mold once and lists its problems once.
//
//     const rondo::Inspector inspector(project);
//     for (const std::string& path : paths) print(inspector.inspect(load(path)));
//     print(inspector.shared_problems());
//
// It does not notice when a mold changes. Copies share their work, and any thread may call them.
class RONDO_API Inspector {
public:
    // An inspector for the files of this project, which it keeps alive.
    explicit Inspector(const Project& project);

    // The errors and warnings that lie in this level or mold, those about its asset references too.
    [[nodiscard]] std::vector<Diagnostic> inspect(Document document) const;
    // The project's warnings, the problems of every mold that the inspected files use, and the
    // cycles among those molds. If such a mold was inspected too, its problems are here again.
    [[nodiscard]] std::vector<Diagnostic> shared_problems() const;

private:
    std::shared_ptr<detail::ProjectState> project_;
    std::shared_ptr<detail::MoldSurvey> molds_;
};

}  // namespace rondo
