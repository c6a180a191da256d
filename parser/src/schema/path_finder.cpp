#include "rondo/detail/path_finder.h"

#include "storage.h"

namespace rondo::detail {

void PathFinder::start_at(const Value& root, std::string_view name) noexcept {
    tree_ = ValueAccess::storage(root);
    root_ = ValueAccess::node(root);
    name_ = name;
    steps_.clear();
}

// Nothing for `Some` and for a range, which a query looks through.
std::string PathFinder::text_of(const Step& step) const {
    constexpr std::size_t longest_name = 40;
    const Kind kind = step.container->kind();
    const Value key = ValueAccess::make(tree_, step.key);
    if (kind == Kind::map) return "[" + printable(key.text(), longest_name) + "]";
    if (kind == Kind::structure) {
        const std::string name = printable(key.field_name(), longest_name);
        return name.find('.') == std::string::npos ? "." + name : "[\"" + name + "\"]";
    }
    return kind < Kind::tuple ? std::string() : "[" + std::to_string(step.index) + "]";
}

void PathFinder::descend_to(const Node* target) {
    const auto is_around = [&](const Node* node) { return node < target && target < node->next(); };
    while (!steps_.empty() && !is_around(steps_.back().container)) steps_.pop_back();
    if (steps_.empty() && target != root_) steps_.push_back({root_, root_ + 1, 0});
    while (!steps_.empty()) {
        Step& step = steps_.back();
        if (target < step.key) step = {step.container, step.container + 1, 0};
        for (; step.item()->next() <= target; ++step.index) step.key = step.item()->next();
        const Node* item = step.item();
        if (target <= item) break;  // it is the item, or in a map's key
        steps_.push_back({item, item + 1, 0});
    }
}

std::string PathFinder::prefix_for(const Value& target) {
    constexpr std::size_t most_steps = 24;
    descend_to(ValueAccess::node(target));
    const std::size_t first = steps_.size() > most_steps ? steps_.size() - most_steps : 0;
    std::string path = first != 0 ? "…" : printable(name_, 200);
    for (std::size_t i = first; i < steps_.size(); ++i) path += text_of(steps_[i]);
    if (path.starts_with('.')) path.erase(0, 1);
    return path.empty() ? path : path + ": ";
}

}  // namespace rondo::detail
