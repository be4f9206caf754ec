#pragma once

#include <string>
#include <vector>

#include "engine/session/state.h"

namespace weft {

/// Makes a state again from its steps: reads its files, edits, filters and runs its analyses.
/// Positions from a window are taken as saved. So is a graph whose file is gone, and a run that
/// was stopped early.
/// `warnings` tells of those two, and of whatever comes out otherwise than it was saved.
State replay(const Resources& resources, const State& saved, std::vector<std::string>& warnings);

}  // namespace weft
