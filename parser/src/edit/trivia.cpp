#include "edit/trivia.h"

#include <algorithm>

#include "compact.h"
#include "rondo/detail/item_layout.h"
#include "rondo/detail/unicode.h"

namespace rondo::detail::editing {
namespace {

// Habits are judged from this many values, so that asking is cheap in any document.
constexpr std::size_t habit_sample = 1000;

std::uint32_t sample_size(const Storage& source) {
    return static_cast<std::uint32_t>(std::min(source.node_block.size(), habit_sample));
}

std::uint32_t space_after(const Storage& source, std::uint32_t at) {
    const char* const end = source.text + source.input.size();
    for (;;) {
        const Character c = decode_utf8(source.text + at, end);
        if (c.size == 0 || !is_white_space(c.value)) return at;
        at += c.size;
    }
}

char byte_at(const Storage& source, std::uint32_t at) {
    return at < source.input.size() ? source.text[at] : '\0';
}

std::uint32_t token_after(const Storage& source, std::uint32_t at) {
    at = space_after(source, at);
    while (byte_at(source, at) == '/') at = space_after(source, comment_from(source, at)->end);
    return at;
}

// The comment that ends exactly at `at`, or null.
const Span* comment_ending_at(const Storage& source, std::uint32_t at) {
    const Span* after = comment_from(source, at);
    return after != source.comments.begin() && after[-1].end == at ? after - 1 : nullptr;
}

std::uint32_t head_of(const Value& first) {
    return first.field_name().empty() ? first.span().begin : first.field_span().begin;
}

struct LineRest {
    std::uint32_t end;  // of the comments that follow on the line
    bool ends_line;
    bool has_item;
};

LineRest line_rest(const Storage& source, std::uint32_t at) {
    for (;;) {
        const std::uint32_t next = space_after(source, at);
        const char c = byte_at(source, next);
        if (c == '\0' || count_breaks(slice(source, at, next)) != 0) return {at, true, false};
        if (c != '/') return {at, false, !is_closer(c)};
        at = comment_from(source, next)->end;
    }
}

// Comments above a line count only if they start their lines and no empty line comes between.
// Returns whether another item comes before this one on its line.
bool take_leading_comments(const Storage& source, bool look_above, ItemLayout& item) {
    bool is_above = false;
    for (std::uint32_t at = item.head;;) {
        const std::uint32_t space = space_before(source, at);
        const std::size_t breaks = count_breaks(slice(source, space, at));
        if (breaks != 0 || !is_above) {
            item.begin = at;
            item.has_comments_above = is_above;
        }
        if (breaks > (look_above ? 1U : 0U)) return false;
        is_above = is_above || breaks != 0;
        const Span* comment = comment_ending_at(source, space);
        if (comment == nullptr) return !is_above && space != 0 && source.text[space - 1] == ',';
        at = comment->begin;
    }
}

}  // namespace

std::size_t count_breaks(std::string_view text) {
    std::size_t count = 0;
    for (std::size_t at = text.find('\n'); at != text.npos; at = text.find('\n', at + 1)) ++count;
    return count;
}

std::string_view leading_blanks(std::string_view text) {
    std::size_t size = 0;
    while (size < text.size() && (text[size] == ' ' || text[size] == '\t')) ++size;
    return {text.data(), size};
}

std::string_view line_indent(std::string_view text, std::size_t at) {
    while (at != 0 && text[at - 1] != '\n') --at;
    text.remove_prefix(at);
    return leading_blanks(text);
}

const Span* comment_from(const Storage& source, std::uint32_t at) {
    return std::partition_point(source.comments.begin(), source.comments.end(),
                                [at](Span comment) { return comment.begin < at; });
}

std::uint32_t space_before(const Storage& source, std::uint32_t at) {
    // A line comment may end in white space of its own.
    const Span* after = comment_from(source, at);
    const std::uint32_t limit = after == source.comments.begin() ? 0 : after[-1].end;
    while (at > limit) {
        std::uint32_t lead = at - 1;
        while (lead > limit && is_continuation(source.text[lead])) --lead;
        if (!is_white_space(decode_utf8(source.text + lead, source.text + at).value)) break;
        at = lead;
    }
    return at;
}

bool is_key_of(const Storage& source, const Value& key, const Value& value) {
    return next_id(source, key.id()) == value.id() &&
           byte_at(source, token_after(source, key.span().end)) == ':';
}

RONDO_COMPACT std::string_view indent_unit(const Storage& source) {
    for (std::uint32_t id = 0; id < sample_size(source); ++id) {
        if (value_at(source, id).empty()) continue;
        const std::uint32_t head = head_of(value_at(source, id + 1));
        if (count_breaks(slice(source, space_before(source, head), head)) == 0) continue;
        const std::string_view outer = line_indent(source.input.view(), source.nodes[id].begin);
        std::string_view inner = line_indent(source.input.view(), head);
        if (inner.size() > outer.size() && inner.starts_with(outer)) {
            inner.remove_prefix(outer.size());
            return inner;
        }
    }
    return {};
}

RONDO_COMPACT bool uses_trailing_commas(const Storage& source) {
    for (std::uint32_t id = 0; id < sample_size(source); ++id) {
        const Value container = value_at(source, id);
        if (container.empty() || container.kind() == Kind::some) continue;
        const std::uint32_t closer = container.span().end - 1;
        std::uint32_t at = space_before(source, closer);
        if (count_breaks(slice(source, at, closer)) == 0) continue;
        while (const Span* comment = comment_ending_at(source, at)) {
            at = space_before(source, comment->begin);
        }
        return source.text[at - 1] == ',';
    }
    return true;
}

}  // namespace rondo::detail::editing

namespace rondo::detail {

std::uint32_t inside_begin(const Value& container) noexcept {
    const Storage& source = *ValueAccess::storage(container);
    for (std::uint32_t at = container.span().begin;;) {
        const char c = source.text[at];
        if (c == '(' || c == '[' || c == '{') return at + 1;
        at = c == '/' ? editing::comment_from(source, at)->end : at + 1;
    }
}

ItemLayout item_layout(const Value& first, const Value& value) noexcept {
    const Storage& source = *ValueAccess::storage(value);
    ItemLayout item;
    item.head = editing::head_of(first);
    item.value_end = value.span().end;

    const std::uint32_t next = editing::token_after(source, item.value_end);
    item.has_comma = editing::byte_at(source, next) == ',';
    item.comma = item.has_comma ? next : item.value_end;

    const editing::LineRest rest = editing::line_rest(source, item.after_comma());
    const bool follows_item = editing::take_leading_comments(source, !rest.has_item, item);
    item.shares_line = follows_item || rest.has_item;
    // In `[1 /* one */]` a comma goes after the comment, or the comment would pass to the next
    // item.
    if (!item.has_comma && !rest.ends_line) item.comma = rest.end;
    item.end = rest.ends_line && !follows_item ? rest.end : item.after_comma();
    return item;
}

}  // namespace rondo::detail
