// The formatter's second pass: it picks each container's form, and writes the values in order.
//
// The forms are chosen so that the output, measured again, leads to the same ones: a container
// that is broken here has an item that starts a line, which keeps it broken the next time.
#include "format/layout.h"

#include <algorithm>

#include "compact.h"
#include "format/printer.h"
#include "format/shape.h"
#include "format/source.h"
#include "rondo/detail/file_style.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/detail/unicode.h"

namespace rondo::detail::formatting {
namespace {

enum class Form : std::uint8_t {
    flat,     // on one line, with all inside it
    hugging,  // on one line but for its last item: `Some((` ... `))`
    broken,   // its items on lines of their own
};

struct OpenContainer {
    const Node* node;
    std::uint32_t trailing;  // the columns that follow its closing bracket on that line
    Form form;
    bool expects_value;  // a map's key has been written
};

std::string_view brackets_of(const Node* container) noexcept {
    return container->kind() == Kind::list ? "[]" : container->kind() == Kind::map ? "{}" : "()";
}

class Formatter {
public:
    Formatter(Output& out, const Value& root, const Settings& settings, bool has_gaps) noexcept
        : out_(out),
          settings_(settings),
          source_{ValueAccess::storage(root), has_gaps},
          root_(ValueAccess::node(root)),
          printer_(out, settings),
          shapes_(out.allocator()),
          open_(out.allocator()) {}

    void put_copy() noexcept {
        if (settings_.style == Style::pretty && has_brackets(root_)) measure_root();
        put_root();
    }

    void put_file(const Document& document) noexcept {
        const std::uint32_t start = document.text().starts_with(byte_order_mark) ? 3 : 0;
        const Span root = document.root().span();
        const Gap last = source_.gap(root.end, static_cast<std::uint32_t>(document.text().size()));
        std::int64_t crlf_lead = measure_root() + summarise(last).crlf_lead;
        position_ = start;
        for (const Span header : document.headers())
            crlf_lead += summarise(gap_to(header)).crlf_lead;
        if (crlf_lead + summarise(gap_to(root)).crlf_lead > 0) printer_.use_crlf();

        position_ = start;
        for (const Span header : document.headers()) {
            put_file_gap({position_ != start, true}, header);
            printer_.put(source_.text(header));
        }
        put_file_gap({position_ != start, true}, root);
        put_root();
        if (settings_.style == Style::pretty) {
            printer_.put_broken_gap(last, {true, false});
        } else {
            printer_.put_inline_gap(last, {});
        }
        printer_.end_line();
    }

private:
    std::int64_t measure_root() noexcept {
        if (shapes_.resize(static_cast<std::size_t>(root_->next() - root_))) {
            return measure(source_, root_, shapes_);
        }
        out_.fail();
        return 0;
    }

    [[nodiscard]] Shape shape_of(const Node* node) const noexcept {
        return shapes_[static_cast<std::size_t>(node - root_)];
    }

    // The gap before `token`, which is then taken as written.
    Gap gap_to(Span token) noexcept {
        return source_.gap(std::exchange(position_, token.end), token.begin);
    }

    void put_file_gap(GapPlace place, Span token) noexcept {
        if (settings_.style == Style::pretty) {
            printer_.put_broken_gap(gap_to(token), place);
        } else {
            printer_.put_inline_gap(gap_to(token), {});
        }
    }

    void put_root() noexcept {
        for (const Node* node = root_; !out_.failed();) {
            if (has_brackets(node)) {
                open(node++);
                if (out_.failed()) return;  // `open_` may lack this container
            } else {
                put_plain(node);
                node = node->next();
            }
            while (!open_.empty() && node == open_.back().node->next()) close();
            if (open_.empty()) return;
            put_before(node);
        }
    }

    void put_plain(const Node* node) noexcept {
        const Value value = source_.value(node);
        position_ = value.span().end;
        last_was_flat_ = true;
        if (source_.has_gaps) {
            printer_.put(value.text());
        } else {
            printer_.put_literal(value);
        }
    }

    // What follows the next container on its line: a comma, or brackets that hug it.
    [[nodiscard]] std::uint32_t trailing_width() const noexcept {
        if (open_.empty()) return 0;
        return open_.back().form == Form::hugging ? open_.back().trailing + 1 : 1;
    }

    [[nodiscard]] Form choose_form(const Node* node) const noexcept {
        if (settings_.style != Style::pretty) return Form::flat;
        if (open_.empty() && settings_.expands_root && node->next() != node + 1)
            return Form::broken;
        bool must_be_flat = false;
        if (!open_.empty()) {
            const OpenContainer& parent = open_.back();
            const bool is_last = node->next() == parent.node->next();
            if (parent.form == Form::flat || (parent.form == Form::hugging && !is_last)) {
                return Form::flat;
            }
            must_be_flat = parent.expects_value;  // it is a key
        }
        const Shape shape = shape_of(node);
        if (!shape.needs_lines &&
            (must_be_flat || shape.is_atom || printer_.fits(shape.width + trailing_width()))) {
            return Form::flat;
        }
        return can_hug(node) ? Form::hugging : Form::broken;
    }

