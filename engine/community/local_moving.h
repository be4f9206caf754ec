#pragma once

#include <cstdint>

#include "engine/community/level_graph.h"
#include "engine/community/observer.h"

namespace weft {

struct MoveTask {
  LevelView graph;
  double penalty;  ///< The resolution over the total strength.
  Weight total_strength;
  std::uint64_t seed;
  unsigned most_sweeps = 24;
  /// It ends with the first sweep that adds less than this share of all that it has gained.
  double least_share_of_gain = 0.01;
  double least_gain = 0;  ///< Or less modularity than this.
  /// Until it has gained this much modularity, no vertex sleeps, which spares waking them.
  double awake_until_gain = 0;
  CommunityObserver* observer = nullptr;
};

/// Moves vertices to neighbouring communities while that raises the modularity, and returns each
/// vertex's community. Communities are named by vertex numbers. If `start` is empty, each vertex
/// starts in one of its own.
WEFT_ON_EACH_BACKEND(move_locally,
                     Buffer<Vertex>(Context& context, const MoveTask& task, Buffer<Vertex> start));

/// The same for a graph and communities that are on the host, in about `bytes` on each device. Each
/// holds the state of all vertices, and moves those of its own range, streaming their lists.
WEFT_ON_EACH_BACKEND(move_in_batches, void(Context& context, const MoveTask& task,
                                           std::size_t bytes, Vertex* communities));

}  // namespace weft
