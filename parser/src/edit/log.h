// The edits that an Editor has recorded.
#pragma once

#include <cstdint>
#include <string_view>

#include "rondo/detail/array.h"
#include "rondo/edit.h"
#include "rondo/parser.h"
#include "rondo/writer.h"
#include "storage.h"

namespace rondo::detail {
namespace editing {

enum class Operation : std::uint8_t { set, remove, rename, insert, reorder };

// `key`, `text` and `tail` are fragments (see syntax/fragment.h) in EditLog::fragments.
struct Edit {
    std::uint32_t node = 0;  // the container, for insert and reorder
    Operation operation = Operation::set;
    bool is_copy = false;    // `text` is a whole item up to its comma, and `tail` what follows that
    bool overrides = false;  // an insertion that replaces an earlier one with its key
    bool has_comments_above = false;
    Span key{};
    Span text{};  // for reorder, a range of EditLog::orders
    Span tail{};
    std::uint32_t index = 0;
};

inline constexpr std::uint32_t last_index = UINT32_MAX;

// Takes the place from `value`.
Diagnostic edit_error(std::string_view code, const Value& value,
                      std::initializer_list<std::string_view> message);

}  // namespace editing

struct EditLog {
    EditLog(const Storage& document, const Allocator& allocator) noexcept
        : source(document),
          edits(allocator),
          orders(allocator),
          fragments(allocator),
          writer({.style = Style::compact, .allocator = allocator}),
          parser({.allocator = allocator, .extensions = document.extensions}) {}

    [[nodiscard]] std::string_view view(Span fragment) const {
        return {fragments.view().data() + fragment.begin, fragment.size()};
    }

    const Storage& source;
    Array<editing::Edit> edits;  // in the order they were made
    Array<std::uint32_t> orders;
    Output fragments;
    Writer writer;
    Parser parser;
};

Result<Buffer> render(const EditLog& log);

}  // namespace rondo::detail
