// Every kernel that this processor runs gives what the portable one gives.

#include <vector>

#include "rondo/parser.h"
#include "support/kernel_invariants.h"
#include "support/require.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace rondo;
    const std::string_view text = fuzz::as_text(data, size);
    std::vector<Kernel> supported;
    for (const Kernel kernel :
         {Kernel::swar, Kernel::sse2, Kernel::avx2, Kernel::neon, Kernel::simd128}) {
        if (is_supported(kernel)) {
            supported.push_back(kernel);
            continue;
        }
        const Result<Document> refused = parse(Buffer::borrow(text), {.kernel = kernel});
        FUZZ_REQUIRE(refused.error().code == "unsupported-kernel" && kernel != best_kernel());
    }
    FUZZ_REQUIRE_NONE(fuzz::find_kernel_difference(text, supported));
    return 0;
}
