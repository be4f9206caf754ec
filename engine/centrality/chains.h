#pragma once

// A block as junctions, and the chains of vertices with two neighbours that run between them.

#include <span>
#include <vector>

#include "engine/centrality/blocks.h"
#include "engine/exec/context.h"
#include "engine/traversal/path_length.h"

namespace weft {

/// The vertices within a chain, by their distance from its start.
struct Stretch {
  std::span<const double> positions;
  const double* before;  ///< For each, and the end: how many vertices the earlier ones stand for.
  double length;
  bool is_in_hops = false;  ///< The positions are then 1, 2 and so on.

  std::size_t size() const { return positions.size(); }
  double weight(std::size_t first, std::size_t end) const { return before[end] - before[first]; }
};

struct Chains {
  struct Chain {
    Vertex start;
    Vertex end;
    std::size_t first_point;
    std::size_t first_arc;
    Vertex size;
    double length;
  };

  /// Of the block with the vertices from `first` to `end`.
  Chains(const Blocks& blocks, Vertex first, Vertex end, Metric metric);

  Stretch stretch(const Chain& chain) const {
    return {{positions.data() + chain.first_point, chain.size},
            &before[chain.first_point],
            chain.length,
            is_in_hops};
  }

  bool is_in_hops;
  double longest = 0;
  std::vector<double> junction_weights;
  double total_weight = 0;
  std::vector<Chain> chains;  ///< By their start. A plain edge between two junctions is one too.
  std::vector<double> positions;
  std::vector<double> before{0};
  std::vector<Offset> arcs;  ///< Of the blocks' lists, along each chain.
  /// Between the junctions, with lengths. Two may have several arcs.
  Csr lists;
  std::vector<std::uint32_t> chain_of_arc;
};

/// The searches among junctions that add_chain_flows() makes for a block.
Offset count_chain_searches(GraphView lists, Vertex first, Vertex end);

/// Adds to one of each edge's arcs the share of the shortest paths over it, summed over ordered
/// pairs. False, with nothing added, if a number of paths outgrows a double.
bool add_chain_flows(Context& host, const Chains& chains, std::span<double> flows);

}  // namespace weft
