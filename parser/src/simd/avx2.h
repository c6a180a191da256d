// The AVX2 kernel. See block.h.
#pragma once

#include <immintrin.h>
#if defined(_MSC_VER) && defined(__clang__)
// clang-cl's <immintrin.h> leaves out what the whole build is not compiled for. Each of these needs
// the one before.
// clang-format off
#include <smmintrin.h>
#include <wmmintrin.h>
#include <avxintrin.h>
#include <avx2intrin.h>
// clang-format on
#endif

#include "simd/block.h"
#include "simd/text_scan.h"

// Only these functions are compiled for AVX2, so a default build runs on any x86-64.
#if defined(_MSC_VER) && !defined(__clang__)
#define RONDO_AVX2
#else
#define RONDO_AVX2 [[gnu::target("avx2,bmi,bmi2,pclmul")]]
#endif

namespace rondo::detail {

class Avx2 : public MaskLengths<Avx2> {
public:
    static constexpr bool has_wide_vectors = true;

    template <char c>
    RONDO_AVX2 static Mask equal(const char* at) noexcept {
        return bits(_mm256_cmpeq_epi8(load(at), all<c>()));
    }
    template <char c>
    RONDO_AVX2 static Mask above(const char* at) noexcept {
        return bits(_mm256_cmpgt_epi8(load(at), all<c>()));
    }
    RONDO_AVX2 static Mask high(const char* at) noexcept { return bits(load(at)); }
    RONDO_AVX2 static Mask blank(const char* at) noexcept {
        return bits(among<' ', '\t', '\n', '\r'>(load(at)));
    }
    RONDO_AVX2 static Mask openers(const char* at) noexcept {
        return bits(
            _mm256_or_si256(among<'(', '['>(load(at)), _mm256_cmpeq_epi8(load(at), all<'{'>())));
    }
    RONDO_AVX2 static Mask closers(const char* at) noexcept {
        return bits(
            _mm256_or_si256(among<')', ']'>(load(at)), _mm256_cmpeq_epi8(load(at), all<'}'>())));
    }
    RONDO_AVX2 static Mask token_marks(const char* at) noexcept {
        return bits(among<'/', '\'', '#'>(load(at)));
    }
    // A multiplication without carries adds each bit into all the bits above it.
    RONDO_AVX2 static std::uint64_t running_parity(std::uint64_t bits) noexcept {
        const __m128i product = _mm_clmulepi64_si128(
            _mm_set_epi64x(0, static_cast<long long>(bits)), _mm_set1_epi8(-1), 0);
        std::memcpy(&bits, &product, sizeof bits);
        return bits;
    }
    RONDO_AVX2 static Mask digit(const char* at) noexcept {
        return bits(among<'0', '1', '2', '3', '4', '5', '6', '7', '8', '9'>(load(at)));
    }
    RONDO_AVX2 static Mask string_stops(const char* at) noexcept {
        return bits(_mm256_or_si256(among<'"', '\\'>(load(at)), load(at)));
    }
    RONDO_AVX2 static Mask punctuation(const char* at) noexcept {
        return bits(among<',', '(', ')', '\n', '\r'>(load(at)));
    }
    RONDO_AVX2 static std::size_t first(Mask mask) noexcept { return _tzcnt_u32(mask); }
    RONDO_AVX2 static std::size_t run_length(Mask mask) noexcept {
#if defined(__x86_64__)
        return _tzcnt_u64(~std::uint64_t{mask});  // The wide result needs no extending.
#else
        return first(~mask);
#endif
    }

    // One string instruction does what takes a dozen otherwise, and most words need only one.
    RONDO_AVX2 static std::size_t word_length(const char* at) noexcept {
        const std::size_t length = half_word_length(at);
        if (length == 16) [[unlikely]] {
            return length + half_word_length(at + 16);
        }
        return length;
    }

    RONDO_AVX2 static std::uint64_t integer(const char* at, std::size_t length) noexcept {
        return join_digits(at, load_half(right_aligned + length));
    }
    // The places before the fraction each take the byte one further left, which drops the point.
    RONDO_AVX2 static std::uint64_t without_point(const char* at, std::size_t length,
                                                  std::size_t fraction) noexcept {
        return join_digits(at, _mm_add_epi8(load_half(right_aligned + length),
                                            load_half(one_further_left + fraction)));
    }

