// The whole grammar, as one state machine that turns tokens into nodes.
//
// Each turn lets the kernel's fast loop run as far as it can, then takes the one step that it
// stopped at. So the fast loop knows only common forms and reports no errors, and the portable
// kernel is this reader alone.
#pragma once

#include <string_view>

#include "read/cursor.h"
#include "read/lexer.h"

namespace rondo::detail {

class Reader {
public:
    Reader(Storage& storage, const KernelTable& kernel, std::uint32_t max_depth) noexcept
        : lexer_(storage, kernel), nodes_(storage.node_block) {
        cursor_.levels_left = max_depth;
    }

    // Fills the storage. After a failure, it holds the nodes so far, some of them still open.
    bool read() noexcept;

    [[nodiscard]] const Fault& fault() const noexcept { return lexer_.fault; }
    [[nodiscard]] const Cursor& cursor() const noexcept { return cursor_; }

private:
    friend class WindowReader;  // takes the same steps over a text that comes in parts

    bool step() noexcept;
    bool make_room() noexcept;
    bool read_item() noexcept;
    bool read_first_in_parentheses(Node& node) noexcept;
    bool read_field(Node& node, std::string_view name) noexcept;
    bool read_value(Node& node) noexcept;
    bool read_named(Node& node, std::string_view word) noexcept;
    bool read_number_or_range(Node& node) noexcept;
    bool read_range(Node& node, bool has_start) noexcept;
    bool read_separator() noexcept;
    bool read_end_of_some() noexcept;
    bool open(Kind kind) noexcept;
    bool close() noexcept;
    bool keep_value() noexcept;

    [[nodiscard]] bool has_read_root() const noexcept {
        return cursor_.context.is_root() && cursor_.phase == Phase::after_value;
    }
    [[nodiscard]] bool has_no_items() const noexcept { return cursor_.out == cursor_.open + 1; }
    [[nodiscard]] bool unwraps_variants() const noexcept {
        return lexer_.storage.extensions.unwrap_variant_newtypes;
    }

    Lexer lexer_;
    Array<Node>& nodes_;
    Cursor cursor_;
};

}  // namespace rondo::detail
