#include <cmath>
#include <functional>
#include <vector>

#include "rondo/detail/bit_cast.h"
#include "rondo/parser.h"
#include "rondo/writer.h"
#include "support/writing_invariants.h"

namespace rondo::fuzz {
namespace {

template <class Float>
bool is_same_float(Float a, Float b) {
    return (a == b || (std::isnan(a) && std::isnan(b))) && std::signbit(a) == std::signbit(b);
}

class WriterScript {
public:
    explicit WriterScript(Random& random)
        : random_(random),
          out_({.style = static_cast<Style>(random.below(3)),
                .indent = random.one_in(2) ? "\t" : "                ",
                .crlf = random.one_in(2)}) {}

    std::string run() {
        decorate();
        if (random_.one_in(4)) out_.enable({.implicit_some = true}).type_header(text());
        write_value({}, 0);
        decorate();
        const Result<Buffer> written = out_.finish();
        if (is_wrong_) return written ? "a mistake passed:\n" + std::string(written->view()) : "";
        if (!written) return to_string(written.error());
        const Result<Document> document = parse(written->view());
        if (!document) return to_string(document.error()).append(written->view());
        return reads_back(*document) ? "" : "it reads back wrong:\n" + std::string(written->view());
    }

private:
    using Test = std::function<bool(const Value&)>;

    struct Expected {
        std::string field;
        Test test;
    };

    [[nodiscard]] bool reads_back(const Document& document) const {
        if (document.value_count() != expected_.size()) return false;
        for (const Value value : document.root().subtree()) {
            const Expected& expected = expected_[value.id()];
            if (value.field_name() != expected.field || !expected.test(value)) return false;
        }
        return document.comments().size() >= comments_;
    }

    // Pieces that end or open literals and comments, around runs of plain letters.
    std::string text() {
        static constexpr std::string_view pieces[] = {
            "a", "abcdefg", "\"",   "\\",   "\n",     "\r",     "\t",         "*", "/",      "'",
            ",", " ",       "\x1B", "\x7F", "\u00E9", "\u2028", "\U0001F600", "#", {"\0", 1}};
        std::string result;
        for (std::size_t n = random_.below(7); n > 0; --n) result += random_.pick(pieces);
        return result;
    }

    std::string any_bytes() {
        std::string result = text();
        for (std::size_t n = random_.below(4); n > 0; --n) {
            result += static_cast<char>(random_.below(256));
        }
        return result + text();
    }

    std::string name() {
        static constexpr std::string_view pieces[] = {
            "a",  "r",    "b",    "_",    "7",     "-",   ".",   "+",   "\u00E9",   "\u0301",
            "br", "None", "Some", "true", "false", "inf", "NaN", "f32", "long_name"};
        std::string result(random_.pick(pieces));
        while (random_.one_in(3)) result += random_.pick(pieces);
        if (mistake()) result.insert(0, 1, random_.letter_of(" :(\"/#\n\xFF`{@["));
        return result;
    }

    bool mistake() {
        const bool now = random_.one_in(200);
        is_wrong_ = is_wrong_ || now;
        return now;
    }

    void decorate() {
        while (random_.one_in(5)) {
            const std::size_t choice = random_.below(3);
            if (choice == 0) out_.comment(any_bytes());
            if (choice == 1) out_.trailing_comment(any_bytes());
            if (choice == 2) out_.blank_line();
            // A trailing comment may join the `//` comment before it.
            comments_ += choice == 0 ? 1 : 0;
        }
    }

    template <class T>
    Test write_exactly(T given) {
        out_.value(given);
        return [given](const Value& value) {
            const Result<T> read = value.get<T>();
            if constexpr (std::is_floating_point_v<T>) {
                return value.kind() == Kind::floating && is_same_float(*read, given);
            } else {
                return read && *read == given;
            }
        };
    }

    Test write_plain() {
        const std::uint64_t bits = random_.bits();
        switch (random_.below(10)) {
            case 0:
                return write_exactly(static_cast<std::int64_t>(bits) >> random_.below(64));
            case 1:
                return write_exactly(WideInteger{random_.bits() >> 1, bits | 1, random_.one_in(2)});
            case 2:
                return write_exactly(detail::bit_cast<double>(bits));
            case 3:
                return write_exactly(detail::bit_cast<float>(static_cast<std::uint32_t>(bits)));
            case 4:
                return write_exactly(static_cast<double>(bits % 10'000'000) / 1000);
            case 5:
                return write_exactly(static_cast<char32_t>(bits % 0xD800 >> random_.below(12)));
            case 6:
                return write_exactly(mistake() ? text() + "\xC3" : text());
            case 7: {
                const std::string given = any_bytes();
                const std::vector<std::uint8_t> bytes(given.begin(), given.end());
                out_.value(bytes);
                return [bytes](const Value& value) {
                    const Bytes read = value.get_or(Bytes());
                    return std::vector(read.begin(), read.end()) == bytes;
                };
            }
            case 8:
                return write_exactly(bits % 2 == 0);
            default: {
                const std::string given = name();
                out_.name(given);
                return
                    [given](const Value& v) { return v.kind() == Kind::name && v.name() == given; };
            }
        }
    }

    void write_container(const std::string& field, Kind kind, int depth) {
        const bool has_parentheses = kind == Kind::structure || kind == Kind::tuple;
        const std::string given = has_parentheses && random_.one_in(2) ? name() : "";
        const auto layout = static_cast<Layout>(random_.below(3));
        const std::size_t size = kind == Kind::some ? 1 : random_.below(4);
        if (kind == Kind::structure) out_.begin_struct(given, layout);
        if (kind == Kind::tuple) out_.begin_tuple(given, layout);
        if (kind == Kind::list) out_.begin_list(layout);
        if (kind == Kind::map) out_.begin_map(layout);
        if (kind == Kind::some) out_.begin_some();
        const Kind if_empty = !has_parentheses ? kind : given.empty() ? Kind::unit : Kind::tuple;
        expected_.push_back({field, [=](const Value& value) {
                                 return value.kind() == (size == 0 ? if_empty : kind) &&
                                        value.size() == size && value.name() == given;
                             }});
        for (std::size_t i = 0; i < (kind == Kind::map ? 2 * size : size); ++i) {
            decorate();
            const std::string inner = kind == Kind::structure ? name() : "";
            if ((kind == Kind::structure) != mistake()) out_.field(inner);
            write_value(inner, depth + 1);
        }
        decorate();
        out_.end();
    }

    void write_value(const std::string& field, int depth) {
        static constexpr Kind containers[] = {Kind::structure, Kind::tuple, Kind::list, Kind::map,
                                              Kind::some};
        decorate();
        if (random_.below(6) > static_cast<std::size_t>(depth)) {
            write_container(field, random_.pick(containers), depth);
        } else {
            expected_.push_back({field, write_plain()});
        }
    }

    Random& random_;
    Writer out_;
    std::vector<Expected> expected_;
    std::size_t comments_ = 0;
    bool is_wrong_ = false;
};

}  // namespace

std::string find_writer_violation(Random& random) { return WriterScript(random).run(); }

}  // namespace rondo::fuzz
