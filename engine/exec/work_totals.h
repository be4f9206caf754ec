#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/exec/timeline.h"

namespace weft {

struct WorkTotal {
  std::string name;
  std::uint64_t times = 0;
  double seconds = 0;
};

/// The kernels and copies of a timeline, summed by name. The costliest comes first.
std::vector<WorkTotal> work_totals(const Timeline& timeline);

}  // namespace weft
