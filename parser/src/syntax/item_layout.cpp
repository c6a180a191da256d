// Shares the comments of each gap out between the items on its two sides.
#include "rondo/detail/item_layout.h"

#include "syntax/gap.h"
#include "syntax/source.h"

namespace rondo::detail {

ItemReader::ItemReader(const Value& container) noexcept
    : source_(ValueAccess::storage(container)),
      next_id_(container.id() + 1),
      is_map_(container.kind() == Kind::map),
      gap_(read_gap(source_->input.view(), inside_begin(container), 0)) {}

ItemReader::ItemReader(const Value& first, bool is_map) noexcept
    : source_(ValueAccess::storage(first)), next_id_(first.id()), is_map_(is_map) {
    const Span head = first.field_name().empty() ? first.span() : first.field_span();
    gap_ = read_gap(source_->input.view(), gap_begin(*source_, head.begin), 0);
    is_first_ = !gap_.has_comma;
}

// Moves on to the gap after the item.
void ItemReader::read_value(Item& item) noexcept {
    item.first = next_id_;
    item.value = is_map_ ? next_id(*source_, next_id_) : next_id_;
    item.layout.value_end = value_at(*source_, item.value).span().end;
    next_id_ = next_id(*source_, item.value);
    gap_ = read_gap(source_->input.view(), item.layout.value_end, gap_.indent);
}

// Whether the comments above the item that was just read are a heading over it and the next one.
bool ItemReader::is_below_heading(const GapLayout& before) const noexcept {
    if (!gap_.has_comma || gap_.is_last || gap_.has_empty_line || gap_.has_comments_above())
        return false;
    if (!is_first_) return before.above_follows_empty_line;
    // No empty line sets the first group off, so the container must show that it has groups.
    ItemReader ahead = *this;
    for (Item item; !ahead.gap_.is_last && !ahead.gap_.has_empty_line;) {
        ahead.read_value(item);
    }
    return !ahead.gap_.is_last;
}

bool ItemReader::next(Item& item) noexcept {
    if (gap_.is_last) return false;
    const GapLayout before = gap_;
    read_value(item);
    const GapLayout& after = gap_;
    const bool follows_item = !is_first_ && !before.has_line_break;
    const bool precedes_item = !after.is_last && !after.has_line_break;

    ItemLayout& layout = item.layout;
    layout.shares_line = follows_item || precedes_item;
    layout.has_comments_above =
        before.has_comments_above() && !precedes_item && !is_below_heading(before);
    const Span space = layout.has_comments_above ? before.before_above : before.before_beside;
    layout.space_begin = space.begin;
    layout.begin = space.end;
    layout.head = before.end;
    layout.has_comma = after.has_comma;
    // In `[1 /* one */]` a comma goes after the comment, or the comment would pass to the next
    // item.
    layout.comma = after.has_comma || after.ends_line ? after.comma : after.line_end;
    layout.end = after.ends_line && !follows_item ? after.line_end : layout.after_comma();
    is_first_ = false;
    return true;
}

ItemLayout item_layout(const Value& first, const Value& value) noexcept {
    Item item;
    ItemReader(first, first.id() != value.id()).next(item);
    return item.layout;
}

std::uint32_t inside_begin(const Value& container) noexcept {
    const std::string_view text = ValueAccess::storage(container)->input.view();
    for (std::size_t at = container.span().begin;;) {
        const char c = text[at];
        if (c == '(' || c == '[' || c == '{') return static_cast<std::uint32_t>(at + 1);
        at = c == '/' ? comment_end(text, at) : at + 1;
    }
}

std::span<const Span> comments_in(const Document& document, Span span) noexcept {
    const Storage* source = ValueAccess::storage(document);
    return source == nullptr ? std::span<const Span>() : comments_in(*source, span);
}

}  // namespace rondo::detail
