// The Writer's values that are no containers, and copies of parsed ones.
#include <algorithm>

#include "format/layout.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/detail/unicode.h"
#include "rondo/writer.h"
#include "write/escapes.h"
#include "write/numbers.h"
#include "write/steps.h"

namespace rondo {
namespace detail {

RONDO_NOINLINE Writer& WriterSteps::unusual_string(Writer& writer, std::string_view text) noexcept {
    if (!start_long_value(writer)) return writer;
    return put_quoted(writer.out_, text, writing::Quoting::string) ? end_long_value(writer)
                                                                   : not_utf8(writer, text);
}

Writer& WriterSteps::range(Writer& writer, const Number& start, std::string_view dots,
                           const Number& end) noexcept RONDO_TRY {
    for (const Number* bound : {&start, &end}) {
        if (const Result<> valid = NumberSpelling::validate(*bound); !valid) {
            return writer.fail(valid.error());
        }
    }
    char* at = start_value(writer, 2 * writing::number_room + dots.size());
    if (at == nullptr) return writer;
    char* const bound = std::copy(dots.begin(), dots.end(), NumberSpelling::spell(at, start));
    at = NumberSpelling::spell(bound, end);
    // Some releases of the Rust crate refuse `1..inf`; all read `1..+inf`.
    if (at != bound && is_letter(*bound)) {
        *bound = '+';
        at = NumberSpelling::spell(bound + 1, end);
    }
    return end_value(writer, at);
}
RONDO_ON_OUT_OF_MEMORY(return writer.fail(out_of_memory()))

}  // namespace detail

Writer& Writer::token(std::string_view spelling) noexcept {
    char* const at = detail::WriterSteps::start_short_value(*this, spelling.size());
    if (at == nullptr) return *this;
    return detail::WriterSteps::end_value(*this, std::copy(spelling.begin(), spelling.end(), at));
}

Writer& Writer::integer(std::uint64_t magnitude, bool negative) noexcept {
    char* at = detail::WriterSteps::start_short_value(*this, detail::writing::number_room);
    if (at == nullptr) return *this;
    *at = '-';
    at += negative ? 1 : 0;
    return detail::WriterSteps::end_value(*this, detail::writing::spell_decimal(at, magnitude));
}

Writer& Writer::value(float number) noexcept {
    char* const at = detail::WriterSteps::start_short_value(*this, detail::writing::number_room);
    if (at == nullptr) return *this;
    return detail::WriterSteps::end_value(*this, detail::writing::spell_float(at, number));
}

Writer& Writer::value(double number) noexcept {
    char* const at = detail::WriterSteps::start_short_value(*this, detail::writing::number_room);
    if (at == nullptr) return *this;
    return detail::WriterSteps::end_value(*this, detail::writing::spell_float(at, number));
}

Writer& Writer::value(const Number& number) noexcept {
    if (detail::NumberSpelling::is_absent(number)) {
        return detail::WriterSteps::misuse(*this, "an empty Number is only for a range's bound");
    }
    return detail::WriterSteps::range(*this, number, {}, {});
}

Writer& Writer::range(const Number& start, const Number& end) noexcept {
    return detail::WriterSteps::range(*this, start, "..", end);
}

Writer& Writer::inclusive_range(const Number& start, const Number& end) noexcept {
    if (detail::NumberSpelling::is_absent(end)) {
        return detail::WriterSteps::misuse(*this, "an inclusive range needs its end");
    }
    return detail::WriterSteps::range(*this, start, "..=", end);
}

Writer& Writer::value(std::string_view text) noexcept {
    using Steps = detail::WriterSteps;
    if (expect_ < Expect::field && is_ready(text.size())) {
        char* const at = put_short_lead();
        at[0] = '"';
        if (detail::writing::copy_and_test<detail::writing::PlainText>(at + 1, text)) {
            at[text.size() + 1] = '"';
            return Steps::end_value(*this, at + text.size() + 2);
        }
    }
    return Steps::unusual_string(*this, text);
}

Writer& Writer::value(Bytes bytes) noexcept {
    if (!detail::WriterSteps::start_long_value(*this)) return *this;
    put_quoted(out_, {reinterpret_cast<const char*>(bytes.data()), bytes.size()},
               detail::writing::Quoting::bytes);
    return detail::WriterSteps::end_long_value(*this);
}

Writer& Writer::character(char32_t code_point) noexcept RONDO_TRY {
    if (!detail::is_scalar_value(code_point)) {
        return fail({"invalid-character", "a character cannot be a surrogate or above U+10FFFF"});
    }
    if (!detail::WriterSteps::start_long_value(*this)) return *this;
    detail::writing::put_character(out_, code_point);
    return detail::WriterSteps::end_long_value(*this);
}
RONDO_ON_OUT_OF_MEMORY(return fail(out_of_memory()))

Writer& Writer::value(const Value& parsed, Layout layout) noexcept {
    using Steps = detail::WriterSteps;
    if (!parsed) return fail(parsed.error());
    if (!Steps::start_long_value(*this)) return *this;
    const bool has_lines =
        frame_.allows_lines && layout != Layout::one_line && expect_ != Expect::key;
    const std::string_view line = Steps::text_of(*this, Steps::line_lead(*this, 1));
    detail::formatting::put_copy(
        out_, parsed,
        {.style = style_ == Style::pretty && !has_lines ? Style::one_line : style_,
         .line_end = line.substr(0, line_end_size_),
         .indent = line.substr(line_end_size_),
         .level = level_,
         .expands_root = layout == Layout::many_lines,
         .unwraps_some = extensions_.unwrap_variant_newtypes});
    return Steps::end_long_value(*this);
}

}  // namespace rondo
