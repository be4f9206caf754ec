#pragma once

// Walks a query's whole prefix tree in bounded memory: breadth-first within a chunk of rows, and
// depth-first from chunk to chunk. Each level's rows come in their order.

#include <functional>
#include <limits>
#include <string>
#include <vector>

#include "engine/jobs/pace.h"
#include "engine/mining/list/frontier.h"
#include "engine/mining/list/search.h"
#include "engine/mining/portion.h"

namespace weft {

/// What one level is expected to cost and to hold.
struct LevelForecast {
  double pieces = 0;
  double tested = 0;  ///< Candidates that are looked at one by one.
  double valid = 0;
  Rows sample;  ///< Every row of the level is equally likely to be among them.
};

/// Follows a thinned sample of each level's rows into the next (after Knuth 1975). The estimates
/// are unbiased, and exact for a small search.
std::vector<LevelForecast> forecast_levels(Context& context, const Search& search,
                                           std::uint64_t seed, std::uint32_t sample_rows = 0);

/// In candidates tested. Writing out a row costs about four.
inline double effort_of(double tested, double valid) { return tested + 4 * valid; }

struct Sweep {
  unsigned depth;
  std::string name;  ///< Of the phase.
  Span span{};
  /// Gets each chunk of each level before any of its descendants. Returns whether to go on.
  std::function<bool(const Frontier&)> visit{};
  /// Whether the last level's rows are still to be written out for `visit`. Unset: if there is one.
  std::function<bool()> wants_last{};
  /// If set, it gets for each n how many rows of the last level but one have n children.
  Buffer<std::uint64_t>* family_sizes = nullptr;
  /// A portion takes every so-manyth piece of level 2's candidates, which is a fair sample of the
  /// work. Level 1 is whole in each, and a row of it has only some of its family.
  Portion portion{};
  double most_effort = std::numeric_limits<double>::infinity();
};

/// Returns each level's funnel, or none if the visitor or the limit on effort stopped it.
std::vector<Funnel> run_sweep(Context& context, const Search& search, const Sweep& sweep,
                              const std::vector<LevelForecast>& forecast);

}  // namespace weft
