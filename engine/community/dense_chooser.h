#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <span>
#include <utility>

#include "engine/core/types.h"

namespace weft {

/// Finds the best community for one vertex, on the host, in a table with a place for each
/// community. For a short list, scoring every arc costs less than mispredicting a branch now and
/// then, so there are none in its loops.
class DenseChooser {
 public:
  struct Choice {
    double score = -HUGE_VAL;
    Vertex community = kNoVertex;
  };

  /// The table must be all zeros, and `scores` have a place for each arc. `weights` is null if each
  /// is 1.
  DenseChooser(std::uint32_t* table, double* scores, std::span<const Vertex> communities,
               const std::uint32_t* weights)
      : communities_(communities), weight_to_(table), scores_(scores) {
    if (weights != nullptr) {
      for (const Vertex community : communities) table[community] += *weights++;
    } else {
      for (const Vertex community : communities) ++table[community];
    }
  }

  /// Returns the weight to a community, which then cannot be chosen.
  std::uint32_t take(Vertex community) { return std::exchange(weight_to_[community], 0); }

  /// The first community with the highest weight less `cost` times its strength, if that is above
  /// `to_beat`. Leaves the table empty.
  Choice choose(double cost, const std::uint32_t* strengths, double to_beat) {
    const std::span<const Vertex> communities = communities_;
    std::uint32_t* const weight_to = weight_to_;
    double* const scores = scores_;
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
  std::uint32_t* weight_to_;
  double* scores_;
};

}  // namespace weft
