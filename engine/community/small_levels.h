#pragma once

// Once Louvain's graph has shrunk, a launch or a barrier takes longer than the work between two.
// One thread on the host then does better, and has time to refine its result on the way back down
// (Rotta and Noack 2011).

#include <cstdint>
#include <vector>

#include "engine/community/observer.h"
#include "engine/core/types.h"

namespace weft {

/// A level's graph on the host. The order within its lists decides nothing.
struct SmallGraph {
  std::vector<Offset> offsets{0};
  std::vector<Vertex> targets{};
  std::vector<std::uint32_t> weights{};
  std::vector<std::uint32_t> strengths{};

  Vertex size() const { return static_cast<Vertex>(strengths.size()); }
};

/// Connected parts of the level before.
struct SmallLevel {
  std::vector<Vertex> part_of;
  Vertex part_count = 0;
  double modularity = 0;
};

inline constexpr double kLeastLevelGain = 1e-9;

/// The most that a small graph's arcs and vertices add up to.
inline constexpr Offset kMostSmallSize = 40000;

struct SmallCommunities {
  SmallLevel level;
  /// The first groups on the way to them, of the vertices that have arcs.
  std::vector<Vertex> groups;
};

/// The best communities of a few tries: the smaller the graph, the more.
SmallCommunities find_small_communities(const SmallGraph& graph, double resolution,
                                        std::size_t most_tries, std::uint64_t seed,
                                        CommunityObserver* observer);

/// The levels that lead from `graph` up to about these communities, each with a higher modularity.
/// Refining breaks up the levels that it passes, so they are made anew. The communities' labels are
/// below the graph's size. `groups` are those that they were found with, or else empty.
std::vector<SmallLevel> climb_to(const SmallGraph& graph, const std::vector<Vertex>& communities,
                                 std::vector<Vertex> groups, double resolution, std::uint64_t seed);

}  // namespace weft
