#pragma once

#include <cstdint>
#include <vector>

#include "engine/graph/graph.h"

namespace weft {

inline constexpr const char* kSideColumn = "side";

/// Whether each vertex has a `side` of 1 or 2, as in a two-mode graph.
bool has_sides(const Graph& graph);

/// Throws UsageError unless it has_sides().
std::vector<std::uint8_t> sides_of(const Graph& graph);

}  // namespace weft
