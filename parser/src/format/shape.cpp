#include "format/shape.h"

#include <algorithm>

#include "format/comments.h"
#include "rondo/detail/unicode.h"
#include "syntax/gap.h"
#include "syntax/source.h"
#include "write/words.h"

namespace rondo::detail::formatting {
namespace {

// Fewer containers than this, each on its line, may be chance and not a table.
constexpr std::uint32_t least_table_rows = 3;

RONDO_INLINE std::uint32_t quick_width_of(std::string_view text) noexcept {
    const bool is_usual = text.size() < endless && writing::is_all<writing::PrintableAscii>(text);
    return is_usual ? static_cast<std::uint32_t>(text.size()) : width_of(text);
}

// What the gaps of one container add up to, other than the usual ones.
struct UnusualGaps {
    std::uint32_t comment_width = 0;  // on one line, with a space for each
    bool has_comment_lines = false;
    bool has_lone_comments = false;
    bool has_empty_line = false;
    bool needs_lines = false;
    bool may_be_aligned = false;
    // Where the last row starts that has comments above it.
    const Node* row_below_comments = nullptr;
};

// Measures containers, each from its items, which are already measured.
class Measurer {
public:
    Measurer(const Storage& source, const Node* root, bool has_gaps, Shape* shapes) noexcept
        : source_(source), root_(root), has_gaps_(has_gaps), shapes_(shapes) {}

    [[nodiscard]] bool may_be_aligned() const noexcept { return unusual_.may_be_aligned; }

    void measure_container(const Node* container) noexcept {
        const Kind kind = container->kind();
        const Node* const end = container->next();
        const Span name = name_of(source_, container);
        unusual_ = {.may_be_aligned = unusual_.may_be_aligned};
        std::uint64_t width = name.empty() ? 0 : quick_width_of(text(name));
        std::uint32_t position = name.end;
        if (has_gaps_ && !name.empty() && source_.text[position] != '(') {
            position = inside_begin(ValueAccess::make(&source_, container)) - 1;
            add_comments({name.end, position});
        }
        ++position;

        row_ = container + 1;
        indent_ = 0;
        std::uint32_t count = 0;
        std::uint32_t lines = 0;
        std::uint32_t containers = 0;
        std::uint32_t non_atoms = 0;
        bool only_numbers = true;
        bool needs_lines = false;
        bool was_spread = false;
        for (const Node* node = container + 1; node != end; node = node->next(), ++count) {
            const Span field =
                kind == Kind::structure ? field_of(source_, node) : Span{node->begin, node->begin};
            if (!has_brackets(node)) shape_of(node) = plain_shape(node);
            if (has_gaps_ && add_item_gap({position, field.begin}, node, count == 0)) ++lines;
            if (kind == Kind::structure) {
                width += quick_width_of(text(field)) + 2;
                add_colon_gap({field.end, node->begin});
            } else if (kind == Kind::map) {
                const Node* const key = std::exchange(node, node->next());
                if (!has_brackets(node)) shape_of(node) = plain_shape(node);
                width += shape_of(key).width + 2U;
                needs_lines |= shape_of(key).needs_lines;
                was_spread |= shape_of(key).was_spread;
                add_colon_gap({end_of(source_, key), node->begin});
            }
            const Shape item = shape_of(node);
            width += item.width + 2U;
            if (has_brackets(node)) {
                ++containers;
                non_atoms += item.is_atom ? 0 : 1;
                needs_lines |= item.needs_lines;
                was_spread |= item.was_spread;
            }
            only_numbers &= is_number(node);
            position = end_of(source_, node);
        }
        if (has_gaps_) add_last_gap({position, container->extent.end - 1}, end);
        width += unusual_.comment_width + (count == 0 ? 2 : 0);

        const bool is_sequence = kind != Kind::structure && kind != Kind::map;
        const bool has_comments = unusual_.comment_width != 0;
        const bool is_short = is_sequence && containers == 0 && !has_comments &&
                              width <= short_width && (kind != Kind::list || only_numbers);
        // Lines with several items show that the author has grouped them.
        const std::uint32_t rows =
            lines + (count == 0 || shape_of(container + 1).starts_line ? 0 : 1);
        const bool is_grouped = unusual_.has_empty_line || (rows > 1 && rows < count);
        const bool is_wrapper = is_sequence && kind != Kind::list && count == 1 && non_atoms == 0;
        const bool is_table = kind >= Kind::list && lines == count &&
                              non_atoms >= least_table_rows && !needs_lines && !was_spread;
        needs_lines |= unusual_.needs_lines || (lines != 0 && (!is_short || is_grouped));
        shape_of(container) = {
            .width = static_cast<std::uint16_t>(std::min<std::uint64_t>(width, endless)),
            .needs_lines = needs_lines,
            .is_atom = !needs_lines && (count == 0 || (is_wrapper && !has_comments)),
            .was_spread = was_spread || lines != 0,
            .is_spread = lines != 0,
            .has_comments = has_comments,
            .has_comment_lines = unusual_.has_comment_lines,
            .has_lone_comments = unusual_.has_lone_comments,
            .is_short = is_short,
            .keeps_rows = is_sequence && (only_numbers || lines != 0),
            .is_table = is_table};
    }

private:
    [[nodiscard]] std::string_view text(Span span) const noexcept {
        return slice(source_, span.begin, span.end);
    }
    [[nodiscard]] Shape& shape_of(const Node* node) const noexcept { return shapes_[node - root_]; }

