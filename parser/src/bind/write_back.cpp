// Writing back: the Updater's walk over all that it finds by position, and the calls that start it.
#include <string>
#include <utility>

#include "bind/updater.h"
#include "compact.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/owned_value.h"
#include "syntax/source.h"

namespace rondo::detail {
namespace binding {

RONDO_COMPACT bool Updater::fail(const Diagnostic& error, const Node* node) {
    return ok() && reader_.report().stop(error, node);
}

RONDO_COMPACT bool Updater::is_same(const Change& change) {
    old_text_.clear();
    new_text_.clear();
    comparer(old_text_).write(change.type, change.old);
    comparer(new_text_).write(change.type, change.wanted);
    const Result<std::string_view> before = old_text_.text();
    const Result<std::string_view> after = new_text_.text();
    if (!before || !after) fail(after ? before.error() : after.error(), change.location.node);
    return *before == *after;
}

RONDO_COMPACT Form Updater::form_like(const Node* example) const noexcept {
    if (example->next() == example + 1) return form_;
    return has_line_break(value(example).text()) ? Form::many_lines : Form::one_line;
}

RONDO_COMPACT Writer& Updater::writer_for(Form form) {
    Writer& out = form == Form::many_lines ? many_lines_ : one_line_;
    out.clear();
    return out;
}

RONDO_COMPACT ObjectWriter Updater::imitator(Writer& out) const noexcept {
    ObjectWriter writer(out, Purpose::output, max_depth_, depth_);
    writer.imitate(forms_, field_);
    writer.set_buffered(reader_.is_buffered());
    return writer;
}

// Valid until the next call.
RONDO_COMPACT std::string_view Updater::text_of(const BoundType& type, const void* object,
                                                const Node* near_node, Form form,
                                                const void* initial) {
    Writer& out = writer_for(form);
    ObjectWriter writer = form == Form::plain
                              ? ObjectWriter(out, Purpose::output, max_depth_, depth_)
                              : imitator(out);
    writer.set_buffered(reader_.is_buffered());
    writer.write_over(type, object, initial);
    return finish(out, near_node);
}

RONDO_COMPACT std::string_view Updater::finish(Writer& out, const Node* near_node) {
    Result<std::string_view> text = out.text();
    if (!text) fail(text.error(), near_node);
    if (text->ends_with('\n')) text->remove_suffix(1);
    return *text;
}

RONDO_COMPACT void Updater::replace(const Change& change) {
    const Node* node = change.location.node;
    if (change.type.shape == Shape::owned) {
        // Copied as it is written, with its comments, unless the syntax of `Some` differs here.
        const OwnedValue& owned = object_at<OwnedValue>(change.wanted);
        if (owned.document().extensions().unwrap_variant_newtypes ==
            tree_->extensions.unwrap_variant_newtypes) {
            return editor_.set(value(node), owned.value());
        }
    }
    if (has_fields(change.type.shape) || change.type.shape == Shape::newtype) {
        // The initialisers that it was read over are lost, so no field can be left to them.
        Writer& out = writer_for(form_like(node));
        ObjectWriter writer = imitator(out);
        writer.keep_defaults();
        writer.write(change.type, change.wanted);
        const std::string_view text = finish(out, node);
        return ok() ? editor_.set(value(node), ron(text)) : void();
    }
    // A literal follows its own old spelling, and not the first example in the file.
    const bool is_literal = !is_nested(change.type.shape);
    const std::string_view text =
        text_of(change.type, change.wanted, node, is_literal ? Form::plain : form_like(node));
    if (!ok()) return;
    if (!is_literal || !has_own_spelling(value(node))) return editor_.set(value(node), ron(text));
    const Result<Document> spelt = spelt_like(text, value(node));
    spelt ? editor_.set(value(node), ron(spelt->text()))
          : static_cast<void>(fail(spelt.error(), node));
}

// `absent` is the field `field_`, which the struct or map at its location lacks.
RONDO_COMPACT void Updater::add_if_changed(const Change& absent) {
    if (is_same(absent)) return;
    const Node* node = absent.location.node;
    const std::string_view text = text_of(absent.type, absent.wanted, node, form_, absent.old);
    if (ok()) editor_.insert(value(node), Editor::at_end, field_, ron(text));
}

RONDO_COMPACT void Updater::update_or_replace(const Change& change) {
    if (!update(change)) replace(change);
}

RONDO_COMPACT bool Updater::update(const Change& change) {
    const Shape shape = change.type.shape;
    if (!ok()) return true;
    const bool may_stand_alone =
        shape == Shape::untagged || shape == Shape::internally_tagged || shape == Shape::owned;
    if (change.location.shared &&
        (!can_share(shape) || (may_stand_alone && !outside_parentheses(change.location).shared))) {
        update_or_replace({change.type, {change.location.node + 1}, change.old, change.wanted});
        return true;
    }
    if (shape == Shape::bytes && change.location.node->kind() == Kind::list) {
        return is_same(change) ||
               update_container({byte_list_type, change.location, change.old, change.wanted});
    }
    if (!is_nested(shape) || shape == Shape::custom || shape == Shape::owned)
        return is_same(change);
    const Form outer_form = std::exchange(form_, form_like(change.location.node));
    const bool done = update_nested(change);
    form_ = outer_form;
    return done;
}

RONDO_COMPACT bool Updater::update_nested(const Change& change) {
    const Shape shape = change.type.shape;
    const bool is_container = shape == Shape::list || shape == Shape::map;
    if ((is_container || shape == Shape::converted) && is_same(change)) return true;
    ++depth_;
    bool done = false;
    if (is_container) {
        done = update_container(change);
    } else if (has_fields(shape)) {
        done = update_struct(change);
    } else if (is_tagged(shape)) {
        done = update_by_name(change);
    } else if (shape == Shape::untagged) {
        done = update_untagged(change);
    } else if (shape == Shape::variant) {
        done = update_variant(change);
    } else if (shape == Shape::converted) {
        done = update_converted(change);
    } else if (shape == Shape::optional || shape == Shape::box) {
        done = update_optional(change);
    } else {
        done = update_tuple(change);
    }
    --depth_;
    return done;
}

RONDO_COMPACT bool Updater::update_struct(const Change& change) {
    const Node* node = change.location.node;
    const Node* literal = change.location.shared ? sole_item(node) : node;
    if (literal != nullptr && literal->kind() == Kind::range) return update_range(change, literal);
    if (change.type.shape != Shape::structure) return update_by_name(change);
    const std::string_view outer_field = field_;
    for (std::uint32_t i = 0; i < change.type.count; ++i) {
        field_ = change.type.members[i].name();
        if (const Value field = value(node)[field_]) {
            update_or_replace(change_of_part(change, i, ValueAccess::node(field)));
        } else {
            add_if_changed(change_of_part(change, i, node));
        }
    }
    field_ = outer_field;
    return true;
}

RONDO_COMPACT bool Updater::update_range(const Change& change, const Node* range) {
    const Value literal = value(range);
    std::string_view bounds[2];
    std::string written[2];
    bool is_changed = false;
    for (std::uint32_t i = 0; i < change.type.count; ++i) {
        const Change bound = change_of_part(change, i, range + 1 + i);
        const std::size_t side = literal.range_start() ? i : 1;
        bounds[side] = value(bound.location.node).text();
        if (is_same(bound)) continue;
        written[side] = text_of(bound.type, bound.wanted, range, Form::plain);
        if (!is_plain_bound(written[side])) return false;
        bounds[side] = written[side];
        is_changed = true;
    }
    if (is_changed && ok()) {
        const std::string_view dots = literal.range_is_inclusive() ? "..=" : "..";
        editor_.set(literal, ron(joined({bounds[0], dots, bounds[1]})));
    }
    return true;
}

RONDO_COMPACT bool Updater::update_tuple(const Change& change) {
    if (change.type.shape == Shape::newtype &&
        reader_.is_bare_newtype(change.type, change.location)) {
        return update(change_of_part(change, 0, change.location.node));
    }
    const Node* item = change.location.node + 1;
    for (std::uint32_t i = 0; i < change.type.count; ++i, item = item->next()) {
        update_or_replace(change_of_part(change, i, item));
    }
    return true;
}

// Also a box, which is an optional with nothing written around it.
RONDO_COMPACT bool Updater::update_optional(const Change& change) {
    const BoundType& item = *change.type.item;
    void* old = held_by(change.type, change.old).object;
    const void* wanted = held_by(change.type, change.wanted).object;
    if (old == nullptr || wanted == nullptr) return old == wanted;
    if (change.type.shape == Shape::box) return update({item, change.location, old, wanted});

    const WrittenOption option = find_option(tree_, change.location, reader_.extensions());
    const Change inner{item, option.inner, old, wanted};
    if (option.form == OptionForm::implicit) {
        Extensions extensions = reader_.extensions();
        extensions.unwrap_newtypes |= reader_.is_buffered();
        const bool needs_some =
            looks_like_option(item, wanted, inner.location.shared, extensions, max_depth_);
        return needs_some ? is_same(inner) : update(inner);
    }
    if (inner.location.shared) return update(inner);
    update_or_replace(inner);
    return true;
}

RONDO_COMPACT bool Updater::update_variant(const Change& change) {
    const Held old = held_by(change.type, change.old);
    const Held wanted = held_by(change.type, change.wanted);
    if (old.index != wanted.index) return false;
    const BoundMember& alternative = change.type.members[old.index];
    const auto [form, part] = payload_of(alternative, old.object);
    if (form == VariantForm::unit) return true;
    const void* wanted_part = payload_of(alternative, wanted.object).part.object;
    if (form == VariantForm::fields || reader_.extensions().unwrap_variant_newtypes) {
        return update({part.type, {change.location.node, true}, part.object, wanted_part});
    }
    update_or_replace({part.type, {change.location.node + 1}, part.object, wanted_part});
    return true;
}

RONDO_COMPACT bool Updater::update_untagged(const Change& change) {
    const Held old = held_by(change.type, change.old);
    const Held wanted = held_by(change.type, change.wanted);
    if (old.index != wanted.index) return false;
    const BoundMember& alternative = change.type.members[old.index];
    const Part part = payload_of(alternative, old.object).part;
    const Change content{part.type,
                         content_location(tree_, change.type, old.index, change.location),
                         part.object, payload_of(alternative, wanted.object).part.object};
    const ObjectReader::Buffering buffering(reader_);
    if (update(content)) return true;
    // Replaced from here, a literal keeps its spelling.
    if (!content.location.shared) replace(content);
    return !content.location.shared;
}

// The stored form is read again: a hook may normalise, so converting `old` need not give it back.
RONDO_COMPACT bool Updater::update_converted(const Change& change) {
    const BoundType& type = change.type;
    bool done = true;
    auto with_old = [&](void* /*key*/, void* old) {
        auto with_both = [&](const void* /*key*/, const void* wanted) {
            return update({*type.item, change.location, old, wanted});
        };
        if (reader_.read(*type.item, change.location, old)) {
            done = type.view(change.wanted, viewer_of(with_both));
        }
        return false;
    };
    static_cast<void>(type.read(change.old, value(change.location.node), filler_of(with_old)));
    return done;
}

RONDO_COMPACT bool Updater::update_container(const Change& change) {
    Pairing pairing(allocator_);
    Array<ListedItem> items;
    if (plan(change, pairing, items)) {
        update_items(change, pairing, items);
        insert_items(change, pairing, items);
    }
    return true;
}

// The file's items or keys, read one by one: a set or map has its own order, and no duplicates.
RONDO_COMPACT Result<Document> Updater::old_items(const Change& change) {
    const BoundType& type = change.type;
    const BoundType& compared = type.key != nullptr ? *type.key : *type.item;
    const Node* next = change.location.node + 1;
    auto write_next = [&](void* key, void* item) {
        void* object = key != nullptr ? key : item;
        if (!reader_.read(compared, {next}, object)) return false;
        comparer(old_text_).write(compared, object);
        next = key != nullptr ? next->next()->next() : next->next();
        return true;
    };
    old_text_.clear();
    old_text_.begin_list();
    type.fill(change.old, value(change.location.node).size(), filler_of(write_next));
    return parse_written(old_text_.end(), allocator_);
}

RONDO_COMPACT Result<Document> Updater::new_items(const BoundType& type, Array<ListedItem>& items,
                                                  const void* object) {
    new_text_.clear();
    ObjectWriter out = comparer(new_text_.begin_list());
    items = out.list_items(type, object, allocator_);
    for (const auto [key, item] : items) {
        key != nullptr ? out.write(*type.key, key) : out.write(*type.item, item);
    }
    return parse_written(new_text_.end(), allocator_);
}

RONDO_COMPACT bool Updater::plan(const Change& change, Pairing& pairing, Array<ListedItem>& items) {
    const Node* node = change.location.node;
    const Result<Document> before = old_items(change);
    const Result<Document> after = new_items(change.type, items, change.wanted);
    if (!before || !after) return fail(before ? after.error() : before.error(), node);
    const auto container = change.type.shape == Shape::map ? Pairing::Container::map
                           : change.type.is_set            ? Pairing::Container::set
                                                           : Pairing::Container::list;
    return pairing.pair(container, before->root(), after->root()) ? ok()
                                                                  : fail(out_of_memory(), node);
}

// Removes the items that are gone, and descends into those that may have changed.
RONDO_COMPACT void Updater::update_items(const Change& change, const Pairing& pairing,
                                         const Array<ListedItem>& items) {
    const BoundType& type = change.type;
    const Node* next = change.location.node + 1;
    std::size_t index = 0;
    auto update_next = [&](void* key, void* old) {
        const Node* node = key != nullptr ? next->next() : next;
        const std::uint32_t target = pairing.target_of(index);
        if (target == Pairing::unpaired) {
            editor_.remove(value(node));
        } else if (key != nullptr ? pairing.source_of(target) == index
                                  : !pairing.is_unchanged(index)) {
            if (!reader_.read(*type.item, {node}, old)) return false;
            update_or_replace({*type.item, {node}, old, items[target].item});
        }
        next = node->next();
        ++index;
        return ok();
    };
    type.fill(change.old, pairing.old_count(), filler_of(update_next));
}

// Returns whether any item moved. Removed items go last.
RONDO_COMPACT bool Updater::reorder(const Node* list, const Pairing& pairing) {
    Array<std::size_t> order(allocator_);
    if (!order.reserve(pairing.old_count())) return fail(out_of_memory(), list);
    bool has_moved = false;
    for (std::size_t i = 0; i < pairing.new_count(); ++i) {
        const std::uint32_t source = pairing.source_of(i);
        if (source == Pairing::unpaired) continue;
        has_moved = has_moved || (!order.empty() && source < order.back());
        static_cast<void>(order.push_back(source));
    }
    if (!has_moved) return false;
    for (std::size_t i = 0; i < pairing.old_count(); ++i) {
        if (pairing.target_of(i) == Pairing::unpaired) static_cast<void>(order.push_back(i));
    }
    editor_.reorder(value(list), {order.data(), order.size()});
    return true;
}

RONDO_COMPACT void Updater::insert_items(const Change& change, const Pairing& pairing,
                                         const Array<ListedItem>& items) {
    const BoundType& type = change.type;
    const Node* node = change.location.node;
    const Value container = value(node);
    const bool has_order = type.shape == Shape::list && !type.is_set;
    const bool is_reordered = has_order && reorder(node, pairing);
    const Form form = container.empty() ? form_ : form_like(ValueAccess::node(*container.begin()));
    std::size_t index = has_order ? 0 : Editor::at_end;
    for (std::size_t i = 0; i < items.size() && ok(); ++i) {
        if (const std::uint32_t source = pairing.source_of(i); source != Pairing::unpaired) {
            if (has_order) index = (is_reordered ? index : source) + 1;
        } else if (items[i].key == nullptr) {
            const std::string_view text = text_of(*type.item, items[i].item, node, form);
            if (ok()) editor_.insert(container, index, ron(text));
        } else {
            const std::string key(text_of(*type.key, items[i].key, node, Form::one_line));
            const std::string_view text = text_of(*type.item, items[i].item, node, form);
            if (ok()) editor_.insert(container, index, ron(key), ron(text));
        }
    }
}

}  // namespace binding

RONDO_COMPACT Result<> update_object(Editor& editor, const Value& value, const BoundType& type,
                                     void* fresh, const void* object,
                                     const BindOptions& options) RONDO_TRY {
    if (!value) return value.error();
    return binding::Updater(editor, value, options)
        .run({type, {ValueAccess::node(value)}, fresh, object});
}
RONDO_OR_OUT_OF_MEMORY

RONDO_COMPACT Result<Buffer> update_document(const Document& document, const BoundType& type,
                                             void* fresh, const void* object,
                                             const BindOptions& options) {
    Editor editor(document);
    const Result<> status = update_object(editor, document.root(), type, fresh, object, options);
    if (!status) return status.error();
    return editor.save();
}

}  // namespace rondo::detail
