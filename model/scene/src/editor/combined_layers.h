// What several layers say about one piece, put so that one layer can say it.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "flatten/table.h"
#include "hash_tables.h"

namespace rondo::detail::inline scenes {

// The cell says where the value is written, and so what its Refs mean.
struct LayeredValue {
    Cell cell;
};

struct LayeredPatch : LayeredValue {
    KeyedPatchEntry entry;
};

// Fields by name, in the order in which their names first came.
class LayeredFields {
public:
    [[nodiscard]] bool has(std::string_view name) const { return positions_.contains(name); }
    [[nodiscard]] const std::vector<LayeredValue>& all() const { return fields_; }

    void set(std::string_view name, const Cell& cell) {
        const auto [found, is_new] = positions_.emplace(name, fields_.size());
        if (is_new) fields_.emplace_back();
        fields_[found->second] = {cell};
    }

private:
    std::vector<LayeredValue> fields_;
    HashMap<std::string_view, std::size_t> positions_;
};

struct Combined {
    LayeredFields fields;  // `name`, `removed` and unknown ones
    LayeredFields props;
    std::vector<LayeredPatch> patch;
    std::optional<Layer> definition;  // the weakest of the layers that has the piece itself
};

// Combines the layers, weakest first, of which `top` is the last. `keeps_removed` is for a piece
// that stays inherited, and so can still have an override. Where one patch cannot do what several
// did in turn, the property gets its whole value. It fails if that would lose a patch of `top` that
// has no effect now.
Result<Combined> combine_in_one(ProjectState& project, const Layer& top,
                                std::span<const Layer> layers, bool keeps_removed);

}  // namespace rondo::detail::inline scenes
