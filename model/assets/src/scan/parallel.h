#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

#include "rondo/asset_scan.h"

namespace rondo::detail {

// Calls `work` once for each index below `count`, on the options' threads, and reports progress.
void run_stage(const ScanOptions& options, std::string_view stage, std::size_t count,
               const std::function<void(std::size_t)>& work);

}  // namespace rondo::detail
