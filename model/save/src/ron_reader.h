// Reads a dump or a layout, which people edit: a misspelt field is an error, not a lost value.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "rondo/detail/quoting.h"
#include "rondo/result.h"
#include "rondo/value.h"

namespace rondo::detail {

// It keeps the first error, and after it gives zeros and empty values. Test ok() at the end.
class RonReader {
public:
    // `code` is that of the errors that it words itself.
    explicit RonReader(std::string_view code) noexcept : code_(code) {}

    // Requires a struct with no fields but these, and none twice.
    void require_fields(const Value& value, std::initializer_list<std::string_view> names);
    // The value if it is of this kind, or else a missing one. It may be missing to begin with.
    Value optional(const Value& value, Kind kind);
    // A string or a byte string.
    std::string_view bytes(const Value& value);

    template <class T>
    T get(const Value& value) {
        T result{};
        if (ok() && !value.read(result)) fail(value.get<T>().error());
        return result;
    }
    template <class T>
    T get_or(const Value& value, T if_missing) {
        return value ? get<T>(value) : if_missing;
    }

    void fail(const Value& at, std::string message);
    void fail(const Diagnostic& error);
    // Whether it succeeded. If not, its error becomes the reader's, placed at `at`.
    template <class T>
    bool accept(const Result<T>& result, const Value& at) {
        if (!result) fail_at(at, result.error());
        return result.ok();
    }

    [[nodiscard]] bool ok() const noexcept { return status_.ok(); }
    [[nodiscard]] const Diagnostic& error() const noexcept { return status_.error(); }

private:
    void fail_at(const Value& at, Diagnostic error);

    std::string_view code_;
    Result<> status_;
};

}  // namespace rondo::detail
