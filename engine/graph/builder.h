#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/exec/context.h"
#include "engine/graph/graph.h"

namespace weft {

/// Edges as a file lists them, with any repeats and self-loops.
struct EdgeList {
  Texts ids;
  Table attributes;
  std::vector<Vertex> sources;
  std::vector<Vertex> targets;
  std::vector<double> weights;  ///< Empty if unweighted.
  Table edge_attributes;
  WeightMeaning weights_are = WeightMeaning::kUnknown;  ///< As far as the file tells.
  bool directed = false;
  /// In a file that mixes arcs and undirected edges, 1 for the latter. Else empty.
  std::vector<std::uint8_t> two_way;
  /// Makes a directed list undirected if every arc has a mirror, as in a symmetric matrix.
  bool undirected_if_mirrored = false;
  bool keeps_repeats = true;  ///< False where a repeat means nothing, as in a generator's draws.
  std::string weight_name{};

  void name_weights(const std::string& name) {
    weight_name = name;
    weights_are = meaning_of_name(name);
  }
};

struct BuiltGraph {
  Graph graph;
  std::uint64_t repeats = 0;  ///< Rows that join the same vertices as an earlier one.
  /// Whether every edge was listed in both directions, and each such pair became one row.
  bool folded_mirrors = false;
};

/// Throws ResourceError if `bytes` are more than the free memory. `source` names what needs them.
void require_room(Context& host, const std::string& source, double bytes);

/// Throws ResourceError if a graph of this size has too many vertices or cannot be built in the
/// free memory. `source` names it in the message. Doubles, because a claimed size can be anything.
void require_room_for_graph(Context& host, const std::string& source, double vertices,
                            double edges);

/// Builds the adjacency lists in parallel. `host` is a CPU context. Rows stay in the order of the
/// list if it has edge attributes. Otherwise they are sorted, and kept only if some are repeats.
BuiltGraph build_graph(Context& host, EdgeList edges, WeightRule rule = {});

/// Gives a graph that has its ids, its direction and its weight rule these rows, and their lists.
void set_rows(Context& host, Graph& graph, EdgeRows rows);

}  // namespace weft
