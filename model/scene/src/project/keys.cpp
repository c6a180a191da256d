#include "project/keys.h"

#include <algorithm>

#include "rondo/detail/heap_guard.h"
#include "rondo/query.h"

namespace rondo::detail::inline scenes {
namespace {

std::uint8_t tuple_size_of(const BoundType& type) noexcept {
    if (type.shape != Shape::array || type.count < 2 || type.count > 4) return 0;
    const bool has_floats =
        type.item->shape == Shape::float32 || type.item->shape == Shape::float64;
    return has_floats ? static_cast<std::uint8_t>(type.count) : 0;
}

// It recurses only as deep as the program's own structs nest.
void plan_fields(Keys& keys, const PlannedField& field, FieldPlan& plan) {
    const BoundType& type = *field.type;
    const std::size_t position = plan.fields.size();
    plan.fields.push_back(field);
    plan.fields.back().tuple_size = tuple_size_of(type);
    std::vector<PlannedField> members;
    // A struct with aliases, ranges or flattened fields is left to binding, which knows their
    // rules.
    for (std::uint32_t i = 0; type.shape == Shape::structure && i < type.count; ++i) {
        const BoundMember& member = type.members[i];
        const Result<Key> path = keys.inside(*field.path, step_by_name(member.name()));
        if (path.error().code == out_of_memory().code) RONDO_THROW_OUT_OF_MEMORY;
        if (!path) break;
        members.push_back(
            {&info_of(*path), member.type, field.offset + static_cast<std::size_t>(member.value)});
    }
    if (members.empty() || members.size() != type.count) {
        return plan.leaves.push_back(plan.fields.back());
    }
    for (const PlannedField& member : members) plan_fields(keys, member, plan);
    plan.fields[position].inner_count = plan.fields.size() - position - 1;
}

}  // namespace

Key Keys::property(std::string_view name) {
    const std::lock_guard lock(mutex_);
    if (const auto known = properties_.find(name); known != properties_.end()) return known->second;
    KeyInfo& info = infos_.emplace_back(name);
    info.number = static_cast<std::uint32_t>(properties_.size());
    properties_.emplace(info, info.key());
    return info.key();
}

Result<Key> Keys::path(std::string_view query) {
    {
        const std::lock_guard lock(mutex_);
        if (const auto known = paths_.find(query); known != paths_.end()) return known->second;
    }
    Result<std::vector<PropertyStep>> steps = parse_path(query);
    if (!steps) return steps.error();
    Result<Key> key = property(steps->front().name);
    for (std::size_t i = 1; i < steps->size() && key; ++i) {
        key = inside(info_of(*key), std::move((*steps)[i]));
    }
    return key;
}

Result<Key> Keys::inside(const KeyInfo& parent, Result<PropertyStep> step) {
    if (!step) return step.error();
    const std::string name = query_of(parent) + step->spelling;
    if (parent.steps().size() == max_path_steps || name.size() > max_query_size) {
        return Diagnostic{"invalid-query", "a path may have at most 32 steps and 4096 bytes"};
    }
    const std::lock_guard lock(mutex_);
    if (const auto known = paths_.find(name); known != paths_.end()) return known->second;
    PathInfo& info = path_infos_.emplace_back(std::string_view(name));
    info.number = first_path_number + static_cast<std::uint32_t>(paths_.size());
    info.root = parent.property();
    info.outer = &parent;
    info.sort_key = std::string(parent.order()) + step->id + '\n';
    info.last_step = *std::move(step);
    info.all_steps.assign(parent.steps().begin(), parent.steps().end());
    info.all_steps.push_back(&info);
    paths_.emplace(info, info.key());
    return info.key();
}

Result<Key> Keys::rebased(PathSteps path, const KeyInfo& from) {
    std::string query = query_of(from);
    for (const KeyInfo* each : path) query += each->step().spelling;
    return this->path(query);
}

bool Keys::has(Key key) {
    const std::lock_guard lock(mutex_);
    const auto& keys = is_path(key) ? paths_ : properties_;
    const auto found = keys.find(key.name());
    return found != keys.end() && found->second == key;
}

// Two threads may both add one for a type, which does no harm.
const FieldPlan& Keys::add_plan(const KeyInfo& key, const BoundType& type) {
    auto plan = std::make_unique<FieldPlan>();
    plan->type = &type;
    plan_fields(*this, {&key, &type, 0}, *plan);
    const std::vector<PlannedField>& leaves = plan->leaves;
    const auto is_float = [](const PlannedField& leaf) {
        return leaf.type->shape == Shape::float32 && leaf.path->is_path() &&
               leaf.path->step().is_named;
    };
    if (leaves.size() <= FieldPlan::most_floats &&
        std::all_of(leaves.begin(), leaves.end(), is_float)) {
        plan->float_count = leaves.size();
        plan->is_packed = std::all_of(leaves.begin(), leaves.end(), [&](const PlannedField& leaf) {
            return leaf.offset == static_cast<std::size_t>(&leaf - leaves.data()) * sizeof(float);
        });
    }
    const std::lock_guard lock(mutex_);
    plan->older = key.plans.load(std::memory_order_relaxed);
    const FieldPlan& kept = *plans_.emplace_back(std::move(plan));
    key.plans.store(&kept, std::memory_order_release);
    return kept;
}

std::string query_of(const KeyInfo& key) {
    if (key.is_path()) return key;
    const Result<PropertyStep> step = step_by_name(key);
    if (step.error().code == out_of_memory().code) RONDO_THROW_OUT_OF_MEMORY;
    return spell_path({&*step, 1});
}

}  // namespace rondo::detail::inline scenes
