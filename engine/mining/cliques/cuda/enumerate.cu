// The matrices are made and searched in batches that fit the memory.

#include "engine/mining/cliques/cuda/row_sink.cuh"
#include "engine/mining/cliques/enumerate.h"
#include "engine/mining/work_ranges.h"

namespace weft::cuda {
namespace {

constexpr std::size_t kMostBatchBytes = std::size_t{512} << 20;

struct BatchEnd {
  Vertex vertex;
  Arc arc;
  Offset tile;
};

/// The end of the longest first batch of `roots` that has at most `tiles` tiles, or just one
/// vertex.
BatchEnd find_batch_end(Context& context, OrientedView graph, const Offset* tiles_before,
                        VertexRange roots, Offset tiles) {
  return read_last(context, tabulate<BatchEnd>(context, 1, [=] __device__(std::size_t) {
                     const Vertex end = first_above(tiles_before + 1, roots.first + 1, roots.last,
                                                    tiles_before[roots.first] + tiles);
                     return BatchEnd{end, graph.offsets[end], tiles_before[end]};
                   }));
}

}  // namespace

std::uint64_t enumerate_cliques(Context& context, const OrientedGraph& graph, unsigned size,
                                Portion portion, Pace& pace) {
  const OrientedView view = graph.view();
  const Vertex least_degree = size - 1;
  const auto most_degree = maximum<Vertex>(
      context, view.vertex_count, 0, [=] __device__(Vertex vertex) { return view.degree(vertex); });
  if (most_degree < least_degree) return 0;
  const VertexRange roots = roots_of(context, view, size, portion);
  const auto tiles_before =
      offsets_from_sizes<Offset>(context, view.vertex_count, [=] __device__(Vertex vertex) {
        const bool own = vertex >= roots.first && vertex < roots.last;
        return own ? tiles_of(view.degree(vertex), least_degree) : 0;
      });
  const Offset all_tiles = read_last(context, tiles_before);
  // A tile comes with up to 32 arcs, whose fans take several times its size.
  const Offset batch_tiles =
      std::min(kMostBatchBytes, context.backend().available_bytes() / 12) / kTileBytes;

  std::uint64_t total = 0;
  const Arc first_arc = roots.first == 0 ? 0 : read_value(context, view.offsets + roots.first);
  for (BatchEnd begin{roots.first, first_arc, 0}; begin.tile < all_tiles;) {
    const BatchEnd end =
        find_batch_end(context, view, tiles_before.data(), {begin.vertex, roots.last}, batch_tiles);
    auto words = zeros<std::uint32_t>(context, (end.tile - begin.tile) * kTileSize);
    const BitMatrices matrices{view,        begin.arc,           end.arc,    least_degree,
                               most_degree, tiles_before.data(), begin.tile, words.data()};
    const auto report = [&](double share) {
      pace.advance((begin.tile + share * (end.tile - begin.tile)) / all_tiles);
    };
    find_closed_wedges(context, graph, gather_wedges(context, graph, begin.arc, end.arc),
                       RowSink{{}, matrices}, [&](double) { report(0); });
    total += search_matrices(context, matrices, size - 1, report);
    begin = end;
  }
  return total;
}

}  // namespace weft::cuda
