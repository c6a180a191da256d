// Reads a text into bound types, writes it again, and writes a second one, which follows a zero
// byte, back into the first.
#include <string>
#include <string_view>
#include <vector>

#include "support/by_value.h"
#include "support/invariants.h"
#include "support/require.h"
#include "support/twins.h"

namespace {

using rondo::twins::Twin;

// Twins are compared by their text, since a NaN is not equal to itself.
std::string twin_text(const Twin& twin, rondo::Extensions extensions = {}) {
    rondo::Writer out({.style = rondo::Style::compact});
    const rondo::Result<rondo::Buffer> text = rondo::write(out.enable(extensions), twin).finish();
    FUZZ_REQUIRE_WITH(text, to_string(text.error()));
    return std::string(text->view());
}

// Writing spells out defaults, which can lie a few levels below what was read.
constexpr rondo::BindOptions shallow_binding{.max_depth = 100};

void require_reads_as(std::string_view text, const Twin& expected) {
    const rondo::Result<Twin> twin = rondo::from_ron<Twin>(text);
    FUZZ_REQUIRE_WITH(twin, std::string(text) + "\n" + to_string(twin.error()));
    FUZZ_REQUIRE_WITH(twin_text(*twin) == twin_text(expected), text);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view input = rondo::fuzz::as_text(data, size);
    const std::string_view first = input.substr(0, input.find('\0'));
    const rondo::Result<rondo::Document> document = rondo::parse(first);
    if (!document) return 0;

    std::vector<rondo::Diagnostic> warnings;
    rondo::BindOptions options = shallow_binding;
    options.warnings = &warnings;
    const rondo::Result<Twin> twin = rondo::read<Twin>(document->root(), options);
    for (const rondo::Diagnostic& warning : warnings) {
        FUZZ_REQUIRE_NONE(rondo::fuzz::find_violation(warning, first));
    }
    if (!twin) {
        FUZZ_REQUIRE_NONE(rondo::fuzz::find_violation(twin.error(), first));
        return 0;
    }
    require_reads_as(twin_text(*twin, rondo::twins::extensions_of(size % 16)), *twin);
    FUZZ_REQUIRE(rondo::write_back(*document, *twin)->view() == first);

    if (first.size() == size) return 0;
    const auto other = rondo::from_ron<Twin>(input.substr(first.size() + 1), shallow_binding);
    if (!other) return 0;
    const rondo::Result<rondo::Buffer> saved = rondo::write_back(*document, *other);
    FUZZ_REQUIRE_WITH(saved, to_string(saved.error()));
    require_reads_as(saved->view(), *other);
    return 0;
}

FUZZ_BY_VALUE(std::string_view("\0", 1))
