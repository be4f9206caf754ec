#pragma once

// The highest values of a column, for scripts and for people.

#include <nlohmann/json.hpp>
#include <string>
#include <utility>

#include "engine/analysis/result.h"
#include "engine/core/text.h"
#include "engine/graph/edge_numbers.h"

namespace weft {

inline nlohmann::ordered_json top_vertices(const Graph& graph, const Column& column) {
  auto top = nlohmann::ordered_json::array();
  for (const RankedRow& ranked : column.summary().top) {
    top.push_back({{"id", graph.ids[ranked.row]}, {"value", ranked.value}});
  }
  return top;
}

/// Adds the column to the result, with a table of its top edges, and returns those for scripts.
inline nlohmann::ordered_json add_edge_column(Result& result, const Graph& graph, Column column,
                                              int decimals) {
  const EdgeNumbers numbers(graph);
  auto top = nlohmann::ordered_json::array();
  SummaryTable table{{"Top edges", column.name}};
  for (const RankedRow& ranked : column.summary().top) {
    const auto [source, target] = numbers.ends(ranked.row);
    top.push_back(
        {{"source", graph.ids[source]}, {"target", graph.ids[target]}, {"value", ranked.value}});
    table.push_back({graph.display_name(source)
                         .append(graph.directed ? " → " : " – ")
                         .append(graph.display_name(target)),
                     format_fixed(ranked.value, decimals)});
  }
  if (column.summary().maximum > 0) result.tables.push_back(std::move(table));
  result.edge_columns.push_back(std::move(column));
  return top;
}

}  // namespace weft
