// Lays out a container whose items are added, removed or reordered.
//
// Its inside is a row of tokens, each after some white space: items with their own comments, and
// comments that are nobody's. White space and such comments keep their places, and items move
// between them. Where a token goes, the white space on its two sides becomes one.
#include "edit/fragment.h"
#include "edit/plan.h"
#include "edit/trivia.h"

namespace rondo::detail::editing {
namespace {

// New items that are wider than this together get lines of their own in an empty container.
constexpr std::size_t widest_line_of_items = 72;

struct Space {
    // A line that the source has no example for is indented like the container's, or one level in.
    enum class Made : std::uint8_t { no, outer_line, inner_line };

    std::string_view breaks{};  // up to the last line break
    std::string_view indent{};
    Made made = Made::no;

    [[nodiscard]] bool starts_line() const { return !breaks.empty() || made != Made::no; }
};

enum class Token : std::uint8_t { item, item_below_comments, comment, closer };

Space split_space(std::string_view text) {
    const std::size_t size = text.rfind('\n') + 1;
    return {{text.data(), size}, {text.data() + size, text.size() - size}};
}

// The same indentation, without empty lines.
Space single_line(Space space) {
    space.breaks.remove_prefix(space.breaks.size() - (space.breaks.ends_with("\r\n") ? 2 : 1));
    return space;
}

class ContainerLayout {
public:
    ContainerLayout(Planner& planner, const Value& container, std::size_t line)
        : planner_(planner),
          source_(planner.log.source),
          items_(planner.old_items),
          next_new_(planner.new_items.begin()),
          span_(container.span()),
          inside_(inside_begin(container)),
          line_(line) {}

    void run() {
        study_items();
        planner_.add_source(span_.begin, inside_);
        const Space closing = items_.empty() ? fill_empty() : fill_between_items();
        if (has_tokens_) put_space(closing, Token::closer);
        planner_.add_source(span_.end - 1, span_.end);
    }

private:
    [[nodiscard]] Space space_of(const OldItem& item) const {
        const std::uint32_t begin = item.layout.begin;
        return split_space(slice(source_, space_before(source_, begin), begin));
    }

    void study_items() {
        for (OldItem& item : items_) {
            item.layout = item_layout(value_at(source_, item.first), value_at(source_, item.value));
            if (!item.is_removed) ++items_left_;
        }
        for (const NewItem& item : planner_.new_items) items_left_ += item.edit != no_edit ? 1 : 0;
        if (items_.empty()) return;

        ends_in_comma_ = items_.back().layout.has_comma;
        if (!value_at(source_, items_[0].value).field_name().empty() ||
            items_[0].first != items_[0].value) {
            if (source_.text[source_.nodes[items_[0].value].begin - 1] == ':') {
                colon_ = ":";
                same_line_ = {};
            }
        }
        // Backwards, so that the first example of each kind is the one that stays.
        for (std::size_t i = items_.size(); i-- != 0;) {
            const Space space = space_of(items_[i]);
            if (space.starts_line()) {
                next_line_ = single_line(space);
            } else if (i != 0) {
                same_line_ = {{}, space.indent.empty() ? "" : " "};
            }
        }
    }

    // What separates a new item from this one.
    [[nodiscard]] Space separator(const OldItem& neighbour) const {
        if (neighbour.layout.shares_line) return same_line_;
        if (const Space space = space_of(neighbour); space.starts_line()) return single_line(space);
        return next_line_.made == Space::Made::no ? next_line_ : same_line_;
    }

    // Returns the space before the closing bracket.
    Space fill_between_items() {
        std::uint32_t at = inside_;
        for (std::uint32_t index = 0; index < items_.size(); ++index) {
            const OldItem& place = items_[index];
            Space space = put_comments(at, place.layout.begin);
            if (index == 0 && has_new_item(0)) {
                put_new_items(0, space, separator(place));
                space = separator(place);
            }
            put_old_item(planner_.order != nullptr ? items_[planner_.order[index]] : place, space);
            // Before the comments that follow, which would otherwise become the new item's.
            if (has_new_item(index + 1)) {
                put_new_items(index + 1, separator(place), separator(place));
            }
            at = place.layout.end;
        }
        return put_comments(at, span_.end - 1);
    }

    Space fill_empty() {
        const Space closing = put_comments(inside_, span_.end - 1);
        if (!closing.starts_line() && new_items_fit_line()) {
            put_new_items(0, has_tokens_ ? same_line_ : closing, same_line_);
            return closing;
        }
        ends_in_comma_ = planner_.trailing_commas;
        put_new_items(0, next_line_, next_line_);
        return closing.starts_line() ? closing : Space{.made = Space::Made::outer_line};
    }

