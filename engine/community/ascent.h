#pragma once

// For portable files: Louvain's way up, from single vertices to the coarsest level.

#include <deque>
#include <vector>

#include "engine/community/search.h"
#include "engine/community/small_levels.h"

namespace weft::WEFT_BACKEND {

struct Ascent {
  /// Each is of the parts of the one before. The last may come from the host, and stand for several
  /// levels.
  std::vector<Partition> steps;
  std::vector<double> modularities;    ///< Of the steps that the back end took.
  std::vector<Offset> arcs_left;       ///< After each of those.
  std::deque<LevelGraph> kept_levels;  ///< What the last few of those started from.
  SmallGraph small_graph;              ///< What the host started from,
  SmallCommunities small_communities;  ///< and what it found.

  std::size_t first_kept_depth() const { return modularities.size() - kept_levels.size(); }

  double modularity() const {
    return steps.size() > modularities.size() ? small_communities.level.modularity
                                              : modularities.back();
  }
};

/// `modularity` is that of single vertices. There are no steps if nothing raises it.
Ascent climb(const CommunitySearch& search, double modularity);

/// On a large sparse graph the levels shrink slowly, so building them is much of all the work. Its
/// coarse levels are kept and refined, and the finer ones built again only if that gains enough.
/// Any other graph's are always built again, so the parts of its ascent may be in pieces.
inline bool is_large_and_sparse(GraphView graph) {
  return graph.arc_count > 1 << 18 && !is_dense(graph);
}

/// Whether one thread climbs from this level sooner than a back end does.
bool is_small(const Ascent& ascent, const LevelGraph& level);

SmallGraph bring_to_host(Context& context, const LevelGraph& level);
Partition upload_level(Context& context, const SmallLevel& level);

}  // namespace weft::WEFT_BACKEND
