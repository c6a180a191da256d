// Compares one kernel with the plain reader, on generated and broken texts. It needs no fuzzing
// engine and no Rust, so it runs wherever the parser does.

#include <cstdio>

#include "rondo/parser.h"
#include "support/kernel_invariants.h"
#include "support/pull_invariants.h"
#include "tools/text_series.h"

int main(int argc, char** argv) {
    using namespace rondo;
    fuzz::SeriesArguments arguments{.count = 1'000'000};
    if (argc < 2 || !arguments.read(argc - 1, argv + 1)) {
        std::fputs("usage: compare_kernels KERNEL [--count N] [--seed N]\n", stderr);
        return 2;
    }
    // A build that had lost its vectors would otherwise pass.
    const Kernel kernel = best_kernel();
    if (kernel_name(kernel) != argv[1]) {
        std::fprintf(stderr, "this build does not choose the kernel %s\n", argv[1]);
        return 2;
    }

    fuzz::TextSeries series(arguments.seed);
    while (series.count() < arguments.count) {
        const std::string text = series.next();
        std::string problem = fuzz::find_kernel_difference(text, {&kernel, 1});
        // Only the pull reader uses the part of a kernel that skips brackets.
        if (problem.empty()) problem = fuzz::PullCheck(text).on_buffer(fuzz::skip_all);
        if (problem.empty()) continue;
        std::printf("input %s: %s\n    %s\n", std::to_string(series.count()).c_str(),
                    printable(problem).c_str(), printable(text).c_str());
        return 1;
    }
    std::printf("%s agrees with the plain reader on ", argv[1]);
    series.print_sizes();
    return 0;
}
