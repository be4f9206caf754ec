#pragma once

// The --weight-as option, which all the analyses of shortest paths have.

#include <string>

#include "engine/analysis/arguments.h"
#include "engine/graph/resident_graph.h"
#include "engine/traversal/path_length.h"

namespace weft {

/// For one run, in place of what the graph says.
Parameter weight_as_parameter();

/// Telling the shortest paths apart takes more than measuring them: no edge may be so short that it
/// adds nothing.
enum class PathUse { kMeasured, kCounted };

struct EdgeLengths {
  Metric metric = Metric::kHops;
  double common_length = 1;  ///< Of every edge, or 0 if they differ.
  std::string definition;    ///< A sentence with a space before it, or nothing.
};

/// Throws InputError for weights that cannot serve as lengths.
EdgeLengths choose_edge_lengths(Context& context, const ResidentGraph& graph, PathUse use);

}  // namespace weft
