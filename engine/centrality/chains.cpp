#include "engine/centrality/chains.h"

#include <numeric>

#include "engine/core/search.h"

namespace weft {

Chains::Chains(const Blocks& blocks, Vertex first, Vertex end, Metric metric)
    : is_in_hops(metric == Metric::kHops) {
  const GraphView graph = blocks.lists.view();
  std::vector<Vertex> junctions;
  for (Vertex vertex = first; vertex < end; ++vertex) {
    if (graph.degree(vertex) != 2) junctions.push_back(vertex);
    total_weight += blocks.stands_for[vertex];
  }
  if (junctions.empty()) junctions.push_back(first);  // of a plain cycle
  std::vector<Vertex> number_of(end - first, kNoVertex);
  for (const Vertex junction : junctions) {
    number_of[junction - first] = junction_weights.size();
    junction_weights.push_back(blocks.stands_for[junction]);
  }

  std::vector<bool> is_walked(graph.begin(end) - graph.begin(first));
  for (const Vertex junction : junctions) {
    for (Offset arc : graph.arcs(junction)) {
      if (is_walked[arc - graph.begin(first)]) continue;
      Chain chain{number_of[junction - first], kNoVertex, positions.size(), arcs.size(), 0, 0};
      for (Vertex last = junction;;) {
        const Vertex vertex = graph.targets[arc];
        const Offset back =
            first_at_least(graph.targets, graph.begin(vertex), graph.end(vertex), last);
        arcs.push_back(arc);
        chain.length += is_in_hops ? 1 : length_of(graph, arc, metric);
        chain.end = number_of[vertex - first];
        is_walked[back - graph.begin(first)] = true;
        if (chain.end != kNoVertex) break;
        ++chain.size;
        positions.push_back(chain.length);
        before.push_back(before.back() + blocks.stands_for[vertex]);
        last = vertex;
        arc = back == graph.begin(vertex) ? back + 1 : back - 1;
      }
      chains.push_back(chain);
      longest = std::max(longest, chain.length);
    }
  }

  std::vector<Offset> offsets(junctions.size() + 1);
  for (const Chain& chain : chains) {
    ++offsets[chain.start + 1];
    ++offsets[chain.end + 1];
  }
  std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
  std::vector<Offset> next = offsets;
  std::vector<Vertex> targets(offsets.back());
  std::vector<double> lengths(offsets.back());
  chain_of_arc.resize(offsets.back());
  for (std::uint32_t index = 0; index < chains.size(); ++index) {
    const Chain& chain = chains[index];
    for (const auto& [from, to] : {std::pair(chain.start, chain.end), {chain.end, chain.start}}) {
      const Offset arc = next[from]++;
      targets[arc] = to;
      lengths[arc] = chain.length;
      chain_of_arc[arc] = index;
    }
  }
  lists = {std::move(offsets), std::move(targets), std::move(lengths)};
}

Offset count_chain_searches(GraphView lists, Vertex first, Vertex end) {
  Offset halves = 2;
  for (Vertex vertex = first; vertex < end; ++vertex) {
    if (lists.degree(vertex) == 2) continue;
    halves += 2;
    for (const Vertex other : lists.neighbours(vertex)) halves += lists.degree(other) == 2 ? 1 : 0;
  }
  return halves / 2;
}

}  // namespace weft
