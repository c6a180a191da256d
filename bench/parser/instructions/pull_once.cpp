// `pull_once WALK KERNEL` pulls the level for Callgrind to count, and prints its size.
// It prints nothing if this processor lacks the kernel.
#include <cstdio>

#include "harness/level.h"
#include "parser/pull/walks.h"

extern "C" [[gnu::noinline]] bool counted_pull(const std::string* text, rondo::Kernel kernel,
                                               rondo::bench::Walk walk) {
    rondo::PullReader reader(rondo::Buffer::borrow(*text), {.kernel = kernel});
    return walk(reader) != 0 && reader.finish().ok();
}

int main(int argc, char** argv) {
    using namespace rondo;
    using namespace rondo::bench;
    if (argc != 3) return 2;
    const std::pair<std::string_view, Walk> walks[] = {
        {"pull-values", pull_every_value},
        {"pull-names", pull_names},
        {"pull-skip",
         [](PullReader& all) -> std::uint64_t { return all.next() && all.skip() ? 1 : 0; }}};
    for (const auto& [name, walk] : walks) {
        for (const Kernel kernel : {Kernel::swar, Kernel::sse2, Kernel::avx2, Kernel::neon}) {
            if (name != argv[1] || kernel_name(kernel) != argv[2]) continue;
            if (!is_supported(kernel)) return 0;
            const std::string text = level_ron(5'000);
            std::printf("%zu\n", text.size());
            return counted_pull(&text, kernel, walk) ? 0 : 1;
        }
    }
    return 2;
}
