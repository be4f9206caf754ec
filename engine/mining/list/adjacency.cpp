#include "engine/mining/list/adjacency.h"

#include "engine/exec/portable.h"

namespace weft::WEFT_BACKEND {

HubRows make_hub_rows(Context& context, GraphView graph) {
  constexpr std::size_t kBytesForAnyGraph = std::size_t{16} << 20;
  constexpr std::size_t kBytesPerArc = 8;
  const Vertex count = graph.vertex_count;
  const std::size_t words = divide_up(count, kWordBits);
  const std::size_t budget = std::min(context.backend().available_bytes() / 8,
                                      kBytesForAnyGraph + kBytesPerArc * graph.arc_count);
  if (budget < std::size_t{2} * count * sizeof(Vertex)) return {};

  Vertex least = 4;
  Vertex hubs = 0;
  do {
    least *= 2;
    hubs = sum<Vertex>(context, count, [=] WEFT_DEVICE(Vertex vertex) {
      return graph.degree(vertex) >= least ? 1U : 0U;
    });
  } while (hubs * words * sizeof(Word) > budget);
  if (hubs == 0) return {};

  HubRows made{
      offsets_from_sizes<Vertex>(
          context, count, [=] WEFT_DEVICE(Vertex vertex) { return graph.degree(vertex) >= least; }),
      zeros<Word>(context, hubs * words)};
  const std::span<Vertex> row_of = made.row_of;
  const std::span<Word> rows = made.rows;
  for_each(context, count, [=] WEFT_DEVICE(Vertex vertex) {
    if (graph.degree(vertex) < least) row_of[vertex] = kNoVertex;
  });
  // The first arc that falls in a word writes all of it.
  for_each_in_segments(
      context, graph.offsets, count, graph.arc_count, [=] WEFT_DEVICE(Vertex vertex, Offset arc) {
        if (row_of[vertex] == kNoVertex) return;
        const Vertex word = graph.targets[arc] / kWordBits;
        if (arc != graph.begin(vertex) && graph.targets[arc - 1] / kWordBits == word) return;
        Word bits = 0;
        for (; arc < graph.end(vertex) && graph.targets[arc] / kWordBits == word; ++arc) {
          bits |= Word{1} << graph.targets[arc] % kWordBits;
        }
        rows[row_of[vertex] * words + word] = bits;
      });
  return made;
}

}  // namespace weft::WEFT_BACKEND
