#pragma once

// The --weight-as option, which all the analyses of shortest paths have.

#include <string>

#include "engine/catalogue/arguments.h"
#include "engine/graph/resident_graph.h"
#include "engine/traversal/path_length.h"

namespace weft {

Parameter weight_as_parameter();

/// Telling the shortest paths apart takes more than measuring them: no edge may be so short that it
/// adds nothing.
enum class PathUse { kMeasured, kCounted };

struct EdgeLengths {
  Metric metric = Metric::kHops;
  double common_length = 1;  ///< Of every edge, or 0 if they differ.
  std::string definition;    ///< A sentence with a space before it, or nothing.
};

/// Throws InputError for weights that cannot serve as lengths. Given a context, it reads them on
/// that back end: one thread takes longer over them than a search does.
EdgeLengths choose_edge_lengths(const ResidentGraph& graph, const Arguments& arguments, PathUse use,
                                Context* context = nullptr);

}  // namespace weft
