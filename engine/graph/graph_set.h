#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/graph/graph.h"

namespace weft {

inline constexpr const char* kGraphColumn = "graph";

/// Many graphs held as one, such as a collection of molecules.
struct GraphSet {
  std::vector<std::string> names;
  std::vector<std::uint32_t> graph_of;  ///< For each vertex, a place in `names`.

  std::uint32_t size() const { return static_cast<std::uint32_t>(names.size()); }
};

/// A graph is a set if each vertex has a value in the attribute `graph`, those are not all the
/// same, and no edge joins two that differ.
std::optional<GraphSet> graph_set_of(const Graph& graph);

}  // namespace weft
