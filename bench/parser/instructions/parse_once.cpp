// `parse_once WORKLOAD KERNEL` parses one text for Callgrind to count, and prints its size.
// It prints nothing if this processor lacks the kernel.
#include <cstdio>

#include "parser/workloads.h"
#include "rondo/parser.h"

extern "C" [[gnu::noinline]] bool counted_parse(const std::string* text, rondo::Kernel kernel) {
    return rondo::parse(rondo::Buffer::borrow(*text), {.kernel = kernel}).ok();
}

int main(int argc, char** argv) {
    using namespace rondo;
    using namespace rondo::bench;
    if (argc != 3) return 2;
    for (const Workload& workload : {level_workload(5), minified_workload(), float_workload(),
                                     string_workload(), comment_workload()}) {
        for (const Kernel kernel :
             {Kernel::portable, Kernel::swar, Kernel::sse2, Kernel::avx2, Kernel::neon}) {
            if (!workload.name.starts_with(argv[1]) || kernel_name(kernel) != argv[2]) continue;
            if (!is_supported(kernel)) return 0;
            const std::string text = workload.ron();
            std::printf("%zu\n", text.size());
            return counted_parse(&text, kernel) ? 0 : 1;
        }
    }
    return 2;
}
