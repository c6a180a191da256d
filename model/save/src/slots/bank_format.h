#pragma once

#include <cstdint>
#include <span>

#include "rondo/buffer.h"

namespace rondo::detail {

Result<Buffer> encode_slot_bank(std::span<const std::int32_t> values, std::uint64_t layout_hash,
                                std::uint32_t game_version, const Allocator& allocator);

}  // namespace rondo::detail
