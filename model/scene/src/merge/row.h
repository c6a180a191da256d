// A container's inside as a row of tokens: its entries, each with its own comments, and the
// comments that are nobody's.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "merge/schema.h"
#include "rondo/detail/item_layout.h"
#include "rondo/document.h"

namespace rondo::detail::merging {

struct Token {
    const Document* document = nullptr;
    std::uint32_t key_id = UINT32_MAX;
    std::uint32_t value_id = UINT32_MAX;
    std::uint32_t space_begin = 0;
    ItemLayout layout{};
    bool is_first = false;

    [[nodiscard]] bool is_comment() const { return value_id == UINT32_MAX; }
    [[nodiscard]] Value value() const { return document->value(value_id); }
    [[nodiscard]] Entry entry() const { return {document->value(key_id), value()}; }

    // Its parts, in order. The comma goes before trailing().
    [[nodiscard]] std::string_view space() const { return text(space_begin, layout.begin); }
    [[nodiscard]] std::string_view leading() const { return text(layout.begin, layout.head); }
    [[nodiscard]] std::string_view core() const { return text(layout.head, layout.comma); }
    [[nodiscard]] std::string_view trailing() const {
        return text(layout.after_comma(), layout.end);
    }
    [[nodiscard]] std::string_view text(std::uint32_t begin, std::uint32_t end) const {
        return document->text({begin, end});
    }
};

struct Row {
    std::vector<Token> tokens;
    std::string_view closing;  // the space before the closing bracket
    std::size_t entry_count = 0;
    bool ends_in_comma = false;
};

// Also lists each token's key. A missing container gives an empty row.
Row read_row(Role role, const Document& document, const Value& container,
             std::vector<std::string>& keys);

}  // namespace rondo::detail::merging
