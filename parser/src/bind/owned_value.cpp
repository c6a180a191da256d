#include "rondo/owned_value.h"

#include <utility>

#include "bind/owned_value_access.h"
#include "bind/report.h"
#include "compact.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/detail/new_value.h"
#include "syntax/source.h"

namespace rondo {
namespace detail {

// The memory is the standard heap's, like that of the containers around it: the value may outlive
// the allocator of the document that it came from.
Result<> OwnedValueAccess::hold(Result<Buffer> text, Extensions extensions, OwnedValue& out) {
    if (!text) return text.error();
    Result<Document> document = parse(text->view(), {.extensions = extensions});
    if (!document) return document.error();
    out.document_ = std::make_shared<const Document>(*std::move(document));
    return {};
}

Result<> OwnedValueAccess::copy(const Value& value, bool without_name, Extensions extensions,
                                OwnedValue& out) {
    std::string_view text = value.text();
    if (without_name) {
        const std::string_view name = value.name();
        text.remove_prefix(static_cast<std::size_t>(name.data() + name.size() - text.data()));
    }
    if (!has_line_break(text)) return hold(Buffer::borrow(text), extensions, out);
    // The first line keeps its indentation, by which the editor measures that of the others.
    const std::string_view source = ValueAccess::storage(value)->input.view();
    const std::string indented = binding::joined({line_indent(source, value.span().begin), text});
    return hold(Buffer::borrow(indented), extensions, out);
}

}  // namespace detail

RONDO_COMPACT Result<OwnedValue> OwnedValue::from(const NewValue& value) RONDO_TRY {
    using detail::NewValueAccess;
    OwnedValue owned;
    Result<> status;
    if (NewValueAccess::is_copy(value)) {
        const Value& source = NewValueAccess::copy(value);
        if (!source) return source.error();
        status =
            detail::OwnedValueAccess::copy(source, false, detail::extensions_of(source), owned);
    } else {
        Editor editor(owned.document());
        editor.set(owned.value(), value);
        status = owned.apply(editor);
    }
    if (!status) return status.error();
    return owned;
}
RONDO_OR_OUT_OF_MEMORY

const Document& OwnedValue::document() const noexcept {
    if (document_ != nullptr) return *document_;
    static const Document unit = *parse(Buffer::borrow("()"));
    return unit;
}

RONDO_COMPACT Result<> OwnedValue::set_at(std::string_view query, const NewValue& part) {
    Editor editor(document());
    editor.set_at(query, part);
    return apply(editor);
}

RONDO_COMPACT Result<> OwnedValue::remove_at(std::string_view query) {
    Editor editor(document());
    editor.remove_at(query);
    return apply(editor);
}

RONDO_COMPACT Result<> OwnedValue::apply(const Editor& editor) RONDO_TRY {
    return detail::OwnedValueAccess::hold(editor.save(), document().extensions(), *this);
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace rondo
