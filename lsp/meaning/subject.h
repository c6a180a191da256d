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
    // The type or the property that it names.
    [[nodiscard]] std::optional<Name> name() const;

    const SyntaxNode node;  // the value, or that of the field
    const bool is_field;
    const Span span;  // of the field's name, the container's name, or the value
    Context context;
};

}  // namespace rondo::lsp
