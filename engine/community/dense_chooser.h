#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <span>
#include <utility>
#include <vector>

#include "engine/core/types.h"

namespace weft {

/// Finds the best community for one vertex after another, on the host, in a table with a place for
/// each community. While that fits the cache, scoring every arc costs less than mispredicting a
/// branch now and then, so there are none in its loops.
class DenseChooser {
 public:
  struct Choice {
    double score = -HUGE_VAL;
    Vertex community = kNoVertex;
  };

  /// `weights` is null if each is 1. The communities are below `count`, and must outlive choose().
  void add(std::span<const Vertex> communities, const std::uint32_t* weights, Vertex count) {
    if (weight_to_.size() < count) weight_to_.resize(count);
    if (scores_.size() < communities.size()) scores_.resize(2 * communities.size());
    communities_ = communities;
    std::uint32_t* const weight_to = weight_to_.data();
    if (weights != nullptr) {
      for (const Vertex community : communities) weight_to[community] += *weights++;
    } else {
      for (const Vertex community : communities) ++weight_to[community];
    }
  }

  /// Returns the weight to a community, which then cannot be chosen.
  std::uint32_t take(Vertex community) { return std::exchange(weight_to_[community], 0); }

  /// The first community with the highest weight less `cost` times its strength, if that is above
  /// `to_beat`. Leaves the table empty.
  Choice choose(double cost, const std::uint32_t* strengths, double to_beat) {
    const std::span<const Vertex> communities = communities_;
    std::uint32_t* const weight_to = weight_to_.data();
    double* const scores = scores_.data();
    double highest = -HUGE_VAL;
    for (std::size_t arc = 0; arc < communities.size(); ++arc) {
      const Vertex community = communities[arc];
      const std::int64_t weight = std::exchange(weight_to[community], 0);
      const std::int64_t lowest_if_none = (weight - 1) & std::numeric_limits<std::int64_t>::min();
      scores[arc] = static_cast<double>(weight | lowest_if_none) - cost * strengths[community];
      highest = std::max(highest, scores[arc]);
    }
    if (highest <= to_beat) return {};
    Vertex first = kNoVertex;
    for (std::size_t arc = 0; arc < communities.size(); ++arc) {
      const Vertex ones_if_lower = static_cast<Vertex>(scores[arc] >= highest) - 1;
      first = std::min(first, communities[arc] | ones_if_lower);
    }
    return {highest, first};
  }

 private:
  std::span<const Vertex> communities_;
  std::vector<std::uint32_t> weight_to_;
  std::vector<double> scores_;
};

}  // namespace weft
