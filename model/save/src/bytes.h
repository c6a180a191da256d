// Little-endian integers, and errors that point into a binary file.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "rondo/diagnostic.h"

namespace rondo::detail {

// The caller has checked that sizeof(T) bytes lie at `at`.
template <class T>
constexpr T load_le(const char* at) noexcept {
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i < sizeof(T); ++i) {
        bits |= std::uint64_t{static_cast<std::uint8_t>(at[i])} << (8 * i);
    }
    return static_cast<T>(bits);
}

// Returns the end of what it wrote. T is never deduced, since it decides the layout.
template <class T>
constexpr char* store_le(char* at, std::type_identity_t<T> value) noexcept {
    for (std::size_t i = 0; i < sizeof(T); ++i) {
        at[i] = static_cast<char>(static_cast<std::uint64_t>(value) >> (8 * i));
    }
    return at + sizeof(T);
}

template <class T>
void append_le(std::string& out, std::type_identity_t<T> value) {
    char bytes[sizeof(T)];
    store_le<T>(bytes, value);
    out.append(bytes, sizeof(T));
}

// Reads fields in order. One that passes the end reads as zero or empty, and so do all after it,
// so a run of reads needs one test of overran(). offset() then stays at the field that did not fit.
class ByteCursor {
public:
    ByteCursor() noexcept : ByteCursor(std::string_view()) {}
    explicit ByteCursor(std::string_view bytes, std::size_t offset = 0) noexcept
        : bytes_(bytes), offset_(offset), overran_(offset > bytes.size()) {}

    std::string_view take(std::uint64_t size) noexcept {
        overran_ = overran_ || size > left();
        if (overran_) return {};
        const std::string_view taken = bytes_.substr(offset_, static_cast<std::size_t>(size));
        offset_ += taken.size();
        return taken;
    }
    template <class T>
    T read() noexcept {
        const std::string_view field = take(sizeof(T));
        return overran_ ? T{} : load_le<T>(field.data());
    }

    [[nodiscard]] std::size_t offset() const noexcept { return offset_; }
    [[nodiscard]] std::size_t left() const noexcept {
        return overran_ ? 0 : bytes_.size() - offset_;
    }
    [[nodiscard]] bool overran() const noexcept { return overran_; }

private:
    std::string_view bytes_;
    std::size_t offset_;
    bool overran_;
};

// `code` is a string literal.
inline Diagnostic byte_error(std::string_view code, std::string message, std::string_view file,
                             std::uint64_t offset, std::uint64_t length = 1) {
    return {code, std::move(message), {std::string(file), offset, length}};
}

}  // namespace rondo::detail