    // A tuple hugs a last container that follows plain values. Its author may also have made it
    // hug one that follows other containers, or have made a list hug its only item.
    [[nodiscard]] bool can_hug(const Node* node) const noexcept {
        const Kind kind = node->kind();
        const Shape shape = shape_of(node);
        if (kind == Kind::structure || kind == Kind::map) return false;
        if (shape.is_spread || shape.has_comments) return false;
        std::uint32_t width = width_of(source_.text(source_.name(node))) + 1;
        bool follows_plain = kind != Kind::list;
        const Node* item = node + 1;
        for (; item->next() != node->next(); item = item->next()) {
            if (kind == Kind::list || shape_of(item).needs_lines) return false;
            width = std::min(width + shape_of(item).width + 2, endless);
            follows_plain = follows_plain && !has_brackets(item);
        }
        const Shape last = shape_of(item);
        return !last.is_atom && (last.needs_lines || follows_plain) &&
               printer_.fits(width + width_of(source_.text(source_.name(item))) + 1);
    }

    void open(const Node* node) noexcept {
        const Form form = choose_form(node);
        if (!open_.push_back({node, trailing_width(), form, false})) out_.fail();
        const Span name = source_.name(node);
        if (!settings_.unwraps_some && node->kind() != Kind::some && source_.text(name) == "Some") {
            printer_.put("r#");
        }
        printer_.put(source_.text(name));
        printer_.put(brackets_of(node).substr(0, 1));
        position_ = name.end;
        if (form == Form::broken) printer_.indent();
    }

    void close() noexcept {
        const OpenContainer container = open_.back();
        const Node* const node = container.node;
        open_.pop_back();
        const Gap gap = gap_to({node->extent.end - 1, node->extent.end});
        const bool has_items = node->next() != node + 1;
        if (container.form == Form::broken) {
            if (has_items) printer_.put(",");
            printer_.put_broken_gap(gap, {has_items, false});
            printer_.outdent();
            printer_.new_line();
        } else {
            printer_.put_inline_gap(gap, {has_items, false});
        }
        printer_.put(brackets_of(node).substr(1));
        last_was_flat_ = container.form == Form::flat;
    }

    // All between the token before and this value: a comma, comments, a field's name, a colon.
    void put_before(const Node* node) noexcept {
        OpenContainer& parent = open_.back();
        const Span start{node->begin, node->begin};
        if (parent.expects_value) {
            parent.expects_value = false;
            printer_.put_colon_gap(gap_to(start));
        } else if (parent.node->kind() == Kind::structure) {
            const Span field = source_.value(node).field_span();
            put_item_gap(gap_to(field), node);
            printer_.put(source_.text(field));
            printer_.put_colon_gap(gap_to(start));
        } else {
            parent.expects_value = parent.node->kind() == Kind::map;
            put_item_gap(gap_to(start), node);
        }
    }

    void put_item_gap(Gap gap, const Node* node) noexcept {
        const OpenContainer& parent = open_.back();
        const GapPlace place{node != parent.node + 1, true};
        if (parent.form != Form::broken || (place.after_item && continues_row(gap, node))) {
            printer_.put_inline_gap(gap, place);
        } else {
            if (place.after_item) printer_.put(",");
            printer_.put_broken_gap(gap, place);
        }
    }

    [[nodiscard]] bool continues_row(Gap gap, const Node* node) const noexcept {
        const Shape parent = shape_of(open_.back().node);
        if (!parent.keeps_rows || (settings_.expands_root && open_.size() == 1)) return false;
        const Piece piece = gap.next();
        if (piece.starts_line || !piece.comment.empty()) return false;
        const Shape item = shape_of(node);
        return parent.is_short ||
               (last_was_flat_ && !item.needs_lines && printer_.fits(item.width + 3U));
    }

    Output& out_;
    const Settings& settings_;
    Source source_;
    const Node* root_;
    Printer printer_;
    Array<Shape> shapes_;
    Array<OpenContainer> open_;
    std::uint32_t position_ = 0;  // in the source, after the last token written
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
    Formatter(out, value, settings, false).put_copy();
}

void put_document(Output& out, const Document& document, const Settings& settings) noexcept {
    if (document.text().starts_with(byte_order_mark)) out.put(byte_order_mark);
    Formatter(out, document.root(), settings, true).put_file(document);
}

}  // namespace rondo::detail::formatting

namespace rondo {

Result<Buffer> format(const Document& document, const FormatOptions& options) RONDO_TRY {
    if (!document.root()) return document.root().error();
    if (!detail::formatting::is_indent(options.indent)) return detail::formatting::indent_error();
    const std::string_view own =
        options.keep_indent ? detail::indent_unit_of(document.root()) : std::string_view();
    const bool uses_own = !own.empty() && detail::formatting::is_indent(own);
    detail::Output out(document.allocator());
    detail::formatting::put_document(out, document,
                                     {.style = options.compact ? Style::compact : Style::pretty,
                                      .indent = uses_own ? own : options.indent,
                                      .width = options.width});
    return out.take();
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace rondo
