// What a Document owns, and the way from a handle to its node.
#pragma once

#include <cstdint>

#include "rondo/buffer.h"
#include "rondo/detail/array.h"
#include "rondo/detail/collector.h"
#include "rondo/detail/node.h"
#include "rondo/document.h"
#include "rondo/value.h"

namespace rondo::detail {

// A field's name that is too long, or too far from its value, for the two bytes in the node.
struct DistantField {
    std::uint32_t value_begin;
    Span name;
};

struct Storage : Tree {
    explicit Storage(const Allocator& allocator) noexcept
        : Tree{},
          input_copy(allocator),
          file(allocator),
          node_block(allocator),
          decoded_block(allocator),
          comments(allocator),
          headers(allocator),
          distant_fields(allocator) {}

    Storage(const Storage&) = delete;
    Storage& operator=(const Storage&) = delete;
    ~Storage();

    // Empties it for a new text, keeping its memory.
    void start(Buffer&& new_text, Extensions enabled) noexcept;
    // Points the Tree at what was read.
    void finish() noexcept;

    [[nodiscard]] std::string_view file_name() const noexcept { return {file.data(), file.size()}; }
    [[nodiscard]] Locator locator() const { return {input.view(), file_name(), text_start}; }
    [[nodiscard]] Collector collector(std::size_t limit) const noexcept {
        return {input.view(), file_name(), limit, text_start};
    }

    Buffer input;
    Array<char> input_copy;  // what `input` borrows, if the text was to be copied
    Array<char> file;
    Array<Node> node_block;
    Array<char> decoded_block;
    Array<Span> comments;
    Array<Span> headers;
    Array<DistantField> distant_fields;  // in file order
    Node type_header{};
    Node schema_header{};
    Extensions extensions;
    TextStart text_start;  // of a value that a PullReader took; no Parser reuses such a storage
};

struct ValueAccess {
    static Value make(const Tree* tree, const Node* node) noexcept { return {tree, node}; }
    static const Node* node(const Value& value) noexcept { return value.node_; }
    // Whether a lookup failed for want of memory, so that what it looked for may still be there.
    static bool ran_out_of_memory(const Value& value) noexcept {
        return !value && value.tree_ != nullptr &&
               value.step_.type == Value::Step::Type::out_of_memory;
    }
    // The value that a failed lookup was tried on. `missing` must have a storage().
    static Value looked_in(const Value& missing) noexcept {
        return {missing.tree_, missing.tree_->nodes + missing.step_.from};
    }
    // Whether a failed lookup was for a name or key, and not for a position.
    static bool looked_for_name(const Value& missing) noexcept {
        return missing.step_.type == Value::Step::Type::name ||
               missing.step_.type == Value::Step::Type::key;
    }
    // Null for a value or a document that holds nothing.
    static const Storage* storage(const Value& value) noexcept {
        return static_cast<const Storage*>(value.tree_);
    }
    static const Storage* storage(const Document& document) noexcept { return document.storage_; }
    static Storage*& storage_slot(Document& document) noexcept { return document.storage_; }
};

}  // namespace rondo::detail
