#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "engine/graph/graph.h"
#include "engine/jobs/pace.h"
#include "engine/traversal/components.h"

namespace weft {

enum class CommunityMethod {
  kLouvain,  ///< Blondel, Guillaume, Lambiotte and Lefebvre 2008.
  kLeiden,   ///< Traag, Waltman and van Eck 2019.
};

struct MoveTask;

struct CommunityOptions {
  CommunityMethod method = CommunityMethod::kLouvain;
  double resolution = 1;  ///< Higher gives more, smaller communities.
  std::uint64_t seed = 1;
  unsigned runs = 1;                   ///< With the seeds from `seed` up.
  std::vector<SelfLoop> self_loops{};  ///< Those to count, each twice in its vertex's degree.
  /// If set, the search runs on a CPU context, and leaves the moving of vertices to this.
  std::function<void(const MoveTask& task, Vertex* communities)> move_elsewhere{};
  Span span{0, 1};  ///< Of the job's progress.
};

struct CommunityLevel {
  Partition partition;  ///< Of the graph's vertices. Every part is connected.
  double modularity = 0;
};

struct CommunityRun {
  std::uint64_t seed;
  Vertex communities;
  double modularity;
};

struct Communities {
  /// Of the best run, finest first. Each level's parts are unions of the parts before.
  std::vector<CommunityLevel> levels;
  std::vector<CommunityRun> runs;
  std::size_t best_run = 0;
};

/// For an undirected graph with no negative weight. A seed gives the same answer on any number of
/// threads.
WEFT_ON_EACH_BACKEND(find_communities, Communities(Context& context, GraphView graph,
                                                   const CommunityOptions& options));

}  // namespace weft
