#pragma once

#include <string>

#include "engine/graph/graph.h"
#include "engine/mining/pattern/pattern.h"

namespace weft {

/// What --pattern takes: the name of a motif or a family, a graph file, or what
/// parse_pattern() reads. Throws unless the pattern can be matched.
/// A file's labels come from the attributes of these names, or else from `label`.
NamedPattern read_pattern(const std::string& source, const std::string& labels = {},
                          const std::string& edge_labels = {});

/// The same for the graph of a file that has been read.
NamedPattern pattern_of(const Graph& graph, const std::string& path, const std::string& labels,
                        const std::string& edge_labels);

}  // namespace weft
