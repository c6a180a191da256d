// The formatter's second pass: it picks each container's form, and writes the values in order.
//
// The forms are chosen so that the output, measured again, leads to the same ones: a container
// that is broken here has an item that starts a line, which keeps it broken the next time.
#include "format/layout.h"

#include "compact.h"
#include "format/comments.h"
#include "format/printer.h"
#include "format/shape.h"
#include "rondo/detail/file_style.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/detail/unicode.h"
#include "syntax/source.h"

namespace rondo::detail::formatting {
namespace {

enum class Form : std::uint8_t {
    file,     // no container is open
    flat,     // on one line, with all inside it
    hugging,  // on one line but for its last item: `Some((` ... `))`
    broken,   // its items on lines of their own
};

struct OpenContainer {
    const Node* node = nullptr;
    const Node* end = nullptr;      // the node after its last item
    std::uint32_t lines_owner = 0;  // the index of the nearest broken container, for the Aligner
    std::uint32_t trailing = 0;     // the columns that follow its closing bracket on that line
    std::uint32_t item_indent = 0;  // in the source, of the last item that started a line
    Shape shape{};
    Kind kind = Kind::missing;
    Form form = Form::file;
    bool expects_value = false;  // a map's key has been written
    bool is_in_row = false;      // the last item shares its line with the one before
    bool is_indented = false;    // a comment has pushed the last value onto a line of its own
};

class Formatter {
public:
    // Without `has_gaps`, comments and the author's line breaks are left out.
    Formatter(Output& out, const Value& root, const Settings& settings, bool has_gaps) noexcept
        : out_(out),
          settings_(settings),
          source_(*ValueAccess::storage(root)),
          root_(ValueAccess::node(root)),
          printer_(out, settings, has_gaps ? source_.input.view() : std::string_view()),
          shapes_(out.allocator()),
          parents_(out.allocator()),
          is_pretty_(settings.style == Style::pretty),
          has_gaps_(has_gaps) {
        const bool has_comments = has_gaps && !source_.comments.empty();
        bool may_be_aligned = has_comments;
        if (has_brackets(root_) && (is_pretty_ || has_comments)) {
            if (shapes_.resize(static_cast<std::size_t>(root_->next() - root_))) {
                may_be_aligned |= measure(source_, root_, has_gaps, shapes_);
            } else {
                out_.fail();
            }
        }
        if (may_be_aligned && is_pretty_) printer_.keep_alignment();
    }

    void put_file() noexcept {
        const std::string_view all = source_.input.view();
        position_ = all.starts_with(byte_order_mark) ? 3 : 0;
        for (const Span header : source_.headers) {
            put_file_gap();
            printer_.put(text(header));
            position_ = header.end;
        }
        put_file_gap();
        put_root();
        put_file_gap();
        printer_.end_line();
        printer_.finish();
    }

    void put_root() noexcept {
        for (const Node* node = root_; !out_.failed();) {
            if (has_brackets(node)) {
                open(node++);
            } else {
                put_plain(node);
                node = node->next();
            }
            while (node == open_.end) close();
            if (open_.form == Form::file || out_.failed()) return;
            put_before(node);
        }
    }

private:
    using Role = Aligner::Role;

    [[nodiscard]] std::string_view text(Span span) const noexcept {
        return slice(source_, span.begin, span.end);
    }
    [[nodiscard]] Shape shape_of(const Node* node) const noexcept {
        return shapes_[static_cast<std::size_t>(node - root_)];
    }
    [[nodiscard]] bool has_comment(Span gap) const noexcept {
        return detail::has_comment(text(gap));
    }

    RONDO_COMPACT void put_file_gap() noexcept {
        GapLayout gap = read_gap(source_.input.view(), position_, 0);
        if (!is_pretty_ && !has_comment({position_, gap.end})) return;
        // A comment that starts the text is beside nothing, so no line continues it.
        if (printer_.is_at_start()) gap.line_end = position_;
        put_commented_gap(
            printer_, source_.input.view(), position_, gap,
            {.after_token = true, .needs_break = is_pretty_, .keeps_empty_lines = is_pretty_});
    }

    RONDO_INLINE void put_plain(const Node* node) noexcept {
        position_ = end_of(source_, node);
        last_was_flat_ = true;
        if (has_gaps_) {
            printer_.put(text({node->begin, position_}));
        } else {
            printer_.put_literal(ValueAccess::make(&source_, node));
        }
    }

    // What follows the next container on its line: a comma, or brackets that hug it.
    [[nodiscard]] std::uint32_t trailing_width() const noexcept {
        if (open_.form == Form::file) return 0;
        return open_.form == Form::hugging ? open_.trailing + 1 : 1;
    }

