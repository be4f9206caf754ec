#pragma once

#include <string>
#include <vector>

#include "engine/graph/builder.h"

namespace weft {

/// Adds a sentence for each thing that building the graph merged or assumed.
void describe_build(const BuiltGraph& built, std::vector<std::string>& notes);

}  // namespace weft
