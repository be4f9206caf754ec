#pragma once

// A gallery as CSV or TSV.

#include <vector>

#include "engine/io/output_file.h"
#include "engine/mining/mined.h"

namespace weft {

/// A row for each motif or pattern, with its figures.
void write_gallery(OutputFile& output, char separator, const Mined& mined);

/// A row for each graph, and a column for each pattern: 1 if the graph holds it, else 0.
void write_patterns_by_graph(OutputFile& output, char separator,
                             const std::vector<Exhibit>& gallery, const GraphSet& set);

}  // namespace weft
