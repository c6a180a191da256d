// White space and the comments that are nobody's keep their places, and items move between them
// with their own comments.
#include "edit/edited_container.h"

#include "syntax/fragment.h"
#include "syntax/source.h"

namespace rondo::detail::editing {
namespace {

// New items that are wider than this together get lines of their own in an empty container.
constexpr std::size_t widest_line_of_items = 72;

// The same indentation, without empty lines.
Space single_line(Space space) {
    space.breaks.remove_prefix(space.breaks.size() - (space.breaks.ends_with("\r\n") ? 2 : 1));
    return space;
}

}  // namespace

EditedContainer::EditedContainer(const Planner& planner, const Plan& plan, const Value& container,
                                 TextWriter& out)
    : planner_(&planner),
      out_(&out),
      plan_(plan),
      at_(container.span().begin),
      end_(container.span().end) {
    if (!plan.is_reshaped) return;
    study_items();
    copy_to(inside_begin(container));
    writer_.emplace(out, next_line_);
}

std::optional<std::uint32_t> EditedContainer::advance() {
    if (stop_ == Stop::at_key) return stop_at(Stop::at_value, item().value);
    if (stop_ == Stop::at_value) end_item();
    for (; index_ < plan_.old_count; end_item()) {
        if (writer_) begin_item();
        const OldItem& old = item();
        if (!old.is_edited || old.is_removed) continue;
        const bool is_entry = old.first != old.value;
        if (old.new_key != no_edit) {
            const Value first = value_at(source(), old.first);
            const Span key = is_entry ? first.span() : first.field_span();
            copy_to(key.begin);
            out_->put_fragment(planner_->log.view(planner_->log.edits[old.new_key].text));
            at_ = key.end;
        } else if (is_entry) {
            return stop_at(Stop::at_key, old.first);
        }
        return stop_at(Stop::at_value, old.value);
    }
    if (writer_) close();
    copy_to(end_);
    return {};
}

// The item that goes where place() was.
const OldItem& EditedContainer::item() const {
    return planner_->old_items(plan_)[plan_.order != nullptr ? plan_.order[index_] : index_];
}

// The space for another item in this one's place. The comments above it may be indented otherwise.
Space EditedContainer::space_of(const OldItem& item) const {
    Space space = Space::of(slice(source(), item.layout.space_begin, item.layout.begin));
    if (item.layout.has_comments_above) {
        space.indent = line_indent(source().input.view(), item.layout.head);
    }
    return space;
}

void EditedContainer::study_items() {
    const std::span<const OldItem> items = planner_->old_items(plan_);
    if (items.empty()) return;
    if (source().text[source().nodes[items[0].value].begin - 1] == ':') {
        colon_ = ":";
        same_line_ = {};
    }
    // The first example of each kind counts.
    bool knows_same_line = false;
    for (const OldItem& item : items) {
        const bool knows_next_line = next_line_.new_line == Space::NewLine::none;
        if (knows_next_line && (knows_same_line || !item.layout.shares_line)) continue;
        if (const Space space = space_of(item); space.starts_line()) {
            if (!knows_next_line) next_line_ = single_line(space);
        } else if (&item != items.data() && !std::exchange(knows_same_line, true)) {
            same_line_ = {{}, space.indent.empty() ? "" : " "};
        }
    }
}

// What separates a new item from this one.
Space EditedContainer::separator(const OldItem& neighbour) const {
    if (neighbour.layout.shares_line) return same_line_;
    if (const Space space = space_of(neighbour); space.starts_line()) return single_line(space);
    return next_line_.new_line == Space::NewLine::none ? next_line_ : same_line_;
}

void EditedContainer::copy_to(std::uint32_t end) {
    out_->put(slice(source(), std::exchange(at_, end), end));
}

std::uint32_t EditedContainer::stop_at(Stop stop, std::uint32_t id) {
    const Span span = value_at(source(), id).span();
    copy_to(span.begin);
    at_ = span.end;
    stop_ = stop;
    return id;
}

void EditedContainer::begin_item() {
    Space space = put_comments(place().layout.begin);
    const bool has_new_first = index_ == 0 && has_new_item(0);
    if (has_new_first || &item() != &place() || item().is_removed) space = space_of(place());
    if (has_new_first) {
        put_new_items(0, space, separator(place()));
        space = separator(place());
    }
    const OldItem& old = item();
    if (old.is_removed) return writer_->skip_item(space);
    LineComments comments = LineComments::of(old.layout);
    if (comments.above) comments.item_indent = line_indent(source().input.view(), old.layout.head);
    writer_->begin_item(space, comments);
    at_ = old.layout.begin;
}

void EditedContainer::end_item() {
    if (writer_) {
        if (const OldItem& old = item(); !old.is_removed) {
            const ItemLayout& layout = old.layout;
            copy_to(layout.value_end);
            writer_->end_item(slice(source(), layout.value_end, layout.comma));
            out_->put(slice(source(), layout.after_comma(), layout.end));
        }
        // Before the comments that follow, which would otherwise become the new item's.
        if (has_new_item(index_ + 1)) {
            put_new_items(index_ + 1, separator(place()), separator(place()));
        }
        at_ = place().layout.end;
    }
    stop_ = Stop::none;
    ++index_;
}

// Returns the space after the last comment.
Space EditedContainer::put_comments(std::uint32_t end) {
    const Storage& from = source();
    for (const Span* comment = comment_from(from, at_);
         comment != from.comments.end() && comment->begin < end; ++comment) {
        writer_->put_comment(Space::of(slice(from, at_, comment->begin)),
                             slice(from, comment->begin, comment->end));
        at_ = comment->end;
    }
    return Space::of(slice(from, std::exchange(at_, end), end));
}

void EditedContainer::close() {
    const Space closing = put_comments(end_ - 1);
    if (plan_.old_count != 0) {
        writer_->finish(closing, planner_->old_items(plan_).back().layout.has_comma);
    } else if (!closing.starts_line() && new_items_fit_line()) {
        put_new_items(0, writer_->is_empty() ? closing : same_line_, same_line_);
        writer_->finish(closing, false);
    } else {
        put_new_items(0, next_line_, next_line_);
        writer_->finish(closing.starts_line() ? closing : Space{.new_line = Space::NewLine::outer},
                        out_->style().trailing_commas);
    }
}

bool EditedContainer::new_items_fit_line() const {
    std::size_t width = 0;
    for (const NewItem& item : planner_->new_items(plan_)) {
        if (item.edit == no_edit) continue;
        const Edit& edit = planner_->log.edits[item.edit];
        const std::string_view text = planner_->log.view(edit.text);
        if (!edit.tail.empty() || text.find(line_mark) != text.npos) return false;
        width += (edit.is_copy ? 0 : edit.key.size()) + text.size() + 2;
    }
    return width <= widest_line_of_items;
}

bool EditedContainer::has_new_item(std::uint32_t index) {
    const std::span<const NewItem> items = planner_->new_items(plan_);
    while (next_new_ != items.size() && items[next_new_].edit == no_edit) ++next_new_;
    return next_new_ != items.size() && items[next_new_].index == index;
}

void EditedContainer::put_new_items(std::uint32_t index, Space space, const Space& between) {
    const EditLog& log = planner_->log;
    for (; has_new_item(index); ++next_new_, space = between) {
        const Edit& edit = log.edits[planner_->new_items(plan_)[next_new_].edit];
        writer_->begin_item(space, {edit.has_comments_above, !edit.tail.empty()});
        if (!edit.is_copy && !edit.key.empty()) {
            out_->put_fragment(log.view(edit.key));
            out_->put(colon_);
        }
        out_->put_fragment(log.view(edit.text));
        writer_->end_item();
        out_->put_fragment(log.view(edit.tail));
    }
}

}  // namespace rondo::detail::editing
