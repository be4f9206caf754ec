#pragma once

// Small graphs with direction and with labels on their rows, for brute force.

#include <functional>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "engine/mining/pattern/pattern.h"
#include "tests/engine/analysis_test.h"

namespace weft::test {

struct RowGraph {
  bool directed = true;
  std::vector<std::string> labels;
  std::vector<int> ages;
  std::vector<int> parts;  ///< If not empty, the graph that each vertex is in.
  std::set<std::tuple<Vertex, Vertex, std::string>> rows;

  Vertex size() const { return static_cast<Vertex>(labels.size()); }
  /// Whether a row leads from one to the other, with one of these labels if any are given.
  bool leads(Vertex from, Vertex to, const LabelChoice& choice = {}) const;
  /// With the attributes `label`, `age` and `graph`, and `label` on the rows.
  GraphPointer loaded() const;
};

/// Labels are "0", "1" and so on, and each is used.
RowGraph random_row_graph(Vertex size, double density, std::uint64_t seed, bool directed,
                          unsigned labels = 1, unsigned edge_labels = 1, unsigned parts = 1);

using Map = std::vector<Vertex>;

/// Every one-to-one map under which the pattern's labels, edges and gaps hold.
std::vector<Map> maps_of(const RowGraph& graph, const NamedPattern& pattern, bool induced = false);

}  // namespace weft::test
