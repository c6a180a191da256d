// Each scalar and range of a text, read into its C++ type and given to a Writer or an Editor,
// reads back as the same value. A number can be given any suffix that the parser takes, and no
// other.
#include <cmath>
#include <string>

#include "rondo/edit.h"
#include "rondo/parser.h"
#include "rondo/writer.h"
#include "support/require.h"

namespace {

using namespace rondo;

// Small halves are spelt with the same digits as a float and as a double.
bool is_single(const Value& value) {
    const double number = value.get_or(0.0);
    return value.suffix() == "f32" && std::fabs(number) < 1e6 &&
           std::round(number * 2) == number * 2;
}

Number number_of(const Value& value) {
    if (!value) return {};
    if (value.kind() == Kind::integer) return *value.get<WideInteger>();
    return is_single(value) ? Number(*value.get<float>()) : Number(*value.get<double>());
}

NewValue new_value_of(const Value& value) {
    switch (value.kind()) {
        case Kind::boolean:
            return *value.get<bool>();
        case Kind::integer:
            return *value.get<WideInteger>();
        case Kind::floating:
            return is_single(value) ? NewValue(*value.get<float>()) : *value.get<double>();
        case Kind::character:
            return *value.get<char32_t>();
        case Kind::string:
            return *value.get<std::string_view>();
        case Kind::bytes:
            return *value.get<Bytes>();
        default:
            return value;
    }
}

Document parsed(Result<Buffer> text) {
    FUZZ_REQUIRE_WITH(text, to_string(text.error()));
    Result<Document> document = parse(*std::move(text));
    FUZZ_REQUIRE_WITH(document, to_string(document.error()));
    return *std::move(document);
}

// Setting a key twice, in two rounds, leaves one entry with the later value.
void require_key_and_value(const Value& value) {
    const Result<Document> empty = parse("{}");
    Editor editor(*empty);
    editor.set(empty->root(), new_value_of(value), ron("Placeholder"));
    const Document added = parsed(editor.save());
    editor = Editor(added);
    editor.set(added.root(), new_value_of(value), new_value_of(value));
    const Document replaced = parsed(editor.save());
    FUZZ_REQUIRE_WITH(replaced.root().size() == 1 && equal(replaced.root().find(value), value),
                      replaced.text());
}

void require_range(const Value& range) {
    const Number start = number_of(range.range_start());
    const Number end = number_of(range.range_end());
    Writer out;
    range.range_is_inclusive() ? out.inclusive_range(start, end) : out.range(start, end);
    FUZZ_REQUIRE_WITH(equal(parsed(out.finish()).root(), range), range.text());
    FUZZ_REQUIRE(out.inclusive_range(start, end).finish().ok() == bool(range.range_end()));
    FUZZ_REQUIRE(out.value(start).finish().ok() == bool(range.range_start()));
}

void require_spellings(const Value& value) {
    const bool is_integer = value.kind() == Kind::integer;
    const Number number = number_of(value);
    Writer out({.style = Style::compact});
    const Result<Buffer> hex = out.value(number.hex(4)).finish();
    FUZZ_REQUIRE(is_integer ? equal(parse(hex->view())->root(), value) : !hex);
    const std::string plain(out.value(number).finish()->view());
    for (const char* suffix : {"u8", "i16", "u64", "i128", "f32", "f64", "z9"}) {
        Result<Buffer> text = out.value(number.suffix(suffix)).finish();
        // The parser's verdict, but that `1f32` is no integer and `infu8` is a name.
        const Result<Document> by_hand = parse(plain + suffix);
        const bool fits = by_hand->root().kind() == value.kind();
        FUZZ_REQUIRE_WITH(text.ok() == fits, plain + suffix);
        if (!fits) continue;
        const Document written = parsed(std::move(text));
        // `f32` rounds the value.
        const Value expected = std::string_view(suffix) == "f32" ? by_hand->root() : value;
        FUZZ_REQUIRE_WITH(written.root().suffix() == suffix && equal(written.root(), expected),
                          written.text());
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const Result<Document> document = parse(fuzz::as_text(data, size));
    if (!document) return 0;
    for (const Value value : document->root().subtree()) {
        if (value.id() == 32) break;
        if (value.kind() < Kind::some) require_key_and_value(value);
        if (value.kind() == Kind::range) require_range(value);
        if (value.kind() == Kind::integer || value.kind() == Kind::floating) {
            require_spellings(value);
        }
    }
    return 0;
}
