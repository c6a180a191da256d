// The WebAssembly SIMD kernel, for a build with -msimd128. See block.h.
#pragma once

#include <wasm_simd128.h>

#include "simd/block.h"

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
    static Mask blank(const char* at) noexcept {
        return both(at, [](v128_t bytes) {
            return wasm_v128_or(wasm_v128_or(is(bytes, ' '), is(bytes, '\r')),
                                within(bytes, '\t', 2));
        });
    }
    static Mask digit(const char* at) noexcept {
        return both(at, [](v128_t bytes) { return within(bytes, '0', 10); });
    }
    static Mask word(const char* at) noexcept {
        return both(at, [](v128_t bytes) {
            const v128_t letter = within(wasm_v128_or(bytes, all(0x20)), 'a', 26);
            return wasm_v128_or(letter, wasm_v128_or(within(bytes, '0', 10), is(bytes, '_')));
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
    template <class Test>
    static Mask both(const char* at, Test test) noexcept {
        return static_cast<Mask>(wasm_i8x16_bitmask(test(wasm_v128_load(at)))) |
               static_cast<Mask>(wasm_i8x16_bitmask(test(wasm_v128_load(at + 16)))) << 16;
    }
};

}  // namespace rondo::detail