    // These functions cannot be forced inline into templates that lack their target, and GCC stops
    // inlining by itself once a file has grown enough.
    template <auto function, class... Arguments>
    RONDO_AVX2 RONDO_NOINLINE RONDO_FLATTEN static auto noinline(Arguments... arguments) noexcept {
        return function(arguments...);
    }

private:
    friend class Utf8Check<Avx2>;

    // Sliding windows of indices for a shuffle, in which a negative one gives a zero.
    static constexpr signed char right_aligned[32] = {
        -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1,  //
        0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15};
    static constexpr signed char one_further_left[32] = {-1, -1, -1, -1, -1, -1, -1, -1,
                                                         -1, -1, -1, -1, -1, -1, -1, -1};

    RONDO_AVX2 static __m256i load(const char* at) noexcept {
        return _mm256_loadu_si256(reinterpret_cast<const __m256i*>(at));
    }
    RONDO_AVX2 static __m128i load_half(const void* at) noexcept {
        return _mm_loadu_si128(static_cast<const __m128i*>(at));
    }
    RONDO_AVX2 static unsigned half_word_length(const char* at) noexcept {
        const __m128i ranges =
            _mm_setr_epi8('a', 'z', 'A', 'Z', '0', '9', '_', '_', 0, 0, 0, 0, 0, 0, 0, 0);
        constexpr int first_outside = _SIDD_CMP_RANGES | _SIDD_NEGATIVE_POLARITY;
        return static_cast<unsigned>(_mm_cmpistri(ranges, load_half(at), first_outside));
    }
    RONDO_AVX2 static Mask bits(__m256i bytes) noexcept {
        return static_cast<Mask>(_mm256_movemask_epi8(bytes));
    }

    template <char c>
    RONDO_AVX2 static __m256i all() noexcept {
#if defined(__GNUC__) && !defined(__clang__)
        // GCC would build the constant again at each use, in three instructions. This is one load.
        constexpr auto word = static_cast<long long>(0x0101010101010101ULL * (c & 0xFF));
        static constexpr __m256i bytes{word, word, word, word};
        return *static_cast<const volatile __m256i*>(&bytes);
#else
        return _mm256_set1_epi8(c);
#endif
    }

    // The members differ in their low four bits, so in a table indexed by those bits only a member
    // finds itself.
    template <char... members>
    RONDO_AVX2 static __m256i among(__m256i bytes) noexcept {
        struct Table {
            alignas(32) char bytes[32] = {'\x7F'};
        };
        static constexpr Table table = [] {
            Table filled;
            filled.bytes[16] = filled.bytes[0];
            ((filled.bytes[members & 15] = filled.bytes[16 + (members & 15)] = members), ...);
            return filled;
        }();
        return _mm256_cmpeq_epi8(_mm256_shuffle_epi8(load(table.bytes), bytes), bytes);
    }

    // Moves the digits to their places, then joins them into pairs, fours and eights.
    RONDO_AVX2 static std::uint64_t join_digits(const char* at, __m128i places) noexcept {
        // No digit has the bit 0x40. It keeps GCC from building an even vector at each use.
        const __m128i lower_bits = _mm_set_epi64x(0x0F0F0F0F0F0F0F0F, 0x0F0F0F0F0F0F0F4F);
        __m128i sums = _mm_shuffle_epi8(_mm_and_si128(load_half(at), lower_bits), places);
        sums = _mm_maddubs_epi16(
            sums, _mm_setr_epi8(10, 1, 10, 1, 10, 1, 10, 1, 10, 1, 10, 1, 10, 1, 10, 1));
        sums = _mm_madd_epi16(sums, _mm_setr_epi16(100, 1, 100, 1, 100, 1, 100, 1));
        sums = _mm_madd_epi16(_mm_packus_epi32(sums, sums),
                              _mm_setr_epi16(10'000, 1, 10'000, 1, 0, 0, 0, 0));
        return static_cast<std::uint32_t>(_mm_cvtsi128_si32(sums)) * powers_of_ten[8] +
               static_cast<std::uint32_t>(_mm_extract_epi32(sums, 1));
    }
};

// Keiser and Lemire's method. Each kind of fault in a pair of bytes has a bit. Three tables, one
// for each half of the first byte and one for the upper half of the second, say which faults that
// half allows, so a bit that all three have is a fault.
template <>
class Utf8Check<Avx2> {
public:
    static constexpr bool is_cheap = true;

