#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/io/format.h"
#include "engine/table/table.h"

namespace weft {

/// What a CSV or TSV file gets. The other formats always hold the whole graph.
enum class TableContent {
  kGraph,     ///< The edges' rows, and one for each isolated vertex.
  kEdges,     ///< The edges' rows.
  kVertices,  ///< A row a vertex: its id, the computed columns, then its attributes.
};

struct SaveOptions {
  Table vertex_columns;  ///< Positions are the columns `x` and `y`.
  Table edge_columns;    ///< A value for each edge, which each of its rows gets.
  TableContent table = TableContent::kGraph;
  /// One row an edge, with its merged weight and the first value of each attribute.
  bool merged = false;
  /// For kEdges and kVertices: which rows, in order. Unset: all.
  std::optional<std::vector<RowNumber>> order{};
  unsigned threads = 1;
};

/// Writes the graph with its attributes and these columns, in the format that the path's extension
/// names; formats() lists them. The file appears whole or not at all. Returns a sentence for each
/// thing that the format could not hold. Throws UsageError for an unknown extension, and InputError
/// if the file cannot be written.
std::vector<std::string> save_graph(Progress& progress, const Graph& graph, const std::string& path,
                                    const SaveOptions& options = {});

/// The same into a file that is already open, which the caller then commits.
std::vector<std::string> write_graph(Progress& progress, const Graph& graph, const Format& format,
                                     OutputFile& output, const SaveOptions& options);

}  // namespace weft
