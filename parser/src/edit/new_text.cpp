#include "edit/new_text.h"

#include "compact.h"
#include "rondo/detail/item_layout.h"
#include "rondo/detail/new_value.h"
#include "syntax/fragment.h"
#include "syntax/source.h"

namespace rondo::detail {

RONDO_COMPACT Result<Value> parse_one_value(Parser& parser, std::string_view text) {
    Result<Value> value = parser.parse(Buffer::borrow(text), "<value>");
    if (!value) return value;
    const Document& document = parser.document();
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

namespace editing {
namespace {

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

// `span` is in the document that holds `value`.
RONDO_COMPACT Result<Span> add_copy(EditLog& log, const Value& value, Span span,
                                    std::span<const Splice> splices = {}) {
    const Storage& from = *ValueAccess::storage(value);
    const std::size_t start = log.fragments.size();
    make_fragment(log.fragments, from, span, margin_of(from, span), splices);
    return added_since(log, start);
}

// One extension changes the syntax, so what is RON in one document may not be in another.
RONDO_COMPACT Result<> verify_copy(EditLog& log, const Value& value) {
    if (!value) return value.error();
    if (ValueAccess::storage(value)->extensions.unwrap_variant_newtypes ==
        log.source.extensions.unwrap_variant_newtypes) {
        return {};
    }
    const Result<Value> again = parse_one_value(log.parser, value.text());
    return again ? Result<>() : again.error();
}

RONDO_COMPACT Result<Span> add_ron(EditLog& log, std::string_view text) {
    const Result<Value> value = parse_one_value(log.parser, text);
    if (!value) return value.error();
    const Span span = value->span();
    // Text in a program often starts right after the quote, so its last line knows the margin.
    const std::string_view last = line_indent(text, span.end - 1);
    const std::string_view base =
        is_closing_bracket(last.data()[last.size()]) ? last : line_indent(text, span.begin);
    const std::size_t start = log.fragments.size();
    make_fragment(log.fragments, *ValueAccess::storage(*value), span, {base});
    return added_since(log, start);
}

Result<std::string_view> spell_scalar(EditLog& log, const NewValue& value) {
    log.writer.clear();
    return NewValueAccess::write_scalar(value, log.writer).text();
}

}  // namespace

RONDO_COMPACT Result<Span> add_value(EditLog& log, const NewValue& value) {
    if (NewValueAccess::is_ron(value)) return add_ron(log, NewValueAccess::text(value));
    if (NewValueAccess::is_copy(value)) {
        const Value& copy = NewValueAccess::copy(value);
        if (const Result<> valid = verify_copy(log, copy); !valid) return valid.error();
        return add_copy(log, copy, copy.span());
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

RONDO_COMPACT Result<> add_item(EditLog& log, const Value& first, const Value& value,
                                std::span<const Splice> splices, Edit& edit) {
    if (Result<> valid = verify_copy(log, first); !valid) return valid;
    if (Result<> valid = verify_copy(log, value); !valid) return valid;
    const ItemLayout item = item_layout(first, value);
    const Span key = first.id() != value.id() ? first.span() : value.field_span();
    const Result<Span> parts[] = {add_copy(log, value, key),
                                  add_copy(log, value, {item.begin, item.comma}, splices),
                                  add_copy(log, value, {item.after_comma(), item.end})};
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
    const auto find = [&](const Value& wanted) -> Result<Value> {
        const Value found = container.find(wanted);
        if (ValueAccess::ran_out_of_memory(found)) return out_of_memory();
        return found;
    };
    if (NewValueAccess::is_copy(key)) return find(NewValueAccess::copy(key));
    const Result<std::string_view> text =
        NewValueAccess::is_ron(key) ? NewValueAccess::text(key) : spell_scalar(log, key);
    if (!text) return text.error();
    const Result<Value> parsed = parse_one_value(log.parser, *text);
    return parsed ? find(*parsed) : parsed;
}

}  // namespace editing
}  // namespace rondo::detail
