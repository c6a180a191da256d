// Writes RON from code, one value after another.
//
//     rondo::Writer out;
//     out.begin_struct("Window").field("title", "Cave");
//     out.comment("In pixels").field("size").begin_tuple().value(1280).value(720).end();
//     rondo::Result<rondo::Buffer> text = out.end().finish();
//
// The text is always valid RON, or there is none: the first mistake, or running out of memory,
// becomes the writer's error, and the calls after it do nothing. Test once, at the end.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>

#include "rondo/allocator.h"
#include "rondo/buffer.h"
#include "rondo/detail/array.h"
#include "rondo/detail/output.h"
#include "rondo/document.h"
#include "rondo/export.h"
#include "rondo/result.h"
#include "rondo/value.h"

namespace rondo {

// Lines nested deeper than this are indented no further, which keeps the text linear in size.
inline constexpr std::uint32_t max_indent_depth = 32;

// How much white space a text has.
enum class Style : std::uint8_t {
    pretty,    // indented lines with trailing commas, and a line ending at the end
    one_line,  // (a: 1, b: [2, 3])
    compact,   // (a:1,b:[2,3])
};

// How one container is laid out in Style::pretty.
enum class Layout : std::uint8_t {
    // A struct, list or map takes many lines. A tuple's items stand side by side, each laid out
    // as it chooses.
    automatic,
    one_line,    // with everything inside it
    many_lines,  // an item on each
};

struct WriteOptions {
    Style style = Style::pretty;
    // One level of indentation: at most 16 spaces or tabs.
    std::string_view indent = "    ";
    // Lines end in CRLF, and not in LF.
    bool crlf = false;
    // The extensions that the reader enables by itself. Unlike Writer::enable(), no header.
    Extensions extensions{};
    // Holds the text.
    Allocator allocator{};
};

namespace detail {
template <class T>
concept PlainInteger =
    std::integral<T> && sizeof(T) <= 8 && !std::same_as<T, bool> && !std::same_as<T, char> &&
    !std::same_as<T, wchar_t> && !std::same_as<T, char8_t> && !std::same_as<T, char16_t> &&
    !std::same_as<T, char32_t>;
struct NumberSpelling;
struct WriterSteps;
}  // namespace detail

// A number with its spelling: `Number(124).hex(4).suffix("u16")` is `0x007Cu16`.
class Number {
public:
    // No number: the open side of a range.
    constexpr Number() noexcept = default;
    // An integer of up to 64 bits.
    template <detail::PlainInteger T>
    constexpr Number(T value) noexcept : type_(Type::integer) {
        integer_.low = static_cast<std::uint64_t>(value);
        if constexpr (std::is_signed_v<T>) {
            if (value < 0) integer_ = {0, 0 - integer_.low, true};
        }
    }
    // An integer of up to 128 bits.
    constexpr Number(WideInteger value) noexcept : integer_(value), type_(Type::integer) {}
    // A float, with the fewest digits that read back to the same float.
    constexpr Number(float value) noexcept : single_(value), type_(Type::single) {}
    // A double, with the fewest digits that read back to the same double.
    constexpr Number(double value) noexcept : floating_(value), type_(Type::floating) {}

    // This integer in base 16, padded with zeros to `digits`, of which 32 are the most.
    [[nodiscard]] constexpr Number hex(unsigned digits = 1) const noexcept {
        Number number = *this;
        number.hex_digits_ = digits < 1 ? 1 : digits > 32 ? 32 : digits;
        return number;
    }
    // This number with a type suffix: "i8" to "u128" for an integer that fits the type, or "f32"
    // or "f64" for a float. An empty one is left out.
    [[nodiscard]] constexpr Number suffix(std::string_view type) const noexcept {
        Number number = *this;
        number.suffix_ = type;
        return number;
    }

private:
    friend struct detail::NumberSpelling;
    enum class Type : std::uint8_t { none, integer, single, floating };

    WideInteger integer_{};
    double floating_ = 0;
    float single_ = 0;
    unsigned hex_digits_ = 0;
    std::string_view suffix_{};
    Type type_ = Type::none;
};

// Builds one RON text. Its calls can be chained, and the first error stays until clear().
class RONDO_API Writer {
public:
    // A writer with no text yet. An invalid option becomes its error.
    explicit Writer(const WriteOptions& options = {}) noexcept;

