// A property's value as a plain tree, and patches on it, written for clarity alone.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "rondo/piece_id.h"
#include "rondo/value.h"

namespace rondo::test {

struct NaiveValue {
    Kind kind = Kind::missing;
    std::string text{};   // a scalar as it is written, or a container's name
    std::string label{};  // its field's name, or its key without quotes
    std::optional<Address> ref{};
    std::vector<NaiveValue> items{};
    bool is_set = false;     // by the game
    bool is_edited = false;  // a list that the game has added to or removed from

    using ReadRef = std::function<Address(const Value& ref)>;

    static NaiveValue of(const Value& value, const ReadRef& read_ref) {
        NaiveValue tree{value.kind(),
                        std::string(value.kind() < Kind::some ? value.text() : value.name()),
                        std::string(value.field_name())};
        if (tree.text == "Ref") {
            tree.ref = read_ref(value);
            return tree;
        }
        for (const Value item : value) tree.items.push_back(of(item, read_ref));
        auto item = tree.items.begin();
        for (const Entry entry : value.entries()) item++->label = entry.key.get_or("");
        return tree;
    }

    void for_each_ref(const std::function<void(Address&)>& visit) {
        if (ref) visit(*ref);
        for (NaiveValue& item : items) item.for_each_ref(visit);
    }

    // The order of fields and keys does not show.
    [[nodiscard]] std::string describe(const std::function<PieceId(const Address&)>& target) const {
        if (ref) return "->" + to_string(target(*ref));
        if (kind < Kind::some) return text;
        std::vector<std::string> parts;
        parts.reserve(items.size());
        for (const NaiveValue& item : items)
            parts.push_back(item.label + ":" + item.describe(target));
        if (kind == Kind::structure || kind == Kind::map) std::sort(parts.begin(), parts.end());
        std::string all = text + "(";
        for (const std::string& part : parts) all += part + " ";
        return all + ")";
    }

    [[nodiscard]] NaiveValue& without_some() {
        return kind == Kind::some ? items[0].without_some() : *this;
    }

    // A step is a name, or a position in digits. Null if it finds nothing.
    NaiveValue* find(const std::string& step) {
        NaiveValue& container = without_some();
        const bool is_keyed = container.kind == Kind::structure || container.kind == Kind::map;
        for (std::size_t i = 0; i < container.items.size(); ++i) {
            if ((is_keyed ? container.items[i].label : std::to_string(i)) == step)
                return &container.items[i];
        }
        return nullptr;
    }
    NaiveValue* find(std::span<const std::string> steps) {
        NaiveValue* next = steps.empty() ? this : find(steps[0]);
        return next == nullptr || steps.empty() ? next : next->find(steps.subspan(1));
    }

    // `defaults` is the type's value for the whole property. Whether the path found its place.
    bool set(std::span<const std::string> steps, NaiveValue value, NaiveValue defaults) {
        if (NaiveValue* found = find(steps)) {
            value.label = found->label;
            *found = value;
            return true;
        }
        NaiveValue* parent = find(steps.first(steps.size() - 1));
        if (parent == nullptr) return false;
        const Kind container = parent->without_some().kind;
        const bool is_position = std::isdigit(steps.back()[0]) != 0;
        const bool is_field = container == Kind::structure && defaults.find(steps) != nullptr;
        if (is_position || (container != Kind::map && !is_field)) return false;
        value.label = steps.back();
        parent->without_some().items.push_back(value);
        return true;
    }

    bool remove(std::span<const std::string> steps, const NaiveValue& unwanted) {
        NaiveValue* found = find(steps);
        if (found == nullptr || found->without_some().kind < Kind::list) return false;
        NaiveValue& container = found->without_some();
        const auto id = [](const Address& address) { return resolved_id(address); };
        std::erase_if(container.items, [&](const NaiveValue& item) {
            return container.kind == Kind::map ? '"' + item.label + '"' == unwanted.text
                                               : item.describe(id) == unwanted.describe(id);
        });
        return true;
    }

    bool add(std::span<const std::string> steps, const NaiveValue& item) {
        NaiveValue* found = find(steps);
        if (found == nullptr || found->without_some().kind != Kind::list) return false;
        found->without_some().items.push_back(item);
        return true;
    }
};

// The property and then the steps of a path such as `a.b[2]`.
inline std::vector<std::string> naive_steps(std::string_view path) {
    std::vector<std::string> steps(1);
    for (const char letter : path) {
        if (letter == '.' || letter == '[') {
            steps.emplace_back();
        } else if (letter != ']') {
            steps.back() += letter;
        }
    }
    return steps;
}

}  // namespace rondo::test
