#include "simd/kernel.h"

#include "read/lexer.h"

namespace rondo {
namespace detail {
namespace {

constexpr KernelTable portable_kernel{
    [](const char* at, const char*, char, char) noexcept { return at; },
    [](Lexer&, Cursor&) noexcept {},
};

}  // namespace

const KernelTable* find_kernel(Kernel kernel) noexcept {
    return kernel == Kernel::portable || kernel == Kernel::automatic ? &portable_kernel : nullptr;
}

}  // namespace detail

bool is_supported(Kernel kernel) noexcept { return detail::find_kernel(kernel) != nullptr; }

Kernel best_kernel() noexcept {
    for (const Kernel kernel : {Kernel::avx2, Kernel::sse2, Kernel::neon}) {
        if (is_supported(kernel)) return kernel;
    }
    return Kernel::portable;
}

std::string_view kernel_name(Kernel kernel) noexcept {
    constexpr std::string_view names[] = {"automatic", "portable", "sse2", "avx2", "neon"};
    return kernel <= Kernel::neon ? names[static_cast<std::size_t>(kernel)] : "unknown";
}

}  // namespace rondo
