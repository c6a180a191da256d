#include <algorithm>

#include "generator/generator.h"
#include "rondo/detail/bit_cast.h"

namespace rondo::fuzz {
namespace {

bool has_expected_content(const ExpectedValue& expected, const Value& value) {
    switch (expected.kind) {
        case Kind::boolean:
            return value.get_or(expected.integer.low == 0) == (expected.integer.low != 0);
        case Kind::integer:
            return value.get_or(WideInteger{0, 0, true}) == expected.integer;
        case Kind::floating:
            return detail::bit_cast<std::uint64_t>(value.get_or(-expected.as_double)) ==
                       detail::bit_cast<std::uint64_t>(expected.as_double) &&
                   detail::bit_cast<std::uint32_t>(value.get_or(-expected.as_float)) ==
                       detail::bit_cast<std::uint32_t>(expected.as_float);
        case Kind::character:
            return value.get_or(char32_t{0x110000}) == expected.integer.low;
        case Kind::string:
            return value.get_or("\xFF") == expected.content;
        case Kind::bytes: {
            Bytes bytes;
            return value.read(bytes) &&
                   expected.content ==
                       std::string_view(reinterpret_cast<const char*>(bytes.data()), bytes.size());
        }
        case Kind::range:
            return static_cast<bool>(value.range_start()) == expected.has_start &&
                   static_cast<bool>(value.range_end()) == expected.has_end &&
                   value.range_is_inclusive() == expected.inclusive;
        default:
            return true;
    }
}

const char* wrong_aspect(const ExpectedValue& expected, const Value& value) {
    if (value.kind() != expected.kind) return "kind";
    if (value.span() != expected.span) return "span";
    if (value.size() != expected.size) return "size";
    if (value.name() != expected.name) return "name";
    if (value.field_name() != expected.field_name) return "field name";
    if (value.suffix() != expected.suffix) return "suffix";
    return has_expected_content(expected, value) ? nullptr : "content";
}

bool same_spans(std::span<const Span> found, const std::vector<Span>& expected) {
    return std::equal(found.begin(), found.end(), expected.begin(), expected.end());
}

}  // namespace

std::string find_mismatch(const Sample& sample, const Document& document) {
    if (document.value_count() != sample.values.size()) return "wrong number of values";
    auto expected = sample.values.begin();
    for (const Value value : document.root().subtree()) {
        if (const char* aspect = wrong_aspect(*expected, value)) {
            return std::string("wrong ") + aspect + " of the value at byte " +
                   std::to_string(expected->span.begin);
        }
        ++expected;
    }
    if (!same_spans(document.comments(), sample.comments)) return "wrong comments";
    if (!same_spans(document.headers(), sample.headers)) return "wrong headers";
    if (document.extensions() != sample.extensions) return "wrong extensions";
    if (document.type_header() != sample.type_header) return "wrong type header";
    if (document.schema_header() != sample.schema_header) return "wrong schema header";
    return {};
}

}  // namespace rondo::fuzz
