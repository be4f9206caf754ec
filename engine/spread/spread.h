#pragma once

// An analysis in portions that different processes work on. Each has the whole graph, and they
// exchange nothing, so a lost portion can simply be done again.

#include <string>
#include <vector>

#include "engine/analysis/analysis.h"
#include "engine/mining/count.h"
#include "engine/mining/portion.h"

namespace weft {

/// What a portion gives. To put several together, append their counts in the order of the portions,
/// and add their columns up.
struct Share {
  std::vector<Count> counts{};
  Table columns{};
};

struct SpreadTask {
  Context& context;
  const ResidentGraph& graph;
  const Analysis& analysis;
  const Request& request;
};

/// One way of dividing work.
struct Spread {
  /// Why this task cannot be divided so, or nothing.
  std::string (*obstacle)(const SpreadTask& task);
  Share (*work)(const SpreadTask& task, Portion portion);
  /// The result that one machine would give, from all the shares put together.
  Result (*finish)(const SpreadTask& task, const Share& whole);
  /// Whether the back ends cut their portions differently, so that all must use the same one.
  bool needs_one_backend;
};

/// Null if the analysis has none.
const Spread* find_spread(const Analysis& analysis);

}  // namespace weft
