// Each edge sorts the other vertices by their arcs to its two ends. One such vertex completes a
// triad. Two give a view of a set of four that leaves out the pair which they form themselves, so
// their number is a product (after Ahmed et al. 2015). Only cycles and cliques of four are visited.
// A motif's count is then its views less those within denser motifs.

#include "engine/mining/motifs/directed_census.h"

#include <map>

#include "engine/graph/common_neighbours.h"
#include "engine/mining/motifs/directed_shapes.h"
#include "engine/mining/workers.h"

namespace weft::WEFT_BACKEND {
namespace {

/// A vertex's arcs from one end of an edge, and in the next two bits those from the other.
constexpr unsigned kSorts = 16;

WEFT_HOST_DEVICE unsigned sort_bits(unsigned place, unsigned sort) {
  return arc_bits(0, place, sort & kBothWays) | arc_bits(1, place, sort >> 2);
}

struct Viewer {
  LabelledGraph graph;
  const Vertex* degrees;  // for each vertex, one for each value of Ways
  const std::uint8_t* motif_of;
  unsigned size;

  WEFT_DEVICE void view_from_edge(Vertex a, Offset arc, Count* views) const {
    const Vertex b = graph.targets[arc];
    const Ways ways = graph.ways[arc];
    Vertex sorted[kSorts] = {};
    for (unsigned way = kForward; way <= kBothWays; ++way) {
      sorted[way] = degrees[4 * Offset{a} + way] - (way == ways ? 1 : 0);
      sorted[way << 2] = degrees[4 * Offset{b} + way] - (way == turned(ways) ? 1 : 0);
    }
    const auto sort_again = [&](Offset of_a, Offset of_b) {
      --sorted[graph.ways[of_a]];
      --sorted[graph.ways[of_b] << 2];
      ++sorted[graph.ways[of_a] | graph.ways[of_b] << 2];
    };
    // For triads it is enough to meet each triangle once, and to correct all three edges' views
    // then.
    const auto close_triad = [&](Offset of_a, Offset of_b) {
      const unsigned sides[] = {arc_bits(0, 1, ways), arc_bits(0, 2, graph.ways[of_a]),
                                arc_bits(1, 2, graph.ways[of_b])};
      const unsigned code = sides[0] | sides[1] | sides[2];
      views[motif_of[code]] += 3;
      for (const unsigned side : sides) views[motif_of[code ^ side]] -= 2;
    };
    if (size == 3) {
      for_each_common_neighbour(graph, a, b, close_triad, a < b ? b : a);
    } else {
      for_each_common_neighbour(graph, a, b, sort_again);
    }
    for (unsigned third = 1; third < kSorts; ++third) {
      const Word count = sorted[third];
      if (count == 0) continue;
      const unsigned code = arc_bits(0, 1, ways) | sort_bits(2, third);
      if (size == 3) views[motif_of[code]] += count;
      for (unsigned fourth = third; size == 4 && fourth < kSorts; ++fourth) {
        views[motif_of[code | sort_bits(3, fourth)]] +=
            fourth == third ? count * (count - 1) / 2 : count * sorted[fourth];
      }
    }
  }

  /// Those whose two first vertices are this arc's ends.
  WEFT_DEVICE void view_cliques(Vertex a, Offset arc, Count* views) const {
    const Vertex b = graph.targets[arc];
    for_each_common_neighbour(graph, a, b, [&](Offset a_to_c, Offset b_to_c) {
      const Vertex c = graph.targets[a_to_c];
      if (!graph.precedes(b, c)) return;
      const unsigned code = arc_bits(0, 1, graph.ways[arc]) | arc_bits(0, 2, graph.ways[a_to_c]) |
                            arc_bits(1, 2, graph.ways[b_to_c]);
      for (Offset a_to_d = a_to_c + 1; a_to_d < graph.end(a); ++a_to_d) {
        const Vertex d = graph.targets[a_to_d];
        if (!graph.precedes(b, d) || !graph.joined(b, d) || !graph.joined(c, d)) continue;
        ++views[motif_of[code | arc_bits(0, 3, graph.ways[a_to_d]) |
                         arc_bits(1, 3, graph.ways_between(b, d)) |
                         arc_bits(2, 3, graph.ways_between(c, d))]];
      }
    });
  }

  /// Those that leave their last vertex by this arc, and come back by a later one.
  WEFT_DEVICE void view_cycles(Vertex a, Offset arc, Count* views) const {
    const Vertex b = graph.targets[arc];
    for (const Offset b_to_c : graph.arcs(b)) {
      const Vertex c = graph.targets[b_to_c];
      if (!graph.precedes(c, a)) continue;
      const unsigned code = arc_bits(0, 1, graph.ways[arc]) | arc_bits(1, 2, graph.ways[b_to_c]);
      for (Offset c_to_d = graph.end(c); c_to_d-- > graph.begin(c);) {
        const Vertex d = graph.targets[c_to_d];
        if (d <= b) break;
        if (!graph.joined(a, d) || !graph.precedes(d, a)) continue;
        ++views[motif_of[code | arc_bits(2, 3, graph.ways[c_to_d]) |
                         arc_bits(0, 3, graph.ways[graph.arc_between(a, d)])]];
      }
    }
  }

