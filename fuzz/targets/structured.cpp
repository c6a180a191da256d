// The input steers the generator, so that every run has valid RON and knows its tree. The text
// is then broken in one place.

#include <vector>

#include "generator/generator.h"
#include "generator/mutators.h"
#include "rondo/parser.h"
#include "support/invariants.h"
#include "support/require.h"

namespace {

// A string has room to spare after its end, where ASan would not notice a read.
std::vector<char> exact_copy(std::string_view text) { return {text.begin(), text.end()}; }

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace rondo;
    fuzz::Random random(fuzz::as_text(data, size));
    const fuzz::Sample sample = fuzz::generate(random);
    const std::vector<char> valid = exact_copy(sample.text);
    Parser parser;
    const Result<Value> root = parser.parse(Buffer::borrow({valid.data(), valid.size()}));
    FUZZ_REQUIRE_WITH(root, to_string(root.error()) + sample.text);
    FUZZ_REQUIRE_NONE(fuzz::find_mismatch(sample, parser.document()));
    FUZZ_REQUIRE_NONE(fuzz::find_violation(parser.document()));

    // The same parser again: nothing of the first text may be left in its memory.
    std::string text = sample.text;
    fuzz::mutate(random, text, sample.text);
    const std::vector<char> broken = exact_copy(text);
    const Result<Value> second = parser.parse(Buffer::borrow({broken.data(), broken.size()}));
    FUZZ_REQUIRE_NONE(second ? fuzz::find_violation(parser.document())
                             : fuzz::find_violation(second.error(), text));
    return 0;
}
