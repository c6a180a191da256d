// All that is known about one place in a document.
#pragma once

#include "lsp/meaning/levels.h"
#include "lsp/meaning/members.h"

namespace rondo::lsp {

// A path into a property, and what lies there.
struct PropertyPart {
    std::string path;
    Members members;
};

// It is valid for one request.
class Context {
public:
    Context(Workspace& workspace, TextDocument& file, Steps way);
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;

    // The paths that a patch of this piece could have, each before those inside it.
    [[nodiscard]] std::vector<PropertyPart> parts() const;
    // The property or the path into one that the place names or lies in, under its current name.
    // Empty if there is none.
    [[nodiscard]] std::string property_path() const;

    TextDocument& document;
    const Steps steps;
    const LevelSpot spot;
    Levels levels;
    Extensions extensions{};
    Members values{};      // what the value at the end of the steps should be
    Members containers{};  // what its container should be
    Members fields{};      // those that its container may have

private:
    void find_properties();
    [[nodiscard]] std::string current_path(std::string_view written) const;

    std::vector<TypeDescription> types_;
    Members properties_;
};

}  // namespace rondo::lsp
