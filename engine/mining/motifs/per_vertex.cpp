// First the copies of each motif through each vertex, induced or not; then those inside denser
// motifs are taken off. The arithmetic may wrap on the way, so each column is checked against the
// census at the end.

#include <stdexcept>

#include "engine/mining/cliques/pivot.h"
#include "engine/mining/motifs/parts.h"

namespace weft::WEFT_BACKEND {
namespace {

using Counts = Buffer<std::uint64_t>;

WEFT_DEVICE std::uint64_t pairs_of(std::uint64_t count) { return count * (count - 1) / 2; }

/// Adds the diamonds that a vertex is a tip of.
void add_tips(Context& context, MotifTables& tables, Counts& diamonds) {
  const OrientedView edges = tables.oriented->view();
  const Adjacency graph = adjacency_of(context, tables);
  const std::uint32_t* const triangles = triangles_of(context, tables);
  std::uint64_t* const totals = diamonds.data();
  for_each_team(context, tables.oriented->targets.size(), [=] WEFT_DEVICE(Team team, Arc edge) {
    if (triangles[edge] < 2) return;
    const Vertex later = edges.sources[edge];
    for (Offset arc = graph.begin(later) + team.lane(); arc < graph.end(later);
         arc += Team::kSize) {
      const Vertex tip = graph.targets[arc];
      if (graph.joined(edges.targets[edge], tip)) atomic_add(totals + tip, triangles[edge] - 1);
    }
  });
}

std::vector<Counts> copies_per_vertex(Context& context, MotifTables& tables, unsigned size,
                                      const double* cliques, Span span) {
  const OrientedView graph = tables.oriented->view();
  const std::size_t edges = tables.oriented->targets.size();
  const Vertex count = graph.vertex_count;
  const Vertex* const degree = degrees_of(context, tables);
  const std::uint32_t* const shared = triangles_of(context, tables);
  const Counts onward_steps =
      sum_at_vertices(context, graph, edges,
                      [=] WEFT_DEVICE(Vertex, Vertex other, Arc) { return degree[other] - 1; });
  const Counts triangle_ends = sum_at_vertices(
      context, graph, edges, [=] WEFT_DEVICE(Vertex, Vertex, Arc edge) { return shared[edge]; });
  const std::span<const std::uint64_t> onward = onward_steps;
  const std::span<const std::uint64_t> twice_triangles = triangle_ends;

  std::vector<Counts> copies;
  if (size == 3) {
    copies.push_back(tabulate<std::uint64_t>(context, count, [=] WEFT_DEVICE(Vertex vertex) {
      return pairs_of(degree[vertex]) + onward[vertex];
    }));
    copies.push_back(tabulate<std::uint64_t>(
        context, count, [=] WEFT_DEVICE(Vertex vertex) { return twice_triangles[vertex] / 2; }));
    return copies;
  }

  const std::uint64_t* const squares =
      cycles_of(context, tables, CycleDetail::kPerEdge, span).squares_per_edge.data();
  // The terms that come from each edge, in the order of the motifs.
  for (unsigned motif = 0; motif < 5; ++motif) {
    copies.push_back(
        sum_at_vertices(context, graph, edges,
                        [=] WEFT_DEVICE(Vertex vertex, Vertex other, Arc edge) -> std::uint64_t {
                          const std::uint64_t here = degree[vertex] - 1;
                          const std::uint64_t there = degree[other] - 1;
                          const std::uint64_t triangles = shared[edge];
                          switch (motif) {
                            case 0:
                              return pairs_of(there);
                            case 1:
                              return here * there + onward[other] - here - 2 * triangles;
                            case 2:
                              return twice_triangles[other] / 2 + triangles * (there - 2);
                            case 3:
                              return squares[edge];
                            default:
                              return pairs_of(triangles);
                          }
                        }));
  }
  const std::span<std::uint64_t> stars = copies[0];
  const std::span<std::uint64_t> tailed = copies[2];
  const std::span<std::uint64_t> cycles = copies[3];
  for_each(context, count, [=] WEFT_DEVICE(Vertex vertex) {
    const std::uint64_t own = degree[vertex];
    if (own > 2) stars[vertex] += static_cast<std::uint64_t>(Count{pairs_of(own)} * (own - 2) / 3);
    tailed[vertex] += twice_triangles[vertex] / 2 * (own - 2);
    cycles[vertex] /= 2;
  });
  add_tips(context, tables, copies[4]);
  copies.push_back(tabulate<std::uint64_t>(context, count, [=] WEFT_DEVICE(Vertex vertex) {
    return static_cast<std::uint64_t>(cliques[vertex]);
  }));
  return copies;
}

}  // namespace

std::vector<Buffer<double>> count_motifs_per_vertex(Context& context, MotifTables& tables,
                                                    unsigned size, const std::vector<Count>& census,
                                                    const Buffer<double>& cliques, Span span) {
  std::vector<Counts> counts = copies_per_vertex(context, tables, size, cliques.data(), span);
  const std::vector<const Motif*> motifs = motifs_of_size(size);
  const Vertex count = tables.original.vertex_count;
  std::vector<Buffer<double>> columns(motifs.size());
  for (std::size_t sparse = motifs.size(); sparse-- > 0;) {
    const std::span<std::uint64_t> own = counts[sparse];
    for (std::size_t dense = sparse + 1; dense < motifs.size(); ++dense) {
      const std::span<const std::uint64_t> around = counts[dense];
      const unsigned inside = copies_within(*motifs[sparse], *motifs[dense]);
      for_each(context, count,
               [=] WEFT_DEVICE(Vertex vertex) { own[vertex] -= inside * around[vertex]; });
    }
    if (sum<Count>(context, count, [=] WEFT_DEVICE(Vertex vertex) { return Count{own[vertex]}; }) !=
        size * census[sparse]) {
      throw std::logic_error("the vertices' motifs do not add up to the census");
    }
    columns[sparse] = in_file_order(
        context, *tables.oriented, tabulate<double>(context, count, [=] WEFT_DEVICE(Vertex vertex) {
          return static_cast<double>(own[vertex]);
        }));
  }
  return columns;
}

}  // namespace weft::WEFT_BACKEND
