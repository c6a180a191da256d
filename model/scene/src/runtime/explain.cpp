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
        explained.push_back({From::type, detail::on_one_line(value),
                             declared->is_built_in() ? Place{} : value.place()});
    }
    std::vector<detail::Layer> layers = layers_of(*top.table, top.entry);
    std::reverse(layers.begin(), layers.end());
    for (const detail::Layer& layer : layers) {
        for (const Value& value : layer.values_of(key.name())) {
            explained.push_back({layer.source().is_mold ? From::mold : From::level,
                                 detail::on_one_line(value), value.place(),
                                 declared != nullptr && !declared->keeps(value)});
        }
    }
    if (detail::PieceAccess::cell(piece[key]).scope == detail::Cell::run_time) {
        explained.push_back({From::run_time, piece[key].to_ron()});
    }
    return explained;
}

}  // namespace rondo
