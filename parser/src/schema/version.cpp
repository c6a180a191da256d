// The one check of a file's `version`.
#include "rondo/detail/field_reader.h"

namespace rondo::detail {

Result<std::uint32_t> read_version(const Value& root, std::uint32_t newest) {
    const Value version = root["version"];
    if (!version) return 0U;
    const WideInteger number = version.get_or(WideInteger{});
    if (number.negative || number == WideInteger{}) {
        return Diagnostic{"bad-version", "`version` must be an integer from 1 up", version.place()};
    }
    if (number.high == 0 && number.low <= newest) return static_cast<std::uint32_t>(number.low);
    return Diagnostic{"newer-version",
                      "this file has version " + printable(version.text(), 60) +
                          ", and this release of Rondo reads only " +
                          (newest == 1 ? "version " : "up to version ") + std::to_string(newest),
                      version.place()};
}

Result<> refuse_newer_version(const Value& root, std::uint32_t newest) {
    const Result<std::uint32_t> version = read_version(root, newest);
    if (version.error().code == "newer-version") return version.error();
    return {};
}

}  // namespace rondo::detail
