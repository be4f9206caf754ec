#include "engine/triangles/resident_partition.h"

namespace weft::WEFT_BACKEND {
namespace {

Offset arcs_in(GraphView lists, VertexRange range) {
  return lists.begin(range.last) - lists.begin(range.first);
}

void load_partition(Context& context, GraphView lists, VertexRange range, OrientedGraph& graph) {
  const auto start = static_cast<Arc>(graph.sources.size());
  context.copy_from_host(graph.targets.data() + start, lists.targets + lists.begin(range.first),
                         arcs_in(lists, range) * sizeof(Vertex));
  const auto own_offsets =
      upload(context, lists.offsets + range.first, range.size() + std::size_t{1});
  index_partition(context, {range, 0, own_offsets.data(), nullptr, nullptr}, graph);
}

std::uint64_t close_all_wedges(Context& context, GraphView lists, VertexRange range,
                               OrientedGraph& graph, std::uint64_t* per_rank, Span span) {
  // Each batch costs a pass over the vertices, so with less room than this, failing is kinder.
  const std::size_t least = 4 * graph.offsets.size() + lists.arc_count / 16 + (64 << 10);
  const std::size_t room =
      std::min(std::max(context.backend().available_bytes(), least), kMostPartitionBytes);
  ListStream stream(context, lists, nullptr, range, {room / 2, sizeof(Arc), kBytesPerBatchArc});
  // An arc leads to a lower rank, so a list's pivots come before it.
  const std::vector<VertexRange> partitions =
      cut_into_batches(lists, {0, range.last}, {room / 4, sizeof(Offset), sizeof(Vertex)});
  Offset most_held = 0;
  for (const VertexRange partition : partitions)
    most_held = std::max(most_held, arcs_in(lists, partition));
  graph.sources = Buffer<Vertex>(context, stream.most_arcs());
  graph.targets = Buffer<Vertex>(context, stream.most_arcs() + most_held);

  const std::size_t batches = stream.batches().size();
  const auto share_at = [&](std::size_t step) {
    return span.from + (span.to - span.from) * step / (partitions.size() * batches);
  };
  std::uint64_t total = 0;
  for (std::size_t held = 0; held < partitions.size(); ++held) {
    const VertexRange partition = partitions[held];
    if (arcs_in(lists, partition) == 0) continue;
    load_partition(context, lists, partition, graph);
    for (std::size_t index = 0; index < batches; ++index) {
      if (stream.batches()[index].last <= partition.first) continue;
      const std::size_t step = held * batches + index;
      context.progress().begin_phase("Counting triangles in partitions", share_at(step),
                                     share_at(step + 1));
      const Wedges wedges = gather_batch(context, stream.load(index), partition, graph);
      if (!wedges.fans.empty()) total += close_wedges(context, graph, wedges, per_rank);
    }
  }
  graph.sources = {};
  graph.targets = {};
  return total;
}

}  // namespace

void index_partition(Context& context, ListBatch partition, OrientedGraph& graph) {
  const auto start = static_cast<Arc>(graph.sources.size());
  const std::span<Arc> offsets = graph.offsets;
  for_each(context, graph.offsets.size(),
           [=] WEFT_DEVICE(Vertex rank) { offsets[rank] = start + partition.start_of(rank); });
}

Wedges gather_batch(Context& context, ListBatch batch, VertexRange partition,
                    OrientedGraph& graph) {
  const Vertex first = batch.range.first;
  const auto offsets =
      tabulate<Arc>(context, batch.range.size() + std::size_t{1},
                    [=] WEFT_DEVICE(Vertex index) { return batch.start_of(first + index); });
  const std::span<Vertex> sources = graph.sources;
  const std::span<Vertex> targets = graph.targets;
  for_each_in_segments(context, offsets.data(), batch.range.size(), batch.arc_count,
                       [=] WEFT_DEVICE(Vertex index, Arc arc) {
                         sources[arc] = first + index;
                         targets[arc] = batch.targets[arc];
                       });
  auto arcs = tabulate_where<Arc>(
      context, batch.arc_count,
      [=] WEFT_DEVICE(Arc arc) {
        return targets[arc] >= partition.first && targets[arc] < partition.last;
      },
      [] WEFT_DEVICE(Arc arc) { return arc; });
  return group_fans(context, graph, std::move(arcs), offsets.data(), first);
}

TriangleCounts count_triangles_in_partitions(Context& context, const OrientedLists& lists,
                                             VertexRange range, bool per_vertex, Span span) {
  const std::size_t count = lists.rank_of.size();
  OrientedGraph graph;
  graph.rank_of = upload(context, lists.rank_of.data(), per_vertex ? count : 0);
  graph.offsets = Buffer<Arc>(context, count + 1);
  graph.hub_count = lists.hub_count;
  auto per_rank = zeros<std::uint64_t>(context, per_vertex ? count : 0);
  const std::uint64_t total =
      close_all_wedges(context, lists.view(), range, graph, per_rank.data(), span);
  return {total, by_own_numbers(context, graph, per_rank)};
}

}  // namespace weft::WEFT_BACKEND
