#include "lsp/meaning/context.h"

#include <algorithm>

#include "lsp/meaning/level_schema.h"

namespace rondo::lsp {
namespace {

// A name that a path can have after a dot.
bool is_plain_name(std::string_view name) {
    return !name.empty() && spelt_name(name) == name &&
           name.find_first_of(" \"[]") == std::string_view::npos;
}

std::string path_into(const std::string& path, std::string_view name) {
    if (!is_plain_name(name)) return path + "[" + quoted(name) + "]";
    return (path.empty() ? "" : path + ".") + std::string(name);
}

void add_parts_inside(const PropertyPart& part, std::vector<PropertyPart>& parts) {
    constexpr std::size_t most_items = 8;
    Members contents = forms_of(part.members, {.implicit_some = true});
    for (Member& content : contents) {
        content.example = content.example.unwrapped();
        if (const SchemaVariant* variant = variant_of(content.type, content.example.name()))
            content.type = variant->content;
    }
    for (const Member& field : fields_of(contents))
        parts.push_back({path_into(part.path, field.name), {field}});
    const Member& content = contents.front();
    const std::span<const SchemaType> types = contents.back().type.items();
    for (const auto [key, value] : content.example.entries()) {
        const Member item{.type = types.size() == 2 ? types[1] : SchemaType(), .example = value};
        parts.push_back({key.kind() == Kind::string
                             ? path_into(part.path, key.get_or(""))
                             : part.path + "[" + std::string(key.text()) + "]",
                         {item}});
    }
    const Kind kind = content.example.kind();
    const bool has_positions =
        kind == Kind::list || (kind == Kind::tuple && content.example.name() != "Ref");
    for (std::size_t i = 0; has_positions && i < most_items && content.example[i]; ++i) {
        const std::size_t at = kind == Kind::list ? 0 : i;
        parts.push_back({part.path + "[" + std::to_string(i) + "]",
                         {{.type = at < types.size() ? types[at] : SchemaType(),
                           .example = content.example[i]}}});
    }
}

}  // namespace

Context::Context(Workspace& workspace, TextDocument& file, Steps way)
    : document(file),
      steps(std::move(way)),
      spot(level_spot_at(file, steps)),
      levels(workspace, file) {
    const Document headers = headers_of(file.tree(), file.name());
    extensions = headers.extensions();
    if (reports::is_level_or_mold(file.path)) {
        extensions.implicit_some = true;
        values = {{.type = level_schema(reports::is_mold(file.path))}};
        if (spot.property != LevelSpot::nowhere || spot.patch_entry != LevelSpot::nowhere)
            find_properties();
    } else if (const SchemaType type = file.path.empty()
                                           ? SchemaType()
                                           : *workspace.projects().schemas().type_of(headers)) {
        values = {{.type = type}};
    }
    for (std::size_t i = 0; i < steps.size(); ++i) {
        const Step& step = steps[i];
        const Members contents = contents_of(values, step.container, extensions);
        // A level may write any optional field in a `Some`.
        if (spot.piece && is_some(step.container) && contents.empty()) continue;
        containers = values;
        fields = i == spot.property ? properties_ : fields_of(contents);
        values = step.field.empty() ? items_at(contents, step) : named(fields, step.field);
        if (i != spot.patch_entry || step.is_key) continue;
        const std::string path = current_path(string_in(file.tree(), step.key));
        for (const PropertyPart& part : parts()) {
            if (part.path == path) values = part.members;
        }
    }
}

// A copy's piece shows its values in the mold, and any other piece its type's defaults.
void Context::find_properties() {
    const WrittenPiece written{&document, spot.piece};
    const Scene& mold = levels.scene_of_mold(written);
    const Piece piece = spot.override_key ? mold.find(string_in(document.tree(), spot.override_key))
                                          : root_of(mold);
    const std::string type =
        piece || spot.override_key ? std::string(piece.type()) : written.string_field("type");
    types_ = levels.project().types();
    const auto described =
        std::find_if(types_.begin(), types_.end(),
                     [&](const TypeDescription& each) { return each.name == type; });
    if (described == types_.end()) {
        for (const Key key : piece.keys())
            properties_.push_back({.name = key.name(), .example = piece[key].value()});
        return;
    }
    for (const PropertyDescription& property : described->properties) {
        const Value inherited = piece[property.key].value();
        properties_.push_back({property.key.name(), property.schema,
                               inherited ? inherited : property.default_value, property.doc,
                               property.was});
    }
}

std::vector<PropertyPart> Context::parts() const {
    // A schema may be recursive.
    constexpr std::size_t most_parts = 2000;
    constexpr std::size_t longest_path = 100;
    std::vector<PropertyPart> parts;
    for (const Member& property : properties_)
        parts.push_back({path_into("", property.name), {property}});
    for (std::size_t i = 0; i < parts.size() && parts.size() < most_parts; ++i) {
        if (parts[i].path.size() < longest_path) add_parts_inside(PropertyPart(parts[i]), parts);
    }
    return parts;
}

std::string Context::current_path(std::string_view written) const {
    const std::string_view property = written.substr(0, written.find_first_of(".["));
    const Members known = named(properties_, property);
    return std::string(known.empty() ? property : known.front().name)
        .append(written.substr(property.size()));
}

std::string Context::property_path() const {
    const bool is_patch = spot.patch_entry != LevelSpot::nowhere;
    if (is_patch && steps[spot.patch_entry].is_key) {
        const std::vector<SyntaxNode> items = children_of(steps[spot.patch_entry].container);
        const std::size_t index = steps[spot.patch_entry].index;
        return index < items.size() ? current_path(string_in(document.tree(), items[index])) : "";
    }
    if (is_patch) return current_path(string_in(document.tree(), steps[spot.patch_entry].key));
    if (spot.property == LevelSpot::nowhere || steps[spot.property].field.empty()) return {};
    std::string path = current_path(path_into("", steps[spot.property].field));
    for (const Step& step : std::span(steps).subspan(spot.property + 1)) {
        if (step.container.kind() == Kind::some) continue;
        if (step.field.empty()) break;
        path = path_into(path, step.field);
    }
    return path;
}

}  // namespace rondo::lsp