    RONDO_AVX2 Utf8Check() noexcept
        : lower_half_(Avx2::all<15>()),
          below_lead_of_3_(Avx2::all<0xE0 - 0x80>()),
          below_lead_of_4_(Avx2::all<0xF0 - 0x80>()),
          top_bit_(Avx2::all<'\x80'>()),
          last_(_mm256_setzero_si256()) {}

    RONDO_AVX2 Mask faults(const char* at) noexcept {
        const __m256i bytes = Avx2::load(at);
        const __m256i before = _mm256_permute2x128_si256(last_, bytes, 0x21);
        last_ = bytes;
        const __m256i first = _mm256_alignr_epi8(bytes, before, 15);
        const __m256i in_pairs =
            _mm256_and_si256(_mm256_and_si256(look_up(by_first_upper, _mm256_srli_epi16(first, 4)),
                                              look_up(by_first_lower, first)),
                             look_up(by_second_upper, _mm256_srli_epi16(bytes, 4)));
        // Two continuations in a row are right exactly at a character's third and fourth byte.
        const __m256i is_late = _mm256_or_si256(
            _mm256_subs_epu8(_mm256_alignr_epi8(bytes, before, 14), below_lead_of_3_),
            _mm256_subs_epu8(_mm256_alignr_epi8(bytes, before, 13), below_lead_of_4_));
        return ~Avx2::bits(_mm256_cmpeq_epi8(in_pairs, _mm256_and_si256(is_late, top_bit_)));
    }

private:
    // clang-format off
    static constexpr std::uint8_t
        cut = 1,         // a lead, and no continuation
        stray = 2,       // ASCII, and a continuation
        overlong_2 = 4,  // C0 or C1, and a continuation
        overlong_3 = 8,  // E0, and 80 to 9F
        surrogate = 16,  // ED, and A0 to BF
        beyond = 32,     // F4 or more, and 90 to BF
        wrong_4 = 64,    // F0, or F5 or more, and 80 to 8F
        second = 128,    // two continuations
        any = cut | stray | second,
        continues = stray | second | overlong_2,
        above_f4 = any | beyond | wrong_4;
    static constexpr std::uint8_t by_first_upper[16] = {
        stray, stray, stray, stray, stray, stray, stray, stray, second, second, second, second,
        cut | overlong_2, cut, cut | overlong_3 | surrogate, cut | beyond | wrong_4};
    static constexpr std::uint8_t by_first_lower[16] = {
        any | overlong_2 | overlong_3 | wrong_4, any | overlong_2, any, any, any | beyond,
        above_f4, above_f4, above_f4, above_f4, above_f4, above_f4, above_f4, above_f4,
        above_f4 | surrogate, above_f4, above_f4};
    static constexpr std::uint8_t by_second_upper[16] = {
        cut, cut, cut, cut, cut, cut, cut, cut,
        continues | overlong_3 | wrong_4, continues | overlong_3 | beyond,
        continues | surrogate | beyond, continues | surrogate | beyond, cut, cut, cut, cut};
    // clang-format on

    RONDO_AVX2 __m256i look_up(const std::uint8_t* table, __m256i halves) const noexcept {
        return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(Avx2::load_half(table)),
                                   _mm256_and_si256(halves, lower_half_));
    }

    // Constants, which stay in registers from block to block.
    __m256i lower_half_;
    __m256i below_lead_of_3_;
    __m256i below_lead_of_4_;
    __m256i top_bit_;

    __m256i last_;
};

}  // namespace rondo::detail
