#pragma once

// For portable files: the parts of MotifTables, made on demand.

#include "engine/exec/portable.h"
#include "engine/mining/motifs/tables.h"

namespace weft::WEFT_BACKEND {

const Vertex* degrees_of(Context& context, MotifTables& tables);
const std::uint32_t* triangles_of(Context& context, MotifTables& tables);
const RankedGraph& ranked_of(Context& context, MotifTables& tables);
Adjacency adjacency_of(Context& context, MotifTables& tables);
const CycleSums& cycles_of(Context& context, MotifTables& tables, unsigned details, Span span);
const LinkSums& links_of(Context& context, MotifTables& tables, bool with_wedges, Span span);

/// For each vertex, the sum over its edges of amount_of(vertex, neighbour, edge).
template <class Amount>
Buffer<std::uint64_t> sum_at_vertices(Context& context, OrientedView graph, std::size_t edges,
                                      Amount amount_of) {
  auto totals = zeros<std::uint64_t>(context, graph.vertex_count);
  const auto end = [=] WEFT_DEVICE(Offset arc) {
    // Named, because g++ 12 with UBSan indexes a conditional expression wrongly.
    const Vertex* const ends = arc % 2 == 0 ? graph.sources : graph.targets;
    return ends[arc / 2];
  };
  add_to_bins(context, 2 * edges, totals, end, [=] WEFT_DEVICE(Offset arc) -> std::uint64_t {
    return amount_of(end(arc), end(arc ^ 1), arc / 2);
  });
  return totals;
}

}  // namespace weft::WEFT_BACKEND
