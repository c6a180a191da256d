// std::bit_cast, which libc++ lacks before version 14. GCC, Clang and MSVC all have the built-in.
#pragma once

namespace rondo::detail {

template <class To, class From>
[[nodiscard]] constexpr To bit_cast(const From& from) noexcept {
    return __builtin_bit_cast(To, from);
}

}  // namespace rondo::detail
