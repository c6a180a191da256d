#include "format/shape.h"

#include <algorithm>

namespace rondo::detail::formatting {
namespace {

// Adds up one container from its items, which are already measured.
class Tally {
public:
    Tally(const Source& source, const Node* container) noexcept
        : source_(source), container_(container) {
        const Span name = source.name(container);
        add_width(width_of(source.text(name)) + 2);
        position_ = name.end;
    }

    void add(const Node* node, Shape shape) noexcept {
        const Value value = source_.value(node);
        const Span span = value.span();
        if (container_->kind() == Kind::structure) {
            const Span field = value.field_span();
            add_item_gap(field.begin);
            add_width(width_of(source_.text(field)) + 2);
            position_ = field.end;
            add_gap(span.begin);
        } else if (container_->kind() == Kind::map && count_ % 2 == 1) {
            add_width(2);
            add_gap(span.begin);
        } else {
            add_item_gap(span.begin);
        }
        add_width(shape.width);
        position_ = span.end;
        ++count_;
        shape_.needs_lines |= shape.needs_lines;
        only_atoms_ &= shape.is_atom;
        only_plain_ &= !has_brackets(node);
        only_numbers_ &= node->kind() == Kind::integer || node->kind() == Kind::floating;
    }

    Shape finish() noexcept {
        add_gap(container_->extent.end - 1);
        const Kind kind = container_->kind();
        const bool is_sequence = kind != Kind::structure && kind != Kind::map;
        shape_.is_short =
            is_sequence && only_plain_ && !shape_.has_comments && shape_.width <= short_width;
        const bool is_grouped = has_blank_line_ || (has_shared_line_ && has_break_between_);
        shape_.needs_lines |= shape_.is_spread && (!shape_.is_short || is_grouped);
        shape_.keeps_rows = is_sequence && (only_numbers_ || shape_.is_spread);
        const bool is_wrapper = is_sequence && kind != Kind::list && count_ == 1 && only_atoms_;
        shape_.is_atom =
            !shape_.needs_lines && (count_ == 0 || (is_wrapper && !shape_.has_comments));
        return shape_;
    }

    [[nodiscard]] std::int64_t crlf_lead() const noexcept { return crlf_lead_; }

private:
    void add_width(std::uint32_t width) noexcept {
        shape_.width = static_cast<std::uint16_t>(std::min(shape_.width + width, endless));
    }

    GapSummary add_gap(std::uint32_t end) noexcept {
        const GapSummary gap = summarise(source_.gap(position_, end));
        crlf_lead_ += gap.crlf_lead;
        if (gap.comment_width != 0) {
            add_width(gap.comment_width);
            shape_.has_comments = true;
            shape_.needs_lines |= gap.has_line_break || gap.comment_width == endless;
        }
        return gap;
    }

    void add_item_gap(std::uint32_t end) noexcept {
        const GapSummary gap = add_gap(end);
        shape_.is_spread |= gap.has_line_break;
        if (count_ == 0) return;
        add_width(2);
        has_break_between_ |= gap.has_line_break;
        has_shared_line_ |= !gap.has_line_break;
        has_blank_line_ |= gap.has_blank_line;
    }

    const Source& source_;
    const Node* container_;
    Shape shape_;
    std::uint32_t position_ = 0;
    std::uint32_t count_ = 0;
    std::int64_t crlf_lead_ = 0;
    bool only_atoms_ = true;
    bool only_plain_ = true;
    bool only_numbers_ = true;
    bool has_break_between_ = false;
    bool has_shared_line_ = false;
    bool has_blank_line_ = false;
};

}  // namespace

// Backwards through the nodes, a container comes after all its items, so no stack is needed.
std::int64_t measure(const Source& source, const Node* root, Array<Shape>& shapes) noexcept {
    std::int64_t crlf_lead = 0;
    for (std::size_t index = shapes.size(); index-- > 0;) {
        const Node* const node = root + index;
        if (!has_brackets(node)) {
            shapes[index].width = static_cast<std::uint16_t>(width_of(source.value(node).text()));
            shapes[index].is_atom = true;
            continue;
        }
        Tally tally(source, node);
        for (const Node* item = node + 1; item != node->next(); item = item->next()) {
            tally.add(item, shapes[static_cast<std::size_t>(item - root)]);
        }
        shapes[index] = tally.finish();
        crlf_lead += tally.crlf_lead();
    }
    return crlf_lead;
}

}  // namespace rondo::detail::formatting
