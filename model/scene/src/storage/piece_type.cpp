#include "storage/piece_type.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <utility>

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

DefaultKind::DefaultKind(const Value& example) : kind_(example.kind()), name_(example.name()) {
    if (kind_ != Kind::tuple) return;
    text_ = example.text();
    for (const Value item : example) items_.push_back(item.kind());
}

bool DefaultKind::takes(const Value& value) const noexcept {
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

bool DefaultKind::takes(const Cell& cell) const noexcept {
    if (!is_packed(cell)) return takes(value_of(cell));
    const Kind kind = kind_of(cell);
    if (kind_ != Kind::tuple || kind != Kind::tuple) return kind_serves(kind_, kind);
    return cell.count == items_.size() &&
           std::all_of(items_.begin(), items_.end(),
                       [](Kind wanted) { return kind_serves(wanted, Kind::floating); });
}

std::string DefaultKind::mismatch(std::string_view subject, Kind found) const {
    std::string message = in_backticks(subject) + " takes " + std::string(describe(kind_));
    if (kind_ == Kind::tuple) message += " like " + in_backticks(text_);
    return found == kind_ ? message : message + ", not " + std::string(describe(found));
}

DeclaredProperty::DeclaredProperty(Key key, const Origin& origin, const Value& value,
                                   const PropertyRules* rules, std::uint8_t shape_number)
    : key_(key),
      cell_(make_cell(origin, value, Cell::type_default)),
      kind_(value),
      rules_(rules != nullptr ? rules : &no_rules()) {
    if (shape_number != 0) mark_shape(cell_, value, shape_number);
    if (!rules_->has_schema && !value.empty()) {
        DefaultShape shape(value);
        if (shape.has_depth()) shape_ = std::make_shared<const DefaultShape>(std::move(shape));
    }
}

bool DeclaredProperty::is_built_in() const noexcept { return value_of(cell_).field_name().empty(); }

bool DeclaredProperty::takes(const Value& value) const {
    return kind_.takes(value) || (rules_->has_schema && fits_schema(value, rules_->schema));
}

std::string DeclaredProperty::mismatch(Kind found) const {
    if (!rules_->schema) return kind_.mismatch(key_.name(), found);
    return in_backticks(key_.name()) + " takes a value of the type " +
           in_backticks(rules_->schema.name());
}

// It compares what shape_signature() writes. Sizes are compared, so `next` cannot run out.
bool DeclaredProperty::has_shape_of_default(const Value& value) const noexcept {
    auto next = value_of(cell_).subtree().begin();
    bool is_inner = false;
    for (const Value part : value.subtree()) {
        const Value example = *next++;
        if (std::exchange(is_inner, true) && part.field_name() != example.field_name())
            return false;
        if (part.kind() < Kind::range && example.kind() < Kind::range) continue;
        if (part.kind() != example.kind() || count_values(part) != count_values(example) ||
            part.name() != example.name()) {
            return false;
        }
    }
    return true;
}

std::string shape_signature(const Value& value) {
    std::string signature;
    for (const Value part : value.subtree()) {
        if (part.id() != value.id()) signature += part.field_name();
        if (part.kind() >= Kind::range) {
            absl::StrAppend(&signature, ":", static_cast<int>(part.kind()), ":", count_values(part),
                            ":", std::string(part.name()));
        }
        signature += ',';
    }
    return signature;
}

}  // namespace rondo::detail::inline scenes
