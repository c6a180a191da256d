#include <clocale>
#include <cstdlib>

#include "kernels.h"
#include "rondo/format.h"
#include "rondo/json.h"
#include "rondo/writer.h"
#include "support/results.h"

namespace rondo::test {
namespace {

std::string everything_about(const std::string& text) {
    const Document document = parsed(text);
    Writer writer;
    writer.begin_list().value(1234.5).value(1234567).value(1e-7F).end();
    return outcome(text, best_kernel()) + outcome(text, Kernel::portable) +
           outcome(std::string(2000, '\n') + "?", best_kernel()) +
           std::string(to_json(document.root())->view()) + std::string(format(document)->view()) +
           std::string(writer.finish()->view());
}

}  // namespace

TEST(Locale, ADecimalCommaChangesNothing) {
    const std::string text =
        with_room("[1234.5, 1_000.25e-3, 0.1f32, 12345678901234567890.5, 1234567]");
    const std::string expected = everything_about(text);
    // musl accepts any locale's name, and keeps the point.
    if (std::setlocale(LC_ALL, "de_DE.UTF-8") == nullptr ||
        std::localeconv()->decimal_point[0] != ',') {
        std::setlocale(LC_ALL, "C");
        ASSERT_EQ(std::getenv("RONDO_REQUIRE_LOCALE"), nullptr) << "de_DE.UTF-8 is missing";
        GTEST_SKIP() << "de_DE.UTF-8 is missing";
    }
    EXPECT_EQ(everything_about(text), expected);
    std::setlocale(LC_ALL, "C");
}

}  // namespace rondo::test
