#pragma once

#include <cstdint>

#include "engine/exec/portable.h"
#include "engine/graph/csr.h"

namespace weft::cuda {

/// The total is spread over this many counters, so that blocks seldom wait for one.
inline constexpr unsigned kSquareCounters = 256;

/// Adds the 4-cycles whose first vertex is before `end_start` to the counters. If the graph has too
/// many vertices for that to pay, it adds nothing and returns false.
bool add_hub_squares(Context& context, GraphView graph, Vertex end_start, std::uint64_t* counters);

}  // namespace weft::cuda
