// Offsets to lines, columns and excerpts.
#include <algorithm>

#include "rondo/detail/unicode.h"
#include "rondo/diagnostic.h"

namespace rondo {
namespace {

constexpr std::size_t checkpoint_bytes = 1024;
constexpr std::size_t excerpt_before = 80;
constexpr std::size_t excerpt_after = 50;

std::string excerpt_text(std::string_view text) {
    std::string spaced;
    for (const char c : text) spaced.append(c == '\t' ? 4 : 1, c == '\t' ? ' ' : c);
    return printable(spaced);
}

void set_excerpt(Place& place, std::string_view text, std::size_t at) {
    std::size_t first = at;
    while (first > 0 && text[first - 1] != '\n' && at - first < excerpt_before) --first;
    const bool clipped_before = first > 0 && text[first - 1] != '\n';
    while (clipped_before && first < at && detail::is_continuation(text[first])) ++first;
    if (first == 0 && text.starts_with(detail::byte_order_mark)) first = 3;
    at = std::max(at, first);

    std::size_t last = at;
    while (last < text.size() && text[last] != '\n' && last - at < excerpt_after) ++last;
    const bool clipped_after = last < text.size() && text[last] != '\n';
    while (clipped_after && last > at && detail::is_continuation(text[last])) --last;
    if (!clipped_after && last > at && text[last - 1] == '\r') --last;

    place.excerpt = (clipped_before ? "…" : "") + excerpt_text(text.substr(first, at - first));
    const char* end = place.excerpt.data() + place.excerpt.size();
    for (const char* shown = place.excerpt.data(); shown != end;) {
        const detail::Character c = detail::decode_utf8(shown, end);
        place.excerpt_caret += detail::terminal_cells(c.value);
        shown += c.size;
    }
    place.excerpt += excerpt_text(text.substr(at, last - at)) + (clipped_after ? "…" : "");
}

}  // namespace

Locator::Locator(std::string_view text, std::string_view file) : Locator(text, file, {}) {}

Locator::Locator(std::string_view text, std::string_view file, detail::TextStart text_start)
    : text_(text), file_(file), text_start_(text_start) {}

Place Locator::place(Span span) {
    const auto advance = [](Checkpoint from, std::string_view text) {
        if (const auto lines = std::count(text.begin(), text.end(), '\n'); lines != 0) {
            from = {from.line + static_cast<std::uint32_t>(lines), 1};
            text.remove_prefix(text.rfind('\n') + 1);
        }
        for (const char c : text) from.column += detail::is_continuation(c) ? 0U : 1U;
        return from;
    };
    // Editors do not show a byte-order mark, so it takes no column.
    if (checkpoints_.empty()) {
        checkpoints_.push_back({1, text_.starts_with(detail::byte_order_mark) ? 0U : 1U});
    }
    const std::size_t at = std::min<std::size_t>(span.begin, text_.size());
    const std::size_t block = at / checkpoint_bytes;
    while (checkpoints_.size() <= block) {
        const std::size_t from = (checkpoints_.size() - 1) * checkpoint_bytes;
        checkpoints_.push_back(advance(checkpoints_.back(), text_.substr(from, checkpoint_bytes)));
    }
    const Checkpoint found =
        advance(checkpoints_[block], text_.substr(block * checkpoint_bytes, at % checkpoint_bytes));
    const std::size_t end = std::clamp<std::size_t>(span.end, at, text_.size());
    const auto counted_on = [](std::uint32_t first, std::uint32_t count) {
        return first + std::min(count - 1, UINT32_MAX - first);
    };
    Place place{file_, text_start_.offset + at, end - at, counted_on(text_start_.line, found.line),
                counted_on(found.line == 1 ? text_start_.column : 1, std::max(found.column, 1U))};
    set_excerpt(place, text_, at);
    return place;
}

}  // namespace rondo
