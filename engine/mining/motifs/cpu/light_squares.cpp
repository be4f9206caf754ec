// A thread has a counter for each vertex, so every start is light unless memory is short.

#include "engine/mining/motifs/light_squares.h"

#include "engine/exec/cpu/workers.h"

namespace weft::cpu {
namespace {

/// Calls visit(arc) for the arcs from `vertex` to those after `start`.
template <class Visit>
void for_each_arc_after(GraphView graph, Vertex vertex, Vertex start, Visit visit) {
  const Offset first = graph.begin(vertex);
  for (Offset arc = graph.end(vertex); arc != first && graph.targets[arc - 1] > start; --arc)
    visit(arc - 1);
}

std::uint64_t count_from(GraphView graph, Vertex start, Vertex* wedges_to, EdgeTally tally) {
  const auto for_each_end = [&](Offset first_arc, auto visit) {
    for_each_arc_after(graph, graph.targets[first_arc], start,
                       [&](Offset arc) { visit(arc, wedges_to[graph.targets[arc]]); });
  };
  std::uint64_t squares = 0;
  for_each_arc_after(graph, start, start, [&](Offset first_arc) {
    for_each_end(first_arc, [&](Offset, Vertex& wedges) { squares += wedges++; });
  });
  if (tally.squares != nullptr && squares != 0) {
    for_each_arc_after(graph, start, start, [&](Offset first_arc) {
      std::uint64_t on_first = 0;
      for_each_end(first_arc, [&](Offset arc, Vertex wedges) {
        tally.add(arc, wedges - 1);
        on_first += wedges - 1;
      });
      tally.add(first_arc, on_first);
    });
  }
  for_each_arc_after(graph, start, start, [&](Offset first_arc) {
    for_each_end(first_arc, [](Offset, Vertex& wedges) { wedges = 0; });
  });
  return squares;
}

}  // namespace

LightSquares count_light_squares(Context& context, GraphView graph, EdgeTally tally) {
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
                           squares += count_from(graph, start, wedges_to, tally);
                         }
                         atomic_add(&total, squares);
                         if (worker == 0)
                           context.progress().advance(static_cast<double>(from) / graph.arc_count);
                       });
  return {0, total};
}

}  // namespace weft::cpu
