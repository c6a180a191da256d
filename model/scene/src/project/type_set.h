// The types of a project, as one reading of project.ron gave them. They never change once they are
// read: a reload makes a new set.
#pragma once

#include <algorithm>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hash_tables.h"
#include "rondo/schema_finder.h"
#include "storage/cell.h"
#include "storage/piece_type.h"
#include "storage/prototype.h"

namespace rondo::detail::inline scenes {

class TypeSet {
public:
    explicit TypeSet(const Allocator& allocator) : prototypes_(allocator) {}

    // Null for an unknown type.
    [[nodiscard]] const PieceType* find(std::string_view name) const {
        const auto found = types_by_name_.find(name);
        return found != types_by_name_.end() ? found->second : nullptr;
    }
    [[nodiscard]] std::string hint_for(std::string_view misspelt) const {
        Suggestion suggestion(misspelt);
        for (const std::string& name : names_) suggestion.consider(name);
        return suggestion.hint();
    }
    // In the order in which they were first defined.
    [[nodiscard]] const std::deque<std::string>& names() const noexcept { return names_; }
    // It has only `active`.
    [[nodiscard]] const PieceType& unknown_type() const noexcept { return types_.front(); }
    // If false, no type or property is reported as unknown.
    [[nodiscard]] bool is_declared() const noexcept { return is_declared_; }
    // Whether any property has a `was`.
    [[nodiscard]] bool has_old_names() const noexcept {
        return std::any_of(rules_.begin(), rules_.end(),
                           [](const PropertyRules& rules) { return !rules.was.empty(); });
    }

    std::vector<Diagnostic> warnings;

private:
    friend class TypeReader;

    std::deque<Origin> origins_;
    std::optional<SchemaFinder> schemas_;
    std::deque<PropertyRules> rules_;
    std::deque<PieceType> types_;
    std::deque<std::string> names_;
    HashMap<std::string_view, PieceType*> types_by_name_;
    PrototypeStore prototypes_;
    bool is_declared_ = false;
};

}  // namespace rondo::detail::inline scenes
