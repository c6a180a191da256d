// A parsed RON text. It keeps everything: names, order, duplicates, spellings and comments.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "rondo/allocator.h"
#include "rondo/diagnostic.h"
#include "rondo/export.h"
#include "rondo/value.h"

namespace rondo {

// What `#![enable(...)]` can switch on.
struct Extensions {
    bool implicit_some = false;
    bool unwrap_newtypes = false;
    bool unwrap_variant_newtypes = false;
    bool explicit_struct_names = false;

    friend constexpr bool operator==(Extensions, Extensions) noexcept = default;
};

namespace detail {
struct Storage;
}

// Immutable, so any number of threads may read one. To change its text, see rondo/edit.h.
class RONDO_API Document {
public:
    // An empty document, whose root is missing.
    Document() noexcept = default;
    Document(Document&& other) noexcept : storage_(std::exchange(other.storage_, nullptr)) {}
    Document& operator=(Document&& other) noexcept {
        Document old(std::move(other));
        std::swap(storage_, old.storage_);
        return *this;
    }
    ~Document();

    // The document's one top-level value.
    [[nodiscard]] Value root() const noexcept { return value(0); }
    // The value with this Value::id(), or a missing one.
    [[nodiscard]] Value value(std::uint32_t id) const noexcept;
    // How many values the document has at all depths, map keys too. Ids run from 0 to one less.
    [[nodiscard]] std::uint32_t value_count() const noexcept;

    // The whole input, with its byte-order mark if it has one. Spans count from its first byte.
    [[nodiscard]] std::string_view text() const noexcept;
    // The part of the input that `span` covers.
    [[nodiscard]] std::string_view text(Span span) const noexcept;
    // The file name that the document was parsed under, for diagnostics.
    [[nodiscard]] std::string_view file() const noexcept;
    // Turns spans of this document into lines and columns. Keep one to find many places.
    [[nodiscard]] Locator locator() const;

    // Every comment in file order, with its `//` or `/* */`, without the LF or CRLF after it.
    [[nodiscard]] std::span<const Span> comments() const noexcept;
    // Every `#![...]` in file order.
    [[nodiscard]] std::span<const Span> headers() const noexcept;
    // The extensions that the headers enable, together with those given in ParseOptions.
    [[nodiscard]] Extensions extensions() const noexcept;
    // The string of the last `#![type = "..."]`, or nothing.
    [[nodiscard]] std::string_view type_header() const noexcept;
    // The string of the last `#![schema = "..."]`, or nothing.
    [[nodiscard]] std::string_view schema_header() const noexcept;

    // Warnings about duplicate fields and keys, a CR that hides code in a comment, and forms that
    // the Rust crate refuses, in file order. It searches the document on each call, and returns the
    // first `limit`.
    [[nodiscard]] std::vector<Diagnostic> warnings(std::size_t limit = 100) const;

    // The allocator that the document was parsed with. Editing and formatting it use the same one.
    [[nodiscard]] Allocator allocator() const noexcept;

private:
    friend struct detail::ValueAccess;

    detail::Storage* storage_ = nullptr;
};

}  // namespace rondo
