// Every kernel that this processor runs gives what the portable one gives.

#include <algorithm>
#include <vector>

#include "rondo/parser.h"
#include "support/require.h"

namespace {

using namespace rondo;

void check_same(const Document& a, const Document& b) {
    FUZZ_REQUIRE(equal(a.root(), b.root()));
    FUZZ_REQUIRE(std::equal(a.comments().begin(), a.comments().end(), b.comments().begin(),
                            b.comments().end()));
    FUZZ_REQUIRE(
        std::equal(a.headers().begin(), a.headers().end(), b.headers().begin(), b.headers().end()));
    for (const Value value : a.root().subtree()) {
        const Value other = b.value(value.id());
        FUZZ_REQUIRE(value.span() == other.span() && value.field_span() == other.field_span());
    }
}

void check_same(const Diagnostic& a, const Diagnostic& b) {
    FUZZ_REQUIRE(a.code == b.code && a.message == b.message);
    FUZZ_REQUIRE(a.place.offset == b.place.offset && a.place.length == b.place.length);
}

void check_kernels(std::string_view text) {
    const Result<Document> expected = parse(Buffer::borrow(text), {.kernel = Kernel::portable});
    for (const Kernel kernel : {Kernel::swar, Kernel::sse2, Kernel::avx2, Kernel::neon}) {
        const Result<Document> found = parse(Buffer::borrow(text), {.kernel = kernel});
        if (!is_supported(kernel)) {
            FUZZ_REQUIRE(found.error().code == "unsupported-kernel" && kernel != best_kernel());
            continue;
        }
        FUZZ_REQUIRE_WITH(found.ok() == expected.ok(), kernel_name(kernel));
        found ? check_same(*found, *expected) : check_same(found.error(), expected.error());
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    // A short text is read from a padded copy, and so are the last 144 bytes of a long one. Spaces
    // around a short input move the change from reading in place to that copy into its middle.
    constexpr std::size_t short_size = 1024;
    constexpr std::size_t copied = 144;
    const std::string_view text = fuzz::as_text(data, size);
    check_kernels(text);
    if (size > short_size) return 0;
    std::vector<char> longer(short_size + size + copied - std::min(size / 2, copied), ' ');
    std::copy(text.begin(), text.end(), longer.begin() + short_size);
    check_kernels({longer.data(), longer.size()});
    return 0;
}
