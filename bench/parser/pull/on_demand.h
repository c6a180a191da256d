// simdjson's On-Demand, doing what walks.h does, with the parser reused and the text padded. Each
// side fails unless its walk adds up to `expected()`.
#pragma once

#include "peers/peers.h"

namespace rondo::bench {

using MakeSum = std::function<std::uint64_t()>;

Side on_demand_names(const MakeText& make, const MakeSum& expected);
Side on_demand_every_value(const MakeText& make, const MakeSum& expected);

}  // namespace rondo::bench
