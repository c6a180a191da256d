#include "merge/roles.h"

#include "level_file/fields.h"
#include "level_file/refs.h"

namespace rondo::detail::merging {

Role role_of_item(Role container, const Value& item) {
    const std::string_view name = item.field_name();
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
            return name == field::props ? Role::props : Role::value;
        case Role::overrides:
            return Role::one_override;
        default:
            return Role::value;
    }
}

bool has_entries(Role role, const Value& value) {
    if (role >= Role::address) return false;
    if (!value) return true;
    if (role == Role::pieces) return value.kind() == Kind::list;
    if (role == Role::overrides) return value.kind() == Kind::map;
    return is_struct(value);
}

std::string key_of(Role container, const Entry& item) {
    if (container == Role::pieces) {
        const PieceId id = written_id(item.value);
        return '#' + std::string(reinterpret_cast<const char*>(&id.value), sizeof id.value);
    }
    if (!item.key) return std::string(item.value.field_name());
    if (item.key.kind() != Kind::string) return std::string(item.key.text());
    const std::string_view text = item.key.get_or("");
    const std::optional<Address> address = parse_address(text);
    return '"' + (address ? to_string(*address) : std::string(text));
}

std::optional<Address> ref_target(const Value& value) {
    return is_ref(value) ? parse_address(value[0].get_or("")) : std::nullopt;
}

EntryPath EntryPath::below(const Entry& item) const {
    EntryPath path = *this;
    if (item.key) {
        path.override_key = item.key;
    } else if (!item.value.field_name().empty()) {
        path.fields[path.size++] = item.value.field_name();
    }
    return path;
}

std::string EntryPath::to_query() const {
    std::string query;
    for (std::size_t i = 0; i < size; ++i) {
        if (fields[i].find('.') != std::string_view::npos) {
            query.append("[\"").append(fields[i]).append("\"]");
        } else {
            query.append(i == 0 ? "" : ".").append(fields[i]);
        }
        if (i == 0 && override_key) query.append("[").append(override_key.text()).append("]");
    }
    return query;
}

std::string describe_piece(std::string_view name, PieceId id) {
    return name.empty() ? to_string(id) : '"' + printable(name, 80) + "\" " + to_string(id);
}

}  // namespace rondo::detail::merging
