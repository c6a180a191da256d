#include "simd/kernel.h"

#include "simd/block.h"
#include "simd/fast_loop.h"
#include "simd/skip_brackets.h"
#include "simd/swar.h"
#include "simd/text_scan.h"

#if defined(RONDO_X86)
#include "simd/avx2.h"
#include "simd/sse2.h"
#if defined(_MSC_VER)
#include <intrin.h>
#endif
#elif defined(RONDO_NEON)
#include "simd/neon.h"
#elif defined(RONDO_SIMD128)
#include "simd/simd128.h"
#endif

namespace rondo {
namespace detail {
namespace {

constexpr KernelTable::Skip skip_nothing = [](const char* at, const char*) noexcept { return at; };
constexpr auto skip_no_brackets = [](const char* at, const char*, std::uint64_t*) noexcept {
    return at;
};
constexpr KernelTable portable_kernel{skip_nothing, skip_nothing, skip_nothing,
                                      [](Lexer*, Cursor*) noexcept {}, skip_no_brackets};

template <class Simd, char stop, char other_stop>
constexpr KernelTable::Skip skip_to =
    Simd::template noinline<skip_text_blocks<Simd, stop, other_stop>, const char*, const char*>;

template <class Simd>
constexpr KernelTable kernel_of{
    skip_to<Simd, '"', '\\'>, skip_to<Simd, '\n', '\n'>, skip_to<Simd, '*', '/'>,
    Simd::template noinline<FastLoop<Simd>::run, Lexer*, Cursor*>,
    Simd::template noinline<BracketSkipper<Simd>::run, const char*, const char*, std::uint64_t*>};

#if defined(RONDO_X86)

#if defined(_MSC_VER)
bool processor_has_avx2() noexcept {
    static const bool has = [] {
        int basic[4];
        int extended[4];
        __cpuid(basic, 1);
        __cpuidex(extended, 7, 0);
        constexpr int avx_xsave_pclmul = 1 << 28 | 1 << 27 | 1 << 1;
        constexpr int avx2_bmi_bmi2 = 1 << 5 | 1 << 3 | 1 << 8;
        // The system has to save the wide registers too.
        return (basic[2] & avx_xsave_pclmul) == avx_xsave_pclmul && (_xgetbv(0) & 6) == 6 &&
               (extended[1] & avx2_bmi_bmi2) == avx2_bmi_bmi2;
    }();
    return has;
}
#else
bool processor_has_avx2() noexcept {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("pclmul");
}
#endif

#endif

}  // namespace

const KernelTable* find_kernel(Kernel kernel) noexcept {
    const bool any = kernel == Kernel::automatic;
#if defined(RONDO_X86)
    if ((any || kernel == Kernel::avx2) && processor_has_avx2()) return &kernel_of<Avx2>;
    if (any || kernel == Kernel::sse2) return &kernel_of<Sse2>;
#elif defined(RONDO_NEON)
    if (any || kernel == Kernel::neon) return &kernel_of<Neon>;
#elif defined(RONDO_SIMD128)
    if (any || kernel == Kernel::simd128) return &kernel_of<Simd128>;
#endif
#if defined(RONDO_SWAR)
    if constexpr (std::endian::native == std::endian::little) {
        if (any || kernel == Kernel::swar) return &kernel_of<Swar>;
    }
#endif
    return any || kernel == Kernel::portable ? &portable_kernel : nullptr;
}

}  // namespace detail

bool is_supported(Kernel kernel) noexcept { return detail::find_kernel(kernel) != nullptr; }

Kernel best_kernel() noexcept {
    for (const Kernel kernel :
         {Kernel::avx2, Kernel::sse2, Kernel::neon, Kernel::simd128, Kernel::swar}) {
        if (is_supported(kernel)) return kernel;
    }
    return Kernel::portable;
}

std::string_view kernel_name(Kernel kernel) noexcept {
    constexpr std::string_view names[] = {"automatic", "portable", "sse2",   "avx2",
                                          "neon",      "swar",     "simd128"};
    return kernel <= Kernel::simd128 ? names[static_cast<std::size_t>(kernel)] : "unknown";
}

}  // namespace rondo
