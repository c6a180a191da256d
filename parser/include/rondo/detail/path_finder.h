// The path to a value, as a query, for the start of a message. Not API.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "rondo/export.h"
#include "rondo/value.h"

namespace rondo::detail {

// It goes on from the last path that it found, so the paths of values that are asked for in about
// file order cost one pass together.
class RONDO_API PathFinder {
public:
    // Paths start at `root` from now on, which they call `name`.
    void start_at(const Value& root, std::string_view name) noexcept;
    // "window.size[0]: " for a value inside the root, and nothing for a root without a name. A long
    // path loses its start.
    [[nodiscard]] std::string prefix_for(const Value& target);

private:
    struct Step {
        const Node* container;
        const Node* key;  // the item itself, outside a map
        std::size_t index;

        [[nodiscard]] const Node* item() const noexcept {
            return container->kind() == Kind::map ? key->next() : key;
        }
    };

    void descend_to(const Node* target);
    [[nodiscard]] std::string text_of(const Step& step) const;

    const Tree* tree_ = nullptr;
    const Node* root_ = nullptr;
    std::string_view name_;
    std::vector<Step> steps_;
};

}  // namespace rondo::detail
