// The part of Updater for types that find their fields by name. It takes the fields in the same
// order as read_by_name.cpp does, so each type gets those that it was read from.
#include <algorithm>
#include <string>

#include "bind/ranges.h"
#include "bind/updater.h"
#include "compact.h"

namespace rondo::detail::binding {
namespace {

// An entry of a flattened map, in the object that was read or in the wanted one.
struct KeyedItem {
    std::string_view key;
    const void* item;
    bool is_written;
};

bool has_lesser_key(const KeyedItem& a, const KeyedItem& b) noexcept { return a.key < b.key; }

RONDO_COMPACT bool list_by_key(const BoundType& map, const void* object, Array<KeyedItem>& items) {
    auto add = [&](const void* key, const void* item) {
        return items.push_back({object_at<std::string>(key), item, false});
    };
    if (!map.view(object, viewer_of(add))) return false;
    std::sort(items.begin(), items.end(), has_lesser_key);
    return true;
}

KeyedItem* find_by_key(Array<KeyedItem>& items, std::string_view key) noexcept {
    KeyedItem* found = std::lower_bound(items.begin(), items.end(), KeyedItem{key, nullptr, false},
                                        has_lesser_key);
    return found != items.end() && found->key == key ? found : nullptr;
}

}  // namespace

RONDO_COMPACT bool Updater::update_by_name(const Change& change) {
    const Node* node = change.location.node;
    if (change.type.shape != Shape::checked_struct) {
        const bool as_map = node->kind() == Kind::map;
        new_text_.clear();
        comparer(as_map ? new_text_.begin_map() : new_text_.begin_struct())
            .write_all_fields(change.type, change.wanted, nullptr, as_map);
        // Writing the whole anew reports a name that is taken twice, and puts in a map a key such
        // as "two words", which cannot be the name of a field.
        const Diagnostic error = new_text_.end().text().error();
        if (error.code == "duplicate-field") return false;
        if (error.code == "invalid-name" && takes_the_rest(change.type)) return false;
    }
    if (is_tagged(change.type.shape) &&
        held_by(change.type, change.old).index != held_by(change.type, change.wanted).index) {
        return false;
    }
    WrittenFields fields(*tree_);
    fields.load(node) ? update_among(change, fields)
                      : static_cast<void>(fail(out_of_memory(), node));
    return true;
}

RONDO_COMPACT void Updater::update_among(const Change& change, WrittenFields& fields) {
    const BoundType& type = change.type;
    if (!ok()) return;
    if (has_fields(type.shape)) {
        update_struct_among(change, fields);
    } else if (is_variant(type.shape)) {
        update_variant_among(change, fields);
    } else if (type.shape == Shape::newtype) {
        update_flattened(change_of_part(change, 0, fields.container()), fields);
    } else if (type.shape == Shape::map) {
        update_the_rest(change, fields);
    } else if (type.shape != Shape::unit) {
        void* old = held_by(type, change.old).object;
        const void* wanted = held_by(type, change.wanted).object;
        if (old != nullptr && wanted != nullptr) {
            update_flattened({*type.item, change.location, old, wanted}, fields);
        } else if (old != wanted) {
            replace_among(change, fields);
        }
    }
}

RONDO_COMPACT void Updater::update_flattened(const Change& change, WrittenFields& fields) {
    const ObjectReader::Buffering buffering(reader_);
    ++depth_;
    update_among(change, fields);
    --depth_;
}

RONDO_COMPACT void Updater::update_struct_among(const Change& change, WrittenFields& fields) {
    const std::string_view outer_field = field_;
    for (std::uint32_t i = 0; i < change.type.count; ++i) {
        const MemberRules& rules = rules_of(change.type, i);
        if (rules.is_flattened) continue;
        field_ = change.type.members[i].name();
        if (has_range(rules) && !is_same(change_of_part(change, i, fields.container()))) {
            new_text_.clear();
            comparer(new_text_).check_range(change.type, i, change.wanted);
            if (!new_text_.ok()) fail(new_text_.text().error(), fields.container());
        }
        if (const WrittenField* field = fields.take(field_, rules)) {
            update_or_replace(change_of_part(change, i, field->value));
        } else {
            add_if_changed(change_of_part(change, i, fields.container()));
        }
    }
    field_ = outer_field;
    for_each_flattened(change.type, [&](std::uint32_t index) {
        update_flattened(change_of_part(change, index, fields.container()), fields);
        return true;
    });
}

RONDO_COMPACT void Updater::update_variant_among(const Change& change, WrittenFields& fields) {
    const BoundType& type = change.type;
    const Held old = held_by(type, change.old);
    const Held wanted = held_by(type, change.wanted);
    if (old.index != wanted.index) return replace_among(change, fields);
    const BoundMember& alternative = type.members[old.index];
    const Part part = payload_of(alternative, old.object).part;
    Change content{part.type, change.location, part.object,
                   payload_of(alternative, wanted.object).part.object};

    const std::uint32_t taken = fields.taken_count();
    const WrittenField* tag = is_tagged(type.shape) ? fields.take(type.rules->tag) : nullptr;
    if (type.shape == Shape::untagged || type.shape == Shape::internally_tagged) {
        return update_flattened(content, fields);
    }
    const WrittenField* field = tag != nullptr
                                    ? fields.take(type.rules->content)
                                    : fields.take(alternative.name(), rules_of(type, old.index));
    if (field != nullptr) {
        const ObjectReader::Buffering buffering(reader_, tag != nullptr && field < tag);
        content.location = content_location(tree_, type, old.index, {field->value});
        if (update(content)) return;
        if (!content.location.shared) return replace(content);
    } else if (is_same(content)) {
        return;
    }
    fields.give_back(taken);
    replace_among(change, fields);
}

// Puts the fields of the wanted object in the place of all that its type could take.
RONDO_COMPACT void Updater::replace_among(const Change& change, WrittenFields& fields) {
    const Node* node = fields.container();
    const std::uint32_t taken = fields.taken_count();
    fields.take_all_of(change.type);
    std::size_t place = Editor::at_end;
    for (std::size_t i = fields.all().size(); i-- != 0;) {
        if (fields.all()[i].taken_at <= taken) continue;
        editor_.remove(value(fields.all()[i].value));
        place = i;
    }
    Writer& out = writer_for(form_);
    imitator(out.begin_map()).write_among(change.type, change.wanted, nullptr, true);
    const Result<std::string_view> text = out.end().text();
    const ParseOptions options{.allocator = allocator_, .extensions = reader_.text_extensions()};
    const Result<Document> written = text ? parse(*text, options) : text.error();
    if (!written) return static_cast<void>(fail(written.error(), node));
    for (const auto [key, item] : written->root().entries()) {
        editor_.insert(value(node), place, key.get_or(""), item);
    }
}

RONDO_COMPACT void Updater::update_the_rest(const Change& change, WrittenFields& fields) {
    const BoundType& item = *change.type.item;
    const Node* node = fields.container();
    Array<KeyedItem> old_items(allocator_);
    Array<KeyedItem> wanted_items(allocator_);
    if (!list_by_key(change.type, change.old, old_items) ||
        !list_by_key(change.type, change.wanted, wanted_items)) {
        return static_cast<void>(fail(out_of_memory(), node));
    }
    // From the end, since of duplicates the last counts.
    for (std::size_t i = fields.all().size(); i-- != 0;) {
        WrittenField& field = fields.all()[i];
        if (field.taken_at != 0) continue;
        fields.take(field);
        const KeyedItem* old = find_by_key(old_items, field.name);
        KeyedItem* wanted = find_by_key(wanted_items, field.name);
        if (old == nullptr || wanted == nullptr) {
            editor_.remove(value(field.value));
        } else if (!std::exchange(wanted->is_written, true)) {
            update_or_replace({item, {field.value}, const_cast<void*>(old->item), wanted->item});
        }
    }
    for (const KeyedItem& wanted : wanted_items) {
        if (wanted.is_written) continue;
        const std::string_view text = text_of(item, wanted.item, node, form_);
        if (ok()) editor_.insert(value(node), Editor::at_end, wanted.key, ron(text));
    }
}

}  // namespace rondo::detail::binding
