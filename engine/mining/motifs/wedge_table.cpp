#include "engine/mining/motifs/wedge_table.h"

#include "engine/mining/work_ranges.h"

namespace weft::WEFT_BACKEND {
namespace {

/// For each start, and the end: the wedges so far, with one more for each arc.
Buffer<Offset> work_before_starts(Context& context, WedgeSource source) {
  const GraphView graph = source.graph;
  const auto per_arc =
      offsets_from_sizes<Offset>(context, read_value(context, graph.offsets + source.start_count),
                                 [=] WEFT_DEVICE(Offset arc) {
                                   const WedgeFan fan = source.fan(arc);
                                   return 1 + fan.end - fan.begin;
                                 });
  const std::span<const Offset> before_arc = per_arc;
  return tabulate<Offset>(context, std::size_t{source.start_count} + 1,
                          [=]
                          WEFT_DEVICE(Offset start) { return before_arc[graph.offsets[start]]; });
}

}  // namespace

void for_each_wedge_batch(Context& context, WedgeSource source, Portion portion, Pace& pace,
                          const std::function<void(const WedgeBatch&)>& use) {
  constexpr std::size_t kBytesPerWedge = 96;
  const GraphView graph = source.graph;
  const Buffer<Offset> work = work_before_starts(context, source);
  const Offset* const work_before = work.data();
  const auto all = static_cast<double>(read_last(context, work));
  const Offset most = std::min<Offset>(context.kind() == BackendKind::kCuda ? 1 << 26 : 1 << 20,
                                       context.backend().available_bytes() / kBytesPerWedge);
  const VertexRange starts = items_of(context, work, portion);
  for (Vertex first = starts.first, end = 0; first < starts.last; first = end) {
    pace.advance(read_value(context, work_before + first) / (all + 1) * portion.count -
                 portion.index);
    end = batch_end(context, work, {first, starts.last}, most);
    const auto first_slot =
        offsets_from_sizes<Offset>(context, end - first, [=] WEFT_DEVICE(Vertex index) {
          const Vertex start = first + index;
          const Offset wedges = work_before[start + 1] - work_before[start] - graph.degree(start);
          return std::min<Offset>(2 * wedges, graph.vertex_count - source.least_end(start));
        });
    auto slots = zeros<WedgeSlot>(context, read_last(context, first_slot));
    const Offset first_arc = read_value(context, graph.offsets + first);
    const WedgeBatch batch{source,
                           first,
                           end - first,
                           first_arc,
                           read_value(context, graph.offsets + end) - first_arc,
                           first_slot.data(),
                           slots.size(),
                           slots.data()};
    for_each_team(context, batch.arc_count, [=] WEFT_DEVICE(Team team, Offset index) {
      const WedgeFan fan = source.fan(first_arc + index);
      const WedgeCounts counts = batch.counts(fan.start);
      for (Offset arc = fan.begin + team.lane(); arc < fan.end; arc += Team::kSize) {
        counts.add(graph.targets[arc]);
      }
    });
    use(batch);
  }
}

}  // namespace weft::WEFT_BACKEND
