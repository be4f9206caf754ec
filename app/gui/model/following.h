#pragma once

// Quick results that are computed again when the graph changes. This is work for a worker.

#include <memory>
#include <vector>

#include "engine/session/state.h"

namespace weft {

struct FreshFinding {
  Finding finding;
  std::shared_ptr<const Finding>
      replaces;  ///< As it was computed. Null: it stands beside the rest.
};

/// Those of the stale findings that are quick to compute, for the graph on show. One that no longer
/// applies, as when its source is gone, is left out.
std::vector<FreshFinding> compute_again(const Resources& resources, State state);

/// The finding on show for the visible period, if it is quick and there is none for that yet. It
/// replaces no result that the user asked for or worked on.
std::vector<FreshFinding> follow_time(const Resources& resources, const State& state);

/// Whether it is a result for each period, and only the period on show has changed since.
bool is_only_retimed(const Finding& finding, const Stage& stage);

/// After the period has changed, shows the result for it if there is one. Of a result for each
/// period, that is the column of the period in the middle of the range.
void show_period(State& state);

}  // namespace weft