    // Writes an `#![enable(...)]` header for each extension. Headers come before the value.
    Writer& enable(Extensions extensions) noexcept;
    // Writes the header `#![type = "..."]`. Headers come before the value.
    Writer& type_header(std::string_view type) noexcept;
    // Writes the header `#![schema = "..."]`. Headers come before the value.
    Writer& schema_header(std::string_view schema) noexcept;

    // Opens `Name(a: 1)`, or `(a: 1)` without a name. Call field() before each value, and end()
    // after the last. The name gets `r#` if it needs it, as in `r#None`. Under
    // `unwrap_variant_newtypes`, the name "Some" is written as `Some(...)`.
    Writer& begin_struct(std::string_view name = {}, Layout layout = Layout::automatic) noexcept;
    // Opens a struct without a name.
    Writer& begin_struct(Layout layout) noexcept { return begin_struct({}, layout); }
    // Opens `Name(1, 2)`, or `(1, 2)` without a name, until end(). The name is written as by
    // begin_struct().
    Writer& begin_tuple(std::string_view name = {}, Layout layout = Layout::automatic) noexcept;
    // Opens a tuple without a name.
    Writer& begin_tuple(Layout layout) noexcept { return begin_tuple({}, layout); }
    // Opens `[1, 2]`, until end().
    Writer& begin_list(Layout layout = Layout::automatic) noexcept;
    // Opens `{"a": 1}`, which takes keys and values in turn until end(). A key stays on one line.
    Writer& begin_map(Layout layout = Layout::automatic) noexcept;
    // Opens `Some(...)`, which takes exactly one value before end().
    Writer& begin_some() noexcept;
    // Closes the innermost open container.
    Writer& end() noexcept;

    // Names the next value of a struct. The name gets `r#` if it needs it, as in `r#max-hp`.
    Writer& field(std::string_view name) noexcept;
    // Writes a struct's field with its value, which is anything that value() takes.
    template <class T>
    Writer& field(std::string_view name, const T& content) noexcept {
        return field(name).value(content);
    }
    // Names the next value of a struct with a literal, which is checked while compiling.
    template <std::size_t size>
    Writer& field(const char (&name)[size]) noexcept;
    // Writes a struct's field, named by a literal, with its value.
    template <std::size_t size, class T>
    Writer& field(const char (&name)[size], const T& content) noexcept;

    // Writes `true` or `false`.
    template <std::same_as<bool> T>
    Writer& value(T boolean) noexcept {
        return token(boolean ? std::string_view("true") : std::string_view("false"));
    }
    // Writes an integer in base 10. For hex, a suffix or 128 bits, pass a Number.
    template <detail::PlainInteger T>
    Writer& value(T number) noexcept {
        if constexpr (std::is_signed_v<T>) {
            if (number < 0) return integer(0 - static_cast<std::uint64_t>(number), true);
        }
        return integer(static_cast<std::uint64_t>(number), false);
    }
    // Writes the fewest digits that read back to the same float: `64.0`, `0.1`, `1e21`. A NaN keeps
    // only its sign.
    Writer& value(float number) noexcept;
    // Writes the fewest digits that read back to the same double. A NaN keeps only its sign.
    Writer& value(double number) noexcept;
    // Writes a number with the base and suffix that it was given.
    Writer& value(const Number& number) noexcept;
    // Writes a character, such as `'a'`. A surrogate is an error.
    template <std::same_as<char32_t> T>
    Writer& value(T code_point) noexcept {
        return character(code_point);
    }
    // A char may be meant as a number, a byte or a character. For a character, write U'a'.
    Writer& value(char) = delete;
    // Writes a string, which must be UTF-8. Line breaks and control characters become escapes.
    Writer& value(std::string_view text) noexcept;
    // Writes a byte string, such as `b"ab\xFF"`.
    Writer& value(Bytes bytes) noexcept;
    // Writes a copy of a parsed value, with its names and spellings and without its comments. With
    // Layout::automatic, what is short stays on one line. A missing value passes on its error.
    Writer& value(const Value& parsed, Layout layout = Layout::automatic) noexcept;

