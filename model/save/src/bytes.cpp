#include "bytes.h"

#include <zlib.h>

namespace rondo::detail {

std::uint32_t crc_of(std::string_view bytes, std::uint32_t before) noexcept {
    // zlib takes a null pointer as a request to start again.
    if (bytes.empty()) return before;
    const auto* data = reinterpret_cast<const Bytef*>(bytes.data());
    return static_cast<std::uint32_t>(crc32_z(before, data, bytes.size()));
}

}  // namespace rondo::detail
