#pragma once

// For portable files: what Louvain and Leiden share. Both move vertices between communities,
// contract groups of vertices, and repeat on the smaller graph.

#include <string>
#include <vector>

#include "engine/community/communities.h"
#include "engine/community/local_moving.h"

namespace weft::WEFT_BACKEND {

/// Its modularities are by the rounded weights.
using Hierarchy = std::vector<CommunityLevel>;

struct CommunitySearch {
  Context& context;
  const LevelGraph& finest;
  const CommunityOptions& options;
  std::uint64_t seed;
  std::string phase;  ///< What comes before the level's number.
  double from;
  double to;
  CommunityObserver* observer = nullptr;

  MoveTask task(const LevelGraph& level, std::uint64_t level_seed) const {
    return {.graph = level.view(),
            .penalty = options.resolution / level.total_strength,
            .total_strength = level.total_strength,
            .seed = level_seed,
            .observer = observer};
  }
  /// `start` is as for move_locally().
  Buffer<Vertex> move(const MoveTask& task, Buffer<Vertex> start) const;
  /// Reports the phase, and returns its task.
  MoveTask begin_level(const LevelGraph& level, std::size_t depth) const;
};

/// outer[inner[index]] for each index.
Buffer<Vertex> compose(Context& context, const Buffer<Vertex>& inner, const Buffer<Vertex>& outer);

/// For each group, the label that its vertices share.
Buffer<Vertex> labels_of_groups(Context& context, const Partition& groups,
                                const Buffer<Vertex>& labels);

/// The same groups, each named after its first vertex. The labels are below `count`.
Buffer<Vertex> named_by_members(Context& context, const Buffer<Vertex>& labels, Vertex count);

/// Adds the level that joins the last one's parts as `coarser` does.
void add_level(Context& context, Hierarchy& hierarchy, Partition coarser, double modularity);

/// `modularity` is that of single vertices. Empty if nothing raises it.
Hierarchy search_as_louvain(CommunitySearch search, double modularity);

}  // namespace weft::WEFT_BACKEND
