#include "edit/fragment.h"

#include "compact.h"
#include "edit/trivia.h"
#include "rondo/detail/item_layout.h"
#include "rondo/detail/new_value.h"
#include "rondo/detail/unicode.h"

namespace rondo::detail {
namespace editing {
namespace {

// The indentation that the lines of a text have where it comes from.
struct Margin {
    std::string_view base{};
    std::string_view unit{};  // if empty, the first line that is indented further shows it
};

RONDO_COMPACT Result<Span> added_since(const EditLog& log, std::size_t start) {
    const std::size_t end = log.fragments.size();
    if (log.fragments.failed() || end != static_cast<std::uint32_t>(end)) return out_of_memory();
    return Span{static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(end)};
}

RONDO_COMPACT Result<Span> add_plain(EditLog& log, std::string_view text) {
    const std::size_t start = log.fragments.size();
    log.fragments.put(text);
    return added_since(log, start);
}

// Marks the start of a line, and returns the rest of it.
std::string_view mark_line(Output& out, std::string_view line, Margin& margin) {
    std::string_view indent = leading_blanks(line);
    const char first = indent.size() < line.size() ? line[indent.size()] : ',';
    if (first == '\n' || first == '\r') {
        out.put(empty_line_mark);
        return line;
    }
    line.remove_prefix(indent.size());
    out.put(line_mark);
    for (const char c : margin.base) {
        if (!indent.starts_with(c)) break;
        indent.remove_prefix(1);
    }
    // A single space aligns rather than indents.
    if (margin.unit.empty() && indent != " ") margin.unit = indent;
    while (!margin.unit.empty() && indent.starts_with(margin.unit)) {
        out.put(level_mark);
        indent.remove_prefix(margin.unit.size());
    }
    out.put(indent);
    return line;
}

RONDO_COMPACT void mark_lines(Output& out, std::string_view text, Margin& margin) {
    for (std::size_t end = text.find('\n'); end != text.npos; end = text.find('\n')) {
        out.put({text.data(), end != 0 && text[end - 1] == '\r' ? end - 1 : end});
        text.remove_prefix(end + 1);
        text = mark_line(out, text, margin);
    }
    out.put(text);
}

// The values with ids in [first, last) lie in `range`.
RONDO_COMPACT Result<Span> add_marked(EditLog& log, const Storage& from, Span range,
                                      std::uint32_t first, std::uint32_t last, Margin margin) {
    const std::size_t start = log.fragments.size();
    for (std::uint32_t id = first; id < last; ++id) {
        const Value token = value_at(from, id);
        if (token.kind() >= Kind::range || token.text().find('\n') == std::string_view::npos) {
            continue;
        }
        mark_lines(log.fragments, slice(from, range.begin, token.span().begin), margin);
        log.fragments.put(token.text());
        range.begin = token.span().end;
    }
    mark_lines(log.fragments, slice(from, range.begin, range.end), margin);
    return added_since(log, start);
}

// `range` holds the values from `first` to `last`, or no value if `first` is missing.
RONDO_COMPACT Result<Span> add_copy(EditLog& log, Span range, const Value& first,
                                    const Value& last) {
    const Storage& from = *ValueAccess::storage(last);
    const std::string_view text = slice(from, range.begin, range.end);
    if (text.find('\n') == text.npos) return add_plain(log, text);
    return add_marked(log, from, range, first.id(), next_id(from, last.id()),
                      {line_indent(from.input.view(), range.begin), indent_unit(from)});
}

RONDO_COMPACT Result<Value> parse_one_value(EditLog& log, std::string_view text) {
    Result<Value> value = log.parser.parse(Buffer::borrow(text), "<value>");
    if (!value) return value;
    const Document& document = log.parser.document();
    const std::span<const Span> comments = document.comments();
    Span extra;
    if (!document.headers().empty()) {
        extra = document.headers().front();
    } else if (!comments.empty() && comments.front().begin < value->span().begin) {
        extra = comments.front();
    } else if (!comments.empty() && comments.back().end > value->span().end) {
        extra = comments.back();
    } else {
        return value;
    }
    return Diagnostic{"not-one-value", "expected one value, with no header or comment around it",
                      document.locator().place(extra)};
}

// One extension changes the syntax, so what is RON in one document may not be in another.
RONDO_COMPACT Result<> verify_copy(EditLog& log, const Value& value) {
    if (!value) return value.error();
    if (ValueAccess::storage(value)->extensions.unwrap_variant_newtypes ==
        log.source.extensions.unwrap_variant_newtypes) {
        return {};
    }
    const Result<Value> again = parse_one_value(log, value.text());
    return again ? Result<>() : again.error();
}

RONDO_COMPACT Result<Span> add_ron(EditLog& log, std::string_view text) {
    const Result<Value> value = parse_one_value(log, text);
    if (!value) return value.error();
    const Span span = value->span();
    // Text in a program often starts right after the quote, so its last line knows the margin.
    const std::string_view last = line_indent(text, span.end - 1);
    const std::string_view base =
        is_closer(last.data()[last.size()]) ? last : line_indent(text, span.begin);
    const Storage& from = *ValueAccess::storage(*value);
    return add_marked(log, from, span, 0, next_id(from, 0), {base});
}

Result<std::string_view> spell_scalar(EditLog& log, const NewValue& value) {
    log.writer.clear();
    NewValueAccess::write_scalar(value, log.writer);
    return log.writer.text();
}

}  // namespace

RONDO_COMPACT Result<Span> add_value(EditLog& log, const NewValue& value) {
    if (NewValueAccess::is_ron(value)) return add_ron(log, NewValueAccess::text(value));
    if (NewValueAccess::is_copy(value)) {
        const Value& copy = NewValueAccess::copy(value);
        if (const Result<> valid = verify_copy(log, copy); !valid) return valid.error();
        return add_copy(log, copy.span(), copy, copy);
    }
    const Result<std::string_view> text = spell_scalar(log, value);
    return text ? add_plain(log, *text) : text.error();
}

RONDO_COMPACT Result<Span> add_field_name(EditLog& log, const NewValue& name) {
    std::string_view text;
    if (!NewValueAccess::read_string(name, text)) {
        return Diagnostic{"invalid-edit", "a field's name must be given as a string"};
    }
    log.writer.clear();
    const Result<std::string_view> spelt = log.writer.begin_struct().field(text, 0).end().text();
    if (!spelt) return spelt.error();
    return add_plain(log, {spelt->data() + 1, spelt->find(':') - 1});
}

RONDO_COMPACT Result<> add_item(EditLog& log, const Value& first, const Value& value, Edit& edit) {
    if (Result<> valid = verify_copy(log, first); !valid) return valid;
    if (Result<> valid = verify_copy(log, value); !valid) return valid;
    const ItemLayout item = item_layout(first, value);
    const Result<Span> parts[] = {first.id() != value.id()
                                      ? add_copy(log, first.span(), first, first)
                                      : add_copy(log, value.field_span(), {}, value),
                                  add_copy(log, {item.begin, item.comma}, first, value),
                                  add_copy(log, {item.after_comma(), item.end}, {}, value)};
    if (!parts[2]) return parts[2].error();  // running out of memory lasts
    edit.key = *parts[0];
    edit.text = *parts[1];
    edit.tail = *parts[2];
    edit.is_copy = true;
    edit.has_comments_above = item.has_comments_above;
    return {};
}

RONDO_COMPACT Result<Value> look_up(EditLog& log, const Value& container, const NewValue& key) {
    if (std::string_view name; NewValueAccess::read_string(key, name)) return container[name];
    if (container.kind() != Kind::map) return Value();
    if (NewValueAccess::is_copy(key)) return container.find(NewValueAccess::copy(key));
    const Result<std::string_view> text =
        NewValueAccess::is_ron(key) ? NewValueAccess::text(key) : spell_scalar(log, key);
    if (!text) return text.error();
    const Result<Value> parsed = parse_one_value(log, *text);
    return parsed ? container.find(*parsed) : parsed;
}

}  // namespace editing
}  // namespace rondo::detail
