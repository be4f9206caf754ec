#pragma once

// For portable files: what Louvain and Leiden share. Both move vertices between communities,
// contract groups of vertices, and repeat on the smaller graph.

#include <string>
#include <vector>

#include "engine/community/communities.h"
#include "engine/community/local_moving.h"
#include "engine/jobs/pace.h"

namespace weft {

inline constexpr double kLeastLevelGain = 1e-9;

/// Its modularities are by the rounded weights.
using Hierarchy = std::vector<CommunityLevel>;

struct CommunitySearch {
  Context& context;
  const CommunityOptions& options;
  std::uint64_t seed;
  std::string phase;  ///< What comes before the level's number.
  Span span;
  CommunityObserver* observer = nullptr;

  MoveTask task(const LevelGraph& level, std::uint64_t level_seed) const {
    return {.graph = level.view(),
            .penalty = options.resolution / level.total_strength,
            .total_strength = level.total_strength,
            .seed = level_seed,
            .observer = observer};
  }
};

}  // namespace weft

namespace weft::WEFT_BACKEND {

/// Reports the phase, and returns its task.
MoveTask begin_level(const CommunitySearch& search, const LevelGraph& level, std::size_t depth);

/// `start` is as for move_locally().
Buffer<Vertex> move_vertices(const CommunitySearch& search, const MoveTask& task,
                             Buffer<Vertex> start);

/// outer[inner[index]] for each index.
Buffer<Vertex> compose(Context& context, const Buffer<Vertex>& inner, const Buffer<Vertex>& outer);

/// For each group, the label that its vertices share.
Buffer<Vertex> labels_of_groups(Context& context, const Partition& groups,
                                const Buffer<Vertex>& labels);

/// Adds the level that joins the last one's parts as `coarser` does.
void add_level(Context& context, Hierarchy& hierarchy, Partition coarser, double modularity);

// `modularity` is that of single vertices. Empty if nothing raises it.
Hierarchy search_as_louvain(const CommunitySearch& search, const LevelGraph& finest,
                            double modularity);
Hierarchy search_as_leiden(const CommunitySearch& search, const LevelGraph& finest,
                           double modularity);

}  // namespace weft::WEFT_BACKEND
