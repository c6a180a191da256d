// The WebAssembly SIMD kernel, for a build with -msimd128. See block.h.
#pragma once

#include <wasm_simd128.h>

#include "simd/block.h"
#include "simd/swar.h"

namespace rondo::detail {

class Simd128 : public BaselineVectorKernel<Simd128> {
public:
    template <char c>
    static Mask equal(const char* at) noexcept {
        return both(at, [](v128_t bytes) { return is(bytes, c); });
    }
    template <char a, char b, char c>
    static Mask any_of(const char* at) noexcept {
        return both(at, [](v128_t bytes) {
            return wasm_v128_or(wasm_v128_or(is(bytes, a), is(bytes, b)), is(bytes, c));
        });
    }
    template <char c>
    static Mask above(const char* at) noexcept {
        return both(at, [](v128_t bytes) { return wasm_i8x16_gt(bytes, all(c)); });
    }
    static Mask high(const char* at) noexcept {
        return both(at, [](v128_t bytes) { return bytes; });
    }
    static Mask digit(const char* at) noexcept {
        return both(at, [](v128_t bytes) { return within(bytes, '0', 10); });
    }

    // Under Node, ordinary registers get through a line's indentation sooner than vectors do.
    RONDO_INLINE static std::size_t blank_length(const char* at) noexcept {
        return Swar::blank_length(at);
    }
    RONDO_INLINE static std::size_t word_length(const char* at) noexcept {
        return length_before(at, [](v128_t bytes) {
            const v128_t letter = within(wasm_v128_or(bytes, all(0x20)), 'a', 26);
            const v128_t other = wasm_v128_or(within(bytes, '0', 10), is(bytes, '_'));
            return mask_of(wasm_v128_or(letter, other)) ^ 0xFFFF;
        });
    }
    RONDO_INLINE static std::size_t plain_length(const char* at) noexcept {
        return length_before(at, [](v128_t bytes) {
            // A byte that is not ASCII has its top bit set already.
            return mask_of(wasm_v128_or(bytes, wasm_v128_or(is(bytes, '"'), is(bytes, '\\'))));
        });
    }

private:
    static v128_t all(int byte) noexcept {
        return wasm_i8x16_splat(static_cast<std::int8_t>(byte));
    }
    static v128_t is(v128_t bytes, char c) noexcept { return wasm_i8x16_eq(bytes, all(c)); }
    // Moves the range to the bottom of the signed bytes, where one comparison finds it.
    static v128_t within(v128_t bytes, int lowest, int count) noexcept {
        return wasm_i8x16_gt(all(count - 128), wasm_i8x16_add(bytes, all(128 - lowest)));
    }
    static Mask mask_of(v128_t bytes) noexcept {
        return static_cast<Mask>(wasm_i8x16_bitmask(bytes));
    }
    template <class Test>
    static Mask both(const char* at, Test test) noexcept {
        return mask_of(test(wasm_v128_load(at))) | mask_of(test(wasm_v128_load(at + 16))) << 16;
    }
    // Most names and strings end in the first half of a block, which spares the second.
    template <class Stops>
    RONDO_INLINE static std::size_t length_before(const char* at, Stops stops) noexcept {
        const Mask early = stops(wasm_v128_load(at));
        return first(early != 0 ? early : stops(wasm_v128_load(at + 16)) << 16);
    }
};

}  // namespace rondo::detail