    [[nodiscard]] Form choose_form(const Node* node, Shape shape) const noexcept {
        if (!is_pretty_ || open_.form == Form::flat ||
            (open_.form == Form::hugging && node->next() != open_.end)) {
            return Form::flat;
        }
        if (node == root_ && settings_.expands_root && node->next() != node + 1)
            return Form::broken;
        const bool is_key = open_.expects_value;
        if (!shape.needs_lines && (is_key || shape.is_atom || open_.shape.is_table ||
                                   printer_.fits(shape.width + trailing_width()))) {
            return Form::flat;
        }
        return !shape.is_spread && !shape.has_comments && can_hug(node) ? Form::hugging
                                                                        : Form::broken;
    }

    // A tuple hugs a last container that follows plain values. Its author may also have made a
    // tuple or struct hug any last item, or a list its only item.
    [[nodiscard]] bool can_hug(const Node* node) const noexcept {
        const Kind kind = node->kind();
        if (kind == Kind::map || (kind == Kind::structure && !shape_of(node).needs_lines))
            return false;
        const Node* item = node + 1;
        bool follows_plain = kind < Kind::structure;
        std::uint64_t width = width_of(text(name_of(source_, node))) + 1;
        for (;; item = item->next()) {
            if (kind == Kind::structure) width += width_of(text(field_of(source_, item))) + 2;
            if (item->next() == node->next()) break;
            if (kind == Kind::list || shape_of(item).needs_lines) return false;
            width += shape_of(item).width + 2U;
            follows_plain = follows_plain && !has_brackets(item);
        }
        const Shape last = shape_of(item);
        if (last.is_atom || !(last.needs_lines || follows_plain)) return false;
        width += width_of(text(name_of(source_, item))) + 1;
        return width < endless && printer_.fits(static_cast<std::uint32_t>(width));
    }

    void open(const Node* node) noexcept {
        if (!parents_.push_back(open_)) return out_.fail();
        const Shape shape = shapes_.empty() ? Shape{} : shape_of(node);
        const Form form = choose_form(node, shape);
        open_ = {.node = node,
                 .end = node->next(),
                 .lines_owner = form == Form::broken ? static_cast<std::uint32_t>(node - root_ + 1)
                                                     : open_.lines_owner,
                 .trailing = trailing_width(),
                 .shape = shape,
                 .kind = node->kind(),
                 .form = form};
        position_ = node->begin + 1;
        if (node->length != 0) put_name(node);
        printer_.put(open_.kind == Kind::list ? '[' : open_.kind == Kind::map ? '{' : '(');
        if (form == Form::broken) printer_.indent();
    }

    void put_name(const Node* node) noexcept {
        const Span name = name_of(source_, node);
        if (!settings_.unwraps_some && node->kind() != Kind::some && text(name) == "Some") {
            printer_.put("r#");
        }
        printer_.put(text(name));
        if (!open_.shape.has_comments) return;
        position_ = inside_begin(ValueAccess::make(&source_, node));
        if (const Span gap{name.end, position_ - 1}; has_comment(gap)) {
            put_inner_comments(printer_, source_.input.view(), gap, false);
        }
    }

    void close() noexcept {
        const bool has_items = open_.end != open_.node + 1;
        const bool is_broken = open_.form == Form::broken;
        const std::uint32_t end = open_.node->extent.end;
        const bool is_written =
            open_.shape.has_comments && put_comments(end - 1, has_items, is_broken);
        if (is_broken) {
            if (has_items && !is_written) printer_.put(',');
            printer_.outdent();
            printer_.new_line();
        }
        printer_.put(source_.text[end - 1]);
        position_ = end;
        last_was_flat_ = open_.form == Form::flat;
        open_ = parents_.back();
        parents_.pop_back();
    }

    // All between the token before and this value: a comma, comments, a field's name, a colon.
    RONDO_INLINE void put_before(const Node* node) noexcept {
        if (open_.expects_value) {
            open_.expects_value = false;
            put_colon(node);
        } else if (open_.kind == Kind::structure) {
            const Span field = field_of(source_, node);
            put_item_gap(node, field.begin);
            printer_.put(text(field));
            position_ = field.end;
            put_colon(node);
        } else {
            open_.expects_value = open_.kind == Kind::map;
            put_item_gap(node, node->begin);
        }
    }

    RONDO_INLINE void put_colon(const Node* node) noexcept {
        if (open_.shape.has_comments && has_comment({position_, node->begin})) {
            printer_.put(':');
            open_.is_indented =
                put_inner_comments(printer_, source_.input.view(), {position_, node->begin}, true);
        } else {
            printer_.put_separator(':');
            if (printer_.aligns()) mark(node, node->begin, Role::number);
        }
    }