    // Writes a bare name, such as `Sword`. It gets `r#` if it needs it, as in `r#None`.
    Writer& name(std::string_view name) noexcept;
    // Writes `None`.
    Writer& none() noexcept { return token("None"); }
    // Writes `()`.
    Writer& unit() noexcept { return token("()"); }
    // Writes `start..end`. Pass {} for a bound that is left out.
    Writer& range(const Number& start, const Number& end) noexcept;
    // Writes `start..=end`. Pass {} for a start that is left out.
    Writer& inclusive_range(const Number& start, const Number& end) noexcept;

    // Writes a comment before what comes next. Any bytes stay inside it: each line gets its own
    // `//`, and control characters and what is not UTF-8 become escapes. Where the line must go
    // on, it is a `/* */` comment.
    Writer& comment(std::string_view text) noexcept;
    // Writes a comment at the end of the line that was written last, escaped as by comment().
    Writer& trailing_comment(std::string_view text) noexcept;
    // Puts an empty line before what comes next, where items have lines of their own.
    Writer& blank_line() noexcept;

    // Makes `error` the writer's error, unless it has one. For code that writes on others' behalf.
    Writer& fail(Diagnostic error) noexcept;
    // Whether the writer has had no error so far.
    [[nodiscard]] bool ok() const noexcept { return status_.ok() && !out_.failed(); }
    // The extensions that the text is read with: those of the options and those of enable().
    [[nodiscard]] Extensions extensions() const noexcept { return extensions_; }

    // Hands over the text, once exactly one value is complete, or else gives the writer's error.
    // The writer is then as after clear().
    Result<Buffer> finish() noexcept;
    // Shows the finished text, or gives the writer's error. The text stays in the writer, and is
    // valid until the next call.
    Result<std::string_view> text() & noexcept;
    // Drops the text and any error, and keeps the options and the memory.
    void clear() noexcept;

private:
    friend struct detail::WriterSteps;

    // What may come next. The states before `field` take a value.
    enum class Expect : std::uint8_t {
        item,
        field_value,
        entry_value,
        only_item,
        key,
        root,
        field,
        end,
        failed
    };

    // The part of `white_space_` that goes before the next token.
    struct alignas(4) Lead {
        std::uint16_t offset = 0;
        std::uint16_t size = 0;
    };

    // An open container, or the file around the root.
    struct Frame {
        std::size_t opened_at = 0;  // the size of the text after its bracket
        Lead item_lead{};
        Expect resume = Expect::root;  // what its parent expected
        char closer = 0;
        bool has_lines = false;
        bool allows_lines = false;
    };

    // A lead up to this size is copied whole, at a fixed size, which needs no call.
    static constexpr std::size_t short_lead = 32;
    // Room beyond a token's own size: that copy, an `r#`, and a bracket or a comma.
    static constexpr std::size_t slack = short_lead + 8;

    // Whether put_short_lead() and a token of `size` bytes can be written as things stand.
    [[nodiscard]] bool is_ready(std::size_t size) const noexcept;
    char* put_short_lead() noexcept;
    Writer& end_field_name(char* at) noexcept;
    Writer& token(std::string_view spelling) noexcept;
    Writer& integer(std::uint64_t magnitude, bool negative) noexcept;
    Writer& character(char32_t code_point) noexcept;

    detail::Output out_;
    Expect expect_ = Expect::root;
    Lead lead_;
    Lead space_;
    Frame frame_;
    std::uint32_t level_ = 0;  // the open containers that have lines
    detail::Array<Frame> parents_;
    Result<> status_;
    Extensions extensions_;
    Extensions default_extensions_;
    Style style_;
    std::uint8_t line_end_size_;
    std::uint8_t indent_size_ = 0;
    bool has_valid_options_;
    // A space, two line endings and the deepest indentation: every lead is a slice of it.
    char white_space_[5 + 16 * max_indent_depth] = {};
};

}  // namespace rondo

#include "rondo/detail/writer_inline.h"
