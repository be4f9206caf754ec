#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "engine/graph/graph.h"

namespace weft {

/// The numbers by which the results for edges are indexed. Edges, or arcs if the graph
/// is directed, count from 0 by source and then by target; an undirected edge's source is its lower
/// end. The self-loops follow, from edge_count() on, and have no computed values.
class EdgeNumbers {
 public:
  /// The graph must outlive this.
  explicit EdgeNumbers(const Graph& graph, unsigned threads = 1);

  /// Self-loops included.
  Offset size() const { return first_.back() + graph_->self_loops.size(); }
  /// The number of the first edge that starts there.
  Offset first_of(Vertex source) const { return first_[source]; }
  std::optional<Offset> find(Vertex source, Vertex target) const;
  std::pair<Vertex, Vertex> ends(Offset edge) const;
  double weight(Offset edge) const;

 private:
  /// A source's numbered arcs are the last of its list.
  Offset arc_of(Vertex source, Offset edge) const {
    return lists_.end(source) - (first_[source + 1] - edge);
  }

  const Graph* graph_;
  GraphView lists_;
  std::vector<Offset> first_;  // for each source, and the end
};

struct NumberedEdge {
  Offset number;
  Vertex source;
  Vertex target;
  double weight;
};

/// Calls visit(NumberedEdge) for each edge in the order of their numbers, self-loops included.
template <class Visit>
void for_each_edge(const Graph& graph, const Progress& progress, Visit visit) {
  const GraphView lists = graph.arcs().view();
  Offset number = 0;
  for (Vertex source = 0; source < lists.vertex_count; ++source) {
    progress.throw_if_cancelled();
    for (const Offset arc : lists.arcs(source)) {
      const Vertex target = lists.targets[arc];
      if (graph.directed || source < target) {
        visit(NumberedEdge{number++, source, target, lists.weight(arc)});
      }
    }
  }
  for (const SelfLoop& loop : graph.self_loops) {
    visit(NumberedEdge{number++, loop.vertex, loop.vertex, loop.weight});
  }
}

}  // namespace weft
