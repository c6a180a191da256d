// Reads the structs of Rondo's own file formats, and checks their versions. Not API.
//
//     FieldReader in = FieldReader::lenient(document);
//     if (!in.accept_version(root)) return in.error();
//     in.check_fields(root, {"version", "width", "ignore"});
//     const int width = in.get_or(root["width"], 100);
//     for (const Value pattern : in.optional(root["ignore"], Kind::list)) { ... }
//     std::vector<Diagnostic> warnings = in.finish();
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

#include "rondo/detail/collector.h"
#include "rondo/detail/quoting.h"
#include "rondo/document.h"

namespace rondo::detail {

// A field that may be left out: `Some(x)` is `x`, and `None` is missing.
inline Value optional_field(const Value& value) noexcept {
    return value.kind() == Kind::none ? Value() : value.unwrapped();
}

// Whether `value` is a struct. `()` and `Name()` are structs without fields.
inline bool is_struct(const Value& value) noexcept {
    return value.kind() == Kind::structure || value.kind() == Kind::unit ||
           (value.kind() == Kind::tuple && value.empty());
}

// The `version` field of `root`, or 0 if it has none. The error is `newer-version` above `newest`,
// and `bad-version` for what is no integer from 1 up.
RONDO_API Result<std::uint32_t> read_version(const Value& root, std::uint32_t newest = 1);
// Only the `newer-version` error of read_version(), for a caller that judges the rest itself.
RONDO_API Result<> refuse_newer_version(const Value& root, std::uint32_t newest = 1);

// The names that a struct's fields, or a variant, may have. It refers to its argument.
struct KnownNames : std::span<const std::string_view> {
    using span::span;
    KnownNames(std::initializer_list<std::string_view> names) noexcept
        : span(names.begin(), names.size()) {}
};

// A mistake is an unknown name or a value that cannot be used. Every read gives something harmless
// after one, so a caller tests once, at the end. The document must outlive the reader.
class RONDO_API FieldReader : public Collector {
public:
    // For settings and levels, which open in spite of mistakes: each is a warning, and its value
    // is ignored. An optional field may be written as `Some(x)` or `None`.
    static FieldReader lenient(const Document& document, std::size_t limit = 100) noexcept;
    // For files in which an ignored value would be a lost one: the first mistake is an error with
    // `code`, and ends the reading. `any` is a value of the document.
    static FieldReader strict(const Value& any, std::string_view code) noexcept;

    // The error that was reported first.
    [[nodiscard]] const Diagnostic& error() const noexcept { return status().error(); }

    // Whether `root` is a struct with a version up to `newest`; if not, that is an error. Without
    // a `version` it is accepted, with a warning.
    bool accept_version(const Value& root, std::uint32_t newest = 1);
    // Checks that `value` is a struct with no other fields than the `known`. A
    // strict reader also refuses a missing value, and a field that is written twice.
    void check_fields(const Value& value, KnownNames known);
    // The field `name` of `parent`. It is a mistake unless it is written exactly once.
    Value only_field(const Value& parent, std::string_view name);

    // Whether `value` is there and of this kind. Another kind is a mistake, but a missing value is
    // none. `name` is for the message; by default it is that of the value's field.
    bool expect(const Value& value, Kind kind, std::string_view name = {}) {
        if (kind == Kind::structure ? is_struct(value) : value.kind() == kind) return !has_ended();
        if (value) wrong_kind(value, kind, name);
        return false;
    }
    // expect() for a value that must be there.
    bool require(const Value& value, Kind kind);
    // The value of an optional field if it is of this kind, and else a missing one.
    Value optional(const Value& field, Kind kind) {
        const Value value = is_strict() || field.kind() == kind ? field : optional_field(field);
        return expect(value, kind, field.field_name()) ? value : Value();
    }
    // A value that must be there, as Value::get() reads it. After a mistake it is `T{}`.
    template <class T>
    T get(const Value& value) {
        return read_or(value, T{});
    }
    // The value of an optional field, or `fallback` if that is missing or a mistake.
    template <class T>
    T get_or(const Value& field, T fallback) {
        const Value value = is_strict() ? field : optional_field(field);
        return value ? read_or(value, fallback) : fallback;
    }

    // Reports a mistake in `value`, or that `value` is missing. A lenient reader's code for it is
    // `invalid-value`.
    void reject(const Value& value, const std::string& message);
    // Reports that `field` is not among the `known`, and suggests the closest.
    void unknown_field(const Value& field, KnownNames known);
    // Reports that `value` is none of the `known` variants of `what`, such as "type".
    void unknown_variant(const Value& value, std::string_view what, KnownNames known);
    // Whether `result` is a success. If not, its error is reported, placed at `value`.
    template <class T>
    bool accept(const Result<T>& result, const Value& value) {
        if (!result && !has_ended())
            fail(result.error().code, value.span(), result.error().message);
        return result.ok();
    }

private:
    FieldReader(const Value& any, std::size_t limit, std::string_view code) noexcept;

    [[nodiscard]] bool is_strict() const noexcept { return !code_.empty(); }
    [[nodiscard]] bool has_ended() const noexcept { return is_strict() && !ok(); }

    template <class T>
    T read_or(const Value& value, T fallback) {
        if (has_ended() || value.read(fallback)) return fallback;
        failed_read(value, [](const Value& failed) { return Diagnostic(failed.get<T>().error()); });
        return fallback;
    }
    void failed_read(const Value& value, Diagnostic (*explain)(const Value&));
    void wrong_kind(const Value& value, Kind kind, std::string_view name);
    template <class Message>
    void mistake(std::string_view lenient_code, Span span, const Message& message);

    std::string_view code_;  // empty in a lenient reader
};

}  // namespace rondo::detail
