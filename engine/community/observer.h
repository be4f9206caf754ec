#pragma once

#include <vector>

#include "engine/core/types.h"

namespace weft {

struct Move {
  Vertex vertex;
  Vertex community;
  double gain;  ///< In modularity, times half the total strength.
};

/// Sees the one of Louvain's tries that won. Vertices are those of the level at hand.
struct CommunityObserver {
  virtual ~CommunityObserver() = default;
  virtual void began(double total_strength) = 0;
  /// These chose at the same time.
  virtual void moved(const std::vector<Move>& moves) = 0;
  /// The parts are the next level's vertices, each in a community of its own.
  virtual void merged(const std::vector<Vertex>& part_of) = 0;
  /// Back on the earlier level that has this many vertices.
  virtual void unfolded(const std::vector<Vertex>& community_of) = 0;
  /// Of the graph's own vertices.
  virtual void ended(const std::vector<Vertex>& community_of) = 0;
};

}  // namespace weft
