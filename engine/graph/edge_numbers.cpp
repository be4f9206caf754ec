#include "engine/graph/edge_numbers.h"

#include <algorithm>
#include <numeric>

#include "engine/core/search.h"
#include "engine/exec/cpu/primitives.h"

namespace weft {

EdgeNumbers::EdgeNumbers(const Graph& graph, unsigned threads)
    : graph_(&graph), lists_(graph.arcs().view()), first_(std::size_t{graph.vertex_count()} + 1) {
  const auto count = [&](Vertex source) {
    const Offset begin = lists_.begin(source);
    const Offset end = lists_.end(source);
    first_[source + 1] =
        end - (graph.directed ? begin : first_above(lists_.targets, begin, end, source));
  };
  // The searches wait for memory, which in a large graph is worth starting threads for.
  constexpr Offset kLarge = 1 << 20;
  if (threads != 1 && !graph.directed && lists_.arc_count > kLarge) {
    cpu::for_each(*create_host_context(threads), graph.vertex_count(), count);
  } else {
    for (Vertex source = 0; source < graph.vertex_count(); ++source) count(source);
  }
  std::partial_sum(first_.begin(), first_.end(), first_.begin());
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
