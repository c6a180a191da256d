// A `.8xv` file is refused with an offset, or goes to RON and back unchanged. The first byte says
// which variable's payload the rest is; any other input is a whole file.
#include "rondo/mexp/save.h"
#include "rondo/parser.h"
#include "support/mexp_input.h"
#include "support/require.h"

namespace {

std::string mexp_file_from(std::string_view input) {
    constexpr std::string_view names[] = {"MEXPWORL", "MEXPSAVE", "MEEMAP", "MECENT", "MEEPTR"};
    const std::size_t choice = input.empty() ? SIZE_MAX : static_cast<std::uint8_t>(input[0]);
    if (choice >= std::size(names)) return std::string(input);
    return rondo::fuzz::as_8xv(names[choice], input.substr(1));
}

void require_a_sound_start(const std::string& file, bool is_sound) {
    const auto world = rondo::mexp::read_world(file);
    if (!world) return;
    FUZZ_REQUIRE(*rondo::mexp::write_world(*world) == file);
    auto save = rondo::mexp::Save::start(*world);
    FUZZ_REQUIRE(save.ok() == is_sound || save.error().code == "mexp-too-large");
    if (save) FUZZ_REQUIRE(rondo::mexp::Save::read(save->bytes(), *world));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace rondo;
    const std::string file = mexp_file_from(fuzz::as_text(data, size));
    bool is_sound = true;
    for (const Diagnostic& finding : mexp::inspect(file)) {
        FUZZ_REQUIRE(finding.place.offset <= file.size());
        is_sound = is_sound && finding.severity != Severity::error;
    }
    const Result<std::string> text = mexp::dump(file);
    FUZZ_REQUIRE(text || !is_sound);
    if (!text) return 0;

    const Result<Document> document = parse(*text);
    const Result<std::string> packed = mexp::pack(document->root());
    FUZZ_REQUIRE_WITH(packed, to_string(packed.error()));
    FUZZ_REQUIRE(*packed == file);
    const Result<std::string> picture = mexp::draw(file);
    FUZZ_REQUIRE(picture || picture.error().code == "mexp-wrong-variable");
    require_a_sound_start(file, is_sound);
    return 0;
}
