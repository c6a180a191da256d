#include "oracle/rewriting.h"

#include "rondo/format.h"
#include "rondo/writer.h"
#include "support/nesting.h"

namespace rondo::oracle {
namespace {

Number decoded_number(const Value& value) {
    if (!value) return {};
    const Number number = value.kind() == Kind::integer ? Number(value.get_or(WideInteger{}))
                          : value.suffix() == "f32"     ? Number(value.get_or(0.0F))
                                                        : Number(value.get_or(0.0));
    return number.suffix(value.suffix());
}

Writer& write_decoded(Writer& out, const Value& value) {
    if (!value.field_name().empty()) out.field(value.field_name());
    switch (value.kind()) {
        case Kind::boolean:
            return out.value(value.get_or(false));
        case Kind::character:
            return out.value(value.get_or(U'\0'));
        case Kind::string:
            return out.value(value.get_or(""));
        case Kind::bytes:
            return out.value(value.get_or(Bytes{}));
        case Kind::none:
            return out.none();
        case Kind::name:
            return out.name(value.name());
        case Kind::range: {
            const Number start = decoded_number(value.range_start());
            const Number end = decoded_number(value.range_end());
            return value.range_is_inclusive() ? out.inclusive_range(start, end)
                                              : out.range(start, end);
        }
        case Kind::some:
            return out.begin_some();
        case Kind::unit:
        case Kind::tuple:
            return out.begin_tuple(value.name());
        case Kind::structure:
            return out.begin_struct(value.name());
        case Kind::list:
            return out.begin_list();
        case Kind::map:
            return out.begin_map();
        default:
            return out.value(decoded_number(value));
    }
}

// The writer has no way to ask for `r#Some(...)` where `Some(...)` is allowed.
bool has_raw_some(const Document& document) {
    return document.extensions().unwrap_variant_newtypes &&
           document.text().find("r#Some") != std::string_view::npos;
}

}  // namespace

Result<Buffer> write_again(const Document& document, std::size_t way) {
    constexpr Style styles[] = {Style::pretty, Style::one_line, Style::compact};
    const Style style = styles[way / 4 % 3];
    if (way % 4 == 0) return format(document, {.compact = style == Style::compact, .width = 40});
    Writer out({.style = style});
    out.enable(document.extensions());
    if (way % 4 == 1 || has_raw_some(document)) return out.value(document.root()).finish();
    fuzz::visit_values(
        document, [&](const Value& value) { write_decoded(out, value); },
        [&](const Value&) { out.end(); });
    return out.finish();
}

}  // namespace rondo::oracle
