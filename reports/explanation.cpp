#include "reports/explanation.h"

#include <algorithm>

#include "rondo/path.h"

namespace rondo::reports {
namespace {

std::string layer_line(const PropertyLayer& layer, bool is_in_force, std::string_view folder,
                       std::size_t longest_value) {
    const Place& place = layer.place;
    const std::string where =
        place.line == 0
            ? "built in"
            : printable(folder.empty() ? place.file
                                       : path::inside(folder, place.file).value_or(place.file)) +
                  ":" + std::to_string(place.line);
    constexpr const char* actions[] = {"set ", "remove from ", "add to "};
    const std::string patch =
        layer.path.empty() ? ""
                           : actions[static_cast<int>(layer.action)] + printable(layer.path) + ": ";
    const char* remark = !layer.ignored       ? (is_in_force ? " (in force)" : "")
                         : layer.path.empty() ? " (ignored: wrong kind)"
                                              : " (ignored)";
    return "  " + where + ": " + patch + printable(layer.value, longest_value) + remark + "\n";
}

}  // namespace

std::string explanation_of(const Scene& scene, const Piece& piece, Key key, std::string_view folder,
                           std::size_t longest_value) {
    const std::vector<PropertyLayer> layers = scene.explain(piece, key);
    // The last whole value counts, and so do the patches over it.
    const auto whole = std::find_if(layers.rbegin(), layers.rend(), [](const PropertyLayer& layer) {
        return !layer.ignored && layer.path.empty();
    });
    std::string text =
        printable(key.name()) + " = " + printable(piece[key].to_ron(), longest_value) + "\n";
    for (const PropertyLayer& layer : layers) {
        text +=
            layer_line(layer, whole == layers.rend() || &layer >= &*whole, folder, longest_value);
    }
    return text;
}

}  // namespace rondo::reports
