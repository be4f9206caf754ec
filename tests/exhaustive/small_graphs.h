#pragma once

// The graphs on which every answer is checked.

#include <cstdint>
#include <string>
#include <vector>

#include "tests/engine/analysis_test.h"

namespace weft::test {

struct PlainGraph {
  Vertex size = 0;
  Edges edges;

  GraphPointer built() const { return from_edges(size, edges); }
  /// "4 vertices: 0-1 1-2", to repeat a failure with.
  std::string text() const;
  /// Adds `other` as a separate part, numbered after this one.
  void add(const PlainGraph& other);
};

/// One graph of each shape with 1 to 7 vertices, connected or not.
const std::vector<PlainGraph>& all_shapes();

/// Every numbering of every graph with 1 to `most` vertices.
std::vector<PlainGraph> all_numbered_graphs(Vertex most);

enum class VertexOrder { kAsGiven, kRisingDegree, kFallingDegree, kShuffled };
inline constexpr VertexOrder kVertexOrders[] = {VertexOrder::kAsGiven, VertexOrder::kRisingDegree,
                                                VertexOrder::kFallingDegree,
                                                VertexOrder::kShuffled};

PlainGraph renumbered(const PlainGraph& graph, VertexOrder order, std::uint64_t seed = 1);

/// A clustered core, two hubs of about `hub_degree` neighbours, leaves and isolated vertices.
PlainGraph sparse_graph(Vertex size, Vertex hub_degree, std::uint64_t seed);

}  // namespace weft::test
