#include <algorithm>

#include "rondo/scene.h"
#include "runtime/values.h"
#include "runtime/world.h"

namespace rondo {

std::vector<PropertyLayer> Scene::explain(const Piece& piece, Key key) const {
    if (!world_ || !world_->owns(piece)) return {};
    using From = PropertyLayer::Source;
    const detail::Layer top = world_->made_from(detail::PieceAccess::record(piece));
    const detail::DeclaredProperty* declared = top.declaration(key);

    std::vector<PropertyLayer> explained;
    if (declared != nullptr) {
        const Value value = value_of(declared->cell());
        const bool is_built_in = value.field_name().empty();
        explained.push_back(
            {From::type, detail::on_one_line(value), is_built_in ? Place{} : value.place()});
    }
    std::vector<detail::Layer> layers = layers_of(*top.table, top.entry);
    std::reverse(layers.begin(), layers.end());
    for (const detail::Layer& layer : layers) {
        for (const auto [name, value] : layer.props().fields()) {
            if (name != key.name()) continue;
            explained.push_back({layer.source().is_mold ? From::mold : From::level,
                                 detail::on_one_line(value), value.place(),
                                 declared != nullptr && !declared->takes(value)});
        }
    }
    if (detail::PieceAccess::cell(piece[key]).scope == detail::Cell::run_time) {
        explained.push_back({From::run_time, piece[key].to_ron()});
    }
    return explained;
}

}  // namespace rondo
