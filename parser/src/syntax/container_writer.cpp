#include "rondo/detail/container_writer.h"

#include <algorithm>

#include "syntax/gap.h"
#include "syntax/source.h"

namespace rondo::detail {
namespace {

// Without a limit, a new line at each of many levels would make the text quadratic.
constexpr std::size_t most_repeated_indent = 256;

std::ptrdiff_t count_breaks(const Space& space) {
    return std::count(space.breaks.begin(), space.breaks.end(), '\n');
}

}  // namespace

ContainerWriter::ContainerWriter(TextWriter& out, Space item_line) noexcept
    : out_(&out), outer_line_(out.line_start()), item_line_(item_line) {}

void ContainerWriter::put_comment(Space space, std::string_view comment) noexcept {
    put_breaks(space, Next::comment);
    put_indent();
    out_->put(comment);
    must_end_line_ = follows_line_comment_ = comment[1] == '/';
}

void ContainerWriter::begin_item(Space space, LineComments comments) noexcept {
    // On a line that two items share, these comments would be nobody's.
    if (line_has_item_ && (comments_.above || comments.trailing)) must_end_line_ = true;
    const bool could_continue = follows_trailing_comment_ && comments.above && comments.item_indent;
    comments_ = comments;
    put_breaks(space, comments.above ? Next::item_below_comments : Next::item);
    if (could_continue && count_breaks(last_space_) < 2 &&
        (last_space_.new_line != Space::NewLine::none ||
         is_continuation_indent(last_space_.indent, *comments.item_indent))) {
        last_space_ = {last_space_.breaks, *comments.item_indent};
    }
    put_indent();
}

void ContainerWriter::end_item(std::string_view before_comma) noexcept {
    comma_size_ = 1;
    line_has_item_ = true;
    if (!before_comma.empty()) {
        out_->put(before_comma);
        if (!has_comment(before_comma)) comma_size_ += before_comma.size();
        line_has_item_ = !has_line_break(before_comma);
    }
    out_->put(",");
    comma_ = out_->size() - comma_size_;
    must_end_line_ = follows_trailing_comment_ = comments_.trailing;
}

void ContainerWriter::skip_item(Space space) noexcept {
    skipped_ = joined(space, Next::item);
    has_skipped_ = true;
}

void ContainerWriter::begin_lines(Space space) noexcept {
    put_breaks(space, Next::item_below_comments);
    comma_size_ = 0;
    must_end_line_ = follows_lines_ = true;
}

void ContainerWriter::finish(Space space, bool ends_in_comma) noexcept {
    if (comma_size_ != 0 && !ends_in_comma) out_->erase(comma_, comma_size_);
    if (is_empty_) return;
    put_breaks(space, Next::closer);
    put_indent();
}

// The space before a token, together with that of the items left out before it.
Space ContainerWriter::joined(Space space, Next next) const noexcept {
    if (!has_skipped_) return space;
    if (skipped_.starts_line() && space.starts_line()) {
        // Whole lines go. Empty lines stay, those of one side if both have some, unless they would
        // come to lie against a bracket.
        if (is_empty_ || (next != Next::closer && count_breaks(skipped_) >= count_breaks(space))) {
            space.breaks = skipped_.breaks;
        }
        return space;
    }
    if (next == Next::closer) return space;
    if (skipped_.starts_line()) return skipped_;
    return is_empty_ && (next == Next::item || !space.starts_line()) ? skipped_ : space;
}

// Writes a space up to its indentation.
void ContainerWriter::put_breaks(Space space, Next next) noexcept {
    space = joined(space, next);
    if (!space.starts_line() && (must_end_line_ || next == Next::item_below_comments)) {
        space = next == Next::closer ? Space{.new_line = Space::NewLine::outer} : item_line_;
    }
    if (follows_lines_) {
        space.breaks.remove_prefix(space.breaks.find('\n') + 1);
    } else if (space.new_line != Space::NewLine::none) {
        out_->put(out_->style().line_ending);
    } else if (follows_line_comment_ ||
               (follows_trailing_comment_ && !out_->view().ends_with("*/"))) {
        // White space at the end of the line would become a part of the comment.
        space.breaks.remove_prefix(
            std::min(space.breaks.find_first_of("\r\n"), space.breaks.size()));
    }
    out_->put(space.breaks);
    last_space_ = space;
    line_has_item_ = line_has_item_ && !space.starts_line();
    is_empty_ = has_skipped_ = must_end_line_ = follows_lines_ = follows_trailing_comment_ = false;
    follows_line_comment_ = false;
}

void ContainerWriter::put_indent() noexcept {
    if (last_space_.new_line == Space::NewLine::none) return out_->put(last_space_.indent);
    out_->repeat(outer_line_, out_->indent_size(outer_line_, most_repeated_indent));
    if (last_space_.new_line == Space::NewLine::inner) out_->put(out_->style().indent);
}

}  // namespace rondo::detail
