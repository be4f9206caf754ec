#pragma once

#include <string_view>
#include <vector>

#include "engine/analysis/analysis.h"

namespace weft {

/// The one list of analyses.
const std::vector<Analysis>& catalogue();

/// Throws UsageError if there is none of that name.
const Analysis& find_analysis(std::string_view name);

}  // namespace weft
