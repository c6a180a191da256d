#include "level_file/value_text.h"

#include <vector>

#include "level_file/refs.h"
#include "rondo/detail/new_value.h"

namespace rondo::detail::inline scenes {
namespace {

void begin_container_like(Writer& out, const Value& container) {
    switch (container.kind()) {
        case Kind::list:
            out.begin_list(Layout::one_line);
            break;
        case Kind::map:
            out.begin_map(Layout::one_line);
            break;
        case Kind::some:
            out.begin_some();
            break;
        case Kind::structure:
            out.begin_struct(container.name(), Layout::one_line);
            break;
        default:
            out.begin_tuple(container.name(), Layout::one_line);
    }
}

}  // namespace

Result<std::string> finished_text(Writer& out) {
    const Result<std::string_view> text = out.text();
    if (!text) return text.error();
    return std::string(*text);
}

std::string on_one_line(const Value& value) {
    Writer out({.style = Style::one_line, .extensions = extensions_of(value)});
    return text_of(out.value(value));
}

Result<std::string> ron_string(std::string_view text) {
    Writer out({.style = Style::compact});
    return finished_text(out.value(text));
}

Result<std::string> spelt_field(std::string_view name, const Allocator& allocator) {
    Writer out({.style = Style::compact, .allocator = allocator});
    const Result<std::string_view> text = out.begin_struct().field(name, 0).end().text();
    if (!text) return text.error();
    return std::string(text->substr(1, text->rfind(':') - 1));
}

void copy_in_parts(Writer& out, const Value& value, absl::FunctionRef<bool(const Value&)> opens,
                   absl::FunctionRef<void(const Value&, bool is_address)> write) {
    std::vector<Value> open;
    std::uint32_t copied_to = 0;
    for (const Value part : value.subtree()) {
        const Span span = part.span();
        if (span.begin < copied_to) continue;
        for (; !open.empty() && open.back().span().end <= span.begin; open.pop_back()) out.end();
        if (!open.empty() && open.back().kind() == Kind::structure) out.field(part.field_name());
        if (opens(part)) {
            begin_container_like(out, open.emplace_back(part));
        } else {
            write(part, !open.empty() && is_ref(open.back()));
            copied_to = span.end;
        }
    }
    for (; !open.empty(); open.pop_back()) out.end();
}

}  // namespace rondo::detail::inline scenes
