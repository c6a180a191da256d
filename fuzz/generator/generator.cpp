#include "generator/generator.h"

#include <utility>

#include "generator/literals.h"

namespace rondo::fuzz {
namespace {

// The parser's fast paths expect the first two layouts, and its slow paths get the third.
enum class Spacing : std::uint8_t { compact, indented, wild };

class Generator {
public:
    Generator(Random& random, const GeneratorOptions& options)
        : random_(random), options_(options), spacing_(static_cast<Spacing>(random.below(3))) {}

    Sample run() {
        if (options_.beyond_crate && random_.one_in(40)) text_ += "\xEF\xBB\xBF";
        gap();
        while (options_.headers && sample_.headers.size() < 4 && random_.one_in(5)) header();
        options_.least_bytes == 0 ? value(0, {}) : long_list();
        gap();
        if (options_.comments && random_.one_in(20)) comment(write_line_comment);
        return std::move(sample_);
    }

private:
    [[nodiscard]] std::uint32_t here() const { return static_cast<std::uint32_t>(text_.size()); }

    void comment(void (*write)(Random&, std::string&)) {
        const std::uint32_t begin = here();
        write(random_, text_);
        sample_.comments.push_back({begin, here()});
    }

    void gap() {
        constexpr std::string_view usual[] = {" ", "\n", "\t", "\r\n"};
        constexpr std::string_view odd[] = {"\r",           "\v",           "\f",
                                            "\xC2\x85",     "\xE2\x80\x8E", "\xE2\x80\x8F",
                                            "\xE2\x80\xA8", "\xE2\x80\xA9"};
        while (random_.one_in(spacing_ == Spacing::wild ? 3 : 40)) {
            const std::size_t choice = random_.below(8);
            if (choice == 7 && options_.comments) {
                comment(write_block_comment);
            } else if (choice == 6 && options_.comments) {
                comment(write_line_comment);
                text_ += random_.one_in(4) ? "\r\n" : "\n";
            } else if (choice == 5 && options_.odd_white_space) {
                text_ += random_.pick(odd);
            } else if (choice == 4) {
                text_.append(random_.below(random_.one_in(16) ? 300 : 40), ' ');
            } else {
                text_ += random_.pick(usual);
            }
        }
    }

    void token(std::string_view spelling) {
        text_ += spelling;
        gap();
    }

    void new_line(std::size_t depth) {
        if (spacing_ == Spacing::indented) text_.append("\n").append(4 * depth, ' ');
    }

    void header() {
        const std::uint32_t begin = here();
        for (const char* part : {"#", "!", "["}) token(part);
        if (const std::size_t choice = random_.below(6); choice < 4) {
            extension_list();
        } else {
            token(choice == 4 ? "type" : "schema");
            token("=");
            (choice == 4 ? sample_.type_header : sample_.schema_header) =
                write_quoted(random_, text_, Kind::string);
            gap();
        }
        text_ += ']';
        sample_.headers.push_back({begin, here()});
        new_line(0);
        gap();
    }

    void extension_list() {
        // The only one that changes the syntax comes up twice as often.
        constexpr std::pair<std::string_view, bool Extensions::*> extensions[] = {
            {"unwrap_variant_newtypes", &Extensions::unwrap_variant_newtypes},
            {"unwrap_variant_newtypes", &Extensions::unwrap_variant_newtypes},
            {"implicit_some", &Extensions::implicit_some},
            {"unwrap_newtypes", &Extensions::unwrap_newtypes},
            {"explicit_struct_names", &Extensions::explicit_struct_names}};
        token("enable");
        token("(");
        for (std::size_t left = 1 + random_.below(3); left > 0; --left) {
            const auto& [name, member] = random_.pick(extensions);
            token(name);
            sample_.extensions.*member = true;
            if (left > 1 || random_.one_in(4)) token(",");
        }
        token(")");
    }

    // Values are appended before their items and filled in after them.
    template <class Write>
    void record(std::string field_name, const Write& write) {
        const std::size_t index = sample_.values.size();
        sample_.values.emplace_back();
        ExpectedValue expected{.span = {here(), 0}, .field_name = std::move(field_name)};
        write(expected);
        expected.span.end = here();
        sample_.values[index] = std::move(expected);
    }

    void value(std::size_t depth, std::string field_name) {
        const bool may_nest = depth < options_.max_depth && !has_enough_values();
        const bool nests = may_nest && (depth == 0 ? !random_.one_in(6) : random_.one_in(3));
        record(std::move(field_name), [&](ExpectedValue& expected) {
            nests ? container(depth, expected) : scalar(expected);
        });
    }

    void long_list() {
        record({}, [&](ExpectedValue& list) {
            list.kind = Kind::list;
            token("[");
            for (; text_.size() < options_.least_bytes; ++list.size) {
                first_counted_ = sample_.values.size();
                new_line(1);
                item(Kind::list, 0);
                token(",");
            }
            text_ += ']';
        });
    }

