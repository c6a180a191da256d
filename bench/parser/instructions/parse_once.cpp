// `parse_once WORKLOAD KERNEL` parses one text for Callgrind to count, and prints how many bytes it
// read. It prints nothing if this processor lacks the kernel.
#include <cstdio>

#include "parser/workloads.h"
#include "rondo/parser.h"

extern "C" [[gnu::noinline]] bool counted_parse(const std::string* text, std::size_t times,
                                                rondo::Kernel kernel) {
    rondo::Parser parser({.kernel = kernel});
    while (times != 0 && parser.parse(rondo::Buffer::borrow(*text))) --times;
    return times == 0;
}

namespace {

// So short that the work before the first token is a large part of its parse.
std::string short_text() {
    return R"(#![enable(implicit_some)]
// The window.
(
    title: "Cave",
    size: (1280, 720),
)
)";
}

}  // namespace

int main(int argc, char** argv) {
    using namespace rondo;
    using namespace rondo::bench;
    if (argc != 3) return 2;
    for (const Workload& workload :
         {level_workload(5), minified_workload(), float_workload(), string_workload(),
          comment_workload(), exponent_workload(), long_float_workload(), suffix_workload(),
          table_workload(), Workload{"short", short_text, {}}}) {
        for (const Kernel kernel :
             {Kernel::portable, Kernel::swar, Kernel::sse2, Kernel::avx2, Kernel::neon}) {
            if (!workload.name.starts_with(argv[1]) || kernel_name(kernel) != argv[2]) continue;
            if (!is_supported(kernel)) return 0;
            const std::string text = workload.ron();
            // A short text is parsed again and again, or the allocator would be what is counted.
            const std::size_t times = 1 + 100'000 / text.size();
            std::printf("%zu\n", text.size() * times);
            return counted_parse(&text, times, kernel) ? 0 : 1;
        }
    }
    return 2;
}
