// Each cycle is found from its first vertex, as two wedges that meet (Chiba and Nishizeki 1985) or
// that end on the two ends of an edge.

#include "engine/mining/motifs/light_squares.h"
#include "engine/mining/motifs/parts.h"
#include "engine/mining/motifs/wedge_table.h"

namespace weft::WEFT_BACKEND {
namespace {

Count pairs_of_wedges(Context& context, WedgeBatch batch) {
  return sum<Count>(context, batch.slot_count, [=] WEFT_DEVICE(Offset slot) {
    const Offset wedges = batch.slots[slot].wedges;
    return Count{wedges * (wedges - 1) / 2};
  });
}

Count joined_wedges(Context& context, WedgeBatch batch) {
  return sum<Count>(context, batch.slot_count,
                    [=] WEFT_DEVICE(Offset slot) -> Count { return batch.joined_pairs(slot); });
}

void add_squares_to_edges(Context& context, WedgeBatch batch, std::uint64_t* per_edge) {
  const WedgeSource source = batch.source;
  for_each_team(context, batch.arc_count, [=] WEFT_DEVICE(Team team, Offset index) {
    const WedgeFan fan = source.fan(batch.first_arc + index);
    const WedgeCounts counts = batch.counts(fan.start);
    std::uint64_t squares = 0;
    for (Offset arc = fan.begin + team.lane(); arc < fan.end; arc += Team::kSize) {
      const Vertex others = counts[source.graph.targets[arc]] - 1;
      if (others != 0) atomic_add(per_edge + source.edge_of[arc], others);
      squares += others;
    }
    squares = team.sum(squares);
    if (team.lane() == 0 && squares != 0) {
      atomic_add(per_edge + source.edge_of[batch.first_arc + index], squares);
    }
  });
}

}  // namespace

const CycleSums& cycles_of(Context& context, MotifTables& tables, unsigned details, Span span) {
  if (tables.cycles && (details & ~tables.cycles->details) == 0) return *tables.cycles;
  Pace pace(context.progress(), "Counting cycles", span);
  const bool with_walks = (details & kClosedWalks) != 0;
  if (with_walks && tables.serves_many_motifs) details |= kCyclesPerEdge;
  const bool per_edge = (details & kCyclesPerEdge) != 0;
  const std::size_t edges = per_edge ? tables.oriented->targets.size() : 0;
  CycleSums sums{details, 0, 0, zeros<std::uint64_t>(context, edges)};
  Vertex start_count = tables.original.vertex_count;
  if (!with_walks && tables.portion.count == 1) {
    // A graph without hubs keeps its own numbers.
    const bool renumbered = tables.oriented->hub_count != 0;
    const LightSquares light = count_light_squares(
        context, renumbered ? ranked_of(context, tables).view() : tables.original,
        {per_edge ? ranked_of(context, tables).edge_of.data() : nullptr,
         sums.squares_per_edge.data()});
    if (light.first_start == start_count) clear(context, sums.squares_per_edge);
    sums.squares = light.squares;
    start_count = light.first_start;
    if (start_count == 0) return tables.cycles.emplace(std::move(sums));
  }
  const RankedGraph& ranked = ranked_of(context, tables);
  for_each_wedge_batch(context,
                       {ranked.view(), tables.oriented->view(), ranked.edge_of.data(),
                        WedgeKind::kFromFirst, start_count},
                       tables.portion, pace, [&](const WedgeBatch& batch) {
                         sums.squares += pairs_of_wedges(context, batch);
                         if (with_walks) sums.closed_walks += joined_wedges(context, batch);
                         if (per_edge)
                           add_squares_to_edges(context, batch, sums.squares_per_edge.data());
                       });
  return tables.cycles.emplace(std::move(sums));
}

}  // namespace weft::WEFT_BACKEND
