#include "bind/object_reader.h"

#include <cmath>
#include <cstring>
#include <new>
#include <string>
#include <vector>

#include "bind/owned_value_access.h"
#include "compact.h"
#include "simd/block.h"

namespace rondo::detail::binding {
namespace {

// Names are short, and a call to memcmp would cost more than comparing them.
bool same_name(const BoundMember& member, std::string_view name) noexcept {
    const std::size_t size = name.size();
    if (member.name_size != size) return false;
    const char* const a = member.name_data;
    const char* const b = name.data();
    if (size > 8 || size == 0) return member.name() == name;
    if (size < 4) return a[0] == b[0] && a[size / 2] == b[size / 2] && a[size - 1] == b[size - 1];
    return std::memcmp(a, b, 4) == 0 && std::memcmp(a + size - 4, b + size - 4, 4) == 0;
}

// Starts at `first`, since fields mostly come in their declared order. `type.count` if none fits.
std::uint32_t find_member(const BoundType& type, std::string_view name,
                          std::uint32_t first) noexcept {
    for (std::uint32_t i = first; i < type.count; ++i) {
        if (same_name(type.members[i], name)) return i;
    }
    for (std::uint32_t i = 0; i < first; ++i) {
        if (same_name(type.members[i], name)) return i;
    }
    return type.count;
}

// Assigning goes through code for overlap and growth, which a new string does not need.
inline void assign_string(std::string& out, std::string_view text) {
#if defined(__GLIBCXX__) || defined(_LIBCPP_VERSION)
    // An empty string with no heap block has nothing to destroy.
    if (out.empty() && out.capacity() == std::string().capacity()) {
        new (&out) std::string(text.begin(), text.end());
        return;
    }
#endif
    out = text;
}

inline bool read_plain_float(const Node* node, void* object) noexcept {
    if (node->kind() != Kind::floating || !narrows_exactly(node->floating)) return false;
    object_at<float>(object) = static_cast<float>(node->floating);
    return true;
}

// Vectors and colours are much of a level.
inline bool read_plain_floats(const BoundType& array, const Node* node, void* object) noexcept {
    if (array.item->shape != Shape::float32 || node->kind() != Kind::tuple || node->length != 0 ||
        node->extent.extra != array.count + 1) {
        return false;
    }
    for (std::uint32_t i = 0; i < array.count; ++i) {
        if (!read_plain_float(node + 1 + i, static_cast<float*>(object) + i)) return false;
    }
    return true;
}

// Reading a struct keeps what its text lacks, so an earlier duplicate would show through.
inline bool can_show_through(const Node* field) noexcept {
    return field->kind() == Kind::structure ||
           (field->kind() == Kind::tuple && (field->tag & Node::flat) == 0);
}

// The name that serde gives to the Rust type of this range.
std::string_view range_type_name(const Value& range) noexcept {
    if (!range.range_end()) return range.range_start() ? "RangeFrom" : "RangeFull";
    if (range.range_start()) return range.range_is_inclusive() ? "RangeInclusive" : "Range";
    return range.range_is_inclusive() ? "RangeToInclusive" : "RangeTo";
}

}  // namespace

ObjectReader::ObjectReader(const Value& value, const BindOptions& options) noexcept
    : tree_(ValueAccess::storage(value)),
      text_extensions_(extensions_for(value, options)),
      extensions_(text_extensions_),
      depth_left_(options.max_depth),
      report_(ValueAccess::storage(value), options),
      takes_shortcuts_(!extensions_.explicit_struct_names),
      choices_(tree_->node_block.allocator()) {}

// read() with the commonest cases in line.
RONDO_INLINE bool ObjectReader::read_item(const BoundType& type, const Node* node, void* object) {
    if (type.shape == Shape::string && node->is_plain(Kind::string)) {
        assign_string(object_at<std::string>(object),
                      {tree_->text + node->begin + 1, node->extent.end - node->begin - 2});
        return true;
    }
    if (type.shape == Shape::float32 && read_plain_float(node, object)) return true;
    const bool is_plain_struct =
        type.shape == Shape::structure && node->kind() == Kind::structure && node->length == 0;
    if ((is_plain_struct || type.shape == Shape::list) && takes_shortcuts_ && depth_left_ != 0) {
        --depth_left_;
        const bool ok =
            is_plain_struct ? read_fields(type, node, object) : read_container(type, node, object);
        ++depth_left_;
        return ok;
    }
    if (type.shape == Shape::array && depth_left_ != 0 && read_plain_floats(type, node, object)) {
        return true;
    }
    return read(type, {node}, object);
}

bool ObjectReader::read(const BoundType& type, Location location, void* object) {
    if (location.shared && !can_share(type.shape)) {
        const Node* item = sole_item(location.node);
        if (item == nullptr) return report_.wrong_length(1, location.node);
        location = {item};
    }
    return forms_ == nullptr ? read_value(type, location, object)
                             : read_example(type, location, object);
}

RONDO_COMPACT bool ObjectReader::read_with_forms(const BoundType& type, Location location,
                                                 void* object, Forms& forms) {
    forms_ = &forms;
    const bool took_shortcuts = std::exchange(takes_shortcuts_, false);
    const bool ok = read(type, location, object);
    takes_shortcuts_ = took_shortcuts;
    forms_ = nullptr;
    return ok;
}

RONDO_COMPACT RONDO_NOINLINE bool ObjectReader::read_example(const BoundType& type,
                                                             Location location, void* object) {
    const Value example = value(location.node);
    const std::string_view outer_field = field_;
    if (!example.field_name().empty() && location.node != entry_value_)
        field_ = example.field_name();
    // Shared brackets have the variant's name, and `None` does not show how a `Some` is written.
    if (!location.shared && example.kind() != Kind::none && !forms_->add(type, field_, example)) {
        return report_.ran_out_of_memory();
    }
    const bool ok = read_value(type, location, object);
    field_ = outer_field;
    return ok;
}

RONDO_INLINE bool ObjectReader::read_value(const BoundType& type, Location location, void* object) {
    if (type.shape == Shape::unit) return read_unit(type, location);
    if (!is_nested(type.shape)) return read_scalar(type, location.node, object);
    if (depth_left_ == 0) return report_.too_deep(location.node);
    --depth_left_;
    const bool ok = read_nested(type, location, object);
    ++depth_left_;
    return ok;
}

bool ObjectReader::read_scalar(const BoundType& type, const Node* node, void* object) {
    const Value scalar = value(node);
    switch (type.shape) {
        case Shape::boolean:
            return scalar.read(object_at<bool>(object)) || report_.wrong_kind(type, node);
        case Shape::wide_integer:
            return scalar.read(object_at<WideInteger>(object)) || report_.wrong_kind(type, node);
        case Shape::float32:
            return read_float(type, node, object);
        case Shape::float64:
            return scalar.read(object_at<double>(object)) || report_.wrong_kind(type, node);
        case Shape::character:
            return scalar.read(object_at<char32_t>(object)) || report_.wrong_kind(type, node);
        case Shape::string:
            return scalar.read(object_at<std::string>(object)) || report_.wrong_kind(type, node);
        case Shape::bytes:
            return read_bytes(type, node, object);
        case Shape::enumeration:
            return read_variant(type, node, object);
        default:
            return read_integer(type, node, object);
    }
}

bool ObjectReader::read_integer(const BoundType& type, const Node* node, void* object) {
    if (node->kind() != Kind::integer) return report_.wrong_kind(type, node);
    const std::size_t spare = 64 - (type.size * 8);
    std::uint64_t bits = 0;
    bool fits = false;
    if (type.shape == Shape::unsigned_integer) {
        fits = value(node).read(bits) && bits <= UINT64_MAX >> spare;
    } else if (std::int64_t number = 0; value(node).read(number)) {
        fits = number >= INT64_MIN >> spare && number <= INT64_MAX >> spare;
        bits = static_cast<std::uint64_t>(number);
    }
    if (!fits) return report_.out_of_range(type, node);
    store_bits(object, type.size, bits);
    return true;
}

bool ObjectReader::read_float(const BoundType& type, const Node* node, void* object) {
    float number = 0;
    if (!value(node).read(number)) return report_.wrong_kind(type, node);
    if (std::isinf(number) && !std::isinf(value(node).get_or(0.0))) {
        return report_.out_of_range(type, node);
    }
    object_at<float>(object) = number;
    return true;
}

RONDO_COMPACT bool ObjectReader::read_bytes(const BoundType& type, const Node* node, void* object) {
    auto& out = object_at<std::vector<std::byte>>(object);
    if (Bytes bytes; value(node).read(bytes)) {
        out = std::vector<std::byte>(bytes.size());
        if (!bytes.empty()) std::memcpy(out.data(), bytes.data(), bytes.size());
        return true;
    }
    if (node->kind() != Kind::list) return report_.wrong_kind(type, node);
    return read_container(byte_list_type, node, object);
}

RONDO_COMPACT bool ObjectReader::read_unit(const BoundType& type, Location location) {
    const Node* node = location.node;
    if (location.shared) return node->next() == node + 1 || report_.wrong_length(0, node);
    if (node->kind() == Kind::range && type.name == range_type_name(value(node))) return true;
    if (node->kind() == Kind::unit || (node->kind() == Kind::name && !type.name.empty())) {
        return accept_name(type, node);
    }
    return report_.wrong_kind(type, node);
}

inline bool ObjectReader::read_nested(const BoundType& type, Location location, void* object) {
    switch (type.shape) {
        case Shape::structure:
        case Shape::checked_struct:
            return read_struct(type, location, object);
        case Shape::flat_struct:
        case Shape::internally_tagged:
        case Shape::adjacently_tagged:
            return read_tagged_or_flat(type, location, object);
        case Shape::untagged:
            return read_untagged(type, location, object);
        case Shape::owned:
            return read_owned(location, object);
        case Shape::newtype:
            if (is_bare_newtype(type, location)) {
                const Part inner = part_of(type, object, 0);
                return read(inner.type, location, inner.object);
            }
            return read_tuple(type, location, object);
        case Shape::tuple:
        case Shape::array:
            return read_tuple(type, location, object);
        case Shape::list:
        case Shape::map:
            return read_container(type, location.node, object);
        case Shape::optional:
            return read_optional(type, location, object);
        case Shape::box:
            return read(*type.item, location, type.emplace(object, 1));
        case Shape::variant:
            return read_variant(type, location.node, object);
        default:
            return read_hook(type, location, object);
    }
}

bool ObjectReader::accept_name(const BoundType& type, const Node* node) {
    const bool is_unnamed =
        node->kind() == Kind::unit || (node->kind() != Kind::name && node->length == 0);
    const bool fits = is_unnamed ? !extensions_.explicit_struct_names || type.name.empty()
                                 : value(node).name() == type.name;
    return fits || report_.wrong_name(type, node);
}

bool ObjectReader::read_struct(const BoundType& type, Location location, void* object) {
    const Node* node = location.node;
    if (node->kind() != Kind::structure) {
        const Node* literal = location.shared ? sole_item(node) : node;
        if (literal != nullptr && literal->kind() == Kind::range) {
            return read_range(type, literal, object);
        }
        if (!is_struct_or_empty(node)) return report_.wrong_kind(type, node);
    }
    if (!location.shared && !accept_name(type, node)) return false;
    return type.shape == Shape::structure ? read_fields(type, node, object)
                                          : read_by_name(type, node, object);
}

inline bool ObjectReader::is_overridden(const Node* field, const Node* end) const noexcept {
    const std::string_view name = value(field).field_name();
    for (const Node* later = field->next(); later != end; later = later->next()) {
        if (value(later).field_name() == name) return true;
    }
    return false;
}

// Fields mostly come in their declared order. While they do, none can be unknown or a duplicate, so
// there is nothing to remember about them.
bool ObjectReader::read_fields(const BoundType& type, const Node* node, void* object) {
    const char* const text = tree_->text;
    const BoundMember* member = type.members;
    const BoundMember* const last = member + type.count;
    int required_left = type.required;
    const Node* const end = node + node->extent.extra;
    for (const Node* field = node + 1; field != end; field = field->next(), ++member) {
        prefetch(field, 1024);
        prefetch(text + field->begin, 2048);
        const std::string_view name = value(field).field_name();
        while (member != last && !same_name(*member, name)) ++member;
        if (member == last || (can_show_through(field) && is_overridden(field, end))) {
            return read_fields_in_any_order(type, node, field, object);
        }
        required_left -= member->marked ? 1 : 0;
        if (!read_item(*member->type, field, member->in(object))) return false;
    }
    return required_left == 0 || read_fields_in_any_order(type, node, end, object);
}

// The fields before `first` have been read, and are only counted.
RONDO_NOINLINE bool ObjectReader::read_fields_in_any_order(const BoundType& type, const Node* node,
                                                           const Node* first, void* object) {
    MemberSet seen;
    std::uint32_t expected = 0;
    int required_left = type.required;
    const Node* const end = node + node->extent.extra;
    for (const Node* field = node + 1; field != end; field = field->next()) {
        prefetch(field, 1024);
        prefetch(tree_->text + field->begin, 2048);
        const WrittenField written{.name = value(field).field_name(), .value = field};
        const std::uint32_t index = find_member(type, written.name, expected);
        if (index == type.count) {
            if (!report_.unknown_field(type, written)) return false;
            continue;
        }
        const BoundMember& member = type.members[index];
        if (seen.has(index)) {
            report_.duplicate_field(written);
        } else {
            required_left -= member.marked ? 1 : 0;
        }
        seen.add(index);
        expected = index + 1;
        if (field < first) continue;
        if (can_show_through(field) && is_overridden(field, end)) continue;
        if (!read_item(*member.type, field, member.in(object))) return false;
    }
    return required_left == 0 || report_missing_fields(type, node, seen);
}

RONDO_COMPACT bool ObjectReader::report_missing_fields(const BoundType& type, const Node* node,
                                                       const MemberSet& seen) {
    if (report_.is_trying()) return report_.miss(report_.reach_of(node) + 1);
    WrittenFields fields(*tree_);
    if (!fields.load(node)) return report_.ran_out_of_memory();
    fields.take_all_of(type);
    for (std::uint32_t i = 0; i < type.count; ++i) {
        if (!type.members[i].marked || seen.has(i)) continue;
        if (!report_.missing_field(type, type.members[i].name(), fields)) return false;
    }
    return true;
}

RONDO_COMPACT bool ObjectReader::read_range(const BoundType& type, const Node* node, void* object) {
    if (type.name != range_type_name(value(node)) || type.count != node->extent.extra - 1) {
        return report_.wrong_kind(type, node);
    }
    for (std::uint32_t i = 0; i < type.count; ++i) {
        const Part bound = part_of(type, object, i);
        if (!read(bound.type, {node + 1 + i}, bound.object)) return false;
    }
    return true;
}

bool ObjectReader::read_tuple(const BoundType& type, Location location, void* object) {
    const Node* node = location.node;
    if (!location.shared) {
        if (node->kind() != Kind::tuple && node->kind() != Kind::unit) {
            return report_.wrong_kind(type, node);
        }
        if (!accept_name(type, node)) return false;
    }
    if (!has_positional_items(node) || count_nodes(node) != type.count) {
        return report_.wrong_length(type.count, node);
    }
    const Node* item = node + 1;
    for (std::uint32_t i = 0; i < type.count; ++i, item = item->next()) {
        const Part part = part_of(type, object, i);
        if (!read_item(part.type, item, part.object)) return false;
    }
    return true;
}

bool ObjectReader::read_container(const BoundType& type, const Node* node, void* object) {
    const bool is_map = type.shape == Shape::map;
    if (node->kind() != (is_map ? Kind::map : Kind::list)) return report_.wrong_kind(type, node);
    const Node* next = node + 1;
    auto read_next = [this, &type, &next](void* key, void* item) {
        if (key != nullptr && !read(*type.key, {std::exchange(next, next->next())}, key)) {
            return false;
        }
        return read_item(*type.item, std::exchange(next, next->next()), item);
    };
    return type.fill(object, count_nodes(node) / (is_map ? 2 : 1), filler_of(read_next));
}

bool ObjectReader::read_optional(const BoundType& type, Location location, void* object) {
    const WrittenOption option = find_option(tree_, location, extensions_);
    if (option.form == OptionForm::invalid) {
        const Node* item = location.shared ? sole_item(location.node) : nullptr;
        return report_.wrong_kind(type, item != nullptr ? item : location.node);
    }
    void* item = type.emplace(object, option.form == OptionForm::none ? 0 : 1);
    return item == nullptr || read(*type.item, option.inner, item);
}

bool ObjectReader::read_variant(const BoundType& type, const Node* node, void* object) {
    const std::string_view name = variant_name(value(node));
    if (name.empty()) return report_.wrong_kind(type, node);
    std::uint32_t index = find_member(type, name, 0);
    if (index == type.count) index = find_named(type, name);
    if (index == type.count) return report_.unknown_variant(type, name, node);
    const BoundMember& member = type.members[index];
    const bool is_bare = node->kind() < Kind::unit;
    if (type.shape == Shape::enumeration) {
        if (!is_bare) return report_.wrong_variant_form(member, VariantForm::unit, node);
        store_bits(object, type.size, member.value);
        return true;
    }
    const auto [form, part] = payload_of(member, type.emplace(object, index));
    if (is_bare != (form == VariantForm::unit)) {
        return report_.wrong_variant_form(member, form, node);
    }
    if (is_bare) return true;
    if (form == VariantForm::fields || extensions_.unwrap_variant_newtypes) {
        return read(part.type, {node, true}, part.object);
    }
    const Node* item = sole_item(node);
    return item != nullptr ? read(part.type, {item}, part.object) : report_.wrong_length(1, node);
}

bool ObjectReader::read_hook(const BoundType& type, Location location, void* object) {
    const Node* item = location.shared ? sole_item(location.node) : nullptr;
    const Node* node = item != nullptr ? item : location.node;
    bool goes_on = true;
    // The hook gets its stored form only if that is whole.
    auto read_stored = [&](void* /*key*/, void* stored) {
        const std::size_t errors = report_.error_count();
        const bool filled_for_hook = std::exchange(fills_for_hook_, true);
        goes_on = read(*type.item, location, stored);
        fills_for_hook_ = filled_for_hook;
        return goes_on && report_.error_count() == errors;
    };
    const Result<> status = type.read(object, value(node), filler_of(read_stored));
    return status ? goes_on : report_.hook_failed(status.error(), node);
}

RONDO_COMPACT bool ObjectReader::read_owned(Location location, void* object) {
    if (report_.is_trying() && !fills_for_hook_) return true;
    location = outside_parentheses(location);
    const Result<> status = OwnedValueAccess::copy(value(location.node), location.shared,
                                                   text_extensions_, object_at<OwnedValue>(object));
    return status || report_.stop(status.error(), location.node);
}

}  // namespace rondo::detail::binding
