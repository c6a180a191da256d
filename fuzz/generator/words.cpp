// Characters, strings, identifiers and comments.

#include <algorithm>

#include "generator/literals.h"

namespace rondo::fuzz {
namespace {

constexpr std::string_view word_letters =
    "abcdefghijklmnopqrstuvwxyz_ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

char32_t random_code_point(Random& random) {
    constexpr char32_t edges[] = {0,      0x7F,   0x80,   0x85,    0xA0,    0xE9,    0x7FF,
                                  0x800,  0x200E, 0x2028, 0x202E,  0x540D,  0xD7FF,  0xE000,
                                  0xFEFF, 0xFFFD, 0xFFFF, 0x10000, 0x1F600, 0x10FFFF};
    switch (random.below(8)) {
        case 3:
        case 4:
            return static_cast<char32_t>(random.letter_of("\"'\\#/*(),:[]{} \t\r\n"));
        case 5:
            return static_cast<char32_t>(random.below(0x80));
        case 6:
            return random.pick(edges);
        case 7: {
            const auto any = static_cast<char32_t>(random.below(0x110000 - 0x800));
            return any < 0xD800 ? any : any + 0x800;
        }
        default:
            return static_cast<char32_t>(random.letter_of(word_letters));
    }
}

// Plain text of a length that puts what follows at any lane of a vector scan.
std::string plain_run(Random& random) {
    const std::size_t length = random.below(random.one_in(4) ? 70 : 8);
    const std::size_t first = random.below(word_letters.size());
    std::string run(length, ' ');
    for (std::size_t i = 0; i < length; ++i)
        run[i] = word_letters[(first + i) % word_letters.size()];
    return run;
}

std::string free_text(Random& random) {
    std::string text = plain_run(random);
    for (std::size_t count = random.below(4); count > 0; --count) {
        append_utf8(text, random_code_point(random));
        if (random.one_in(2)) text += plain_run(random);
    }
    return text;
}

void append_hex(Random& random, std::string& text, std::uint32_t number, int digits) {
    while (number >> (4 * digits) != 0) ++digits;
    const char* alphabet = random.one_in(2) ? "0123456789ABCDEF" : "0123456789abcdef";
    while (digits-- > 0) text += alphabet[number >> (4 * digits) & 0xF];
}

void append_byte_escape(Random& random, std::string& text, char byte) {
    text += "\\x";
    append_hex(random, text, static_cast<std::uint8_t>(byte), 2);
}

bool append_short_escape(std::string& text, char32_t c) {
    constexpr std::string_view meanings("'\"\\\n\r\t\0", 7);
    const std::size_t index = c < 0x80 ? meanings.find(static_cast<char>(c)) : meanings.npos;
    if (index == meanings.npos) return false;
    text += '\\';
    text += "'\"\\nrt0"[index];
    return true;
}

// Between single quotes even `'` may stand for itself, but `\x` cannot join into UTF-8.
void append_spelling(Random& random, std::string& text, char32_t c, char quote) {
    const bool needs_escape = c == '\\' || (c == '"' && quote == '"');
    if (!needs_escape && !random.one_in(2)) return append_utf8(text, c);
    const std::size_t form = random.below(4);
    if (form < 2 && append_short_escape(text, c)) return;
    if (form == 2 && (c < 0x80 || quote == '"')) {
        std::string bytes;
        append_utf8(bytes, c);
        for (const char byte : bytes) append_byte_escape(random, text, byte);
        return;
    }
    text += "\\u{";
    append_hex(random, text, c, 1 + static_cast<int>(random.below(6)));
    text += '}';
}

std::string write_raw(Random& random, std::string& text) {
    std::string content = free_text(random);
    if (random.one_in(4)) content.append("\"").append(random.below(3), '#');
    std::string hashes(random.one_in(64) ? 300 : random.below(3), '#');
    while (content.find('"' + hashes) != std::string::npos) hashes += '#';
    text += 'r' + hashes + '"' + content + '"' + hashes;
    return content;
}

std::string write_escaped(Random& random, std::string& text, Kind kind) {
    std::string content = plain_run(random);
    text += '"' + content;
    for (std::size_t count = random.one_in(2) ? 1 + random.below(5) : 0; count > 0; --count) {
        if (random.one_in(12)) {
            // The letter keeps the line continuation from swallowing white space of the content.
            constexpr std::string_view continuations[] = {"\\\nx", "\\\r\n  x", "\\\n\t\r\n x"};
            text += random.pick(continuations);
            content += 'x';
        } else if (kind == Kind::bytes && random.one_in(2)) {
            content += static_cast<char>(random.below(256));
            append_byte_escape(random, text, content.back());
        } else {
            const char32_t c = random_code_point(random);
            append_utf8(content, c);
            append_spelling(random, text, c, '"');
        }
        const std::string run = random.one_in(2) ? plain_run(random) : "";
        content += run;
        text += run;
    }
    text += '"';
    return content;
}

constexpr std::string_view reserved_words[] = {"true",   "false",  "None", "Some",   "inf",
                                               "inff32", "inff64", "NaN",  "NaNf32", "NaNf64"};

std::string random_name(Random& random) {
    constexpr std::string_view common[] = {"a", "x", "id", "name", "Sword", "Vec3", "max_hp"};
    constexpr std::string_view lookalikes[] = {"_",   "b",    "r",     "br",      "e5",    "f32",
                                               "u8",  "info", "NaNs",  "trueish", "Some_", "None1",
                                               "nan", "bar",  "inff3", "falsé"};
    constexpr char32_t starts[] = {0xAA, 0xE9, 0x3A9, 0x2118, 0x540D, 0xAC00, 0x1D400, 0x20000};
    constexpr char32_t continuations[] = {0xB7, 0x301, 0x660, 0x203F, 0xFF10, 0xE0100};
    std::string name;
    switch (random.below(8)) {
        case 4:
            return std::string(random.pick(lookalikes));
        case 5:
            return std::string(random.pick(reserved_words));
        case 6:
            if (random.one_in(2)) name = 'n' + plain_run(random);
            append_utf8(name, random.pick(starts));
            if (random.one_in(2)) append_utf8(name, random.pick(continuations));
            return name + plain_run(random);
        case 7:
            name = 'k' + plain_run(random);
            // Around the longest name whose length fits a node.
            if (random.one_in(16)) name.resize(248 + random.below(12), 'k');
            return name;
        default:
            return std::string(random.pick(common));
    }
}

}  // namespace

void append_utf8(std::string& text, char32_t code_point) {
    const int trailing = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    constexpr char32_t leads[] = {0, 0xC0, 0xE0, 0xF0};
    text += static_cast<char>(leads[trailing] | code_point >> (6 * trailing));
    for (int i = trailing; i-- > 0;)
        text += static_cast<char>(0x80 | (code_point >> (6 * i) & 0x3F));
}

void write_byte(Random& random, std::string& text, ExpectedValue& value) {
    const char32_t byte = random_code_point(random) & 0xFF;
    text += "b'";
    if (byte < 0x80 && byte != '\\' && !random.one_in(2)) {
        text += static_cast<char>(byte);
    } else if (random.one_in(4) || !append_short_escape(text, byte)) {
        append_byte_escape(random, text, static_cast<char>(byte));
    }
    text += '\'';
    value.kind = Kind::integer;
    value.integer.low = byte;
}

void write_character(Random& random, std::string& text, ExpectedValue& value) {
    const char32_t c = random_code_point(random);
    text += '\'';
    append_spelling(random, text, c, '\'');
    text += '\'';
    value.kind = Kind::character;
    value.integer.low = c;
}

std::string write_quoted(Random& random, std::string& text, Kind kind) {
    if (kind == Kind::bytes) text += 'b';
    return random.one_in(5) ? write_raw(random, text) : write_escaped(random, text, kind);
}

std::string write_identifier(Random& random, std::string& text, NameUse use) {
    std::string name = random_name(random);
    bool raw = use == NameUse::value &&
               std::count(std::begin(reserved_words), std::end(reserved_words), name) != 0;
    if (random.one_in(10)) {
        raw = true;
        if (random.one_in(2)) name += random.letter_of("-+.");
        if (random.one_in(2)) name.insert(name.begin(), random.letter_of("-+.07"));
    }
    if (raw) text += "r#";
    text += name;
    return name;
}

void write_line_comment(Random& random, std::string& text) {
    std::string content = free_text(random);
    std::replace(content.begin(), content.end(), '\n', ' ');
    if (content.ends_with('\r')) content += '.';
    text += "//" + content;
}

void write_block_comment(Random& random, std::string& text) {
    text += "/*";
    for (std::size_t depth = 1; depth > 0;) {
        for (const char c : free_text(random)) {
            text += c;
            if (c == '/' || c == '*') text += ' ';
        }
        if (depth < 4 && random.one_in(5)) {
            text += random.one_in(4) ? "//*" : "/*";
            ++depth;
        } else {
            text += random.one_in(4) ? "**/" : "*/";
            --depth;
        }
    }
}

}  // namespace rondo::fuzz
