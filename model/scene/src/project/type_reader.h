// Makes the types of a project out of project.ron and the definitions in code.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "level_file/project_file.h"
#include "project/project_state.h"

namespace rondo::detail::inline scenes {

class TypeReader {
public:
    // Reads project.ron and its schemas. The project keeps the result.
    static Result<const TypeSet*> read(ProjectState& project);

private:
    TypeReader(ProjectState& project, TypeSet& types) noexcept : project_(project), types_(types) {}

    // A type while it is being put together.
    struct Draft {
        std::string_view name;
        std::vector<DeclaredProperty> properties{};  // its own
        std::vector<Value> includes{};               // strings
        enum class State : std::uint8_t { waiting, open, made } state = State::waiting;
    };

    Result<> read_all();
    Result<> read_project_file();
    Result<> read_definition(const TypeDefinition& definition);
    void read_rules();
    void read_old_names(const PropertyText& text, PropertyRules& rules);
    void add_draft(std::string_view name, const Origin& origin, const Value& defaults,
                   FieldReader& report);
    // Null, after a warning, for a name that is no type's.
    Draft* draft_named(const Value& name);
    Result<> make_with_includes(Draft& first);
    Result<> make_type(Draft& draft);
    bool add_prototype(PieceType& type, std::string_view name);
    void report_unused_rules();

    ProjectState& project_;
    TypeSet& types_;
    ProjectText text_;
    std::optional<FieldReader> report_;  // about project.ron
    std::vector<Draft> drafts_;
    HashMap<std::string_view, std::size_t> drafts_by_name_;
    HashMap<std::string_view, PropertyRules*> rules_;
    HashMap<std::string_view, std::string_view> new_names_;  // by old name
    std::size_t included_properties_ = 0;
};

}  // namespace rondo::detail::inline scenes
