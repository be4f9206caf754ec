// After Multistep (Slota, Rajamanickam and Madduri 2014): trimming settles the vertices that are on
// no cycle, and a search each way from a hub finds the giant component that most graphs have.
// Searching again for each other component could take quadratic time, so Tarjan's method finishes.

#include "engine/traversal/strong_components.h"

#include "engine/traversal/hops.h"
#include "engine/traversal/peeling.h"
#include "engine/traversal/tarjan.h"

namespace weft::WEFT_BACKEND {
namespace {

/// Settles the vertices that no cycle leads to along `arcs`, each as a component of its own.
void trim(Context& context, GraphView arcs, GraphView reversed, Vertex* leader_of) {
  Buffer<Vertex> counts = list_lengths(context, reversed);
  Vertex* const arcs_left = counts.data();
  Frontier frontier(context, arcs, Peeling{arcs_left}, LaterKeys::kDropped);
  for (frontier.start(0, arcs.vertex_count, 0); !frontier.done();) frontier.advance();
  for_each(context, arcs.vertex_count, [=] WEFT_DEVICE(Vertex vertex) {
    if (arcs_left[vertex] == 0) leader_of[vertex] = vertex;
  });
}

void settle_around_a_hub(Context& context, GraphView outgoing, GraphView incoming,
                         Vertex* leader_of) {
  const Vertex count = outgoing.vertex_count;
  const auto best = maximum<std::uint64_t>(context, count, 0, [=] WEFT_DEVICE(Vertex vertex) {
    const std::uint64_t degree = std::min(outgoing.degree(vertex), incoming.degree(vertex));
    return leader_of[vertex] == kNoVertex ? degree << 32 | vertex : 0;
  });
  if (best == 0) return;
  const auto hub = static_cast<Vertex>(best);
  const Buffer<Vertex> forward = count_hops(context, outgoing, incoming, hub);
  const Buffer<Vertex> backward = count_hops(context, incoming, outgoing, hub);
  const Vertex* const from_hub = forward.data();
  const Vertex* const to_hub = backward.data();
  const Vertex leader = minimum(context, count, kNoVertex, [=] WEFT_DEVICE(Vertex vertex) {
    return from_hub[vertex] != kNoVertex && to_hub[vertex] != kNoVertex ? vertex : kNoVertex;
  });
  for_each(context, count, [=] WEFT_DEVICE(Vertex vertex) {
    if (from_hub[vertex] != kNoVertex && to_hub[vertex] != kNoVertex) leader_of[vertex] = leader;
  });
}

}  // namespace

Partition strong_components(Context& context, const ResidentGraph& graph) {
  auto leaders = filled(context, graph.vertex_count(), kNoVertex);
  trim(context, graph.outgoing(), graph.incoming(), leaders.data());
  trim(context, graph.incoming(), graph.outgoing(), leaders.data());
  context.progress().advance(0.3);
  settle_around_a_hub(context, graph.outgoing(), graph.incoming(), leaders.data());
  context.progress().advance(0.7);
  finish_strong_components(context, graph.host_arcs().view(), leaders);
  return number_parts(context, std::move(leaders));
}

}  // namespace weft::WEFT_BACKEND
