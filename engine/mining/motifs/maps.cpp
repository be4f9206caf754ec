#include <stdexcept>

#include "engine/mining/motifs/parts.h"
#include "engine/mining/work_ranges.h"
#include "engine/triangles/triangles.h"
#include "engine/triangles/wedges.h"

namespace weft::WEFT_BACKEND {
namespace {

/// What is known of an edge and its two ends. Parts that the motif does not need are null.
struct EdgeFacts {
  OrientedView graph;
  const Vertex* degrees;
  const std::uint32_t* triangles;
  const std::uint64_t* squares;
  const std::uint64_t* walks;  // of two steps from a vertex, or round its triangles

  /// The maps that send one chosen edge of the motif onto this edge, either way round.
  WEFT_DEVICE Count maps(Shape shape, Arc edge) const {
    const Vertex u = graph.sources[edge];
    const Vertex v = graph.targets[edge];
    const Count a = degrees[u];
    const Count b = degrees[v];
    const Count t = triangles != nullptr ? triangles[edge] : 0;
    switch (shape) {
      case Shape::kWedge:
        return a + b;
      case Shape::kTriangle:
        return 2 * t;
      case Shape::kStar3:
        return a * a + b * b;
      case Shape::kPath4:
        return 2 * a * b;
      case Shape::kTailedTriangle:
        return t * (a + b);
      case Shape::kDiamond:
        return 2 * t * t;
      case Shape::kStar4:
        return a * a * a + b * b * b;
      case Shape::kFork:
        return a * b * (a + b);
      case Shape::kPath5:
        return a * walks[v] + b * walks[u];
      case Shape::kCricket:
        return t * (a * a + b * b);
      case Shape::kBull:
        return 2 * t * a * b;
      case Shape::kTadpole:
      case Shape::kButterfly:
        return t * (Count{walks[u]} + walks[v]);
      case Shape::kBanner:
        return squares[edge] * (a + b);
      case Shape::kDart:
        return t * t * (a + b);
      case Shape::kHouse:
        return 2 * t * squares[edge];
      case Shape::kBook:
        return 2 * t * t * t;
      default:
        return 2;  // the edge itself
    }
  }
};

Count sum_over_edges(Context& context, MotifTables& tables, Shape shape, Span span) {
  const OrientedView graph = tables.oriented->view();
  const std::size_t edges = tables.oriented->targets.size();
  const Pattern& pattern = motif_of(shape).shape;
  const bool on_square = shape == Shape::kBanner || shape == Shape::kHouse;
  const bool has_triangle = pattern.edges.size() >= pattern.size() && shape != Shape::kBanner;
  EdgeFacts facts{
      graph, degrees_of(context, tables), has_triangle ? triangles_of(context, tables) : nullptr,
      on_square ? cycles_of(context, tables, kCyclesPerEdge, span).squares_per_edge.data()
                : nullptr,
      nullptr};
  Buffer<std::uint64_t> walks;
  if (shape == Shape::kPath5 || shape == Shape::kTadpole || shape == Shape::kButterfly) {
    walks = sum_at_vertices(context, graph, edges, [=] WEFT_DEVICE(Vertex, Vertex other, Arc edge) {
      return shape == Shape::kButterfly ? facts.triangles[edge] : facts.degrees[other];
    });
  }
  facts.walks = walks.data();
  // The squares on each edge are already only this portion's.
  const Portion portion = on_square ? Portion{} : tables.portion;
  const Offset first = portion.begin(edges);
  return sum<Count>(context, portion.end(edges) - first,
                    [=] WEFT_DEVICE(Arc index) { return facts.maps(shape, first + index); });
}

std::uint64_t count_own_triangles(Context& context, const MotifTables& tables) {
  const OrientedView graph = tables.oriented->view();
  const VertexRange roots = roots_of(context, graph, 3, tables.portion);
  const Wedges wedges =
      gather_wedges(context, *tables.oriented, read_value(context, graph.offsets + roots.first),
                    read_value(context, graph.offsets + roots.last));
  return close_wedges(context, *tables.oriented, wedges, nullptr);
}

}  // namespace

const Vertex* degrees_of(Context& context, MotifTables& tables) {
  if (tables.degrees.empty()) {
    const GraphView graph = tables.original;
    tables.degrees = Buffer<Vertex>(context, graph.vertex_count);
    const std::span<const Vertex> rank_of = tables.oriented->rank_of;
    const std::span<Vertex> degrees = tables.degrees;
    for_each(context, graph.vertex_count,
             [=] WEFT_DEVICE(Vertex vertex) { degrees[rank_of[vertex]] = graph.degree(vertex); });
  }
  return tables.degrees.data();
}

const std::uint32_t* triangles_of(Context& context, MotifTables& tables) {
  if (tables.triangles_per_edge.empty()) {
    tables.triangles_per_edge = count_triangles_per_arc(context, *tables.oriented);
  }
  return tables.triangles_per_edge.data();
}

const RankedGraph& ranked_of(Context& context, MotifTables& tables) {
  if (!tables.ranked) return tables.ranked.emplace(make_ranked_graph(context, *tables.oriented));
  return *tables.ranked;
}

Adjacency adjacency_of(Context& context, MotifTables& tables) {
  const GraphView graph = ranked_of(context, tables).view();
  if (!tables.hubs) return tables.hubs.emplace(make_hub_rows(context, graph)).over(graph);
  return tables.hubs->over(graph);
}

Maps count_maps(Context& context, MotifTables& tables, Shape shape, Span span) {
  // Below this an arc has 32 bits, and no sum can pass 2^128.
  constexpr Offset kMostArcs = Offset{1} << 32;
  if (tables.original.arc_count >= kMostArcs) {
    throw ResourceError("motifs have closed forms up to 2^31 edges");
  }
  constexpr PlaceSet kSquare = 0b1111;
  constexpr PlaceSet kAll = 0b11111;
  switch (shape) {
    case Shape::kVertex:
      return {tables.portion.index == 0 ? tables.original.vertex_count : 0};
    case Shape::kTriangle:
      if (!tables.triangles_per_edge.empty()) return {sum_over_edges(context, tables, shape, span)};
      return {Count{6} * count_own_triangles(context, tables)};
    case Shape::kCycle4:
      return {8 * cycles_of(context, tables, kCycleTotal, span).squares, kSquare};
    case Shape::kBanner:
    case Shape::kHouse:
      return {sum_over_edges(context, tables, shape, span), kSquare};
    case Shape::kCycle5: {
      const Count walks =
          2 * cycles_of(context, tables, kClosedWalks, span.part(0, 0.3)).closed_walks;
      return {5 * walks, kAll,
              5 * links_of(context, tables, false, span.part(0.3, 1)).degenerate_walks};
    }
    case Shape::kKite:
      return {links_of(context, tables, false, span).kite};
    case Shape::kGem:
      return {links_of(context, tables, false, span).gem};
    case Shape::kTailedClique4:
      return {links_of(context, tables, false, span).tailed_clique};
    case Shape::kCappedClique4:
      return {links_of(context, tables, false, span).capped_clique};
    case Shape::kAlmostClique5:
      return {links_of(context, tables, false, span).almost_clique};
    case Shape::kBiclique:
      return {links_of(context, tables, true, span).biclique, kAll};
    // In these two, vertices 0 and 2 are the ends of the wedge.
    case Shape::kBracedBiclique:
      return {links_of(context, tables, true, span).braced_biclique, 0b101};
    case Shape::kWheel:
      return {links_of(context, tables, true, span).wheel, 0b101};
    case Shape::kClique4:
    case Shape::kClique5:
      throw std::logic_error("cliques have counters of their own");
    default:
      return {sum_over_edges(context, tables, shape, span)};
  }
}

}  // namespace weft::WEFT_BACKEND
