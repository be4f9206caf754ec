// The GPU holds the matrices of a batch of roots, and the lists stream past to fill them.

#include <cmath>

#include "engine/mining/cliques/cuda/row_sink.cuh"
#include "engine/mining/cliques/enumerate.h"
#include "engine/triangles/resident_partition.h"

namespace weft::cuda {
namespace {

/// Beside a fan's own: the batch's copy of its target, and its root's place in the batch.
constexpr std::size_t kBytesPerArc = kBytesPerBatchArc + 2 * sizeof(Vertex);
constexpr std::size_t kBytesPerRoot = 2 * (sizeof(Offset) + sizeof(Arc));

struct RootBatch {
  VertexRange roots;
  Vertex most_degree = 0;
  std::vector<Offset> tiles_before{0};
};

RootBatch next_batch(GraphView lists, VertexRange left, Vertex least_degree, std::size_t room) {
  RootBatch batch{{left.first, left.first}};
  for (std::size_t bytes = 0; batch.roots.last < left.last; ++batch.roots.last) {
    const Vertex degree = lists.degree(batch.roots.last);
    const Offset tiles = tiles_of(degree, least_degree);
    bytes += kBytesPerRoot + degree * kBytesPerArc + tiles * kTileBytes;
    if (bytes > room && batch.roots.size() != 0) break;
    batch.most_degree = std::max(batch.most_degree, degree);
    batch.tiles_before.push_back(batch.tiles_before.back() + tiles);
  }
  return batch;
}

/// Runs the batch's fans past every partition that may hold their pivots.
void fill_matrices(Context& context, ListBatch batch, ListStream& partitions,
                   const BitMatrices& matrices, OrientedGraph& graph) {
  graph.sources = Buffer<Vertex>(context, batch.arc_count);
  graph.targets = Buffer<Vertex>(context, batch.arc_count + partitions.most_arcs());
  for (std::size_t index = 0; index < partitions.batches().size(); ++index) {
    if (partitions.batches()[index].first >= batch.range.last) break;
    const ListBatch partition = partitions.load(index);
    const Wedges wedges = gather_batch(context, batch, partition.range, graph);
    if (wedges.fans.empty() || partition.arc_count == 0) continue;
    context.copy(graph.targets.data() + batch.arc_count, partition.targets,
                 partition.arc_count * sizeof(Vertex));
    index_partition(context, partition, graph);
    find_closed_wedges(context, graph, wedges, RowSink{{}, matrices}, [](double) {});
  }
  graph.sources = {};
  graph.targets = {};
}

std::uint64_t count_in_batch(Context& context, GraphView lists, const RootBatch& roots,
                             ListStream& partitions, unsigned size, OrientedGraph& graph,
                             const std::function<void(double)>& report) {
  const auto [first, last] = roots.roots;
  const Vertex count = last - first;
  const auto arcs = static_cast<Arc>(lists.begin(last) - lists.begin(first));
  const auto offsets = upload(context, lists.offsets + first, std::size_t{count} + 1);
  const auto targets = upload(context, lists.targets + lists.begin(first), arcs);
  const ListBatch batch{roots.roots, arcs, offsets.data(), targets.data(), nullptr};

  // The matrices know their roots by their places in the batch.
  const auto starts = tabulate<Arc>(context, offsets.size(), [=] __device__(Vertex place) {
    return batch.start_of(batch.range.first + place);
  });
  Buffer<Vertex> places(context, arcs);
  Vertex* const place_of = places.data();
  for_each_in_segments(context, starts.data(), count, arcs,
                       [=] __device__(Vertex place, Arc arc) { place_of[arc] = place; });
  const auto tiles_before = upload(context, roots.tiles_before);
  auto words = zeros<std::uint32_t>(context, roots.tiles_before.back() * kTileSize);
  const BitMatrices matrices{{count, starts.data(), place_of, targets.data()},
                             0,
                             arcs,
                             size - 1,
                             roots.most_degree,
                             tiles_before.data(),
                             0,
                             words.data()};
  fill_matrices(context, batch, partitions, matrices, graph);
  return search_matrices(context, matrices, size - 1, report);
}

}  // namespace

std::uint64_t enumerate_cliques_in_partitions(Context& context, const OrientedLists& oriented,
                                              VertexRange roots, unsigned size, Pace& pace) {
  const GraphView lists = oriented.view();
  OrientedGraph graph;
  graph.offsets = Buffer<Arc>(context, std::size_t{lists.vertex_count} + 1);
  graph.hub_count = oriented.hub_count;
  const std::size_t room = std::min(context.backend().available_bytes(), kMostPartitionBytes);
  ListStream partitions(context, lists, nullptr, {0, roots.last}, {room / 2, 0, sizeof(Vertex)});
  std::uint64_t total = 0;
  for (VertexRange left = roots; left.size() != 0;) {
    const RootBatch batch = next_batch(lists, left, size - 1, room / 2);
    left.first = batch.roots.last;
    const auto report = [&](double share) {
      const double done =
          std::lerp(lists.begin(batch.roots.first), lists.begin(batch.roots.last), share);
      pace.advance((done - lists.begin(roots.first)) /
                   (1 + lists.begin(roots.last) - lists.begin(roots.first)));
    };
    report(0);
    if (batch.most_degree + 1 < size) continue;
    total += count_in_batch(context, lists, batch, partitions, size, graph, report);
  }
  return total;
}

}  // namespace weft::cuda
