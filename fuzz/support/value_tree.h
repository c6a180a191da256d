// A value as a plain tree, and what a patch does to it as docs/components.md tells it. It shares no
// code with the scene's own patching, which is compared with it.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "generator/random.h"
#include "rondo/scene.h"

namespace rondo::fuzz {

struct ValueTree {
    // Each step is as it stands in a path: `.x`, `["a"]` or `[2]`.
    using Path = std::vector<std::string>;

    Kind kind = Kind::missing;
    std::string leaf{};   // the text of a value without items
    std::string label{};  // its field's name, or its key with the quotes
    std::vector<ValueTree> items{};

    // A `Some` stays, but takes no step of a path.
    static ValueTree of(const Value& value) {
        ValueTree tree{value.kind(), {}, std::string(value.field_name())};
        if (tree.kind == Kind::map) {
            for (const auto [key, item] : value.entries())
                tree.items.emplace_back(of(item)).label = key.text();
        } else {
            for (const Value item : value) tree.items.push_back(of(item));
        }
        if (tree.items.empty() && !tree.has_any_size()) tree.leaf = value.text();
        return tree;
    }

    [[nodiscard]] bool has_any_size() const { return kind == Kind::list || kind == Kind::map; }

    // A map's entries are sorted, since their order is not promised.
    [[nodiscard]] std::string text() const {
        if (!leaf.empty()) return leaf;
        std::vector<std::string> parts;
        parts.reserve(items.size());
        for (const ValueTree& item : items)
            parts.push_back(item.label.empty() ? item.text() : item.label + ":" + item.text());
        if (kind == Kind::map) std::sort(parts.begin(), parts.end());
        std::string all = kind == Kind::list   ? "["
                          : kind == Kind::map  ? "{"
                          : kind == Kind::some ? "Some("
                                               : "(";
        for (const std::string& part : parts) (all += part) += ',';
        return all += kind == Kind::list ? ']' : kind == Kind::map ? '}' : ')';
    }

    [[nodiscard]] std::string step_to(std::size_t index) const {
        if (kind == Kind::structure) return "." + items[index].label;
        return "[" + (kind == Kind::map ? items[index].label : std::to_string(index)) + "]";
    }

    // Null if the path finds nothing.
    ValueTree* find(std::span<const std::string> path) {
        if (path.empty()) return this;
        if (kind == Kind::some) return items[0].find(path);
        for (std::size_t i = 0; i < items.size(); ++i) {
            if (step_to(i) == path[0]) return items[i].find(path.subspan(1));
        }
        return nullptr;
    }

    // Does nothing if the path finds nothing, unless its last step is a map's new key.
    void apply(PatchAction action, const Path& path, ValueTree value) {
        ValueTree* part = find(path);
        if (part == nullptr) {
            ValueTree* map = find(std::span(path).first(path.size() - 1));
            if (action != PatchAction::set || map == nullptr || map->kind != Kind::map) return;
            value.label = path.back().substr(1, path.back().size() - 2);
            map->items.push_back(std::move(value));
        } else if (action == PatchAction::set) {
            value.label = part->label;
            *part = std::move(value);
        } else if (action == PatchAction::add) {
            value.label.clear();
            part->items.push_back(std::move(value));
        } else {
            const std::string unwanted = value.text();
            std::erase_if(part->items, [&](const ValueTree& item) {
                return (part->kind == Kind::map ? item.label : item.text()) == unwanted;
            });
        }
    }

    // Another value of this one's type. The first item of a list or a map stands for all.
    [[nodiscard]] ValueTree varied(Random& random) const {
        ValueTree other{kind, {}, label};
        if (has_any_size()) {
            // A container with more than 16 items is searched in another way.
            const std::size_t count = random.one_in(16) ? 18 : random.below(4);
            for (std::size_t i = 0; i < count; ++i) {
                other.items.push_back(count < 4 ? items[0].varied(random) : items[0]);
                if (kind == Kind::map) other.items.back().label = key(i);
            }
            return other;
        }
        for (const ValueTree& item : items) other.items.push_back(item.varied(random));
        if (!items.empty()) return other;
        const std::size_t choice = random.below(4);
        const std::string digit = std::to_string(choice);
        other.leaf = kind == Kind::integer    ? digit
                     : kind == Kind::floating ? digit + ".5"
                     : kind == Kind::boolean  ? (choice % 2 == 0 ? "true" : "false")
                     : kind == Kind::string   ? key(choice)
                                              : (choice % 2 == 0 ? "Calm" : "Angry");
        return other;
    }

    static std::string key(std::size_t number) { return "\"k" + std::to_string(number) + "\""; }
};

}  // namespace rondo::fuzz
