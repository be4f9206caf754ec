#pragma once

#include <optional>

#include "engine/centrality/blocks.h"
#include "engine/centrality/path_sums.h"
#include "engine/jobs/pace.h"

namespace weft {

/// The dependencies and flows from all sources of an undirected graph, by way of its blocks. A tree
/// needs no search at all, and a block that is mostly chains, as roads are, only a few.
class Reduction {
 public:
  Reduction(Context& context, const Graph& graph, bool wants_flows);

  /// Its time, roughly, as a share of that for a search from every vertex.
  double share_of_work() const { return work_ / (blocks_.work_before + 1); }

  /// Replaces those two of the sums.
  void set_path_sums(Metric metric, PathSums& sums, Span span) const;

 private:
  /// Nothing if the block is better searched from every vertex.
  std::optional<double> work_by_chains(std::size_t block) const;
  double work_by_searches(std::size_t block) const;
  PathSums search_from(const std::vector<Vertex>& sources, Metric metric) const;

  Context& context_;
  const Graph& graph_;
  std::shared_ptr<Context> host_;
  Blocks blocks_;
  double work_ = 0;
};

}  // namespace weft
