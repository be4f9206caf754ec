#pragma once

// Conditions on the columns of a match's vertices, such as "a.age > b.age".

#include <string>
#include <vector>

#include "engine/graph/graph.h"
#include "engine/mining/pattern/pattern.h"
#include "engine/table/expression/program.h"

namespace weft {

struct Condition {
  std::string text;
  expression::Program program;
  std::vector<unsigned> vertex_of;  ///< The pattern's vertex for each of the program's columns.
  PlaceSet vertices = 0;
};

/// The parts that `and` joins, so that each can be tested as soon as its vertices are placed.
/// `results` are columns beside the graph's own. Throws UsageError with the place and the cause.
std::vector<Condition> compile_conditions(const std::string& source, const NamedPattern& pattern,
                                          const Graph& graph, const Table& results);

}  // namespace weft
