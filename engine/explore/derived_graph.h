#pragma once

// Graphs made from other graphs. Vertices and rows keep their order, and their values.

#include <optional>
#include <utility>
#include <vector>

#include "engine/graph/edge_numbers.h"
#include "engine/graph/masking.h"

namespace weft {

/// What stays of a graph, as GraphMasks says, but on the host. An empty list keeps all.
struct HostMasks {
  std::vector<std::uint8_t> vertices{};
  std::vector<std::uint8_t> rows{};
};

/// What the masks leave, as a graph in its own right. `host` is a CPU context, here and below.
MaskedGraph keep_only(Context& host, const Graph& graph, const HostMasks& masks);

/// Some vertices, in any order, with the edges between them. If `edges` is set, with just those
/// instead, in either direction, and their ends.
struct Part {
  std::vector<Vertex> vertices;
  std::optional<std::vector<std::pair<Vertex, Vertex>>> edges{};
};

/// It keeps nothing of the rest of the graph.
Graph take_part(Context& host, const Graph& graph, const Part& part);

std::vector<Vertex> all_vertices(const Graph& graph);

/// For each vertex, 1 if it is among them and else 0.
std::vector<std::uint8_t> membership(const std::vector<Vertex>& vertices, Vertex vertex_count);

/// Sorts them and drops repeats.
std::vector<Vertex> as_set(std::vector<Vertex> vertices);

}  // namespace weft
