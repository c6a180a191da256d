#include "format/alignment.h"

#include <algorithm>
#include <cstring>

#include "rondo/detail/unicode.h"
#include "syntax/gap.h"

namespace rondo::detail::formatting {
namespace {

// Comments line up within a container, and across containers if they are at most this many lines
// from each other.
constexpr std::size_t comment_reach = 8;
// The source need not have had the spaces before a comment's further lines, so they are limited.
constexpr std::size_t most_further_spaces = 256;

bool is_blank(char c) noexcept { return c == ' ' || c == '\t'; }

template <class Keyed>
void sort_by_key(std::span<Keyed> all) noexcept {
    const auto is_less = [](const Keyed& a, const Keyed& b) { return a.key < b.key; };
    if (!std::is_sorted(all.begin(), all.end(), is_less))
        std::sort(all.begin(), all.end(), is_less);
}

// Takes those with the first one's key off the start of `rest`.
template <class Keyed>
std::span<Keyed> take_equal(std::span<Keyed>& rest) noexcept {
    std::size_t count = 1;
    while (count < rest.size() && rest[count].key == rest[0].key) ++count;
    return std::exchange(rest, rest.subspan(count)).first(count);
}

}  // namespace

void ScreenPlace::move_to(std::string_view text, std::size_t end) noexcept {
    while (offset < end) {
        const Character c = decode_utf8(&text[offset], text.data() + text.size());
        offset += std::max(c.size, 1U);
        if (c.value == '\n') {
            *this = {offset, line + 1};
        } else if (c.value == ' ' || c.value == '\t') {
            const bool is_indent = column == indent;
            column += c.value == ' ' ? 1 : tab_columns - (is_indent ? 0 : column % tab_columns);
            if (is_indent) indent = column;
        } else if (c.value != 0xFEFF) {
            column += terminal_cells(c.value);
            visible += c.value == ',' ? 0 : 1;
        }
    }
}

Aligner::Aligner(Output& out, std::string_view source) noexcept
    : out_(out), source_(source), stops_(out.allocator()), lines_(out.allocator()) {}

void Aligner::mark(Role role, std::uint32_t begin, std::size_t container,
                   std::uint32_t width) noexcept {
    read_.move_to(source_, begin);
    written_.move_to(out_.view(), out_.size());
    if (stops_.empty() || stops_.back().line != written_.line) free_column_ = 0;
    const char before = source_[begin - 1];
    bool is_padded = is_blank(before);
    if (role == Role::first_number) {
        // A comma or a comment may have come to stand before it.
        if ((!is_padded && before != '\n') || written_.column != written_.indent) return;
        is_padded = true;
    } else {
        // Tokens from several lines of the source have no columns in common.
        if (read_.column == read_.indent || read_.column < free_column_) return;
        if (role != Role::inner_number && before == ' ') is_padded = is_blank(source_[begin - 2]);
    }
    free_column_ = read_.column + width + 1;
    const bool keeps_column = role >= Role::number && read_.visible == written_.visible;
    const Stop stop{
        .offset = out_.size(),
        .line = written_.line,
        .column = written_.column,
        .group = role == Role::comment ? comment_group_ : container,
        .source_column = read_.column,
        .least_column = keeps_column ? read_.column - read_.indent + written_.indent : 0,
        .spaces = 0,
        .width = width,
        .role = role,
        .is_padded = is_padded};
    if (!stops_.push_back(stop)) out_.fail();
}

void Aligner::group_comment(std::size_t container) noexcept {
    written_.move_to(out_.view(), out_.size());
    if (container != comment_container_ && written_.line > comment_line_ + comment_reach) {
        ++comment_group_;
    }
    comment_line_ = written_.line;
    comment_container_ = container;
}

void Aligner::mark_first_line() noexcept {
    written_.move_to(out_.view(), out_.size());
    first_line_ = written_;
}

void Aligner::mark_further_line(Role role) noexcept {
    written_.move_to(out_.view(), out_.size());
    Stop stop{};
    stop.offset = out_.size();
    stop.line = written_.line;
    stop.column = written_.column;
    stop.group = first_line_.line;
    stop.source_column = first_line_.column;
    stop.role = role;
    if (!stops_.push_back(stop)) out_.fail();
}

void Aligner::add_spaces(Stop& stop, std::size_t column) noexcept {
    AddedSpaces& added = lines_[stop.line];
    stop.spaces = column - stop.column - added.all;
    added.all += stop.spaces;
    if (stop.role == Role::first_number) added.indent = stop.spaces;
}

// Goes through the columns of one group from left to right, with its numbers aligned on the left
// or on the right. Returns how many padded stops are in no column.
std::size_t Aligner::line_up(std::span<KeyedStop> group, bool on_right, bool adds_spaces) noexcept {
    constexpr std::uint64_t no_column = UINT64_MAX;
    const auto reach = [on_right](const Stop& stop) { return on_right ? stop.width : 0U; };
    for (auto& [key, stop] : group) {
        key =
            on_right || stop->role >= Role::number ? stop->source_column + reach(*stop) : no_column;
    }
    std::size_t unexplained = 0;
    for (sort_by_key(group); !group.empty();) {
        const std::span<KeyedStop> column = take_equal(group);
        std::size_t padded = 0;
        std::size_t needed = 0;
        std::size_t wanted = SIZE_MAX;
        for (const auto& [key, stop] : column) {
            const AddedSpaces added = lines_[stop->line];
            padded += stop->is_padded ? 1 : 0;
            needed = std::max(needed, stop->column + added.all + reach(*stop));
            wanted = std::min(wanted, stop->least_column + added.indent + reach(*stop));
        }
        if (column.size() == 1 || column[0].key == no_column) {
            unexplained += padded;
        } else if (adds_spaces && padded != 0) {
            for (const auto& [key, stop] : column) {
                add_spaces(*stop, std::max(needed, wanted) - reach(*stop));
            }
        }
    }
    return unexplained;
}

void Aligner::finish() noexcept {
    if (stops_.empty()) return;
    Array<KeyedStop> keyed(out_.allocator());
    if (!lines_.resize(written_.line + 1) || !keyed.reserve(stops_.size())) out_.fail();
    if (out_.failed()) return;
    // A line's first number, its other values and its comment are aligned in that order.
    for (Stop& stop : stops_) {
        if (stop.role > Role::comment) continue;
        const std::uint64_t turn = stop.role == Role::first_number ? 0
                                   : stop.role == Role::comment    ? 2
                                                                   : 1;
        keyed.set_size(keyed.size() + 1);
        keyed.back() = {turn << 32 | stop.group, &stop};
    }
    std::span<KeyedStop> rest(keyed.data(), keyed.size());
    for (sort_by_key(rest); !rest.empty();) {
        const std::span<KeyedStop> group = take_equal(rest);
        if (std::none_of(group.begin(), group.end(),
                         [](const KeyedStop& each) { return each.stop->is_padded; })) {
            continue;
        }
        const std::size_t off_left = line_up(group, false, false);
        line_up(group, off_left != 0 && line_up(group, true, false) < off_left, true);
    }
    move_further_lines();
    insert_spaces();
}

void Aligner::move_further_lines() noexcept {
    std::size_t most_indent = 0;
    for (const AddedSpaces& line : lines_) most_indent = std::max(most_indent, line.indent);
    for (Stop& stop : stops_) {
        if (stop.role <= Role::comment) continue;
        const AddedSpaces first = lines_[stop.group];
        std::size_t column = stop.role == Role::below_indent ? stop.column + first.indent
                                                             : stop.source_column + first.all;
        if (column > stop.column + most_further_spaces) column = 0;
        // A line that is indented no further than the items would become another comment.
        add_spaces(stop, std::max(column, stop.column +
                                              (stop.role == Role::continuation ? most_indent : 0)));
    }
}

// From the end of the text backwards, so that each byte moves once.
void Aligner::insert_spaces() noexcept {
    std::size_t shift = 0;
    for (const Stop& stop : stops_) shift += stop.spaces;
    if (!out_.make_room(shift)) return;
    std::size_t end = out_.size();
    char* const text = out_.at() - end;
    out_.advance_to(out_.at() + shift);
    for (const Stop* stop = stops_.end(); shift != 0;) {
        if ((--stop)->spaces == 0) continue;
        std::memmove(text + stop->offset + shift, text + stop->offset, end - stop->offset);
        shift -= stop->spaces;
        std::memset(text + stop->offset + shift, ' ', stop->spaces);
        end = stop->offset;
    }
}

}  // namespace rondo::detail::formatting
