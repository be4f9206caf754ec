#include "engine/explore/projection.h"

#include <algorithm>

#include "engine/core/hash.h"
#include "engine/core/text.h"
#include "engine/explore/pair_sums.h"
#include "engine/graph/builder.h"
#include "engine/graph/sides.h"

namespace weft {
namespace {

/// The side that stays, and the rule for its weights.
class KeptSide {
 public:
  KeptSide(const Graph& graph, const SideProjection& projection)
      : lists(graph.undirected.view()),
        is_kept(sides_of(graph)),
        projection_(projection),
        degrees_(is_kept.size()) {
    for (std::uint8_t& side : is_kept) side = side == projection.side ? 1 : 0;
    for (Vertex vertex = 0; vertex < is_kept.size(); ++vertex) {
      if (is_kept[vertex] == 0) continue;
      vertices.push_back(vertex);
      for (const Vertex middle : lists.neighbours(vertex)) degrees_[vertex] += 1 - is_kept[middle];
    }
  }

  /// 0 if the two get no edge.
  double weight(const PairSum& pair) const {
    if (is_kept[pair.second] == 0) return 0;
    const double weight = projection_.by_jaccard
                              ? pair.sum / (degrees_[pair.first] + degrees_[pair.second] - pair.sum)
                              : pair.sum;
    return weight >= projection_.least_weight ? weight : 0;
  }

  /// At least as many as the paths of two edges that start there.
  Offset wedges_from(Vertex vertex) const {
    Offset wedges = 0;
    for (const Vertex middle : lists.neighbours(vertex))
      wedges += is_kept[middle] != 0 ? 1 : lists.degree(middle);
    return wedges;
  }

  GraphView lists;
  std::vector<std::uint8_t> is_kept;
  std::vector<Vertex> vertices;

 private:
  SideProjection projection_;
  std::vector<Vertex> degrees_;
};

ProjectionSize estimate(const KeptSide& side, const Progress& progress) {
  constexpr Offset kMostWedges = 50'000'000;
  constexpr std::size_t kMostSampled = 20'000;
  std::vector<Vertex> order = side.vertices;
  std::ranges::sort(order, {}, [](Vertex vertex) { return mix(vertex); });
  std::vector<Vertex> shared(side.is_kept.size());
  std::vector<Vertex> reached;
  double ends = 0;
  std::size_t sampled = 0;
  for (Offset wedges = 0; sampled < std::min(order.size(), kMostSampled) && wedges < kMostWedges;
       ++sampled) {
    progress.throw_if_cancelled();
    const Vertex vertex = order[sampled];
    wedges += side.wedges_from(vertex);
    for (const Vertex middle : side.lists.neighbours(vertex)) {
      if (side.is_kept[middle] != 0) continue;
      for (const Vertex other : side.lists.neighbours(middle)) {
        if (other != vertex && shared[other]++ == 0) reached.push_back(other);
      }
    }
    for (const Vertex other : reached)
      ends +=
          side.weight({vertex, other, static_cast<double>(std::exchange(shared[other], 0))}) != 0
              ? 1
              : 0;
    reached.clear();
  }
  const double scale =
      sampled == 0 ? 0 : static_cast<double>(order.size()) / static_cast<double>(sampled);
  return {static_cast<Vertex>(order.size()), std::round(ends * scale / 2), sampled == order.size()};
}

}  // namespace

ProjectionSize estimate_projection(const Graph& graph, const SideProjection& projection,
                                   const Progress& progress) {
  return estimate(KeptSide(graph, projection), progress);
}

Graph project_side(Context& host, Context& context, const Graph& graph,
                   const SideProjection& projection) {
  constexpr double kBytesPerEdge = 64;  // as a list, and as the lists that are built from it
  constexpr std::size_t kBytesPerWedge = 64;
  const KeptSide side(graph, projection);
  if (side.vertices.empty())
    throw InputError("side " + std::to_string(projection.side) + " has no vertices");
  const double edges = estimate(side, host.progress()).edges;
  require_room(
      host,
      "a projection of about " + format_fixed(edges, 0) + " edges, which a least weight would thin",
      kBytesPerEdge * edges);

  EdgeList list;
  std::vector<Vertex> place_of(graph.vertex_count());
  for (const Vertex vertex : side.vertices) {
    place_of[vertex] = list.ids.size();
    list.ids.push_back(graph.ids[vertex]);
  }
  list.attributes = picked(graph.attributes, side.vertices);
  std::erase_if(list.attributes, [](const Column& column) { return column.name == kSideColumn; });

  Residence residence;
  const GraphView lists = graph.undirected.place(context, residence);
  const Buffer<std::uint8_t> is_kept = upload(context, side.is_kept);
  const Offset most_wedges =
      std::min<Offset>(context.backend().available_bytes() / kBytesPerWedge, 1 << 24);
  host.progress().begin_phase("Finding shared neighbours", 0, 0.8);
  for (std::size_t next = 0; next < side.vertices.size();) {
    const Vertex begin = side.vertices[next];
    for (Offset wedges = 0; next < side.vertices.size() && wedges <= most_wedges; ++next)
      wedges += side.wedges_from(side.vertices[next]);
    for (const PairSum& pair : count_shared_neighbours(context, lists, is_kept.data(), begin,
                                                       side.vertices[next - 1] + 1)) {
      const double weight = side.weight(pair);
      if (weight == 0) continue;
      list.sources.push_back(place_of[pair.first]);
      list.targets.push_back(place_of[pair.second]);
      list.weights.push_back(weight);
    }
    host.progress().advance(static_cast<double>(next) / static_cast<double>(side.vertices.size()));
  }
  return build_graph(host, std::move(list), {WeightMeaning::kStrength}).graph;
}

}  // namespace weft
