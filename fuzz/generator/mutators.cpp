#include "generator/mutators.h"

#include <algorithm>
#include <span>
#include <utility>

namespace rondo::fuzz {
namespace {

constexpr std::string_view number_pieces[] = {
    "0",    "1",    "9",
    "255",  "128",  ".",
    ".",    "..",   "..=",
    "_",    "e",    "E",
    "+",    "-",    "0x",
    "0b",   "0o",   "f",
    "a",    "f32",  "f64",
    "u8",   "i8",   "u",
    "i64",  "u128", "i128",
    "inf",  "NaN",  " ",
    "b'a'", "/**/", "170141183460469231731687303715884105728"};

constexpr std::string_view string_pieces[] = {
    "\"",  "\"",   "'",      "'",      "\\",    "\\x",   "\\u{",       "}",
    "\\u", "r",    "b",      "#",      "a",     "n",     "0",          "7F",
    "80",  "d800", "10FFFF", "110000", "\\xC3", "\\xA9", "\\xED\\xA0", "\\xF0\\x9F\\x98",
    "é",   "\n",   "\r",     " ",      "_",     "+"};

constexpr std::string_view structure_pieces[] = {
    "(", "(",  ")",    ")",     "[",    "]",    "{", "}", ",",  ",",     ":",   " ",        "a",
    "1", "r#", "Some", "Some(", "None", "true", "-", ".", "..", "\"a\"", "'('", "b'\\xff'", "','",
    "/", "*",  "/*",   "*/",    "//",   "\n",   "é", "·", "=",  "#",     "b",   "r"};

constexpr std::string_view preambles[] = {"#![enable(unwrap_variant_newtypes)]",
                                          "#![enable(implicit_some)]",
                                          "#![enable(implicit_some,unwrap_variant_newtypes)]"};

// What people paste in by accident.
constexpr std::string_view stray_pieces[] = {"\xEF\xBB\xBF",
                                             "\xC2\xA0",
                                             "“",
                                             "’",
                                             "−",
                                             "；",
                                             ";",
                                             "null",
                                             "\n<<<<<<< ours\n",
                                             "\\u00e9",
                                             "#![enable(implicit_some)]",
                                             "\xE2\x80\x8B",
                                             std::string_view("\0", 1),
                                             "\x1B[2J"};

// Stray, cut short, overlong, surrogate, past U+10FFFF, and UTF-16's marks.
constexpr std::string_view bad_utf8[] = {
    "\x80",         "\xE9",         "\xC3",     "\xE2\x80", "\xF0\x9F\x98",     "\xC0\xAF",
    "\xE0\x9F\xBF", "\xED\xA0\x80", "\xFF\xFE", "\xFE\xFF", "\xF0\x8F\xBF\xBF", "\xF4\x90\x80\x80"};

std::string_view any_piece(Random& random) {
    switch (random.below(4)) {
        case 0:
            return random.pick(structure_pieces);
        case 1:
            return random.pick(number_pieces);
        case 2:
            return random.pick(string_pieces);
        default:
            return random.pick(stray_pieces);
    }
}

std::string pieces_in_a_row(Random& random, std::span<const std::string_view> pieces) {
    std::string text;
    for (std::size_t count = 1 + random.below(7); count > 0; --count) {
        text += pieces[random.below(pieces.size())];
    }
    return text;
}

}  // namespace

void mutate(Random& random, std::string& text, std::string_view other) {
    constexpr std::string_view punctuation = "()[]{},:\"'\\#._";
    std::size_t at = random.below(text.size() + 1);
    // Most bytes lie in strings, comments and indentation, where a change matters least.
    if (random.one_in(2)) at = std::min(text.find_first_of(punctuation, at), text.size());
    switch (random.below(12)) {
        case 0:
        case 1:
            text.erase(at, 1);
            break;
        case 2:
            text.insert(at, 1, random.letter_of(punctuation));
            break;
        case 3:
            text.replace(at, 1, 1, random.letter_of(punctuation));
            break;
        case 4:
            text.replace(at, 1, 1, static_cast<char>(random.below(256)));
            break;
        case 5:
            if (at > 0 && at < text.size()) std::swap(text[at - 1], text[at]);
            break;
        case 6:
            text.resize(at);
            break;
        case 7:
            text.insert(at, random.pick(bad_utf8));
            break;
        case 8:
            text.insert(at, text.substr(at, 1 + random.below(12)));
            break;
        case 9: {
            const std::size_t removed = random.below(20);
            const std::size_t from = random.below(other.size() + 1);
            text.replace(at, removed, other.substr(from, random.below(40)));
            break;
        }
        default:
            text.insert(at, any_piece(random));
    }
}

std::string token_soup(Random& random) {
    constexpr std::pair<std::string_view, std::string_view> frames[] = {
        {"", ""}, {"[", "]"}, {"(", ")"}, {"Some(", ")"}, {"(a:", ",)"}, {"{", ":1}"}};
    constexpr std::pair<std::string_view, std::string_view> quotes[] = {
        {"", ""}, {"\"", "\""}, {"b\"", "\""}, {"'", "'"}, {"b'", "'"}, {"r#\"", "\"#"}};
    std::string text(random.one_in(3) ? random.pick(preambles) : "");
    const auto& frame = random.pick(frames);
    text += frame.first;
    if (const std::size_t theme = random.below(3); theme == 2) {
        const auto& quote = random.pick(quotes);
        text.append(quote.first)
            .append(pieces_in_a_row(random, string_pieces))
            .append(quote.second);
    } else {
        text += theme == 0 ? pieces_in_a_row(random, number_pieces)
                           : pieces_in_a_row(random, structure_pieces);
    }
    text += frame.second;
    // So that the last piece is not always at the end of the text, where scans stop short.
    if (random.one_in(2)) text.append(80, ' ');
    return text;
}

}  // namespace rondo::fuzz
