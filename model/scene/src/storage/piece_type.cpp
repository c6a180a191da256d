#include "storage/piece_type.h"

#include <algorithm>

#include "rondo/detail/quoting.h"
#include "rondo/detail/schema_tools.h"
#include "storage/cell.h"

namespace rondo::detail::inline scenes {
namespace {

const PropertyRules& no_rules() {
    static const PropertyRules rules;
    return rules;
}

bool may_be_variant(Kind kind) noexcept {
    return kind == Kind::name || kind == Kind::tuple || kind == Kind::structure;
}

}  // namespace

DeclaredProperty::DeclaredProperty(Key key, const Origin& origin, const Value& value,
                                   const PropertyRules* rules)
    : key_(key),
      cell_(make_cell(origin, value, Cell::type_default)),
      kind_(value.kind()),
      name_(value.name()),
      rules_(rules != nullptr ? rules : &no_rules()) {
    if (!rules_->has_schema && !value.empty()) {
        DefaultShape shape(value);
        if (shape.has_depth()) shape_ = std::make_shared<const DefaultShape>(std::move(shape));
    }
    if (kind_ != Kind::tuple) return;
    for (const Value item : value) items_.push_back(item.kind());
}

bool DeclaredProperty::is_built_in() const noexcept { return value_of(cell_).field_name().empty(); }

bool DeclaredProperty::takes(const Value& value) const {
    return is_like_default(value) || (rules_->has_schema && fits_schema(value, rules_->schema));
}

bool DeclaredProperty::is_like_default(const Value& value) const noexcept {
    // `Idle` and `Walk(3)` are two variants of one enum.
    if (!name_.empty() && !value.name().empty() && value.name() != name_) return true;
    if (!kind_serves(kind_, value.kind())) return false;
    if (kind_ != Kind::tuple) return true;
    std::size_t count = 0;
    for (const Value item : value) {
        if (count == items_.size()) return false;
        const Kind wanted = items_[count++];
        if (may_be_variant(wanted) && may_be_variant(item.kind())) continue;
        if (!kind_serves(wanted, item.kind())) return false;
    }
    return count == items_.size();
}

bool DeclaredProperty::takes(Kind kind, std::size_t count) const noexcept {
    if (kind_ != Kind::tuple || kind != Kind::tuple) return kind_serves(kind_, kind);
    return count == items_.size() && std::all_of(items_.begin(), items_.end(), [](Kind wanted) {
               return kind_serves(wanted, Kind::floating);
           });
}

std::string DeclaredProperty::mismatch(Kind found) const {
    if (rules_->schema) {
        return in_backticks(key_.name()) + " takes a value of the type " +
               in_backticks(rules_->schema.name());
    }
    std::string message = in_backticks(key_.name()) + " takes " + std::string(describe(kind_));
    if (kind_ == Kind::tuple) message += " like " + in_backticks(value_of(cell_).text());
    return found == kind_ ? message : message + ", not " + std::string(describe(found));
}

}  // namespace rondo::detail::inline scenes
