#include "kernels.h"

#include <algorithm>
#include <bit>

#include "generator/generator.h"
#include "generator/mutators.h"
#include "support/invariants.h"
#include "support/results.h"

namespace rondo::test {
namespace {

void expect_kernels_agree(const std::string& text) {
    const std::string plain = outcome(text, Kernel::portable);
    for (const Kernel kernel : supported_kernels()) {
        if (kernel == Kernel::portable) continue;
        ASSERT_EQ(outcome(text, kernel), plain) << kernel_name(kernel) << ": " << printable(text);
    }
}

}  // namespace

TEST(Kernels, ADefaultBuildHasAVectorKernel) {
#if defined(__x86_64__) || defined(_M_X64)
    EXPECT_TRUE(best_kernel() == Kernel::avx2 || best_kernel() == Kernel::sse2);
#elif defined(__aarch64__) || defined(_M_ARM64)
    EXPECT_EQ(best_kernel(), Kernel::neon);
#elif defined(__wasm_simd128__)
    EXPECT_EQ(best_kernel(), Kernel::simd128);
#endif
    EXPECT_TRUE(is_supported(best_kernel()));
}

TEST(Kernels, EveryLittleEndianProcessorHasAFastLoop) {
    constexpr bool is_little_endian = std::endian::native == std::endian::little;
    EXPECT_EQ(is_supported(Kernel::swar), is_little_endian);
    EXPECT_EQ(best_kernel() != Kernel::portable, is_little_endian);
    EXPECT_EQ(kernel_name(Kernel::swar), "swar");
    EXPECT_EQ(kernel_name(Kernel::simd128), "simd128");
}

TEST(Kernels, OneThatTheProcessorLacksIsAnError) {
    const Kernel foreign = is_supported(Kernel::neon) ? Kernel::sse2 : Kernel::neon;
    EXPECT_EQ(parse("1", {.kernel = foreign}).error().code, "unsupported-kernel");
}

TEST(Kernels, AgreeOnGeneratedDocumentsWhichLoseNothing) {
    for (std::uint64_t seed = 0; seed < 400; ++seed) {
        fuzz::Random random(seed);
        const std::string text = with_room(fuzz::generate(random, {}).text);
        EXPECT_EQ(fuzz::find_violation(parsed(text)), "") << printable(text);
        expect_kernels_agree(text);
    }
}

TEST(Kernels, AgreeWhereverATextIsCut) {
    const std::string blanks(31, ' ');
    const std::string name(32, 'n');
    const std::string item = "(" + name + ": -123456789012345678" + blanks + "," + blanks + name +
                             ": " + name + "(" + blanks + "\"a\\n" + name + "é\"),\n" + blanks +
                             " a: {1.25: [true]}),";
    const std::string text = "[" + item + item + "]";
    for (std::size_t size = 0; size <= text.size(); ++size)
        expect_kernels_agree(text.substr(0, size));
}

TEST(Kernels, AgreeOnUtf8AtEveryPlaceInABlock) {
    for (const char* bytes :
         {"\xC2\x80", "\xC1\xBF", "\xC3", "\x80", "\xE0\xA0\x80", "\xE0\x9F\xBF", "\xED\x9F\xBF",
          "\xED\xA0\x80", "\xE2\x82", "\xF0\x90\x80\x80", "\xF0\x8F\xBF\xBF", "\xF4\x8F\xBF\xBF",
          "\xF4\x90\x80\x80", "\xF5\x80\x80\x80", "\xF0\x9F\x98", "\xC3\xA9\xA9", "\xFF"}) {
        for (std::size_t before = 26; before < 35; ++before) {
            const std::string text = std::string(before, 'a') + bytes;
            expect_kernels_agree(with_room("[\"" + text + "\"]"));
            expect_kernels_agree(with_room("[\"é" + text + "b\"]"));
            expect_kernels_agree(with_room("[//" + text + "\n]"));
        }
    }
}

// Arithmetic on a whole register must not let one byte carry into the class of the next.
TEST(Kernels, AgreeOnEveryByteInARunOfEachClass) {
    struct Run {
        const char* before;
        char filler;
        const char* after;
    };
    for (const Run run :
         {Run{"[1,\n", ' ', "2]"}, Run{"[1,\n", '\t', "2]"}, Run{"[(", 'a', ": 1)]"},
          Run{"[1.", '9', "]"}, Run{"[\"", 'a', "\"]"}, Run{"[/*", 'a', "*/]"}}) {
        for (int byte = 0; byte < 256; ++byte) {
            for (const std::size_t place : {2U, 7U, 8U, 16U}) {
                std::string middle(std::max<std::size_t>(10, place + 2), run.filler);
                middle[place] = static_cast<char>(byte);
                expect_kernels_agree(with_room(run.before + middle + run.after));
            }
        }
    }
}

TEST(Kernels, AgreeOnIndentationOfEveryKindAndWidth) {
    for (const char* line_end : {"", "\n", "\r\n", "\r", "\n\n", " \n"}) {
        for (const char indent : {' ', '\t'}) {
            std::string text = "[";
            for (std::size_t width = 0; width < 70; ++width) {
                const std::string gap = line_end + std::string(width, indent);
                text.append("[").append(gap).append("1,").append(gap).append("2").append(gap);
                text.append("],");
            }
            expect_kernels_agree(text + "]");
        }
    }
}

TEST(Kernels, AgreeOnDecimalsOfEveryLength) {
    fuzz::Random random(1);
    for (std::size_t whole = 1; whole < 24; ++whole) {
        std::string text = "[";
        for (std::size_t fraction = 0; fraction < 34; ++fraction) {
            text += fraction % 2 == 0 ? "" : "-";
            for (std::size_t i = 0; i < whole + fraction; ++i) {
                text += i == whole ? "." : "";
                text += static_cast<char>('0' + random.below(10));
            }
            text += ", ";
        }
        expect_kernels_agree(with_room(text + "]"));
    }
}

TEST(Kernels, AgreeOnFieldsOfEveryWidth) {
    for (std::size_t length = 1; length < 70; ++length) {
        for (const char* value : {"\"\"", "\"a\\n, b\"", "7", "-1.5", "Name", "true", "(a)"}) {
            const std::string name(length, length % 2 == 0 ? 'n' : 'N');
            std::string text = "(";
            for (const std::size_t spaces : {0U, 1U, 2U, 31U, 32U, 33U, 200U}) {
                text.append(name).append(":").append(spaces, ' ').append(value).append(",");
            }
            expect_kernels_agree(text + ")");
        }
    }
}

TEST(Kernels, AgreeOnWhatParenthesesHold) {
    for (const char* first :
         {"a", "A", "_a", "a(b)", "a: 1", "A: 1", "a : 1", "a: r\"\"", "r#a: 1", "r\"\"", "true",
          "true: 1", "{}", "{a: 1}", "[a]", "é: 1", "a/**/: 1"}) {
        for (const char* rest : {")", ",)", ", b)", ", b: 2)", ""}) {
            expect_kernels_agree(std::string("[(") + first + rest + "]");
            expect_kernels_agree(std::string("[Some(") + first + rest + "]");
        }
    }
}

TEST(Kernels, AgreeOnExponentsAndSuffixes) {
    for (const char* digits : {"0", "-0", "1", "127", "-128", "-129", "256", "1.", "0.0", "-2.5",
                               "16777217.0", "9007199254740993", "9223372036854775807",
                               "-9223372036854775808", "18446744073709551615", "1_0", ".5", "-"}) {
        for (const char* exponent : {"", "e0", "E+5", "e-7", "e22", "e23", "e-45", "e39", "e308",
                                     "e309", "e-324", "e0005", "e1_0", "e", "e-", "e+-1"}) {
            for (const char* suffix : {"", "f32", "f64", "u8", "i8", "u16", "i32", "u64", "i64",
                                       "i128", "u", "u80", "f32x", "_u8", "u8é"}) {
                expect_kernels_agree(std::string("[") + digits + exponent + suffix + ", 1]");
            }
        }
    }
}

TEST(Kernels, RoundAlikeAtEveryPowerOfTen) {
    fuzz::Random random(2);
    for (int exponent = -345; exponent < 310; ++exponent) {
        std::string text = "[";
        for (std::size_t count = 1; count < 22; ++count) {
            std::string digits;
            while (digits.size() < count) digits += static_cast<char>('0' + random.below(10));
            digits.insert(1 + random.below(count), ".");
            text += digits + "e" + std::to_string(exponent) + (count % 3 == 0 ? "f32," : ",");
        }
        expect_kernels_agree(text + "]");
    }
}

// Each lies between two doubles, or two floats, exactly in the middle or next to that.
TEST(Kernels, RoundAlikeNearATie) {
    expect_kernels_agree(
        "[9007199254740993.0, 9007199254740995.0, 9007199254740993.001, 4503599627370496.5, "
        "4503599627370497.5, 4503599627370497.499, 1e23, 8.41e21, 16777217f32, 16777219f32, "
        "16777217.000000001f32, 1.00000005960464478f32, 1.0000000596046447f32, 8388608.5f32]");
}

TEST(Kernels, AgreeOnACommentInEveryGap) {
    const std::string_view text =
        "#![enable(implicit_some)]A(a: [1, Some(B), (c: 2)], b: {\"k\": ()})";
    for (const char* comment : {"//\n", " // é\r\n  ", "/**/", "/*/*/", "/* * / **/", "/*/**/*/",
                                "//a\n//b\n", "/", "/* é */ /* b */"}) {
        for (std::size_t at = 0; at <= text.size(); ++at) {
            const std::string commented = std::string(text).insert(at, comment);
            expect_kernels_agree("//\n" + commented);
            expect_kernels_agree(with_room("//\n" + commented));
        }
    }
}

}  // namespace rondo::test
