#include "lsp/meaning/subject.h"

#include <algorithm>

namespace rondo::lsp {
namespace {

// Null between the items of a container.
SyntaxNode node_under(const SyntaxTree& tree, std::uint32_t offset) {
    const SyntaxNode node = tree.node_at(offset);
    const bool is_inside = is_container(node) && offset >= after_opening_bracket(tree, node);
    return is_inside ? SyntaxNode() : node;
}

}  // namespace

Subject::Subject(Workspace& workspace, TextDocument& document, std::uint32_t offset)
    : node(node_under(document.tree(), offset)),
      is_field(!node.field_span().empty() && offset < node.span().begin),
      span(is_field ? node.field_span()
           : is_container(node)
               ? document.tree().tokens()[token_at(document.tree(), node.span().begin)].span
               : node.span()),
      // The `Ref` of `Ref("a3")` stands for its address.
      context(workspace, document,
              steps_to(!is_field && node.name() == "Ref" && node.first_child() ? node.first_child()
                                                                               : node)),
      offset_(offset) {}

const SchemaVariant* Subject::variant() const {
    for (const Member& form : is_field ? Members() : forms_of(context.values, context.extensions)) {
        if (const SchemaVariant* found = variant_of(form.type, node.name())) return found;
    }
    return nullptr;
}

std::string Subject::address() const {
    LevelSpot spot = context.spot;
    if (spot.role == LevelSpot::Role::override_key) spot.override_key = node;
    if (spot.role == LevelSpot::Role::id || spot.role == LevelSpot::Role::override_key)
        return Levels::address_of(context.document, spot);
    if (spot.role != LevelSpot::Role::address) return {};
    return string_in(context.document.tree(),
                     node.kind() == Kind::string ? node : node.first_child());
}

WrittenPiece Subject::piece() {
    TextDocument& document = context.document;
    if (context.spot.role == LevelSpot::Role::id) return {&document, context.spot.piece};
    if (context.spot.role == LevelSpot::Role::override_key)
        return context.levels.find(context.levels.mold_of({&document, context.spot.piece}),
                                   parse_address(string()).value_or(Address()));
    const std::optional<Address> written = parse_address(address());
    if (!written) return {};
    if (const WrittenPiece found = context.levels.find(&document, *written)) return found;
    // A level may write a piece's ID in the scene in place of its address.
    return context.levels.find(
        &document, document.scene(context.levels.project()).find(resolved_id(*written)).address());
}

std::optional<Subject::Name> Subject::name() const {
    const LevelSpot& spot = context.spot;
    if (is_field) {
        if (context.steps.empty() || spot.property != context.steps.size() - 1) return std::nullopt;
        return Name{Use::Of::property, std::string(node.field_name()), span};
    }
    std::string text = string();
    const bool is_path = spot.role == LevelSpot::Role::patch_path;
    if (is_path) text.resize(std::min(text.size(), text.find_first_of(".[")));
    if (text.empty() || (!is_path && spot.role != LevelSpot::Role::type)) return std::nullopt;
    const std::uint32_t end =
        std::min(span.begin + 1 + static_cast<std::uint32_t>(text.size()), span.end);
    if (is_path && offset_ > end) return std::nullopt;
    return Name{
        is_path ? Use::Of::property : Use::Of::type, std::move(text), {span.begin + 1, end}};
}

}  // namespace rondo::lsp