    [[nodiscard]] RONDO_INLINE Shape plain_shape(const Node* node) const noexcept {
        const std::uint32_t width = quick_width_of(text({node->begin, end_of(source_, node)}));
        return {.width = static_cast<std::uint16_t>(width), .is_atom = true};
    }

    // Whether a gap is a line ending and indentation.
    [[nodiscard]] RONDO_INLINE bool is_one_line_break(Span gap) const noexcept {
        const std::uint32_t at = gap.begin + (source_.text[gap.begin] == '\r' ? 1 : 0);
        return source_.text[at] == '\n' &&
               writing::is_all<writing::Blanks>(text({at + 1, gap.end}));
    }

    // Returns whether the item starts a line.
    RONDO_INLINE bool add_item_gap(Span gap, const Node* node, bool is_first) noexcept {
        const Span space{gap.begin + (source_.text[gap.begin] == ',' ? 1 : 0), gap.end};
        if (space.empty() || (space.size() == 1 && source_.text[space.begin] == ' ' && !is_first))
            return false;
        if (!is_one_line_break(space)) return add_unusual_gap(gap, node, is_first);
        // Numbers may be aligned on their right by their indentation.
        if (is_number(node)) {
            unusual_.may_be_aligned |= indent_ != 0 && indent_ != space.size();
            indent_ = space.size();
        }
        start_row(node);
        return true;
    }

    RONDO_INLINE void add_last_gap(Span gap, const Node* end) noexcept {
        const Span space{gap.begin + (source_.text[gap.begin] == ',' ? 1 : 0), gap.end};
        if (!space.empty() && !is_one_line_break(space)) add_unusual_gap(gap, end, false, true);
        if (unusual_.row_below_comments == row_) keep_row(end);
    }

    RONDO_INLINE void add_colon_gap(Span gap) noexcept {
        if (!has_gaps_ || (gap.size() <= 2 && source_.text[gap.end - 1] != '\t')) return;
        add_comments(gap);
    }

    RONDO_INLINE void start_row(const Node* node) noexcept {
        if (unusual_.row_below_comments == row_) keep_row(node);
        row_ = node;
        shape_of(node).starts_line = true;
    }

    // For a row with comments above it or at its end.
    RONDO_NOINLINE void keep_row(const Node* end) noexcept {
        for (const Node* node = row_; node != end; node = node->next()) {
            shape_of(node).stays_in_row = node != row_;
        }
    }

    // Returns whether the gap has any.
    RONDO_NOINLINE bool add_comments(Span gap) noexcept {
        unusual_.may_be_aligned = true;
        if (!has_comment(text(gap))) return false;
        for (const Span comment : comments_in(source_, gap)) {
            unusual_.comment_width =
                std::min(unusual_.comment_width + width_of(text(comment)) + 1, endless);
        }
        unusual_.needs_lines |= has_line_break(text(gap)) || unusual_.comment_width == endless;
        return true;
    }

    // `node` is the item after the gap, or else the node after the container.
    RONDO_NOINLINE bool add_unusual_gap(Span span, const Node* node, bool is_first,
                                        bool is_last = false) noexcept {
        const GapLayout gap = read_gap(source_.input.view(), span.begin, 0);
        unusual_.has_comment_lines |=
            add_comments(span) && gap.has_line_break &&
            !(is_last && comma_can_go(source_.input.view(), span.begin, gap));
        if (gap.ends_line && gap.line_end != gap.after_comma()) keep_row(node);
        if (is_last || !gap.has_line_break) return false;
        start_row(node);
        shape_of(node).follows_empty_line = gap.has_empty_line && !is_first;
        unusual_.has_empty_line |= gap.has_empty_line && !is_first;
        unusual_.has_lone_comments |=
            gap.ends_line && has_comment(text({gap.line_end, gap.before_beside.end}));
        if (gap.has_comments_above()) unusual_.row_below_comments = node;
        return true;
    }

    const Storage& source_;
    const Node* root_;
    bool has_gaps_;
    Shape* shapes_;
    UnusualGaps unusual_;
    const Node* row_ = nullptr;  // the first item of the source's line
    std::uint32_t indent_ = 0;   // the size of the last gap before a number that starts a line
};

}  // namespace

std::uint32_t width_of(std::string_view text) noexcept {
    std::uint32_t width = 0;
    for (const char c : text) {
        if (c == '\n' || width == endless) return endless;
        if (!is_continuation(c)) ++width;
    }
    return width;
}

// Backwards through the nodes, a container comes after all its items, so no stack is needed.
bool measure(const Storage& source, const Node* root, bool has_gaps,
             Array<Shape>& shapes) noexcept {
    Measurer measurer(source, root, has_gaps, shapes.data());
    for (const Node* node = root->next(); node != root;) {
        if (has_brackets(--node)) measurer.measure_container(node);
    }
    return measurer.may_be_aligned();
}

}  // namespace rondo::detail::formatting
