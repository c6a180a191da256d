// RONDO_INLINE puts a function into each caller. RONDO_NOINLINE keeps a rare one out of them.
// RONDO_FLATTEN puts into a function all that it calls, but for the rare ones.
#pragma once

#include <cstddef>
#include <cstdint>

#if defined(_MSC_VER) && !defined(__clang__)
#define RONDO_INLINE __forceinline
#define RONDO_NOINLINE __declspec(noinline)
#define RONDO_FLATTEN
#else
#define RONDO_INLINE [[gnu::always_inline]] inline
#define RONDO_NOINLINE [[gnu::noinline]]
#define RONDO_FLATTEN [[gnu::flatten]]
#endif

namespace rondo::detail {

// Asks for the memory that lies `bytes` after `at`. It is only a hint, so the address need not be
// valid.
inline void prefetch([[maybe_unused]] const void* at, [[maybe_unused]] std::size_t bytes) noexcept {
#if defined(__GNUC__)
    // NOLINTNEXTLINE(performance-no-int-to-ptr): a pointer must not leave its array.
    __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(at) + bytes));
#endif
}

}  // namespace rondo::detail
