// The NEON kernel, for little-endian AArch64. See block.h.
#pragma once

#include <arm_neon.h>

#include "simd/block.h"

namespace rondo::detail {

class Neon : public BaselineVectorKernel<Neon> {
public:
    template <char c>
    static Mask equal(const char* at) noexcept {
        return both(at, [](uint8x16_t bytes) { return is(bytes, c); });
    }
    template <char a, char b, char c>
    static Mask any_of(const char* at) noexcept {
        return both(at, [](uint8x16_t bytes) {
            return vorrq_u8(vorrq_u8(is(bytes, a), is(bytes, b)), is(bytes, c));
        });
    }
    template <char c>
    static Mask above(const char* at) noexcept {
        return both(at, [](uint8x16_t bytes) {
            return vcgtq_s8(vreinterpretq_s8_u8(bytes), vdupq_n_s8(static_cast<std::int8_t>(c)));
        });
    }
    static Mask high(const char* at) noexcept {
        return both(at, [](uint8x16_t bytes) { return vcgeq_u8(bytes, vdupq_n_u8(0x80)); });
    }
    static Mask blank(const char* at) noexcept {
        return both(at, [](uint8x16_t bytes) {
            return vorrq_u8(vorrq_u8(is(bytes, ' '), is(bytes, '\r')), within(bytes, '\t', 2));
        });
    }
    static Mask digit(const char* at) noexcept {
        return both(at, [](uint8x16_t bytes) { return within(bytes, '0', 10); });
    }
    static Mask word(const char* at) noexcept {
        return both(at, [](uint8x16_t bytes) {
            const uint8x16_t letter = within(vorrq_u8(bytes, vdupq_n_u8(0x20)), 'a', 26);
            return vorrq_u8(letter, vorrq_u8(within(bytes, '0', 10), is(bytes, '_')));
        });
    }

private:
    static uint8x16_t is(uint8x16_t bytes, char c) noexcept {
        return vceqq_u8(bytes, vdupq_n_u8(static_cast<std::uint8_t>(c)));
    }
    static uint8x16_t within(uint8x16_t bytes, std::uint8_t lowest, std::uint8_t count) noexcept {
        return vcltq_u8(vsubq_u8(bytes, vdupq_n_u8(lowest)), vdupq_n_u8(count));
    }
    // NEON cannot gather top bits, so each byte keeps its own bit and neighbours are added up.
    template <class Test>
    static Mask both(const char* at, Test test) noexcept {
        const auto* bytes = reinterpret_cast<const std::uint8_t*>(at);
        const uint8x16_t weights = vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201));
        uint8x16_t sums = vpaddq_u8(vandq_u8(test(vld1q_u8(bytes)), weights),
                                    vandq_u8(test(vld1q_u8(bytes + 16)), weights));
        sums = vpaddq_u8(sums, sums);
        return vgetq_lane_u32(vreinterpretq_u32_u8(vpaddq_u8(sums, sums)), 0);
    }
};

}  // namespace rondo::detail
