#pragma once

#include <string>

#include "engine/analysis/arguments.h"
#include "engine/graph/graph.h"
#include "engine/mining/pattern/pattern.h"

namespace weft {

/// How to take a pattern from a graph's file.
struct PatternFileOptions {
  /// Its labels come from the attributes of these names, or else from `label`.
  std::string labels{};
  std::string edge_labels{};
  bool ignores_edge_labels = false;
  bool ignores_direction = false;
};

/// From the options of `match`.
PatternFileOptions pattern_file_options(const Arguments& arguments);

/// What --pattern takes: the name of a motif or a family, a graph file, or what
/// parse_pattern() reads. Throws unless the pattern can be matched.
NamedPattern read_pattern(const std::string& source, const PatternFileOptions& options = {});

/// The same for the graph of a file that has been read.
NamedPattern pattern_of(const Graph& graph, const std::string& path,
                        const PatternFileOptions& options);

}  // namespace weft
