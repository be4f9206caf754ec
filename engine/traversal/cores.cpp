// Peels the vertices of the lowest degree, shell by shell (as PKC: Kabir and Madduri 2017). A
// vertex is looked at about once for each shell up to its own, which is no more often than it has
// neighbours, so the whole is linear.

#include "engine/traversal/cores.h"

#include "engine/traversal/peeling.h"

namespace weft::WEFT_BACKEND {

Buffer<Vertex> core_numbers(Context& context, GraphView graph) {
  Buffer<Vertex> cores = list_lengths(context, graph);
  auto* const observer = context.progress().observer<FrontierObserver>();
  Frontier frontier(context, graph, Peeling{cores.data()}, LaterKeys::kKept);
  for (frontier.start(0, graph.vertex_count, 0); !frontier.done();) {
    context.progress().advance(1 - static_cast<double>(frontier.next().waiting) / cores.size());
    if (observer != nullptr) {
      frontier.advance(*observer, values_of(context, cores, [](Vertex left) { return left; }));
    } else {
      frontier.advance();
    }
  }
  return cores;
}

}  // namespace weft::WEFT_BACKEND
