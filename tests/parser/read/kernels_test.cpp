#include "kernels.h"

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
    EXPECT_NE(best_kernel(), Kernel::portable);
#elif defined(__aarch64__) || defined(_M_ARM64)
    EXPECT_EQ(best_kernel(), Kernel::neon);
#endif
    EXPECT_TRUE(is_supported(best_kernel()));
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
