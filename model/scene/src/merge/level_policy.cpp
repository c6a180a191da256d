#include "merge/level_policy.h"

#include "level_file/patch.h"
#include "level_file/property_path.h"
#include "level_file/refs.h"
#include "rondo/asset_id.h"

namespace rondo::detail::merging {
namespace {

Role role_of_item(Role container, std::string_view name) {
    switch (container) {
        case Role::file:
            return name == field::pieces ? Role::pieces : Role::value;
        case Role::pieces:
            return Role::piece;
        case Role::piece:
            if (name == field::id || name == field::parent) return Role::address;
            if (name == field::overrides) return Role::overrides;
            [[fallthrough]];
        case Role::one_override:
            return name == field::props   ? Role::props
                   : name == field::patch ? Role::patch
                                          : Role::value;
        case Role::patch:
            if (!is_among(name, field::of_patch)) return Role::value;
            return name == field_of(PatchAction::set) ? Role::patch_entries : Role::patch_lists;
        case Role::patch_lists:
            return Role::patch_list;
        case Role::overrides:
            return Role::one_override;
        default:
            return Role::value;
    }
}

// The same for every spelling of a path.
std::string path_key(const Value& path) {
    const Result<std::vector<PropertyStep>> steps = parse_path(path.get_or(""));
    std::string key(steps ? "\n" : path.text());
    for (const PropertyStep& step : *steps) key += step.id + '\n';
    return key;
}

bool name_same_asset(const Value& a, const Value& b, Hints hints) {
    const std::optional<AssetId> a_id = parse_asset_id(a["id"].get_or(""));
    const std::optional<AssetId> b_id = parse_asset_id(b["id"].get_or(""));
    const bool have_same_path = equal(a["path"], b["path"]);
    if (hints == Hints::ignored) return a_id && b_id ? a_id == b_id : have_same_path;
    return have_same_path && a["id"].get_or("") == b["id"].get_or("");
}

// The pieces are compared one by one, by ID, so a walk of the file passes over their list.
class WithoutPieces : public Policy {
public:
    explicit WithoutPieces(const LevelPolicy& level) : level_(level) {}

    [[nodiscard]] Context enter(Context container, const Entry& item) const override {
        return level_.enter(container, item);
    }
    [[nodiscard]] Form form(Context context, const Value& value) const override {
        return role_of(context) == Role::pieces ? Form::whole : level_.form(context, value);
    }
    [[nodiscard]] bool are_same(Context context, const Value& a, const Value& b) const override {
        return role_of(context) == Role::pieces || level_.are_same(context, a, b);
    }

private:
    const LevelPolicy& level_;
};

}  // namespace

Context LevelPolicy::enter(Context container, const Entry& item) const {
    return {context_of(role_of_item(role_of(container), item.value.field_name())).role,
            container.owner};
}

Form LevelPolicy::form(Context context, const Value& value) const {
    switch (role_of(context)) {
        case Role::file:
        case Role::pieces:
        case Role::piece:
            return Form::built_in;
        case Role::props:
        case Role::one_override:
        case Role::patch:
            return is_struct(value) ? Form::optional : Form::whole;
        case Role::overrides:
        case Role::patch_entries:
        case Role::patch_lists:
            return value.kind() == Kind::map ? Form::optional : Form::whole;
        case Role::patch_list:
            return value.kind() == Kind::list && grain_ == Grain::values ? Form::optional
                                                                         : Form::whole;
        case Role::address:
            return Form::whole;
        default:
            // One side's ID with the other's path would name two assets.
            return grain_ == Grain::properties || is_ref(value) || is_asset_reference(value)
                       ? Form::whole
                       : Form::plain;
    }
}

bool LevelPolicy::has_keys(Context container) const {
    const Role role = role_of(container);
    return role == Role::pieces || role == Role::overrides || role == Role::patch_entries ||
           role == Role::patch_lists;
}

std::string LevelPolicy::key_of(Context container, const Entry& item) const {
    if (role_of(container) == Role::overrides) return address_key(item.key);
    if (role_of(container) != Role::pieces) return path_key(item.key);
    const PieceId id = written_id(item.value);
    return {reinterpret_cast<const char*>(&id.value), sizeof id.value};
}

bool LevelPolicy::are_same(Context context, const Value& a, const Value& b) const {
    if (role_of(context) == Role::address) {
        const std::optional<Address> address = parse_address(a.unwrapped().get_or(""));
        if (address) return address == parse_address(b.unwrapped().get_or(""));
    }
    if (grain_ == Grain::properties) return same(LevelPolicy(hints_), {}, a, b);
    if (const std::optional<Address> target = ref_target(a)) return target == ref_target(b);
    if (is_asset_reference(a) && is_asset_reference(b)) return name_same_asset(a, b, hints_);
    return equal(a, b);
}

void for_each_change(const LevelPolicy& policy, Role role, const Value& before, const Value& after,
                     const std::function<void(const Finding&)>& report) {
    const WithoutPieces file_policy(policy);
    find_differences(role == Role::file ? static_cast<const Policy&>(file_policy) : policy,
                     context_of(role), before, after, [&](const Finding& found) {
                         if (role != Role::file || !is_field(found.path_after, field::pieces)) {
                             report(found);
                         }
                         return true;
                     });
}

std::string address_key(const Value& address) {
    if (address.kind() != Kind::string) return std::string(address.text());
    const std::string_view text = address.get_or("");
    const std::optional<Address> steps = parse_address(text);
    return '"' + (steps ? to_string(*steps) : std::string(text));
}

std::optional<Address> ref_target(const Value& value) {
    return is_ref(value) ? parse_address(value[0].get_or("")) : std::nullopt;
}

std::string describe_piece(std::string_view name, PieceId id) {
    return name.empty() ? to_string(id) : '"' + printable(name, 80) + "\" " + to_string(id);
}

}  // namespace rondo::detail::merging
