#pragma once

#include <functional>
#include <vector>

#include "engine/centrality/path_sums.h"
#include "engine/jobs/pace.h"

namespace weft {

/// As add_path_sums(), but deals the sources out among the devices.
void add_path_sums_on_all_devices(Context& context, const ResidentGraph& graph,
                                  const std::vector<Vertex>& sources, Metric metric,
                                  PathSums& sums);

/// The same, but stops now and then to call pause(count) when the first `count` sources
/// are done. The sources must be in random order, so that those are a fair sample.
void add_path_sums_in_stages(Context& context, const ResidentGraph& graph,
                             const std::vector<Vertex>& sources, Metric metric, PathSums& sums,
                             Span span, const std::function<void(std::size_t)>& pause);

struct SourceObserver {
  virtual ~SourceObserver() = default;
  /// Takes those to search from next out of `waiting`: at least one.
  virtual std::vector<Vertex> take_sources(std::vector<Vertex>& waiting) = 0;
  /// The sums for just these, with arrivals and paths if there is only one.
  virtual void searched(const std::vector<Vertex>& sources, Metric metric,
                        const PathSums& sums) = 0;
  /// What the total was then multiplied by.
  virtual void scaled(double factor) = 0;
};

/// As add_path_sums(), for the dependencies and flows, in the groups that the observer chooses.
void add_path_sums_observed(Context& context, const ResidentGraph& graph,
                            std::vector<Vertex> sources, Metric metric, PathSums& sums,
                            SourceObserver& observer);

}  // namespace weft
