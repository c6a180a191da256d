// RONDO_INLINE puts a function into each caller. RONDO_NOINLINE keeps a rare one out of them.
// RONDO_FLATTEN puts into a function all that it calls, but for the rare ones.
#pragma once

#if defined(_MSC_VER) && !defined(__clang__)
#define RONDO_INLINE __forceinline
#define RONDO_NOINLINE __declspec(noinline)
#define RONDO_FLATTEN
#else
#define RONDO_INLINE [[gnu::always_inline]] inline
#define RONDO_NOINLINE [[gnu::noinline]]
#define RONDO_FLATTEN [[gnu::flatten]]
#endif
