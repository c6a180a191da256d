#include "kernels.h"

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
    for (const Run run : {Run{"[1,\n", ' ', "2]"}, Run{"[(", 'a', ": 1)]"}, Run{"[1.", '9', "]"},
                          Run{"[\"", 'a', "\"]"}, Run{"[/*", 'a', "*/]"}}) {
        for (int byte = 0; byte < 256; ++byte) {
            for (const std::size_t place : {std::size_t{2}, std::size_t{7}, std::size_t{8}}) {
                std::string middle(10, run.filler);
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

}  // namespace rondo::test