    // `head` is where the item's field name, key or value begins.
    RONDO_INLINE void put_item_gap(const Node* node, std::uint32_t head) noexcept {
        const bool is_first = node == open_.node + 1;
        const bool starts_line = is_first ? open_.form == Form::broken : !continues_row(node);
        if (open_.shape.has_comments && put_comments(head, !is_first, starts_line)) {
            // The gap is written.
        } else if (starts_line) {
            if (!is_first) printer_.put(',');
            if (shape_of(node).follows_empty_line && keeps_empty_lines()) printer_.end_line();
            printer_.new_line();
        } else if (!is_first) {
            printer_.put_separator(',');
        }
        open_.is_in_row = !is_first && !starts_line;
        if (printer_.aligns()) {
            mark(node, head,
                 starts_line ? Role::first_number
                 : is_first  ? Role::inner_number
                             : Role::number);
        }
    }

    // Whether an item other than the first goes on the line of the one before it.
    [[nodiscard]] RONDO_INLINE bool continues_row(const Node* node) const noexcept {
        // Even in compact text, line breaks say whose the comments between the lines are.
        if (open_.form != Form::broken)
            return !open_.shape.has_comment_lines || !shape_of(node).starts_line;
        const Shape item = shape_of(node);
        if (item.starts_line) return false;
        if (item.stays_in_row) return true;
        if (!open_.shape.keeps_rows || (settings_.expands_root && open_.node == root_))
            return false;
        if (open_.shape.has_comments && has_comment({position_, node->begin}))
            return open_.shape.is_spread;
        return open_.shape.is_short ||
               (last_was_flat_ && !item.needs_lines && printer_.fits(item.width + 3U));
    }

    // In compact text they stay only where they can decide whose a comment is.
    [[nodiscard]] bool keeps_empty_lines() const noexcept {
        return is_pretty_ || open_.shape.has_lone_comments;
    }

    // Ends an item of a container with comments. Writes the gap up to `end` if it has any, and
    // returns whether it did.
    RONDO_NOINLINE bool put_comments(std::uint32_t end, bool after_item,
                                     bool needs_break) noexcept {
        if (std::exchange(open_.is_indented, false)) printer_.outdent();
        const std::string_view all = source_.input.view();
        GapLayout gap = read_gap(all, position_, open_.item_indent);
        if (gap.has_line_break) open_.item_indent = gap.indent;
        if (!has_comment({position_, end})) return false;
        // An empty container has no item to show how far its lines are indented.
        if (!after_item && gap.is_last) gap.line_end = position_;
        put_commented_gap(printer_, all, position_, gap,
                          {.container = open_.lines_owner,
                           .after_item = after_item,
                           .after_token = after_item,
                           .follows_row = open_.is_in_row,
                           .needs_break = needs_break && is_pretty_,
                           .keeps_empty_lines = keeps_empty_lines()});
        return true;
    }

    // `role` is the one that the token at `begin` has if it is a number.
    RONDO_NOINLINE void mark(const Node* node, std::uint32_t begin, Role role) noexcept {
        if (is_number(node) && begin == node->begin && shape_of(node).width <= short_width) {
            printer_.mark(role, begin, open_.lines_owner, shape_of(node).width);
        } else if (role == Role::number) {
            printer_.mark(Role::value, begin, open_.lines_owner);
        }
    }

    Output& out_;
    const Settings& settings_;
    const Storage& source_;
    const Node* root_;
    Printer printer_;
    Array<Shape> shapes_;  // empty where no form depends on them
    OpenContainer open_;   // the innermost one
    Array<OpenContainer> parents_;
    std::uint32_t position_ = 0;  // in the source, after the last token written
    bool is_pretty_;
    bool has_gaps_;
    bool last_was_flat_ = false;  // of the last value written
};

}  // namespace

bool is_indent(std::string_view indent) noexcept {
    return indent.size() <= 16 && indent.find_first_not_of(" \t") == std::string_view::npos;
}

RONDO_COMPACT Diagnostic indent_error() {
    return {"invalid-option", "an indent is at most 16 spaces or tabs"};
}

void put_copy(Output& out, const Value& value, const Settings& settings) noexcept {
    Formatter(out, value, settings, false).put_root();
}

}  // namespace rondo::detail::formatting

namespace rondo {

Result<Buffer> format(const Document& document, const FormatOptions& options) RONDO_TRY {
    namespace formatting = detail::formatting;
    const Value root = document.root();
    if (!root) return root.error();
    if (!formatting::is_indent(options.indent)) return formatting::indent_error();
    const std::string_view own = options.keep_indent ? detail::indent_unit_of(root) : "";
    const formatting::Settings settings{
        .style = options.compact ? Style::compact : Style::pretty,
        .line_end = detail::line_ending_of(root) == "\r\n" ? "\r\n" : "\n",
        .indent = !own.empty() && formatting::is_indent(own) ? own : options.indent,
        .width = options.width};

    // Most texts come out about as long as they were, and then the output never has to move.
    detail::Output out(document.allocator());
    if (!out.make_room(document.text().size() + document.text().size() / 8)) return out_of_memory();
    if (document.text().starts_with(detail::byte_order_mark)) out.put(detail::byte_order_mark);
    formatting::Formatter(out, root, settings, true).put_file();
    return out.take();
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace rondo
