#include "bind/object_writer.h"

#include <cstdlib>
#include <string>
#include <vector>

#include "bind/report.h"
#include "compact.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/owned_value.h"

namespace rondo::detail {
namespace binding {
namespace {

// Integers sort by value, and all else by its text.
struct SortedItem {
    std::uint64_t rank;
    std::string_view text;
    ListedItem listed;
};

int compare_sorted_items(const void* left, const void* right) {
    const auto& a = *static_cast<const SortedItem*>(left);
    const auto& b = *static_cast<const SortedItem*>(right);
    if (a.rank != b.rank) return a.rank < b.rank ? -1 : 1;
    return a.text.compare(b.text);
}

std::uint64_t rank_of(const BoundType& type, const void* key) noexcept {
    if (type.shape == Shape::unsigned_integer) return load_bits(key, type.size);
    if (type.shape != Shape::signed_integer) return 0;
    return static_cast<std::uint64_t>(load_signed(key, type.size)) ^ (std::uint64_t{1} << 63);
}

}  // namespace

void ObjectWriter::write(const BoundType& type, const void* object, std::string_view variant) {
    if (!out_.ok()) return;
    if (forms_ != nullptr && variant.empty() && write_like_example(type, object)) return;
    if (!variant.empty() &&
        (!can_share(type.shape) || type.shape == Shape::custom || type.shape == Shape::untagged)) {
        out_.begin_tuple(variant);
        write(type, object);
        out_.end();
    } else if (type.shape == Shape::unit && !variant.empty()) {
        out_.begin_tuple(variant).end();
    } else if (!is_nested(type.shape)) {
        write_scalar(type, object);
    } else if (depth_ >= max_depth_) {
        out_.fail(too_deep_error(max_depth_));
    } else {
        ++depth_;
        write_nested(type, object, variant);
        --depth_;
    }
}

// False if it has written nothing, since the example asks for no other form than the usual one.
RONDO_COMPACT bool ObjectWriter::write_like_example(const BoundType& type, const void* object) {
    const Value example = forms_->nearest(type, field_);
    if (type.shape == Shape::bytes && example.kind() == Kind::list) {
        write_container(byte_list_type, object);
        return true;
    }
    if (type.shape == Shape::structure && example.kind() == Kind::range) {
        return write_range(type, object, example);
    }
    // How one field spells its numbers or strings says nothing of another's.
    const Value literal = forms_->in_field(type, field_);
    if (is_nested(type.shape) || !has_own_spelling(literal)) return false;
    Writer plain({.style = Style::compact});
    ObjectWriter(plain, purpose_, max_depth_).write(type, object);
    const Result<std::string_view> text = plain.text();
    const Result<Document> spelt = text ? spelt_like(*text, literal) : text.error();
    static_cast<void>(spelt ? out_.value(spelt->root()) : out_.fail(spelt.error()));
    return true;
}

RONDO_COMPACT bool ObjectWriter::write_range(const BoundType& type, const void* object,
                                             const Value& example) {
    std::string bounds[2];
    for (std::uint32_t i = 0; i < type.count; ++i) {
        const Part bound = part_of(type, object, i);
        Writer plain({.style = Style::compact});
        ObjectWriter(plain, purpose_, max_depth_, depth_).write(bound.type, bound.object);
        const Result<std::string_view> text = plain.text();
        if (!text || !is_plain_bound(*text)) return false;
        bounds[example.range_start() ? i : 1] = *text;
    }
    const Result<Document> range =
        parse(joined({bounds[0], example.range_is_inclusive() ? "..=" : "..", bounds[1]}));
    if (range) out_.value(range->root());
    return range.ok();
}

// Whether an optional that holds `item` is written with `Some` even under `implicit_some`.
bool ObjectWriter::needs_some(const BoundType& type, const void* item, bool shared) const {
    if (forms_ != nullptr && forms_->in_field(type, field_).text().starts_with("Some("))
        return true;
    Extensions extensions = extensions_;
    if (is_buffered_) {
        // Serde's buffer reads `()` as `None`.
        const Shape leaf = leaf_of(type).shape;
        if (leaf == Shape::unit || leaf == Shape::untagged) return true;
        extensions.unwrap_newtypes = true;
    }
    return looks_like_option(*type.item, item, shared, extensions, max_depth_);
}

void ObjectWriter::write_scalar(const BoundType& type, const void* object) {
    switch (type.shape) {
        case Shape::boolean:
            out_.value(object_at<bool>(object));
            break;
        case Shape::signed_integer:
            out_.value(load_signed(object, type.size));
            break;
        case Shape::unsigned_integer:
            out_.value(load_bits(object, type.size));
            break;
        case Shape::wide_integer:
            out_.value(Number(object_at<WideInteger>(object)));
            break;
        case Shape::float32:
            out_.value(object_at<float>(object));
            break;
        case Shape::float64:
            out_.value(object_at<double>(object));
            break;
        case Shape::character:
            out_.value(object_at<char32_t>(object));
            break;
        case Shape::string:
            out_.value(std::string_view(object_at<std::string>(object)));
            break;
        case Shape::bytes: {
            const auto& bytes = object_at<std::vector<std::byte>>(object);
            out_.value(Bytes(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()));
            break;
        }
        case Shape::enumeration:
            write_enum(type, object);
            break;
        default:
            static_cast<void>(own_name(type).empty() ? out_.unit() : out_.name(type.name));
    }
}

void ObjectWriter::write_enum(const BoundType& type, const void* object) {
    const std::uint64_t bits = load_bits(object, type.size);
    if (const BoundMember* enumerator = find_enumerator(type, object)) {
        write_bare_name(enumerator->name());
    } else if (purpose_ == Purpose::comparison) {
        out_.value(bits);
    } else {
        out_.fail({"unknown-variant",
                   joined({"`", type.name, "` has no name for the value ", std::to_string(bits)})});
    }
}

// People and serde write `Flip::None` without `r#`, but serde's buffer needs it.
void ObjectWriter::write_bare_name(std::string_view name) {
    static_cast<void>(name == "None" && !is_buffered_ ? out_.none() : out_.name(name));
}

void ObjectWriter::write_nested(const BoundType& type, const void* object,
                                std::string_view variant) {
    auto write_item = [&](const void* /*key*/, const void* item) {
        write(*type.item, item, variant);
        return true;
    };
    switch (type.shape) {
        case Shape::list:
        case Shape::map:
            return write_container(type, object);
        case Shape::optional:
            return write_optional(type, object, variant);
        case Shape::box:
            if (const void* item = held_by(type, object).object) {
                return write(*type.item, item, variant);
            }
            return write_null_pointer();
        case Shape::variant:
            return write_variant(type, object);
        case Shape::untagged:
            return write_untagged(type, object);
        case Shape::internally_tagged:
        case Shape::adjacently_tagged:
            return write_tagged(type, object, variant);
        case Shape::owned:
            return write_owned(object, variant);
        case Shape::converted:
            type.view(object, viewer_of(write_item));
            return;
        case Shape::custom:
            return type.write(object, out_);
        default:
            return write_members(type, object, variant);
    }
}

void ObjectWriter::write_members(const BoundType& type, const void* object,
                                 std::string_view variant) {
    if (type.rules != nullptr || initial_ != nullptr || is_buffered_ || omits_name_) {
        return write_members_with_rules(type, object, variant);
    }
    const bool is_struct = type.shape == Shape::structure;
    const bool is_bare =
        type.shape == Shape::newtype && extensions_.unwrap_newtypes && variant.empty();
    const std::string_view name = variant.empty() ? own_name(type) : variant;
    if (!is_bare) static_cast<void>(is_struct ? out_.begin_struct(name) : out_.begin_tuple(name));
    const std::string_view outer_field = field_;
    for (std::uint32_t i = 0; i < type.count; ++i) {
        if (is_struct) out_.field(field_ = type.members[i].name());
        const Part part = part_of(type, object, i);
        write(part.type, part.object);
    }
    field_ = outer_field;
    if (!is_bare) out_.end();
}

void ObjectWriter::write_container(const BoundType& type, const void* object) {
    auto write_item = [&](const void* key, const void* item) {
        if (key != nullptr) write(*type.key, key);
        write(*type.item, item);
        return out_.ok();
    };
    static_cast<void>(type.shape == Shape::map ? out_.begin_map() : out_.begin_list());
    if (type.unordered) {
        for (const ListedItem& listed : list_items(type, object, {})) {
            write_item(listed.key, listed.item);
        }
    } else {
        type.view(object, viewer_of(write_item));
    }
    out_.end();
}

void ObjectWriter::write_optional(const BoundType& type, const void* object,
                                  std::string_view variant) {
    const void* item = held_by(type, object).object;
    if (item != nullptr && extensions_.implicit_some && !needs_some(type, item, !variant.empty())) {
        return write(*type.item, item, variant);
    }
    if (!variant.empty()) out_.begin_tuple(variant);
    if (item == nullptr) {
        out_.none();
    } else if (extensions_.unwrap_variant_newtypes) {
        write(*type.item, item, "Some");
    } else {
        out_.begin_some();
        write(*type.item, item);
        out_.end();
    }
    if (!variant.empty()) out_.end();
}

void ObjectWriter::write_variant(const BoundType& type, const void* object) {
    const Held held = held_by(type, object);
    if (held.object == nullptr) return write_valueless_variant();
    const BoundMember& alternative = type.members[held.index];
    const auto [form, part] = payload_of(alternative, held.object);
    if (form == VariantForm::unit) return write_bare_name(alternative.name());
    if (form == VariantForm::fields || extensions_.unwrap_variant_newtypes) {
        return write(part.type, part.object, alternative.name());
    }
    out_.begin_tuple(alternative.name());
    write(part.type, part.object);
    out_.end();
}

RONDO_COMPACT void ObjectWriter::write_owned(const void* object, std::string_view variant) {
    const Value value = object_at<OwnedValue>(object).value();
    if (variant.empty()) {
        out_.value(value);
        return;
    }
    const bool is_struct = value.kind() == Kind::structure;
    const bool shares = value.name().empty() && (is_struct || value.kind() == Kind::unit ||
                                                 (value.kind() == Kind::tuple && value.size() > 1));
    static_cast<void>(shares && is_struct ? out_.begin_struct(variant) : out_.begin_tuple(variant));
    if (shares) {
        for (const Value item : value)
            (is_struct ? out_.field(item.field_name()) : out_).value(item);
    } else {
        out_.value(value);
    }
    out_.end();
}

RONDO_COMPACT void ObjectWriter::write_null_pointer() {
    write_empty_holder(
        "a null pointer cannot be written; where one is allowed, put it in an optional");
}

RONDO_COMPACT void ObjectWriter::write_valueless_variant() {
    write_empty_holder("a valueless variant cannot be written");
}

RONDO_COMPACT void ObjectWriter::write_empty_holder(std::string_view message) {
    if (purpose_ == Purpose::comparison) {
        out_.name("null-pointer");
    } else {
        out_.fail({"invalid-value", std::string(message)});
    }
}

RONDO_COMPACT Array<ListedItem> ObjectWriter::list_items(const BoundType& type, const void* object,
                                                         const Allocator& allocator) {
    Array<ListedItem> items(allocator);
    auto add = [&](const void* key, const void* item) { return items.push_back({key, item}); };
    if (!type.view(object, viewer_of(add))) out_.fail(out_of_memory());
    if (type.unordered && items.size() > 1) sort_items(type, items);
    return items;
}

RONDO_COMPACT void ObjectWriter::sort_items(const BoundType& type, Array<ListedItem>& items) {
    const BoundType& key_type = type.key != nullptr ? *type.key : *type.item;
    const auto key_of = [](ListedItem each) { return each.key != nullptr ? each.key : each.item; };

    Writer keys({.style = Style::compact, .allocator = items.allocator()});
    ObjectWriter key_writer(keys.begin_list(), Purpose::comparison, max_depth_, depth_);
    for (const ListedItem& listed : items) key_writer.write(key_type, key_of(listed));
    const Result<Document> written = parse_written(keys.end(), items.allocator());

    Array<SortedItem> sorted(items.allocator());
    if (!written || !sorted.resize(items.size())) {
        out_.fail(written ? out_of_memory() : written.error());
        return;
    }
    auto key = written->root().begin();
    for (std::size_t i = 0; i < items.size(); ++i, ++key) {
        sorted[i] = {rank_of(key_type, key_of(items[i])), (*key).text(), items[i]};
    }
    std::qsort(sorted.data(), sorted.size(), sizeof(SortedItem), compare_sorted_items);
    for (std::size_t i = 0; i < items.size(); ++i) items[i] = sorted[i].listed;
}

RONDO_COMPACT Result<Document> parse_written(Writer& out, const Allocator& allocator) {
    Result<Buffer> text = out.finish();
    if (!text) return text.error();
    return parse(*std::move(text), {.allocator = allocator});
}

}  // namespace binding

void write_object(Writer& out, const BoundType& type, const void* object,
                  const BindOptions& options) RONDO_TRY {
    binding::ObjectWriter(out, binding::Purpose::output, options.max_depth).write(type, object);
}
RONDO_ON_OUT_OF_MEMORY(out.fail(out_of_memory()))

}  // namespace rondo::detail
