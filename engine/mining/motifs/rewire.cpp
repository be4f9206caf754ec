#include "engine/mining/motifs/rewire.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "engine/core/hash.h"
#include "engine/graph/builder.h"

namespace weft {

Graph rewired(Context& host, const Graph& graph, std::uint64_t seed, const Progress& progress) {
  constexpr std::uint64_t kTriesPerEdge = 10;
  const auto key = [](Vertex a, Vertex b) {
    return std::uint64_t{std::min(a, b)} << 32 | std::max(a, b);
  };
  const GraphView lists = graph.undirected.view();
  EdgeList edges;
  edges.ids = numbered_ids(host, graph.vertex_count(), 0);
  std::unordered_set<std::uint64_t> present(lists.arc_count);
  for (Vertex source = 0; source < lists.vertex_count; ++source) {
    progress.throw_if_cancelled();
    for (const Vertex neighbour : lists.neighbours(source)) {
      if (neighbour < source) continue;
      edges.sources.push_back(source);
      edges.targets.push_back(neighbour);
      present.insert(key(source, neighbour));
    }
  }

  const std::uint64_t count = edges.sources.size();
  for (std::uint64_t attempt = 0; attempt < kTriesPerEdge * count; ++attempt) {
    progress.throw_if_cancelled();
    const Offset first = random_bits(seed, 2 * attempt) % count;
    const Offset second_end = random_bits(seed, 2 * attempt + 1) % (2 * count);
    const Offset second = second_end / 2;
    if (second_end % 2 == 1) std::swap(edges.sources[second], edges.targets[second]);
    const Vertex a = edges.sources[first];
    const Vertex c = edges.sources[second];
    Vertex& b = edges.targets[first];
    Vertex& d = edges.targets[second];
    if (a == d || c == b || present.contains(key(a, d)) || present.contains(key(c, b))) continue;
    for (const auto& [from, to] :
         {std::pair(key(a, b), key(a, d)), std::pair(key(c, d), key(c, b))}) {
      auto node = present.extract(from);
      node.value() = to;
      present.insert(std::move(node));
    }
    std::swap(b, d);
  }
  return build_graph(host, std::move(edges)).graph;
}

}  // namespace weft