    [[nodiscard]] bool new_items_fit_line() const {
        std::size_t width = 0;
        for (const NewItem& item : planner_.new_items) {
            if (item.edit == no_edit) continue;
            const Edit& edit = planner_.log.edits[item.edit];
            const std::string_view text = planner_.log.view(edit.text);
            if (!edit.tail.empty() || text.find(line_mark) != text.npos) return false;
            width += (edit.is_copy ? 0 : edit.key.size()) + text.size() + 2;
        }
        return width <= widest_line_of_items;
    }

    [[nodiscard]] bool has_new_item(std::uint32_t index) {
        while (next_new_ != planner_.new_items.end() && next_new_->edit == no_edit) ++next_new_;
        return next_new_ != planner_.new_items.end() && next_new_->index == index;
    }

    // Returns the space after the last comment.
    Space put_comments(std::uint32_t at, std::uint32_t end) {
        for (const Span* comment = comment_from(source_, at);
             comment != source_.comments.end() && comment->begin < end; ++comment) {
            put_space(split_space(slice(source_, at, comment->begin)), Token::comment);
            planner_.add_source(comment->begin, comment->end);
            must_end_line_ = source_.text[comment->begin + 1] == '/';
            at = comment->end;
        }
        return split_space(slice(source_, at, end));
    }

    void put_old_item(const OldItem& item, const Space& space) {
        if (item.is_removed) {
            left_over_ = joined(space, Token::item);
            has_left_over_ = true;
            return;
        }
        const ItemLayout& layout = item.layout;
        put_space(space, layout.has_comments_above ? Token::item_below_comments : Token::item);
        planner_.add_item(item, layout.begin);
        if (takes_comma()) {
            planner_.add_source(layout.value_end, layout.after_comma());
            if (!layout.has_comma) planner_.add(Step::Type::text, ",");
        } else if (space_before(source_, layout.comma) != layout.value_end) {
            planner_.add_source(layout.value_end, layout.comma);
        }
        planner_.add_source(layout.after_comma(), layout.end);
        must_end_line_ = layout.has_trailing_comment();
    }

    void put_new_items(std::uint32_t index, Space space, const Space& between) {
        for (; has_new_item(index); ++next_new_, space = between) {
            const Edit& edit = planner_.log.edits[next_new_->edit];
            put_space(space, edit.has_comments_above ? Token::item_below_comments : Token::item);
            if (!edit.is_copy && !edit.key.empty()) {
                planner_.add(Step::Type::fragment, planner_.log.view(edit.key));
                planner_.add(Step::Type::text, colon_);
            }
            planner_.add(Step::Type::fragment, planner_.log.view(edit.text));
            if (takes_comma()) planner_.add(Step::Type::text, ",");
            planner_.add(Step::Type::fragment, planner_.log.view(edit.tail));
            must_end_line_ = !edit.tail.empty();
        }
    }

    bool takes_comma() { return --items_left_ != 0 || ends_in_comma_; }

    // The space before a token, together with that of the removed items before it.
    [[nodiscard]] Space joined(Space space, Token token) const {
        if (!has_left_over_) return space;
        const Space& before = left_over_;
        if (before.starts_line() && space.starts_line()) {
            // Whole lines go. Empty lines stay, those of one side if both have some.
            if (count_breaks(before.breaks) >= count_breaks(space.breaks)) {
                space.breaks = before.breaks;
            }
            return space;
        }
        if (token == Token::closer) return space;
        if (before.starts_line()) return before;
        return !has_tokens_ && (token == Token::item || !space.starts_line()) ? before : space;
    }

    void put_space(Space space, Token token) {
        space = joined(space, token);
        if (!space.starts_line() && (must_end_line_ || token == Token::item_below_comments)) {
            space = token == Token::closer ? Space{.made = Space::Made::outer_line} : next_line_;
        }
        if (space.made != Space::Made::no) planner_.add_line(line_);
        if (space.made == Space::Made::inner_line) {
            planner_.add(Step::Type::fragment, {&level_mark, 1});
        }
        planner_.add(Step::Type::text, space.breaks);
        planner_.add(Step::Type::text, space.indent);
        has_left_over_ = false;
        has_tokens_ = true;
    }

    Planner& planner_;
    const Storage& source_;
    Array<OldItem>& items_;
    const NewItem* next_new_;
    Span span_;
    std::uint32_t inside_;
    std::size_t line_;

    // The container's habits.
    std::string_view colon_ = ": ";
    Space same_line_{{}, " "};
    Space next_line_{.made = Space::Made::inner_line};
    bool ends_in_comma_ = false;

    std::size_t items_left_ = 0;
    Space left_over_;
    bool has_left_over_ = false;
    bool has_tokens_ = false;
    bool must_end_line_ = false;
};

}  // namespace

void lay_out(Planner& planner, const Value& container, std::size_t line) {
    ContainerLayout(planner, container, line).run();
}

}  // namespace rondo::detail::editing
