// Walks a document beside two objects, the one that it reads as and the one that it should read as,
// and edits where they differ.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "bind/object_reader.h"
#include "bind/object_writer.h"
#include "compare/pairing.h"
#include "rondo/edit.h"

namespace rondo::detail::binding {

// One value's three forms. `old` may be used up.
struct Change {
    const BoundType& type;
    Location location;
    void* old;
    const void* wanted;
};

inline Change change_of_part(const Change& whole, std::size_t index, const Node* node) noexcept {
    const Part old = part_of(whole.type, whole.old, index);
    return {old.type, {node}, old.object, part_of(whole.type, whole.wanted, index).object};
}

enum class Form : std::uint8_t {
    plain,     // on one line, as a Writer has it
    one_line,  // this one and the next follow the file's examples
    many_lines,
};

class Updater {
public:
    Updater(Editor& editor, const Value& value, const BindOptions& options) noexcept
        : editor_(editor),
          reader_(value, options),
          tree_(ValueAccess::storage(value)),
          allocator_(ValueAccess::storage(value)->node_block.allocator()),
          max_depth_(options.max_depth),
          forms_(allocator_),
          field_(value.field_name()),
          old_text_({.style = Style::compact, .allocator = allocator_}),
          new_text_({.style = Style::compact, .allocator = allocator_}),
          one_line_({.style = Style::one_line,
                     .extensions = reader_.extensions(),
                     .allocator = allocator_}),
          many_lines_({.extensions = reader_.extensions(), .allocator = allocator_}) {}

    Result<> run(const Change& change) {
        reader_.read_with_forms(change.type, change.location, change.old, forms_);
        reader_.report().deliver();
        if (ok()) update_or_replace(change);
        return ok() ? editor_.status() : reader_.report().status();
    }

private:
    [[nodiscard]] Value value(const Node* node) const noexcept { return reader_.value(node); }
    [[nodiscard]] bool ok() noexcept { return reader_.report().status().ok(); }
    bool fail(const Diagnostic& error, const Node* node);

    ObjectWriter comparer(Writer& out) const noexcept {
        return {out, Purpose::comparison, max_depth_, depth_};
    }
    bool is_same(const Change& change);
    [[nodiscard]] Form form_like(const Node* example) const noexcept;
    Writer& writer_for(Form form);
    ObjectWriter imitator(Writer& out) const noexcept;
    std::string_view text_of(const BoundType& type, const void* object, const Node* near_node,
                             Form form, const void* initial = nullptr);
    std::string_view finish(Writer& out, const Node* near_node);
    void replace(const Change& change);
    void add_if_changed(const Change& absent);
    void update_or_replace(const Change& change);

    // These return false if the value must be replaced whole, together with all that shares its
    // node. They then have edited nothing.
    bool update(const Change& change);
    bool update_nested(const Change& change);
    bool update_struct(const Change& change);
    bool update_range(const Change& change, const Node* range);
    bool update_tuple(const Change& change);
    bool update_optional(const Change& change);
    bool update_variant(const Change& change);
    bool update_untagged(const Change& change);
    bool update_converted(const Change& change);
    bool update_container(const Change& change);

    Result<Document> old_items(const Change& change);
    Result<Document> new_items(const BoundType& type, Array<ListedItem>& items, const void* object);
    bool plan(const Change& change, Pairing& pairing, Array<ListedItem>& items);
    void update_items(const Change& change, const Pairing& pairing, const Array<ListedItem>& items);
    bool reorder(const Node* list, const Pairing& pairing);
    void insert_items(const Change& change, const Pairing& pairing, const Array<ListedItem>& items);

    // In write_back_by_name.cpp. The first may return false, like those above.
    bool update_by_name(const Change& change);
    void update_among(const Change& change, WrittenFields& fields);
    void update_flattened(const Change& change, WrittenFields& fields);
    void update_struct_among(const Change& change, WrittenFields& fields);
    void update_variant_among(const Change& change, WrittenFields& fields);
    void update_the_rest(const Change& change, WrittenFields& fields);
    void replace_among(const Change& change, WrittenFields& fields);

    Editor& editor_;
    ObjectReader reader_;
    const Storage* tree_;
    Allocator allocator_;
    std::uint32_t max_depth_;
    Forms forms_;
    std::string_view field_;  // the nearest one around the value
    std::uint32_t depth_ = 0;
    Form form_ = Form::many_lines;  // of the nearest container that has items
    Writer old_text_;
    Writer new_text_;
    Writer one_line_;
    Writer many_lines_;
};

}  // namespace rondo::detail::binding
