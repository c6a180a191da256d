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
    bool crlf = false;
    // Those that the reader enables by itself. Unlike Writer::enable(), this writes no header.
    Extensions extensions{};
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
    template <detail::PlainInteger T>
    constexpr Number(T value) noexcept : type_(Type::integer) {
        integer_.low = static_cast<std::uint64_t>(value);
        if constexpr (std::is_signed_v<T>) {
            if (value < 0) integer_ = {0, 0 - integer_.low, true};
        }
    }
    constexpr Number(WideInteger value) noexcept : integer_(value), type_(Type::integer) {}
    constexpr Number(float value) noexcept : single_(value), type_(Type::single) {}
    constexpr Number(double value) noexcept : floating_(value), type_(Type::floating) {}

    // An integer in base 16, padded with zeros to `digits`, of which 32 are the most.
    [[nodiscard]] constexpr Number hex(unsigned digits = 1) const noexcept {
        Number number = *this;
        number.hex_digits_ = digits < 1 ? 1 : digits > 32 ? 32 : digits;
        return number;
    }
    // "i8" to "u128" for an integer that fits the type, "f32" or "f64" for a float, or nothing.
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

class RONDO_API Writer {
public:
    explicit Writer(const WriteOptions& options = {}) noexcept;

    // Headers, which come before the value.
    Writer& enable(Extensions extensions) noexcept;
    Writer& type_header(std::string_view type) noexcept;
    Writer& schema_header(std::string_view schema) noexcept;

    // Containers, each closed by end(). A map takes keys and values in turn, and a key stays on
    // one line. `Some` takes one value. A struct without fields is `()` or `Name()`.
    // Here and below, a name gets `r#` if it needs it: `r#max-hp`, or `r#None` for a value.
    // Under `unwrap_variant_newtypes`, a struct or tuple named "Some" is written as `Some(...)`.
    Writer& begin_struct(std::string_view name = {}, Layout layout = Layout::automatic) noexcept;
    Writer& begin_struct(Layout layout) noexcept { return begin_struct({}, layout); }
    Writer& begin_tuple(std::string_view name = {}, Layout layout = Layout::automatic) noexcept;
    Writer& begin_tuple(Layout layout) noexcept { return begin_tuple({}, layout); }
    Writer& begin_list(Layout layout = Layout::automatic) noexcept;
    Writer& begin_map(Layout layout = Layout::automatic) noexcept;
    Writer& begin_some() noexcept;
    Writer& end() noexcept;

    // Names the next value of a struct. The second form also writes that value.
    Writer& field(std::string_view name) noexcept;
    template <class T>
    Writer& field(std::string_view name, const T& content) noexcept {
        return field(name).value(content);
    }
    // The same for a literal, which the compiler can test and copy by itself.
    template <std::size_t size>
    Writer& field(const char (&name)[size]) noexcept;
    template <std::size_t size, class T>
    Writer& field(const char (&name)[size], const T& content) noexcept;

    template <std::same_as<bool> T>
    Writer& value(T boolean) noexcept {
        return token(boolean ? "true" : "false");
    }
    template <detail::PlainInteger T>
    Writer& value(T number) noexcept {
        if constexpr (std::is_signed_v<T>) {
            if (number < 0) return integer(0 - static_cast<std::uint64_t>(number), true);
        }
        return integer(static_cast<std::uint64_t>(number), false);
    }
    // The fewest digits that read back, as the same type, to the same bits: `64.0`, `0.1`, `1e21`.
    // A NaN keeps only its sign.
    Writer& value(float number) noexcept;
    Writer& value(double number) noexcept;
    Writer& value(const Number& number) noexcept;
    template <std::same_as<char32_t> T>
    Writer& value(T code_point) noexcept {
        return character(code_point);
    }
    // A char may be meant as a number, a byte or a character. For a character, write U'a'.
    Writer& value(char) = delete;
    // A string, which must be UTF-8. Line breaks and other control characters become escapes.
    Writer& value(std::string_view text) noexcept;
    Writer& value(Bytes bytes) noexcept;
    // A copy of a parsed value, with its names and spellings and without its comments. With
    // Layout::automatic, what is short stays on one line. A missing value passes on its error.
    Writer& value(const Value& parsed, Layout layout = Layout::automatic) noexcept;

    // A bare name, such as `Sword`.
    Writer& name(std::string_view name) noexcept;
    Writer& none() noexcept { return token("None"); }
    Writer& unit() noexcept { return token("()"); }
    // `start..end` and `start..=end`. Pass {} for a bound that is left out.
    Writer& range(const Number& start, const Number& end) noexcept;
    Writer& inclusive_range(const Number& start, const Number& end) noexcept;

    // Any bytes stay inside their comment: each line gets its own `//`, and control characters
    // and what is not UTF-8 become escapes. Where the line must go on, it is a `/* */` comment.
    Writer& comment(std::string_view text) noexcept;
    // The same, at the end of the line that was written last.
    Writer& trailing_comment(std::string_view text) noexcept;
    // An empty line before what comes next, where items have lines of their own.
    Writer& blank_line() noexcept;

    // Makes `error` the writer's error, unless it has one. For code that writes on others' behalf.
    Writer& fail(Diagnostic error) noexcept;
    [[nodiscard]] bool ok() const noexcept { return status_.ok() && !out_.failed(); }
    // Those of the options and of enable().
    [[nodiscard]] Extensions extensions() const noexcept { return extensions_; }

    // The text, once exactly one value is complete. The writer is then as after clear().
    Result<Buffer> finish() noexcept;
    // The same text, but it stays in the writer, valid until the next call.
    Result<std::string_view> text() & noexcept;
    // Starts again, with the same options and memory.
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
