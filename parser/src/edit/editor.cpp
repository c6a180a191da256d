// Records edits, and refuses those that are wrong in any context.
#include <new>

#include "compact.h"
#include "edit/log.h"
#include "edit/new_text.h"
#include "rondo/detail/field_reader.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/detail/new_value.h"
#include "rondo/edit.h"
#include "syntax/gap.h"
#include "syntax/source.h"

namespace rondo {
namespace detail::editing {
namespace {

RONDO_COMPACT Result<> verify_target(const EditLog& log, const Value& target) {
    if (!target) return target.error();
    if (ValueAccess::storage(target) != &log.source) {
        return edit_error("wrong-document", target, {"this value is of another document"});
    }
    // A range's bounds are the one or two nodes after it.
    const std::uint32_t id = target.id();
    for (std::uint32_t back = 1; back <= 2 && back <= id; ++back) {
        if (log.source.nodes[id - back].kind() == Kind::range &&
            next_id(log.source, id - back) > id) {
            return edit_error("invalid-edit", target,
                              {"cannot edit a range's bound; set the whole range"});
        }
    }
    return {};
}

RONDO_COMPACT Result<> verify_container(const EditLog& log, const Value& container, bool keyed) {
    if (Result<> valid = verify_target(log, container); !valid) return valid;
    const Kind kind = container.kind();
    const bool fits = keyed ? kind == Kind::map || is_struct(container)
                            : kind == Kind::list || kind == Kind::tuple || kind == Kind::unit;
    if (fits) return {};
    return edit_error("invalid-edit", container,
                      {"cannot add ", keyed ? "a field or key" : "an item without a name or key",
                       " to ", describe(kind)});
}

// Whether the two are the key and the value of one entry of a map.
bool is_entry(const Entry& entry) {
    const Storage* from = ValueAccess::storage(entry.key);
    if (!entry.key || !entry.value || from != ValueAccess::storage(entry.value)) return false;
    return next_id(*from, entry.key.id()) == entry.value.id() &&
           from->text[read_gap(from->input.view(), entry.key.span().end, 0).end] == ':';
}

Result<> record(EditLog& log, const Edit& edit) {
    if (log.edits.size() == UINT32_MAX || !log.edits.push_back(edit)) return out_of_memory();
    return {};
}

Edit insertion(const Value& container, std::size_t index) {
    // No container has last_index - 1 items, so an index that is cut to it is still refused.
    const std::uint32_t cut = index == Editor::at_end ? last_index
                              : index < last_index    ? static_cast<std::uint32_t>(index)
                                                      : last_index - 1;
    return {.node = container.id(), .operation = Operation::insert, .index = cut};
}

RONDO_COMPACT Result<> record_with_value(EditLog& log, Edit edit, const NewValue& value) {
    const Result<Span> text = add_value(log, value);
    if (!text) return text.error();
    edit.text = *text;
    return record(log, edit);
}

RONDO_COMPACT Result<> record_keyed(EditLog& log, const Value& container, Edit edit,
                                    const NewValue& key, const NewValue& value) {
    const Result<Span> spelt =
        container.kind() == Kind::map ? add_value(log, key) : add_field_name(log, key);
    if (!spelt) return spelt.error();
    edit.key = *spelt;
    return record_with_value(log, edit, value);
}

RONDO_COMPACT Result<> record_copy(EditLog& log, const Value& container, std::size_t index,
                                   const Value& first, const Value& value,
                                   std::span<const Splice> splices = {}) {
    Edit edit = insertion(container, index);
    if (Result<> added = add_item(log, first, value, splices, edit); !added) return added;
    return record(log, edit);
}

RONDO_COMPACT Result<> verify_item(const EditLog& log, const Value& item, std::string_view verb) {
    if (item.id() != 0) return verify_target(log, item);
    return edit_error("invalid-edit", item, {"cannot ", verb, " the document's only value"});
}

RONDO_COMPACT Result<> record_order(EditLog& log, const Value& container,
                                    std::span<const std::size_t> order) {
    if (container.kind() < Kind::unit) {
        return edit_error("invalid-edit", container,
                          {"cannot reorder ", describe(container.kind())});
    }
    Array<bool> seen(log.edits.allocator());
    const std::size_t start = log.orders.size();
    if (!seen.resize(order.size()) || order.size() > UINT32_MAX - start) return out_of_memory();
    bool is_permutation = order.size() == container.size();
    for (const std::size_t index : order) {
        is_permutation =
            is_permutation && index < order.size() && !std::exchange(seen[index], true);
        if (!log.orders.push_back(static_cast<std::uint32_t>(index))) return out_of_memory();
    }
    if (!is_permutation) {
        return edit_error("invalid-edit", container,
                          {"a new order must name the index of every item once"});
    }
    const Span range{static_cast<std::uint32_t>(start),
                     static_cast<std::uint32_t>(log.orders.size())};
    return record(log, {.node = container.id(), .operation = Operation::reorder, .text = range});
}

}  // namespace

RONDO_COMPACT Diagnostic edit_error(std::string_view code, const Value& value,
                                    std::initializer_list<std::string_view> message) {
    Diagnostic error{code, {}, value.place()};
    for (const std::string_view part : message) error.message += part;
    return error;
}

}  // namespace detail::editing

namespace editing = detail::editing;

Editor::Editor(const Document& document) noexcept {
    if (!document.root()) {
        status_ = document.root().error();
    } else if (void* block = document.allocator().allocate(sizeof(detail::EditLog))) {
        log_ = new (block)
            detail::EditLog(*detail::ValueAccess::storage(document), document.allocator());
    } else {
        status_ = out_of_memory();
    }
}

Editor::~Editor() {
    if (log_ == nullptr) return;
    const Allocator allocator = log_->edits.allocator();
    log_->~EditLog();
    allocator.deallocate(log_, sizeof(detail::EditLog));
}

RONDO_COMPACT bool Editor::proceed(Result<> step) noexcept {
    status_ = std::move(step);
    return status_.ok();
}

RONDO_COMPACT void Editor::set(const Value& target, const NewValue& value) RONDO_TRY {
    if (!is_open() || !proceed(editing::verify_target(*log_, target))) return;
    proceed(editing::record_with_value(*log_, {.node = target.id()}, value));
}
RONDO_ON_OUT_OF_MEMORY(proceed(out_of_memory()))

RONDO_COMPACT void Editor::set(const Value& container, const NewValue& key,
                               const NewValue& value) RONDO_TRY {
    if (!is_open() || !proceed(editing::verify_container(*log_, container, true))) return;
    const Result<Value> found = editing::look_up(*log_, container, key);
    if (!found) {
        proceed(found.error());
    } else if (*found) {
        set(*found, value);
    } else {
        editing::Edit edit = editing::insertion(container, at_end);
        edit.overrides = true;
        proceed(editing::record_keyed(*log_, container, edit, key, value));
    }
}
RONDO_ON_OUT_OF_MEMORY(proceed(out_of_memory()))

RONDO_COMPACT void Editor::insert(const Value& container, std::size_t index,
                                  const NewValue& value) RONDO_TRY {
    if (!is_open() || !proceed(editing::verify_container(*log_, container, false))) return;
    proceed(editing::record_with_value(*log_, editing::insertion(container, index), value));
}
RONDO_ON_OUT_OF_MEMORY(proceed(out_of_memory()))

RONDO_COMPACT void Editor::insert(const Value& container, std::size_t index, const NewValue& key,
                                  const NewValue& value) RONDO_TRY {
    if (!is_open() || !proceed(editing::verify_container(*log_, container, true))) return;
    proceed(
        editing::record_keyed(*log_, container, editing::insertion(container, index), key, value));
}
RONDO_ON_OUT_OF_MEMORY(proceed(out_of_memory()))

RONDO_COMPACT void detail::EditorAccess::insert_copy(Editor& editor, const Value& container,
                                                     std::size_t index, const Value& item,
                                                     std::span<const Splice> splices) {
    if (!editor.is_open() || !editor.proceed(item ? Result<>() : item.error())) return;
    EditLog& log = *editor.log_;
    if (!editor.proceed(editing::verify_container(log, container, !item.field_name().empty())))
        return;
    editor.proceed(
        container.kind() == Kind::map
            ? editing::edit_error("invalid-edit", container, {"cannot add a field to a map"})
            : editing::record_copy(log, container, index, item, item, splices));
}

void Editor::insert_copy(const Value& container, std::size_t index, const Value& item) RONDO_TRY {
    detail::EditorAccess::insert_copy(*this, container, index, item, {});
}
RONDO_ON_OUT_OF_MEMORY(proceed(out_of_memory()))

RONDO_COMPACT void Editor::insert_copy(const Value& map, std::size_t index,
                                       const Entry& entry) RONDO_TRY {
    if (!is_open() || !proceed(editing::verify_target(*log_, map))) return;
    proceed(editing::is_entry(entry) && map.kind() == Kind::map
                ? editing::record_copy(*log_, map, index, entry.key, entry.value)
                : editing::edit_error("invalid-edit", map,
                                      {"an entry can only be copied from a map to a map"}));
}
RONDO_ON_OUT_OF_MEMORY(proceed(out_of_memory()))

RONDO_COMPACT void Editor::remove(const Value& item) RONDO_TRY {
    if (!is_open() || !proceed(editing::verify_item(*log_, item, "remove"))) return;
    proceed(editing::record(*log_, {.node = item.id(), .operation = editing::Operation::remove}));
}
RONDO_ON_OUT_OF_MEMORY(proceed(out_of_memory()))

RONDO_COMPACT void Editor::rename(const Value& item, const NewValue& key) RONDO_TRY {
    if (!is_open() || !proceed(editing::verify_item(*log_, item, "rename"))) return;
    const Result<Span> spelt = item.field_name().empty() ? editing::add_value(*log_, key)
                                                         : editing::add_field_name(*log_, key);
    proceed(spelt ? editing::record(*log_, {.node = item.id(),
                                            .operation = editing::Operation::rename,
                                            .text = *spelt})
                  : spelt.error());
}
RONDO_ON_OUT_OF_MEMORY(proceed(out_of_memory()))

RONDO_COMPACT void Editor::reorder(const Value& container,
                                   std::span<const std::size_t> order) RONDO_TRY {
    if (!is_open() || !proceed(editing::verify_target(*log_, container))) return;
    proceed(editing::record_order(*log_, container, order));
}
RONDO_ON_OUT_OF_MEMORY(proceed(out_of_memory()))

bool Editor::empty() const noexcept { return log_ == nullptr || log_->edits.empty(); }

RONDO_COMPACT Result<Buffer> Editor::save() const RONDO_TRY {
    if (!status_) return status_.error();
    if (log_ == nullptr) return Value().error();
    return detail::render(*log_);
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace rondo
