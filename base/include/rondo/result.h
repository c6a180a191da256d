// A value or the error that prevented it. Rondo reports every failure this way.
#pragma once

#include <type_traits>
#include <utility>

#include "rondo/diagnostic.h"
#include "rondo/export.h"

namespace rondo {

// The `out-of-memory` error. Neither it nor a Result that holds it allocates.
[[nodiscard]] RONDO_API const Diagnostic& out_of_memory() noexcept;

template <class T = void>
class Result;

// Success or an error, in one pointer. `return {};` is success.
template <>
class [[nodiscard]] Result<void> {
public:
    Result() noexcept = default;
    // With no memory to hold the error, the result holds `out-of-memory` instead.
    Result(const Diagnostic& error) noexcept : error_(hold(error)) {}
    Result(Diagnostic&& error) noexcept : error_(hold(std::move(error))) {}
    Result(const Result& other) noexcept : error_(other.ok() ? nullptr : hold(*other.error_)) {}
    Result(Result&& other) noexcept : error_(std::exchange(other.error_, nullptr)) {}
    Result& operator=(Result other) noexcept {
        std::swap(error_, other.error_);
        return *this;
    }
    ~Result() {
        if (error_ != nullptr) drop(error_);
    }

    [[nodiscard]] bool ok() const noexcept { return error_ == nullptr; }
    explicit operator bool() const noexcept { return ok(); }
    // After a success, a diagnostic with no code and no message.
    [[nodiscard]] const Diagnostic& error() const noexcept { return ok() ? no_error() : *error_; }

private:
    RONDO_API static const Diagnostic* hold(const Diagnostic& error) noexcept;
    RONDO_API static const Diagnostic* hold(Diagnostic&& error) noexcept;
    RONDO_API static void drop(const Diagnostic* error) noexcept;
    RONDO_API static const Diagnostic& no_error() noexcept;

    const Diagnostic* error_ = nullptr;
};

// After a failure the value is `T{}`, so forgetting to test is never undefined behaviour.
template <class T>
class [[nodiscard]] Result {
public:
    Result(const T& value) : value_(value) {}
    Result(T&& value) noexcept(std::is_nothrow_move_constructible_v<T>)
        : value_(std::move(value)) {}
    Result(const Diagnostic& error) : value_(), status_(error) {}
    Result(Diagnostic&& error) : value_(), status_(std::move(error)) {}

    [[nodiscard]] bool ok() const noexcept { return status_.ok(); }
    // Whether it succeeded, also for a Result<bool>.
    explicit operator bool() const noexcept { return ok(); }
    [[nodiscard]] const Diagnostic& error() const noexcept { return status_.error(); }

    [[nodiscard]] T& operator*() & noexcept { return value_; }
    [[nodiscard]] const T& operator*() const& noexcept { return value_; }
    // By value, so that `for (auto x : *make())` does not dangle.
    [[nodiscard]] T operator*() && { return std::move(value_); }
    [[nodiscard]] T* operator->() noexcept { return &value_; }
    [[nodiscard]] const T* operator->() const noexcept { return &value_; }

private:
    T value_;
    Result<void> status_;
};

}  // namespace rondo
