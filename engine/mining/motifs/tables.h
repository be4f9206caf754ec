#pragma once

// Motifs are counted without visiting them, from sums over vertices, edges, triangles and wedges
// (after ESCAPE: Pinar, Seshadhri and Vishal 2017). All is in the oriented graph's numbering.

#include <optional>

#include "engine/jobs/pace.h"
#include "engine/mining/count.h"
#include "engine/mining/list/adjacency.h"
#include "engine/mining/motifs/shapes.h"
#include "engine/mining/portion.h"
#include "engine/mining/ranked_graph.h"

namespace weft {

/// As bits.
enum CycleDetail : std::uint8_t { kCycleTotal = 0, kCyclesPerEdge = 1, kClosedWalks = 2 };

/// Sums over each wedge whose ends and middle come after its first end.
struct CycleSums {
  unsigned details;
  Count squares = 0;       ///< The 4-cycles.
  Count closed_walks = 0;  ///< Pairs of such wedges from one vertex whose far ends are joined.
  Buffer<std::uint64_t> squares_per_edge;
};

/// Sums over each triangle in each of its six orders, and over each wedge.
struct LinkSums {
  Count kite, gem, tailed_clique, capped_clique, almost_clique;
  Count degenerate_walks;  ///< Those of CycleSums::closed_walks that repeat a vertex, twice.
  bool has_wedge_sums;     ///< The next three.
  Count biclique, braced_biclique, wheel;
};

/// What the sums are made from. Each part is made when a motif first needs it.
struct MotifTables {
  GraphView original;
  const OrientedGraph* oriented;
  Portion portion{};  ///< Of the cycles, the links and every count of maps.
  /// If so, a pass also makes the sums that other motifs will ask for.
  bool serves_many_motifs = false;

  Buffer<Vertex> degrees{};
  Buffer<std::uint32_t> triangles_per_edge{};
  std::optional<RankedGraph> ranked{};
  std::optional<HubRows> hubs{};
  std::optional<CycleSums> cycles{};
  std::optional<LinkSums> links{};
};

/// The maps from a motif into the graph that keep its edges. Only the vertices in `distinct` need
/// to have different images.
struct Maps {
  Count count;
  PlaceSet distinct = 0;
  Count excess = 0;  ///< To take off the count, once all portions are added up.
};

/// For any motif but the 4-clique and the 5-clique.
WEFT_ON_EACH_BACKEND(count_maps,
                     Maps(Context& context, MotifTables& tables, Shape shape, Span span));

}  // namespace weft
