// A thread has a counter for each vertex, so every start is light unless memory is short.

#include "engine/mining/motifs/light_squares.h"

#include "engine/exec/cpu/workers.h"

namespace weft::cpu {

LightSquares count_light_squares(Context& context, GraphView graph) {
  constexpr std::size_t kArcsPerChunk = 1 << 10;
  const Vertex count = graph.vertex_count;
  const std::size_t table_bytes = std::size_t{count} * sizeof(Vertex);
  if (table_bytes > context.backend().meter().headroom() / 2) return {count, 0};
  const unsigned workers = affordable_workers(context, table_bytes);
  auto tables = zeros<Vertex>(context, std::size_t{count} * workers);
  std::uint64_t total = 0;
  for_each_chunk_among(context, workers, graph.arc_count, kArcsPerChunk,
                       [&](Offset from, Offset to, unsigned worker) {
                         Vertex* const wedges_to = tables.data() + std::size_t{worker} * count;
                         std::uint64_t squares = 0;
                         for (Vertex start = first_at_least(graph.offsets, Vertex{0}, count, from);
                              graph.begin(start) < to; ++start) {
                           const auto for_each_later = [&](Vertex vertex, auto visit) {
                             const Vertex* const first = graph.targets + graph.begin(vertex);
                             for (const Vertex* after = graph.targets + graph.end(vertex);
                                  after != first && after[-1] > start; --after)
                               visit(after[-1]);
                           };
                           for_each_later(start, [&](Vertex middle) {
                             for_each_later(middle,
                                            [&](Vertex end) { squares += wedges_to[end]++; });
                           });
                           for_each_later(start, [&](Vertex middle) {
                             for_each_later(middle, [&](Vertex end) { wedges_to[end] = 0; });
                           });
                         }
                         atomic_add(&total, squares);
                         if (worker == 0)
                           context.progress().advance(static_cast<double>(from) / graph.arc_count);
                       });
  return {0, total};
}

}  // namespace weft::cpu