  WEFT_DEVICE void view(Offset arc, Count* views) const {
    const Vertex a = segment_holding(graph.offsets, graph.vertex_count, arc);
    if (graph.precedes(a, graph.targets[arc])) {
      view_from_edge(a, arc, views);
      if (size == 4) view_cliques(a, arc, views);
    } else if (size == 4) {
      view_cycles(a, arc, views);
    }
  }
};

/// The views that the kernel takes of one copy of a motif.
std::map<unsigned, unsigned> views_within(const Pattern& shape) {
  const std::vector<std::uint8_t>& motif_of = directed_motifs_by_code();
  std::map<unsigned, unsigned> views;
  std::vector<unsigned> at{0, 1, 2, 3};
  do {
    const auto bits = [&](unsigned a, unsigned b) {
      return arc_bits(a, b, shape.arcs(at[a], at[b]));
    };
    if (at[0] > at[1] || at[2] > at[3]) continue;
    const unsigned third = bits(0, 2) | bits(1, 2);
    const unsigned fourth = bits(0, 3) | bits(1, 3);
    if (bits(0, 1) != 0 && third != 0 && fourth != 0)
      ++views[motif_of[bits(0, 1) | third | fourth]];
    if (at[0] != 0 || bits(0, 2) == 0 || bits(1, 2) == 0 || bits(0, 3) == 0 || bits(1, 3) == 0)
      continue;
    ++views[motif_of[third | fourth]];
    if (at[1] == 1 && bits(0, 1) != 0 && bits(2, 3) != 0) {
      ++views[motif_of[bits(0, 1) | third | fourth | bits(2, 3)]];
    }
  } while (std::next_permutation(at.begin(), at.end()));
  return views;
}

std::vector<Count> counts_from_views(std::vector<Count> views, unsigned size) {
  const MotifRange range = directed_motifs_of_size(size);
  for (unsigned motif = range.end; motif-- > range.first;) {
    const Pattern& shape = directed_motifs()[motif].shape;
    if (views[motif] == 0) continue;
    if (size == 3) {
      views[motif] /= count_pairs(shape, false) + count_pairs(shape, true);
      continue;
    }
    const std::map<unsigned, unsigned> within = views_within(shape);
    views[motif] /= within.at(motif);
    for (const auto& [sparser, times] : within) {
      if (sparser != motif) views[sparser] = subtract_counts(views[sparser], times * views[motif]);
    }
  }
  return {views.begin() + range.first, views.end()};
}

}  // namespace

std::vector<Count> directed_census(Context& context, const LabelledGraph& graph, unsigned size,
                                   Pace& pace) {
  constexpr Offset kArcsPerTurn = 16;
  const unsigned kinds = directed_motifs_of_size(size).end;
  auto degrees = zeros<Vertex>(context, 4 * Offset{graph.vertex_count});
  Vertex* const degree_of = degrees.data();
  for_each(context, graph.vertex_count, [=] WEFT_DEVICE(Offset vertex) {
    for (const Offset arc : graph.arcs(vertex)) ++degree_of[4 * vertex + graph.ways[arc]];
  });
  const Buffer<std::uint8_t> motif_of = upload(context, directed_motifs_by_code());
  Viewer viewer{graph, degree_of, motif_of.data(), size};
  viewer.graph.by_degree = true;

  const Offset workers = crew_size(context, graph.arc_count / 4, kinds * sizeof(Count));
  auto own_views = zeros<Count>(context, workers * kinds);
  Count* const views = own_views.data();
  for (Offset first = 0; first < graph.arc_count; first += workers * kArcsPerTurn) {
    const Offset end = std::min(first + workers * kArcsPerTurn, graph.arc_count);
    for_each_worker(context, workers, [=] WEFT_DEVICE(Offset worker) {
      for (Offset arc = first + worker; arc < end; arc += workers)
        viewer.view(arc, views + worker * kinds);
    });
    context.synchronize();
    pace.advance(static_cast<double>(end) / graph.arc_count);
  }
  const auto totals = tabulate<Count>(context, kinds, [=] WEFT_DEVICE(Offset kind) {
    Count total = 0;
    for (Offset worker = 0; worker < workers; ++worker) total += views[worker * kinds + kind];
    return total;
  });
  return counts_from_views(download(context, totals), size);
}

void add_to_motif_columns(Context& context, const Frontier& frontier, unsigned first_tag,
                          const Buffer<std::span<std::uint64_t>>& counts) {
  const FrontierView rows = frontier.view();
  const std::span<std::uint64_t>* const columns = counts.data();
  for_each(context, frontier.size, [=] WEFT_DEVICE(Offset index) {
    const Row row = rows[index];
    std::uint64_t* const column = columns[tag_of(row.notes[row.size - 1]) - first_tag].data();
    for (unsigned place = 0; place < row.size; ++place) atomic_add(column + row.vertices[place], 1);
  });
}

}  // namespace weft::WEFT_BACKEND
