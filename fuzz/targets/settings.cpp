// Any bytes as `rondo.ron`, then a zero byte and a path: the settings are refused with a reported
// error, or can be formatted with.
#include "rondo/memory_file_system.h"
#include "rondo/settings_finder.h"
#include "support/by_value.h"
#include "support/require.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace rondo;
    const std::string_view input = fuzz::as_text(data, size);
    const std::string_view text = input.substr(0, input.find('\0'));
    const std::string file =
        "game/" + std::string(input.substr(std::min(text.size() + 1, size), 200));
    MemoryFileSystem files{{"game/rondo.ron", text}};
    SettingsFinder settings(files);

    const Result<FormatOptions> options = settings.format_of("game/a.ron");
    const std::vector<Diagnostic> problems = settings.take_problems();
    const bool has_error = !problems.empty() && problems.back().severity == Severity::error;
    FUZZ_REQUIRE(options.ok() != has_error);
    FUZZ_REQUIRE(!options || format(*parse("(\na: [1],\n)"), *options));

    const bool is_ignored = settings.ignores(file);
    FUZZ_REQUIRE(is_ignored || !settings.ignores_entry(file, false));
    FUZZ_REQUIRE(options || !is_ignored);
    FUZZ_REQUIRE(settings.includes(file) || !file.ends_with("a.ron"));
    FUZZ_REQUIRE(settings.take_problems().empty());
    return 0;
}

FUZZ_BY_VALUE(std::string_view("\0", 1))
