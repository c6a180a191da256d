// The part of ObjectWriter for what attributes ask: leaving out defaults, flattened fields, and
// variants that are untagged or have a tag.
#include <algorithm>
#include <string>
#include <utility>

#include "bind/object_writer.h"
#include "bind/ranges.h"
#include "bind/report.h"
#include "compact.h"
#include "rondo/detail/quoting.h"

namespace rondo::detail::binding {
namespace {

// Whether serde writes the fields of this object as a map, as it does once any are flattened.
bool takes_map_form(const BoundType& type, const void* object, std::uint32_t depth) {
    if (type.shape == Shape::map || type.shape == Shape::flat_struct) return true;
    if (depth == 0) return false;
    if (type.shape == Shape::newtype) {
        const Part inner = part_of(type, object, 0);
        return takes_map_form(inner.type, inner.object, depth - 1);
    }
    const bool is_holder = type.shape == Shape::box || type.shape == Shape::optional;
    if (!is_holder && type.shape != Shape::untagged && type.shape != Shape::internally_tagged) {
        return false;
    }
    const Held held = held_by(type, object);
    return held.object != nullptr &&
           takes_map_form(is_holder ? *type.item : *type.members[held.index].type, held.object,
                          depth - 1);
}

bool has_items(const BoundType& container, const void* object) {
    if (container.shape == Shape::optional) return held_by(container, object).object != nullptr;
    auto stop = [](const void* /*key*/, const void* /*item*/) { return false; };
    return !container.view(object, viewer_of(stop));
}

const void* part_or_null(const BoundType& type, const void* object, std::uint32_t index) noexcept {
    return object != nullptr ? part_of(type, object, index).object : nullptr;
}

}  // namespace

void ObjectWriter::write_over(const BoundType& type, const void* object, const void* initial) {
    const bool has_parts = type.shape >= Shape::structure && type.shape <= Shape::array;
    initial_ = has_parts ? initial : nullptr;
    write(type, object);
    initial_ = nullptr;
}

// Calls `write` with the defaults of a struct or tuple. `initial` may be null.
template <class Write>
void ObjectWriter::with_defaults(const BoundType& type, const void* initial, const Write& write) {
    if (!skips_defaults_ || type.rules == nullptr || type.rules->view_default == nullptr) {
        return write(Defaults{initial, nullptr});
    }
    auto with_fresh = [&](const void* /*key*/, const void* fresh) {
        write(Defaults{initial != nullptr ? initial : fresh, fresh});
        return true;
    };
    type.rules->view_default(viewer_of(with_fresh));
}

bool ObjectWriter::is_same(const BoundType& type, const void* a, const void* b) {
    // Most defaults of containers are empty, and this spares writing all of a full one.
    const bool is_container =
        type.shape == Shape::list || type.shape == Shape::map || type.shape == Shape::optional;
    if (is_container && has_items(type, a) != has_items(type, b)) return false;
    const auto text_of = [&](const void* object) {
        Writer out({.style = Style::compact});
        ObjectWriter(out, Purpose::comparison, max_depth_, depth_).write(type, object);
        Result<Buffer> text = out.finish();
        if (!text) out_.fail(text.error());
        return *std::move(text);
    };
    return text_of(a).view() == text_of(b).view();
}

bool ObjectWriter::is_left_out(const BoundType& type, std::uint32_t index, const void* object,
                               Defaults defaults) {
    if (defaults.fresh == nullptr || !rules_of(type, index).skips_default) return false;
    const Part part = part_of(type, object, index);
    const auto equals_that_of = [&](const void* other) {
        return is_same(part.type, part.object, part_of(type, other, index).object);
    };
    return equals_that_of(defaults.fresh) &&
           (defaults.initial == defaults.fresh || equals_that_of(defaults.initial));
}

// write_members() for all but the plainest case.
void ObjectWriter::write_members_with_rules(const BoundType& type, const void* object,
                                            std::string_view variant) {
    const void* initial = std::exchange(initial_, nullptr);
    const bool is_nameless = std::exchange(omits_name_, false);
    const std::string_view name = !variant.empty() || is_nameless ? variant : own_name(type);
    if (has_fields(type.shape)) {
        if (type.shape == Shape::flat_struct) {
            out_.begin_map();
            write_all_fields(type, object, initial, true);
            out_.end();
            return;
        }
        out_.begin_struct(name);
        auto* const outer_claimed = std::exchange(claimed_, nullptr);
        const std::uint32_t count = write_fields(type, object, initial, false);
        claimed_ = outer_claimed;
        // Serde's buffer takes `()` for a unit, so there a struct keeps its first field.
        if (count == 0 && is_buffered_ && type.count != 0) {
            const Part first = part_of(type, object, 0);
            out_.field(type.members[0].name());
            write_over(first.type, first.object, part_or_null(type, initial, 0));
        }
        out_.end();
        return;
    }
    const bool is_bare = type.shape == Shape::newtype && variant.empty() &&
                         (extensions_.unwrap_newtypes || (is_buffered_ && may_go_bare(type)));
    if (!is_bare) out_.begin_tuple(name);
    with_defaults(type, initial, [&](Defaults defaults) {
        for (std::uint32_t i = 0; i < type.count; ++i) {
            const Part part = part_of(type, object, i);
            write_over(part.type, part.object, part_or_null(type, defaults.initial, i));
        }
    });
    if (!is_bare) out_.end();
}

void ObjectWriter::check_range(const BoundType& type, std::uint32_t index, const void* object) {
    const MemberRules& rules = rules_of(type, index);
    const Part part = part_of(type, object, index);
    const bool is_single = has_single_precision(part.type);
    const bool is_float = part.type.shape == Shape::float32;
    if (is_float && is_within(rules, static_cast<double>(object_at<float>(part.object)), true))
        return;
    Writer text({.style = Style::compact});
    ObjectWriter(text, Purpose::comparison, max_depth_, depth_).write(part.type, part.object);
    const Result<Document> written = parse_written(text, {});
    if (!written) return static_cast<void>(out_.fail(written.error()));
    const Storage* tree = ValueAccess::storage(*written);
    const Node* const end = tree->nodes->next();
    const Node* const outside = next_outside(rules, is_single, tree, tree->nodes, end);
    if (outside == end) return;
    out_.fail(
        {"out-of-range", joined({"`", type.members[index].name(), "` of `", type.name,
                                 "` cannot be written: ", expected_range(rules, is_single),
                                 ", found `", ValueAccess::make(tree, outside).text(), "`"})});
}

void ObjectWriter::write_all_fields(const BoundType& type, const void* object, const void* initial,
                                    bool as_map) {
    std::vector<std::string_view> names;
    auto* const outer_claimed = std::exchange(claimed_, &names);
    write_among(type, object, initial, as_map);
    claimed_ = outer_claimed;
    std::sort(names.begin(), names.end());
    if (const auto twice = std::adjacent_find(names.begin(), names.end()); twice != names.end()) {
        out_.fail({"duplicate-field", joined({"`", type.name,
                                              "` cannot be written: two of its fields, "
                                              "tags or flattened keys have the name ",
                                              in_backticks(*twice)})});
    }
}

// A field that is left out claims its names too, since it would take another's value in reading.
void ObjectWriter::claim(std::string_view name, const MemberRules& rules) {
    if (claimed_ == nullptr) return;
    claimed_->push_back(name);
    claimed_->insert(claimed_->end(), rules.aliases, rules.aliases + rules.alias_count);
}

void ObjectWriter::write_key(std::string_view name, bool as_map) {
    static_cast<void>(as_map ? out_.value(name) : out_.field(name));
}

// Writes a struct's fields into the open struct or map. Returns how many of its own it wrote.
std::uint32_t ObjectWriter::write_fields(const BoundType& type, const void* object,
                                         const void* initial, bool as_map) {
    const std::string_view outer_field = field_;
    std::uint32_t count = 0;
    with_defaults(type, initial, [&](Defaults defaults) {
        for (std::uint32_t i = 0; i < type.count; ++i) {
            const Part part = part_of(type, object, i);
            const void* initial_part = part_or_null(type, defaults.initial, i);
            const MemberRules& rules = rules_of(type, i);
            if (rules.is_flattened) {
                write_flattened(part.type, part.object, initial_part, as_map);
                continue;
            }
            claim(type.members[i].name(), rules);
            if (is_left_out(type, i, object, defaults)) continue;
            if (has_range(rules) && purpose_ == Purpose::output) check_range(type, i, object);
            write_key(field_ = type.members[i].name(), as_map);
            write_over(part.type, part.object, initial_part);
            ++count;
        }
    });
    field_ = outer_field;
    return count;
}

void ObjectWriter::write_flattened(const BoundType& type, const void* object, const void* initial,
                                   bool as_map) {
    if (depth_ >= max_depth_) {
        out_.fail(too_deep_error(max_depth_));
        return;
    }
    const bool was_buffered = std::exchange(is_buffered_, true);
    ++depth_;
    write_among(type, object, initial, as_map);
    --depth_;
    is_buffered_ = was_buffered;
}

// Writes an object as fields of the open struct or map.
void ObjectWriter::write_among(const BoundType& type, const void* object, const void* initial,
                               bool as_map) {
    if (has_fields(type.shape)) {
        write_fields(type, object, initial, as_map);
    } else if (is_variant(type.shape)) {
        write_variant_among(type, object, as_map);
    } else if (type.shape == Shape::newtype) {
        const Part inner = part_of(type, object, 0);
        with_defaults(type, initial, [&](Defaults defaults) {
            const void* initial_part = part_or_null(type, defaults.initial, 0);
            write_flattened(inner.type, inner.object, initial_part, as_map);
        });
    } else if (type.shape == Shape::optional || type.shape == Shape::box) {
        const void* item = held_by(type, object).object;
        if (item != nullptr) return write_flattened(*type.item, item, nullptr, as_map);
        if (type.shape == Shape::box && purpose_ == Purpose::output) write_null_pointer();
    } else if (is_string_map(type)) {
        for (const auto [key, item] : list_items(type, object, {})) {
            claim(object_at<std::string>(key));
            write_key(object_at<std::string>(key), as_map);
            write(*type.item, item);
        }
    } else if (type.shape != Shape::unit) {
        out_.fail(cannot_flatten_error());
    }
}

void ObjectWriter::write_variant_among(const BoundType& type, const void* object, bool as_map) {
    const Held held = held_by(type, object);
    if (held.object == nullptr) return write_valueless_variant();
    const std::string_view name = type.members[held.index].name();
    const Payload payload = payload_of(type.members[held.index], held.object);
    if (type.shape == Shape::variant) {
        claim(name);
        write_key(name, as_map);
        return write_content(payload);
    }
    if (is_tagged(type.shape)) claim(type.rules->tag);
    if (type.shape == Shape::adjacently_tagged) claim(type.rules->content);
    if (type.shape != Shape::untagged) write_key(type.rules->tag, as_map);
    if (type.shape != Shape::adjacently_tagged) {
        if (type.shape == Shape::internally_tagged) out_.value(name);
        return write_flattened(payload.part.type, payload.part.object, nullptr, as_map);
    }
    write_bare_name(name);
    if (payload.form == VariantForm::unit) return;
    write_key(type.rules->content, as_map);
    write_content(payload);
}

// What an alternative holds, without its name.
void ObjectWriter::write_content(const Payload& payload) {
    if (payload.form == VariantForm::unit) {
        out_.unit();
        return;
    }
    omits_name_ = payload.form == VariantForm::fields;
    write(payload.part.type, payload.part.object);
    omits_name_ = false;
}

void ObjectWriter::write_untagged(const BoundType& type, const void* object) {
    const Held held = held_by(type, object);
    if (held.object == nullptr) return write_valueless_variant();
    const bool was_buffered = std::exchange(is_buffered_, true);
    write_content(payload_of(type.members[held.index], held.object));
    is_buffered_ = was_buffered;
}

void ObjectWriter::write_tagged(const BoundType& type, const void* object,
                                std::string_view variant) {
    const bool as_map = takes_map_form(type, object, max_depth_);
    if (as_map) {
        if (!variant.empty()) out_.begin_tuple(variant);
        out_.begin_map();
    } else {
        // Serde needs no name for an internally tagged value, under any extension.
        const bool is_named = variant.empty() && type.shape == Shape::adjacently_tagged;
        out_.begin_struct(is_named ? own_name(type) : variant);
    }
    write_all_fields(type, object, nullptr, as_map);
    if (as_map && !variant.empty()) out_.end();
    out_.end();
}

}  // namespace rondo::detail::binding
