// The thing that the cursor rests on.
#pragma once

#include <optional>

#include "lsp/meaning/context.h"
#include "rondo/project_names.h"

namespace rondo::lsp {

class Subject {
public:
    Subject(Workspace& workspace, TextDocument& document, std::uint32_t offset);

    // The string's content, if it is one.
    [[nodiscard]] std::string string() const { return string_in(context.document.tree(), node); }
    // The variant of the schema that it names. Null if it names none.
    [[nodiscard]] const SchemaVariant* variant() const;
    // The address from its file of the piece that it names. Empty if it names none.
    [[nodiscard]] std::string address() const;
    // Where that piece is defined.
    [[nodiscard]] WrittenPiece piece();

    // A name that means the same all over the project.
    struct Name {
        Use::Of of;
        std::string text;
        Span span;  // without quotes
    };
    // The type or the whole property that it names.
    [[nodiscard]] std::optional<Name> name() const;

    // The property, or the path into one, that it names as a field or as the key of a patch.
    [[nodiscard]] std::string part() const {
        return is_field || context.spot.role == LevelSpot::Role::patch_path
                   ? context.property_path()
                   : "";
    }

    const SyntaxNode node;  // the value, or that of the field
    const bool is_field;
    const Span span;  // of the field's name, the container's name, or the value
    Context context;

private:
    std::uint32_t offset_;
};

}  // namespace rondo::lsp
