#pragma once

// Columns that follow from a graph itself.

#include <string>

#include "engine/graph/graph.h"

namespace weft {

inline constexpr const char* kIdColumn = "id";
inline constexpr const char* kDegreeColumn = "degree";
inline constexpr const char* kWeightColumn = "weight";

/// How many neighbours each vertex has.
Column degree_column(const Graph& graph);

/// Each edge's merged weight.
Column edge_weight_column(const std::shared_ptr<const Graph>& graph);

/// Each row's own weight. The rows must have weights.
Column row_weight_column(const Graph& graph);

/// For each row, the number of its source, or of its target.
SharedArray<RowNumber> row_ends(const Graph& graph, bool sources);

/// as_labels() of the column of that name among `computed`, or else among the graph's attributes.
/// Throws UsageError, listing the choices.
Column vertex_labels(const Graph& graph, const Table& computed, const std::string& name);

/// Throws UsageError. `kind` is "vertex" or "edge".
[[noreturn]] void refuse_labels(const std::string& kind, const std::string& name,
                                const Table& choices);

}  // namespace weft