    [[nodiscard]] bool has_enough_values() const {
        return sample_.values.size() - first_counted_ >= options_.max_values;
    }

    void keyword(std::string_view spelling, Kind kind, ExpectedValue& expected) {
        text_ += spelling;
        expected.kind = kind;
        expected.integer.low = spelling == "true" ? 1 : 0;
    }

    void scalar(ExpectedValue& expected) {
        switch (random_.below(16)) {
            case 6:
                return keyword(random_.one_in(2) ? "true" : "false", Kind::boolean, expected);
            case 7:
                return random_.one_in(2) ? keyword("None", Kind::none, expected)
                                         : keyword("()", Kind::unit, expected);
            case 8:
                return write_character(random_, text_, expected);
            case 9:
                return range(expected);
            case 10:
            case 11:
                expected.kind = Kind::name;
                expected.name = write_identifier(random_, text_, NameUse::value);
                return;
            case 12:
            case 13:
            case 14:
            case 15:
                expected.kind = random_.one_in(4) ? Kind::bytes : Kind::string;
                expected.content = write_quoted(random_, text_, expected.kind);
                return;
            default:
                return number(expected);
        }
    }

    void number(ExpectedValue& expected) {
        // The crate's lookahead under this extension stumbles over some byte literals.
        const bool bytes = options_.beyond_crate || !sample_.extensions.unwrap_variant_newtypes;
        if (bytes && random_.one_in(12)) return write_byte(random_, text_, expected);
        (random_.one_in(2) ? write_float : write_integer)(random_, text_, expected);
    }

    void range(ExpectedValue& expected) {
        const bool spaced = options_.beyond_crate && random_.one_in(8);
        expected.kind = Kind::range;
        expected.has_start = !random_.one_in(3);
        expected.has_end = !random_.one_in(3);
        expected.inclusive = expected.has_end && random_.one_in(2);
        if (expected.has_start) {
            record({}, [&](ExpectedValue& start) {
                number(start);
                // A number stops at the first `..`, so `1.` would lose its point.
                if (text_.back() == '.') text_ += '0';
            });
            if (spaced) token(" ");
        }
        text_ += expected.inclusive ? "..=" : "..";
        if (expected.has_end) {
            if (spaced) gap();
            record({}, [&](ExpectedValue& end) { number(end); });
        }
    }

    void container(std::size_t depth, ExpectedValue& expected) {
        constexpr Kind kinds[] = {Kind::list,  Kind::structure, Kind::structure, Kind::tuple,
                                  Kind::tuple, Kind::map,       Kind::some};
        expected.kind = random_.pick(kinds);
        expected.size = random_.below(random_.one_in(8) ? options_.max_values + 1 : 5);
        if (expected.kind == Kind::list) return items("[]", depth, expected);
        if (expected.kind == Kind::map) return items("{}", depth, expected);
        if (expected.kind == Kind::some) {
            token("Some");
            expected.size = 1;
        } else {
            name_container(expected);
        }
        items("()", depth, expected);
    }

    // Also settles the sizes at which the text would read as another kind.
    void name_container(ExpectedValue& expected) {
        if (sample_.extensions.unwrap_variant_newtypes && random_.one_in(3)) {
            token(expected.name = "Some");
            if (expected.kind == Kind::tuple && expected.size == 1) expected.size = 2;
        } else if (random_.one_in(2)) {
            expected.name = write_identifier(random_, text_, NameUse::value);
            gap();
        }
        if (expected.size == 0) expected.kind = expected.name.empty() ? Kind::unit : Kind::tuple;
    }

    void colon() {
        gap();
        token(spacing_ == Spacing::indented ? ": " : ":");
    }

    void item(Kind parent, std::size_t depth) {
        std::string field_name;
        if (parent == Kind::structure)
            field_name = write_identifier(random_, text_, NameUse::field);
        if (parent == Kind::map) value(depth, {});
        if (parent == Kind::structure || parent == Kind::map) colon();
        value(depth, std::move(field_name));
        gap();
    }

    void items(std::string_view brackets, std::size_t depth, ExpectedValue& expected) {
        const bool own_lines = expected.kind != Kind::tuple && expected.kind != Kind::some;
        token(brackets.substr(0, 1));
        for (std::size_t count = 1; count <= expected.size; ++count) {
            if (own_lines) new_line(depth + 1);
            item(expected.kind, depth + 1);
            if (count >= 2 && has_enough_values()) expected.size = count;
            if (count < expected.size || random_.one_in(2)) {
                token(spacing_ == Spacing::indented && !own_lines ? ", " : ",");
            }
        }
        if (own_lines && expected.size > 0) new_line(depth);
        text_ += brackets[1];
    }

    Random& random_;
    const GeneratorOptions& options_;
    Spacing spacing_;
    std::size_t first_counted_ = 0;  // towards `max_values`
    Sample sample_;
    std::string& text_ = sample_.text;
};

}  // namespace

Sample generate(Random& random, const GeneratorOptions& options) {
    return Generator(random, options).run();
}

}  // namespace rondo::fuzz
