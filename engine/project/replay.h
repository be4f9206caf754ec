#pragma once

#include <string>
#include <vector>

#include "engine/project/project.h"

namespace weft {

/// Makes a sheet again from its steps: reads its files, edits, filters and runs its analyses.
/// Positions from a window are taken as saved. So is a graph whose file is gone, and a run that
/// was stopped early.
/// `warnings` tells of those two, and of whatever comes out otherwise than it was saved.
/// `host` is a CPU context.
Sheet replay(Context& host, Context& context, const Sheet& saved,
             std::vector<std::string>& warnings);

/// Whether it is the last estimate of a run that never ended, which no command repeats. A run on a
/// sample is an estimate too, but has its time.
inline bool was_stopped_early(const Result& result) {
  return result.is_estimate && result.compute_seconds == 0;
}

}  // namespace weft
