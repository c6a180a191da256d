// A project's keys. It keeps each for as long as it lives, and any thread may ask for one.
#pragma once

#include <deque>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "hash_tables.h"
#include "storage/field_plan.h"
#include "storage/key_info.h"

namespace rondo::detail::inline scenes {

class Keys {
public:
    [[nodiscard]] Key property(std::string_view name);
    Result<Key> path(std::string_view query);
    // The path that goes one step further than `parent`. Fails if that would be too long.
    Result<Key> inside(const KeyInfo& parent, Result<PropertyStep> step);
    // The same steps as `path`, from another key.
    Result<Key> rebased(PathSteps path, const KeyInfo& from);
    // Whether the key comes from here.
    [[nodiscard]] bool has(Key key);

    // How a bound type lies over the value at a key. It is made on first use.
    const FieldPlan& plan(const KeyInfo& key, const BoundType& type) {
        const FieldPlan* plan = key.plans.load(std::memory_order_acquire);
        while (plan != nullptr && plan->type != &type) plan = plan->older;
        return plan != nullptr ? *plan : add_plan(key, type);
    }

private:
    const FieldPlan& add_plan(const KeyInfo& key, const BoundType& type);

    std::mutex mutex_;
    std::deque<KeyInfo> infos_;
    std::deque<PathInfo> path_infos_;
    std::vector<std::unique_ptr<FieldPlan>> plans_;
    HashMap<std::string_view, Key> properties_;
    HashMap<std::string_view, Key> paths_;
};

// The key as a path, which differs from Key::name() only for a property with an odd name.
std::string query_of(const KeyInfo& key);

}  // namespace rondo::detail::inline scenes
