#include "rondo/detail/compare_policy.h"

namespace rondo::detail::merging {

Policy::~Policy() = default;

Context Policy::enter(Context container, const Entry& /*item*/) const { return container; }
Form Policy::form(Context /*context*/, const Value& /*value*/) const { return Form::plain; }
bool Policy::has_keys(Context /*container*/) const { return false; }
std::string Policy::key_of(Context /*container*/, const Entry& /*item*/) const { return {}; }
bool Policy::are_same(Context /*context*/, const Value& a, const Value& b) const {
    return equal(a, b);
}

const Policy* Policy::lenient() const { return nullptr; }
const Reason* Policy::conflict_at(Context /*context*/, const Entry& /*item*/) const {
    return nullptr;
}
bool Policy::holds_conflict(Context /*context*/) const { return false; }
std::string Policy::describe_owner(Context /*context*/) const { return {}; }
bool Policy::trusts_keys() const { return false; }
bool Policy::accepts(const Document& /*merged*/) const { return true; }

}  // namespace rondo::detail::merging
