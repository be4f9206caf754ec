#pragma once

#include <string>

#include "engine/io/vertex_table.h"

namespace weft {

/// Reads a table of edges, and lines its other columns up with the graph's rows by the ids of their
/// ends. Several rows for one edge are told apart by the columns that both have, and else the first
/// counts. `host` is a CPU context. Throws InputError, also if no row matches.
JoinedTable join_edge_table(Context& host, const Graph& graph, const std::string& path,
                            const JoinOptions& options);

/// Tries that out. The rows are the graph's first few, with the values that they would get.
JoinPreview preview_edge_join(Context& host, const Graph& graph, const std::string& path,
                              const JoinOptions& options);

}  // namespace weft
