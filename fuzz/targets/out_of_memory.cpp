// With any one allocation refused, a job gives `out-of-memory` or its usual result, and frees all
// that it took. The first byte chooses the job, and the rest is its text.

#include <cstdlib>
#include <string>

#include "rondo/edit.h"
#include "rondo/format.h"
#include "rondo/from_json.h"
#include "rondo/json.h"
#include "rondo/parser.h"
#include "rondo/writer.h"
#include "support/require.h"

namespace {

using namespace rondo;

struct Budget {
    std::size_t refused_call = SIZE_MAX;
    std::size_t calls = 0;
    std::size_t live_bytes = 0;

    Allocator allocator() {
        const auto allocate = [](void* context, std::size_t size) -> void* {
            Budget& self = *static_cast<Budget*>(context);
            if (self.calls++ == self.refused_call) return nullptr;
            self.live_bytes += size;
            return std::malloc(size);
        };
        const auto deallocate = [](void* context, void* block, std::size_t size) {
            static_cast<Budget*>(context)->live_bytes -= size;
            std::free(block);
        };
        return {allocate, deallocate, this};
    }
};

Result<Buffer> edit(const Document& document, std::uint8_t choice) {
    const Value last = document.value(document.value_count() - 1);
    Editor editor(document);
    if (choice % 4 == 0) editor.set(last, ron("[\n    1, // one\n]"));
    if (choice % 4 == 1) editor.append(document.root(), last);
    if (choice % 4 == 2) editor.set(document.root(), "key", "text");
    if (choice % 4 == 3) editor.remove(document.root()[std::size_t{0}]);
    return editor.save();
}

Result<Buffer> run_job(std::uint8_t job, std::string_view text, const Allocator& allocator) {
    if (job % 5 == 0) return from_json(text, {.allocator = allocator});
    const Result<Document> document = parse(text, {.file = "input.ron", .allocator = allocator});
    if (!document) return document.error();
    if (job % 5 == 1) return format(*document);
    if (job % 5 == 2) return to_json(document->root());
    if (job % 5 == 3) return edit(*document, job);
    return Writer({.allocator = allocator})
        .enable(document->extensions())
        .value(document->root())
        .finish();
}

std::string outcome_of(std::uint8_t job, std::string_view text, Budget& budget) {
    const Result<Buffer> result = run_job(job, text, budget.allocator());
    return std::string(result ? result->view() : result.error().code);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    if (size == 0) return 0;
    const std::string_view text = fuzz::as_text(data + 1, size - 1);
    Budget unlimited;
    const std::string usual = outcome_of(data[0], text, unlimited);
    FUZZ_REQUIRE(unlimited.live_bytes == 0 && usual != "out-of-memory");
    for (std::size_t call = 0; call < unlimited.calls; ++call) {
        Budget budget{.refused_call = call};
        const std::string outcome = outcome_of(data[0], text, budget);
        FUZZ_REQUIRE_WITH(outcome == usual || outcome == "out-of-memory", outcome);
        FUZZ_REQUIRE(budget.live_bytes == 0);
    }
    return 0;
}
