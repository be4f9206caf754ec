#pragma once

#include <cstdint>
#include <vector>

#include "engine/graph/graph.h"

namespace weft {

inline constexpr const char* kSideColumn = "side";
inline constexpr std::string_view kSecondSideMark = "_2";

/// Whether each vertex has a `side` of 1 or 2, as in a two-mode graph.
bool has_sides(const Graph& graph);

/// Throws UsageError unless it has_sides().
std::vector<std::uint8_t> sides_of(const Graph& graph);

/// Whether it has sides that had ids in common, so that those of the second got a mark after them.
bool sides_share_ids(const Graph& graph);

/// The ids as the file had them, and empty for the vertices of the other side.
Column ids_on_side(const Graph& graph, unsigned side);

}  // namespace weft
