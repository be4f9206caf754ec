#include "engine/graph/edge_numbers.h"

#include <algorithm>

#include "engine/core/search.h"

namespace weft {

EdgeNumbers::EdgeNumbers(const Graph& graph)
    : graph_(&graph), lists_(graph.arcs().view()), first_(std::size_t{graph.vertex_count()} + 1) {
  for (Vertex source = 0; source < graph.vertex_count(); ++source) {
    const Offset begin = lists_.begin(source);
    const Offset end = lists_.end(source);
    const Offset numbered =
        graph.directed ? begin : first_above(lists_.targets, begin, end, source);
    first_[source + 1] = first_[source] + (end - numbered);
  }
}

std::optional<Offset> EdgeNumbers::find(Vertex source, Vertex target) const {
  if (source == target) {
    const SharedArray<SelfLoop>& loops = graph_->self_loops;
    const auto* const loop = std::ranges::lower_bound(loops, source, {}, &SelfLoop::vertex);
    if (loop == loops.end() || loop->vertex != source) return std::nullopt;
    return first_.back() + (loop - loops.begin());
  }
  if (!graph_->directed && target < source) std::swap(source, target);
  const Offset end = lists_.end(source);
  const Offset arc = first_at_least(lists_.targets, lists_.begin(source), end, target);
  if (arc == end || lists_.targets[arc] != target) return std::nullopt;
  return first_[source + 1] - (end - arc);
}

std::pair<Vertex, Vertex> EdgeNumbers::ends(Offset edge) const {
  if (edge >= first_.back()) {
    const Vertex vertex = graph_->self_loops[edge - first_.back()].vertex;
    return {vertex, vertex};
  }
  const Vertex source = segment_holding(first_.data(), lists_.vertex_count, edge);
  return {source, lists_.targets[arc_of(source, edge)]};
}

double EdgeNumbers::weight(Offset edge) const {
  if (edge >= first_.back()) return graph_->self_loops[edge - first_.back()].weight;
  return lists_.weight(arc_of(ends(edge).first, edge));
}

}  // namespace weft
