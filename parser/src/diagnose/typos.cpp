#include "diagnose/typos.h"

#include "rondo/detail/quoting.h"
#include "rondo/detail/unicode.h"
#include "rondo/diagnostic.h"
#include "text/between.h"

namespace rondo::detail {
namespace {

Cause encoding_typo(const Failure& failure) {
    using namespace std::string_view_literals;
    const std::string_view text = failure.head;
    if (text.starts_with("\xFF\xFE\0\0"sv) || text.starts_with("\0\0\xFE\xFF"sv)) {
        return {"wrong-encoding", "the text is UTF-32; save it as UTF-8"};
    }
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
        return {"wrong-encoding", "the text is UTF-16; save it as UTF-8"};
    }
    const bool alternates = text.size() >= 4 && (text[0] == 0) != (text[1] == 0) &&
                            (text[0] == 0) == (text[2] == 0) && (text[1] == 0) == (text[3] == 0);
    if (alternates) {
        return {"wrong-encoding",
                "the text looks like UTF-16 with no byte-order mark; save it as UTF-8"};
    }
    const std::string_view rest = failure.rest();
    if (rest.empty() || decode_utf8(rest.data(), rest.data() + rest.size()).size != 0) return {};
    std::string message = "the byte " + in_backticks(rest.substr(0, 1)) + " is not UTF-8";
    if (char latin[4]; byte_of(rest[0]) > 0xA0) {
        message += " (in Latin-1 it is `" +
                   std::string(latin, encode_utf8(byte_of(rest[0]), latin)) + "`)";
    }
    return {"invalid-utf8", message + "; save the file as UTF-8"};
}

// Characters that word processors and web pages put in.
Cause lookalike_typo(const Failure& failure) {
    const std::string_view rest = failure.rest();
    const char32_t c = decode_utf8(rest.data(), rest.data() + rest.size()).value;
    if ((c >= 0x2018 && c <= 0x201F) || c == 0xAB || c == 0xBB) {
        return {"curly-quote", "this is a curly quote; RON takes the straight `\"`"};
    }
    if (c == 0xA0 || c == 0x2007 || c == 0x202F) {
        return {"odd-space",
                "this is a no-break space, which is no white space in RON; type a plain space"};
    }
    if ((c >= 0x2000 && c <= 0x200D) || c == 0x3000 || c == 0x2060 || c == 0xFEFF) {
        return {"odd-space",
                "this blank or invisible character is no white space in RON; delete it"};
    }
    if (c == 0x2212 || c == 0x2013 || c == 0x2014) {
        return {"unexpected-text", "this is a typographic dash; a minus is the plain `-`"};
    }
    return {};
}

Cause conflict_typo(const Failure& failure) {
    if (!is_conflict_marker_at(failure.text, failure.span.begin)) return {};
    return {"conflict-marker", "this is a Git conflict marker; finish the merge first"};
}

Cause path_typo(const Failure& failure) {
    const std::string_view string = failure.before().substr(failure.token);
    const std::string_view rest = failure.rest();
    if (failure.problem != Problem::invalid_escape || !string.starts_with('"')) return {};
    const bool has_drive = string.size() >= 3 && is_letter(string[1]) && string[2] == ':' &&
                           failure.text[failure.token + 3] == '\\';
    const bool is_hex = rest.size() > 2 && (rest[1] == 'u' || rest[1] == 'x') &&
                        (rest[2] == '{' || hex_value(rest[2]) < 16);
    const bool joins_names = (is_word_byte(string.back()) || string.back() == '.') &&
                             rest.size() > 2 && is_word_byte(rest[1]) && is_word_byte(rest[2]);
    if (!has_drive && (is_hex || !joins_names)) return {};
    return {"path-backslash", in_backticks(rest.substr(0, 2)) +
                                  " starts an escape; in a Windows path write `/` or `\\\\`, or "
                                  "use a raw string, `r\"...\"`"};
}

bool ends_in_decimal_comma(std::string_view text) {
    return text.size() >= 2 && text.back() == ',' && is_digit(text[text.size() - 2]);
}

Cause decimal_comma_typo(const Failure& failure) {
    const bool in_place_of_item =
        (failure.problem == Problem::expected_field || failure.problem == Problem::invalid_some ||
         failure.problem == Problem::expected_end);
    // In a map, the digits after the comma pass for the next key.
    const bool taken_as_key =
        failure.problem == Problem::expected_colon && failure.context.at_key();
    std::size_t digits = taken_as_key ? failure.previous.begin : failure.span.begin;
    if (failure.problem == Problem::expected_end) ++digits;
    if ((in_place_of_item || taken_as_key) && digits < failure.text.size() &&
        is_digit(failure.text[digits]) && ends_in_decimal_comma(failure.text.substr(0, digits))) {
        return {"decimal-comma", "a decimal comma ends the number; write a point, as in `1.5`"};
    }
    return {};
}

// What follows a word that was read as a whole value or a whole field name.
Cause after_word_typo(const Failure& failure) {
    const std::string_view rest = failure.rest();
    const bool in_field =
        failure.problem == Problem::expected_colon && failure.context.has_fields();
    const bool after_name = failure.previous_kind == Kind::name &&
                            failure.problem != Problem::expected_value && !in_field &&
                            failure.problem != Problem::expected_field;
    if (rest.empty() || (!in_field && !after_name)) return {};
    if (after_name && rest.starts_with("::")) {
        return {"unexpected-text", "a variant is written alone, without its enum's name and `::`"};
    }
    if (after_name && rest[0] == '{') {
        return {"unexpected-text", "a struct's fields go in parentheses, as in `Name(x: 1)`"};
    }
    const std::uint32_t start = in_field ? failure.token : failure.previous.begin;
    const char* end = rest.data() + rest.size();
    const char* word_end = skip_identifier_characters(failure.text.data() + start, end, false);
    if (word_end != rest.data() ||
        std::string_view("-+./\\").find(rest[0]) == std::string_view::npos) {
        return {};
    }
    const char* raw_end = skip_identifier_characters(word_end, end, true);
    const std::string word = printable(text_between(failure.text.data() + start, raw_end), 60);
    if (in_field || (failure.is_first && failure.context.closer() == ')' && raw_end != end &&
                     *raw_end == ':')) {
        return {"needs-raw-identifier", "a name with `" + printable(rest.substr(0, 1)) +
                                            "` in it is written `r#" + word + "`"};
    }
    return {"unquoted-text", in_backticks(rest.substr(0, 1)) + " cannot be part of the name " +
                                 in_backticks(failure.previous_text(), 60) +
                                 "; text needs double quotes around it"};
}

bool starts_with_web_colour(std::string_view text) {
    return text.starts_with('#') && text.size() > 6 &&
           text.substr(1, 6).find_first_not_of("0123456789abcdefABCDEF") == text.npos;
}

Cause punctuation_typo(const Failure& failure) {
    const char found = failure.rest().empty() ? '\0' : failure.rest()[0];
    const Kind previous = failure.previous_kind;
    const bool wants_separator = failure.problem == Problem::expected_separator;
    const bool may_be_field = wants_separator && failure.context.closer() == ')' &&
                              failure.is_first && !failure.context.has_fields();
    if (found == '=' &&
        (failure.problem == Problem::expected_colon || (may_be_field && previous == Kind::name))) {
        return {"equals-for-colon", "expected `:`, found `=`; a field is written `name: value`"};
    }
    if ((found == '"' && failure.problem == Problem::expected_field) ||
        (found == ':' && may_be_field && previous == Kind::string)) {
        return {"quoted-field",
                "a field's name takes no quotes; for quoted keys use a map, `{...}`"};
    }
    if (found == ':' && wants_separator && previous == Kind::name &&
        !failure.context.has_fields() && failure.context.kind() != Kind::map) {
        return {"field-outside-struct",
                "`" + printable(failure.previous_text(), 60) + ":` is a field, but this is " +
                    std::string(describe(failure.context.kind())) + ", whose items have no names"};
    }
    if (found == ':' && failure.problem == Problem::expected_end && previous == Kind::name) {
        return {"field-outside-struct", "`" + printable(failure.previous_text(), 60) +
                                            ":` is a field, and fields go between `(` and `)`"};
    }
    if (failure.problem == Problem::expected_value && starts_with_web_colour(failure.rest())) {
        return {"unexpected-text", "a hex number starts with `0x`, and text takes double quotes"};
    }
    if (found == '#' && !failure.rest().starts_with("#!")) {
        return {"unexpected-text", "a comment starts with `//`, not `#`"};
    }
    if (found == '#') return {"invalid-header", "a header must come before the value"};
    if (found == ';' && wants_separator)
        return {"missing-comma", "items are separated by `,`, not `;`"};
    return {};
}

}  // namespace

bool is_conflict_marker_at(std::string_view text, std::uint32_t offset) noexcept {
    if (offset != 0 && text[offset - 1] != '\n') return false;
    const std::string_view start = text.substr(offset, 7);
    return start == "<<<<<<<" || start == "=======" || start == ">>>>>>>" || start == "|||||||";
}

Cause find_typo(const Failure& failure) {
    for (const auto find : {encoding_typo, path_typo, decimal_comma_typo, conflict_typo}) {
        if (Cause cause = find(failure); !cause.code.empty()) return cause;
    }
    if (failure.problem == Problem::invalid_header) return lookalike_typo(failure);
    if (!failure.is_unexpected()) return {};
    for (const auto find : {lookalike_typo, after_word_typo, punctuation_typo}) {
        if (Cause cause = find(failure); !cause.code.empty()) return cause;
    }
    return {};
}

}  // namespace rondo::detail
