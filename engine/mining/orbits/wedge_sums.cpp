// A wedge leads from a start over a middle to an end. Its `paths` are all the wedges between those
// two, and its `braces` the vertices that are joined to all three.

#include "engine/mining/motifs/wedge_table.h"
#include "engine/mining/orbits/rooted_maps.h"

namespace weft::WEFT_BACKEND {
namespace {

using Sum = std::uint64_t;

struct Wedges {
  WedgeBatch batch;
  Adjacency graph;
  const std::uint32_t* triangles;
  RootedMaps maps;
  const Offset* first_apex;
  Vertex* apexes;      // for each of the batch's arcs, the third vertices of its triangles
  Sum* braces_in_all;  // for each slot

  WEFT_DEVICE Sum triangles_on(Offset arc) const { return triangles[batch.source.edge_of[arc]]; }
  WEFT_DEVICE std::span<Vertex> apexes_of(Offset index) const {
    return {apexes + first_apex[index], apexes + first_apex[index + 1]};
  }
  WEFT_DEVICE Sum& braces_between(const WedgeCounts& counts, Vertex slot) const {
    return braces_in_all[counts.slots - batch.slots + slot];
  }
};

/// Over the wedges that start with one arc. The last four are over those that close a triangle.
enum FanSum : unsigned {
  kPaths,
  kPathsSquared,
  kPathsByDegree,
  kPathsByTriangles,
  kBraces,
  kBracesSquared,
  kBracesByPaths,
  kApexDegrees,
  kCliques,
  kCliquesByTriangles,
  kCliquesSquared,
  kFanSums
};

WEFT_DEVICE void list_apexes(Team team, const Wedges& wedges, Offset index) {
  const std::span<Vertex> apexes = wedges.apexes_of(index);
  const WedgeFan fan = wedges.batch.source.fan(wedges.batch.first_arc + index);
  Vertex listed = 0;
  for (Offset first = fan.begin; listed < apexes.size(); first += Team::kSize) {
    const Offset arc = first + team.lane();
    const bool closes = arc < fan.end && wedges.graph.joined(fan.start, wedges.graph.targets[arc]);
    const Vertex place = team.rank(closes, listed);
    if (closes) apexes[place] = wedges.graph.targets[arc];
  }
  team.sync();
}

WEFT_DEVICE void sum_fan(Team team, const Wedges& wedges, Offset index, Sum* sums) {
  const Adjacency& graph = wedges.graph;
  const WedgeFan fan = wedges.batch.source.fan(wedges.batch.first_arc + index);
  const WedgeCounts counts = wedges.batch.counts(fan.start);
  const std::span<const Vertex> apexes = wedges.apexes_of(index);
  for (Offset arc = fan.begin + team.lane(); arc < fan.end; arc += Team::kSize) {
    const Vertex end = graph.targets[arc];
    const Vertex slot = counts.slot_of(end);
    const Sum paths = counts.slots[slot].wedges;
    const Sum triangles = wedges.triangles_on(arc);
    sums[kPaths] += paths;
    sums[kPathsSquared] += paths * paths;
    sums[kPathsByDegree] += paths * graph.degree(end);
    sums[kPathsByTriangles] += paths * triangles;
    if (apexes.empty() || triangles == 0) continue;
    Sum braces = 0;
    if (paths > 1) {
      for (const Vertex apex : apexes) braces += graph.joined(end, apex) ? 1 : 0;
    }
    if (braces != 0) atomic_add(&wedges.braces_between(counts, slot), braces);
    sums[kBraces] += braces;
    sums[kBracesSquared] += braces * braces;
    sums[kBracesByPaths] += braces * paths;
    if (!graph.joined(fan.start, end)) continue;
    sums[kApexDegrees] += graph.degree(end);
    sums[kCliques] += braces;
    sums[kCliquesByTriangles] += braces * triangles;
    sums[kCliquesSquared] += braces * braces;
    if (braces == 0 || fan.start > fan.middle || fan.middle > end) continue;
    for (const Vertex apex : apexes) {
      if (graph.joined(end, apex)) wedges.maps.add(apex, 70, 6 * braces);
    }
  }
  for (unsigned sum = 0; sum < kFanSums; ++sum) sums[sum] = team.sum(sums[sum]);
}

WEFT_DEVICE void credit_fan(Team team, const Wedges& wedges, Offset index, const Sum* sums) {
  const Offset arc = wedges.batch.first_arc + index;
  const auto [start, middle, begin, end] = wedges.batch.source.fan(arc);
  const RootedMaps maps = wedges.maps;
  const Sum triangles = wedges.triangles_on(arc);
  const Sum degree = end - begin;
  const std::span<const Vertex> apexes = wedges.apexes_of(index);
  for (Vertex place = team.lane(); place < apexes.size(); place += Team::kSize) {
    const Vertex apex = apexes[place];
    maps.add(apex, 12, triangles);
    maps.add(apex, 25, degree * wedges.graph.degree(start));
    maps.add(apex, 40, triangles * degree);
    maps.add(apex, 46, sums[kApexDegrees]);
    maps.add(apex, 52, sums[kPaths]);
    maps.add(apex, 54, triangles * triangles);
    maps.add(apex, 59, sums[kBraces]);
    maps.add(apex, 65, sums[kCliques]);
  }
  if (team.lane() != 0) return;
  maps.add(start, 8, sums[kPaths]);
  maps.add(start, 14, sums[kCliques]);
  maps.add(start, 36, sums[kPathsByDegree]);
  maps.add(start, 37, sums[kPaths] * degree);
  maps.add(start, 48, triangles * sums[kApexDegrees]);
  maps.add(start, 50, sums[kPathsSquared]);
  maps.add(start, 51, sums[kPathsByTriangles]);
  maps.add(start, 53, triangles * sums[kPaths]);
  maps.add(start, 57, sums[kCliques] * degree);
  maps.add(start, 60, triangles * sums[kBraces]);
  maps.add(start, 63, sums[kBracesByPaths]);
  maps.add(start, 66, sums[kCliquesByTriangles]);
  maps.add(start, 67, triangles * sums[kCliques]);
  maps.add(start, 68, sums[kBracesSquared]);
  maps.add(start, 71, sums[kCliquesSquared]);
  maps.add(middle, 49, sums[kPathsSquared]);
  maps.add(middle, 61, triangles * sums[kBraces]);
  maps.add(middle, 64, sums[kBracesByPaths]);
  maps.add(middle, 69, sums[kBracesSquared]);
}

void add_batch(Context& context, Wedges wedges) {
  const WedgeBatch batch = wedges.batch;
  const auto first_apex = offsets_from_sizes<Offset>(
      context, batch.arc_count,
      [=] WEFT_DEVICE(Offset index) { return wedges.triangles_on(batch.first_arc + index); });
  Buffer<Vertex> apexes(context, read_last(context, first_apex));
  auto braces = zeros<Sum>(context, batch.slot_count);
  wedges.first_apex = first_apex.data();
  wedges.apexes = apexes.data();
  wedges.braces_in_all = braces.data();
  for_each_team(context, batch.arc_count, [=] WEFT_DEVICE(Team team, Offset index) {
    Sum sums[kFanSums] = {};
    list_apexes(team, wedges, index);
    sum_fan(team, wedges, index, sums);
    credit_fan(team, wedges, index, sums);
  });
  for_each_team(context, batch.arc_count, [=] WEFT_DEVICE(Team team, Offset index) {
    const WedgeFan fan = batch.source.fan(batch.first_arc + index);
    const WedgeCounts counts = batch.counts(fan.start);
    Sum braced = 0;
    for (Offset arc = fan.begin + team.lane(); arc < fan.end; arc += Team::kSize)
      braced += wedges.braces_between(counts, counts.slot_of(wedges.graph.targets[arc]));
    braced = team.sum(braced);
    if (team.lane() == 0) wedges.maps.add(fan.middle, 62, braced);
  });
  // A 5-cycle is two wedges whose ends are joined.
  auto cycles = zeros<Sum>(context, batch.start_count);
  add_to_bins(
      context, batch.slot_count, cycles,
      [=] WEFT_DEVICE(Offset slot) { return batch.start_of(slot) - batch.first_start; },
      [=] WEFT_DEVICE(Offset slot) { return 2 * batch.joined_pairs(slot); });
  const std::span<const Sum> cycles_at = cycles;
  for_each(context, batch.start_count, [=] WEFT_DEVICE(Vertex index) {
    wedges.maps(batch.first_start + index, 34) = cycles_at[index];
  });
}

}  // namespace

void add_wedge_sums(Context& context, MotifTables& tables, RootedMaps maps, Span span) {
  const Adjacency graph = adjacency_of(context, tables);
  const std::uint32_t* const triangles = triangles_of(context, tables);
  Pace pace(context.progress(), "Counting orbits", span);
  for_each_wedge_batch(
      context,
      {graph, tables.oriented->view(), ranked_of(context, tables).edge_of.data(), WedgeKind::kAny},
      {}, pace, [&](const WedgeBatch& batch) {
        add_batch(context, {batch, graph, triangles, maps, nullptr, nullptr, nullptr});
      });
}

}  // namespace weft::WEFT_BACKEND
