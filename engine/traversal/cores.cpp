// Peels the vertices of the lowest degree, shell by shell. A vertex is looked at once for each
// shell up to its own, which is no more often than it has neighbours, so the whole is linear.

#include "engine/traversal/cores.h"

#include "engine/traversal/peeling.h"

namespace weft::WEFT_BACKEND {

Buffer<Vertex> core_numbers(Context& context, GraphView graph) {
  Buffer<Vertex> cores = list_lengths(context, graph);
  Vertex* const arcs_left = cores.data();
  ActiveSet frontier(context, graph.vertex_count);
  for (auto remaining = sequence<Vertex>(context, graph.vertex_count); !remaining.empty();) {
    const auto count = static_cast<Vertex>(remaining.size());
    context.progress().advance(1 - static_cast<double>(count) / graph.vertex_count);
    const Vertex* const vertices = remaining.data();
    const auto vertex_at = [=] WEFT_DEVICE(Vertex at) { return vertices[at]; };
    const Vertex core = minimum(context, count, kNoVertex,
                                [=] WEFT_DEVICE(Vertex at) { return arcs_left[vertices[at]]; });
    const auto lowest = tabulate_where<Vertex>(
        context, count, [=] WEFT_DEVICE(Vertex at) { return arcs_left[vertices[at]] == core; },
        vertex_at);
    scatter_observably(context, frontier, graph, lowest, Peeling{arcs_left, core}, cores,
                       [](Vertex left) { return left; });
    remaining = tabulate_where<Vertex>(
        context, count, [=] WEFT_DEVICE(Vertex at) { return arcs_left[vertices[at]] > core; },
        vertex_at);
  }
  return cores;
}

}  // namespace weft::WEFT_BACKEND
