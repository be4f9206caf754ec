// A vertex's link is the graph among its neighbours. As a bit matrix it gives, by one AND, how many
// vertices are joined to all three of a wedge's.

#include "engine/mining/bit_matrices.h"
#include "engine/mining/motifs/parts.h"
#include "engine/mining/motifs/wedge_table.h"
#include "engine/mining/work_ranges.h"

namespace weft::WEFT_BACKEND {
namespace {

/// Only the arcs that are in a triangle are members of their source's link.
struct Links {
  Adjacency graph;
  const std::uint32_t* members_before;  // for each arc
  const std::uint32_t* member_arcs;
  SquareMatrixView matrices;
  // A row with far fewer bits than words is also kept as a list of them.
  const Offset* first_listed = nullptr;  // for each member, and the end
  const Vertex* listed = nullptr;

  WEFT_DEVICE bool is_member(Offset arc) const {
    return members_before[arc] != members_before[arc + 1];
  }
  WEFT_DEVICE std::uint32_t first(Vertex centre) const {
    return members_before[graph.begin(centre)];
  }
  WEFT_DEVICE Vertex size(Vertex centre) const { return first(centre + 1) - first(centre); }
  WEFT_DEVICE unsigned words(Vertex centre) const { return divide_up(size(centre), kWordBits); }
  WEFT_DEVICE Offset arc(Vertex centre, Vertex index) const {
    return member_arcs[first(centre) + index];
  }
  WEFT_DEVICE const Word* row(Vertex centre, Offset member_arc) const {
    return matrices.row(centre, size(centre), members_before[member_arc] - first(centre));
  }

  /// How many members of the link are joined to both. Quickest if `arc` stays from call to call.
  WEFT_DEVICE unsigned common(Vertex centre, Offset arc, Offset other_arc) const {
    const Offset* const bounds = first_listed + members_before[arc];
    if (bounds[0] == bounds[1]) {
      return count_common_bits(row(centre, arc), row(centre, other_arc), words(centre));
    }
    const Vertex other = members_before[other_arc] - first(centre);
    unsigned count = 0;
    for (Offset place = bounds[0]; place < bounds[1]; ++place) {
      count += matrices.row(centre, size(centre), listed[place])[other / kWordBits] >>
                   other % kWordBits &
               1;
    }
    return count;
  }
};

/// Sums over the triangles on one arc.
struct ArcSums {
  Offset degrees, fans, cliques, clique_pairs, walks;
};

WEFT_DEVICE Vertex centre_of(WedgeSource source, Offset arc) {
  const Arc edge = source.edge_of[arc];
  return source.oriented.sources[edge] ^ source.oriented.targets[edge] ^ source.graph.targets[arc];
}

/// In a wide link the lanes share each AND. In a narrow one each takes its own triangles.
WEFT_DEVICE ArcSums sum_on_arc(Team team, Links links, WedgeSource source,
                               const std::uint32_t* triangles, Offset arc) {
  constexpr Word kBitsOfFirstLane = ~Word{0} / ((Word{1} << Team::kSize) - 1);
  const GraphView graph = source.graph;
  const Vertex centre = centre_of(source, arc);
  const Word* const row = links.row(centre, arc);
  const unsigned words = links.words(centre);
  const bool wide = 2 * words >= Team::kSize;
  const Word own_bits = kBitsOfFirstLane << team.lane();
  const Offset first_after_centre = graph.begin(centre) + source.oriented.degree(centre);
  ArcSums sums{};
  for (unsigned word = 0; word < words; ++word) {
    for (Word bits = wide ? row[word] : row[word] & own_bits; bits != 0; bits &= bits - 1) {
      const Vertex index = word * kWordBits + lowest_bit(bits);
      const Word* const other_row = links.matrices.row(centre, links.size(centre), index);
      unsigned common = 0;
      for (unsigned at = wide ? team.lane() : 0; at < words; at += wide ? Team::kSize : 1) {
        common += count_bits(row[at] & other_row[at]);
      }
      if (wide) common = team.sum(common);
      if (!has_bit(own_bits, index % kWordBits)) continue;
      sums.cliques += common;
      sums.clique_pairs += Offset{common} * common;
    }
    for (Word bits = row[word] & own_bits; bits != 0; bits &= bits - 1) {
      const Offset other = links.arc(centre, word * kWordBits + lowest_bit(bits));
      sums.degrees += graph.degree(graph.targets[other]);
      sums.fans += triangles[source.edge_of[other]];
      // Walks from an earlier neighbour, to the centre, round this triangle and back.
      sums.walks += std::min({arc, other, first_after_centre}) - graph.begin(centre);
      // Walks round this triangle from its first vertex, with a detour from the centre either way.
      // The one that turns back along the triangle's own edge is both.
      if (arc < other && arc < first_after_centre)
        sums.walks += 2 * (graph.end(centre) - arc - 1) - 1;
    }
  }
  return {team.sum(sums.degrees), team.sum(sums.fans), team.sum(sums.cliques),
          team.sum(sums.clique_pairs), team.sum(sums.walks)};
}

struct TriangleSums {
  Count kite, gem, tailed_clique, capped_clique, almost_clique, degenerate_walks;
};

void sum_over_members(Context& context, Links links, WedgeSource source,
                      const std::uint32_t* triangles, VertexRange members, LinkSums& sums) {
  const std::uint32_t* const arcs = links.member_arcs + members.first;
  Buffer<ArcSums> per_arc(context, members.size());
  const std::span<ArcSums> on_arc = per_arc;
  for_each_team(context, members.size(), [=] WEFT_DEVICE(Team team, Offset index) {
    const ArcSums found = sum_on_arc(team, links, source, triangles, arcs[index]);
    if (team.lane() == 0) on_arc[index] = found;
  });
  const auto at_member = [=] WEFT_DEVICE(Offset index) {
    const ArcSums found = on_arc[index];
    const Count own = triangles[source.edge_of[arcs[index]]];
    const Count degree = source.graph.degree(centre_of(source, arcs[index]));
    return TriangleSums{own * found.degrees, own * found.fans,   degree * found.cliques,
                        own * found.cliques, found.clique_pairs, found.walks};
  };
  const TriangleSums found = reduce(context, members.size(), TriangleSums{}, at_member,
                                    [] WEFT_DEVICE(const TriangleSums& a, const TriangleSums& b) {
                                      return TriangleSums{a.kite + b.kite,
                                                          a.gem + b.gem,
                                                          a.tailed_clique + b.tailed_clique,
                                                          a.capped_clique + b.capped_clique,
                                                          a.almost_clique + b.almost_clique,
                                                          a.degenerate_walks + b.degenerate_walks};
                                    });
  sums.kite += found.kite;
  sums.gem += found.gem;
  sums.tailed_clique += found.tailed_clique;
  sums.capped_clique += found.capped_clique;
  sums.almost_clique += found.almost_clique;
  sums.degenerate_walks += found.degenerate_walks;
}

void sum_over_triangles(Context& context, Links links, WedgeSource source,
                        const std::uint32_t* triangles, std::size_t member_count, Portion portion,
                        Pace& pace, LinkSums& sums) {
  // In words ANDed.
  const Offset batch_work = context.kind() == BackendKind::kCuda ? Offset{1} << 32 : 1 << 27;
  const Offset most_members = context.backend().available_bytes() / 4 / sizeof(ArcSums) + 1;

  const auto work_before =
      offsets_from_sizes<Offset>(context, member_count, [=] WEFT_DEVICE(Offset member) {
        const Offset arc = links.member_arcs[member];
        return (32 + Offset{triangles[source.edge_of[arc]]}) *
               (8 + links.words(centre_of(source, arc)));
      });
  const auto all = static_cast<double>(read_last(context, work_before));
  const VertexRange own = items_of(context, work_before, portion);
  for (Vertex first = own.first, end = 0; first < own.last; first = end) {
    pace.advance(read_value(context, work_before.data() + first) / all * portion.count -
                 portion.index);
    end = batch_end(context, work_before,
                    {first, static_cast<Vertex>(std::min<Offset>(own.last, first + most_members))},
                    batch_work);
    sum_over_members(context, links, source, triangles, {first, end}, sums);
  }
}

void sum_over_wedges(Context& context, Links links, WedgeBatch batch, LinkSums& sums) {
  const Offset count = batch.arc_count;
  Buffer<std::uint64_t> per_arc(context, 3 * count);
  const std::span<std::uint64_t> partial = per_arc;
  for_each_team(context, count, [=] WEFT_DEVICE(Team team, Offset index) {
    const WedgeFan fan = batch.source.fan(batch.first_arc + index);
    const WedgeCounts counts = batch.counts(fan.start);
    const bool in_link = fan.begin != fan.end && links.is_member(fan.begin - 1);
    std::uint64_t own[3] = {0, 0, 0};
    for (Offset arc = fan.begin + team.lane(); arc < fan.end; arc += Team::kSize) {
      const Offset middles = counts[links.graph.targets[arc]];
      if (middles < 2) continue;
      own[0] += (middles - 1) * (middles - 2);
      if (!in_link || !links.is_member(arc)) continue;
      const Offset common = links.common(fan.middle, fan.begin - 1, arc);
      own[1] += common * middles;
      own[2] += common * common;
    }
    for (unsigned term = 0; term < 3; ++term) {
      const std::uint64_t total = team.sum(own[term]);
      if (team.lane() == 0) partial[term * count + index] = total;
    }
  });
  Count* const totals[] = {&sums.biclique, &sums.braced_biclique, &sums.wheel};
  for (unsigned term = 0; term < 3; ++term) {
    // Each wedge stands for itself and its mirror image.
    *totals[term] += 2 * sum<Count>(context, count, [=] WEFT_DEVICE(Offset index) {
                       return Count{partial[term * count + index]};
                     });
  }
}

/// The lists of the sparse rows.
struct RowLists {
  Buffer<Offset> first;
  Buffer<Vertex> bits;
};

RowLists list_sparse_rows(Context& context, Links links, WedgeSource source,
                          const std::uint32_t* triangles, std::size_t member_count) {
  RowLists lists;
  lists.first = offsets_from_sizes<Offset>(context, member_count, [=] WEFT_DEVICE(Offset member) {
    const Offset arc = links.member_arcs[member];
    const std::uint32_t bits = triangles[source.edge_of[arc]];
    return 2 * bits < links.words(centre_of(source, arc)) ? bits : 0;
  });
  lists.bits = Buffer<Vertex>(context, read_last(context, lists.first));
  const std::span<const Offset> first = lists.first;
  Vertex* const listed = lists.bits.data();
  for_each(context, member_count, [=] WEFT_DEVICE(Offset member) {
    if (first[member] == first[member + 1]) return;
    const Offset arc = links.member_arcs[member];
    const Vertex centre = centre_of(source, arc);
    Vertex* next = listed + first[member];
    for_each_bit(links.row(centre, arc), links.words(centre), [&](Vertex bit) { *next++ = bit; });
  });
  return lists;
}

}  // namespace

const LinkSums& links_of(Context& context, MotifTables& tables, bool with_wedges, Span span) {
  if (tables.links && (tables.links->has_wedge_sums || !with_wedges)) return *tables.links;
  Pace building(context.progress(), "Joining neighbours", span.part(0, 0.2));
  const std::uint32_t* const triangles = triangles_of(context, tables);
  const Adjacency graph = adjacency_of(context, tables);
  const Arc* const edge_of = ranked_of(context, tables).edge_of.data();
  const auto in_triangle = [=] WEFT_DEVICE(Offset arc) { return triangles[edge_of[arc]] != 0; };
  const auto before = offsets_from_sizes<std::uint32_t>(context, graph.arc_count, in_triangle);
  const auto members = tabulate_where<std::uint32_t>(
      context, graph.arc_count, in_triangle, [] WEFT_DEVICE(std::uint32_t arc) { return arc; });
  Links links{graph, before.data(), members.data(), {}};
  const SquareMatrices matrices = make_square_matrices(
      context, graph.vertex_count, [=] WEFT_DEVICE(Vertex centre) { return links.size(centre); },
      [=] WEFT_DEVICE(Vertex centre, Vertex i, Vertex j) {
        return graph.joined(graph.targets[links.arc(centre, i)],
                            graph.targets[links.arc(centre, j)]);
      });
  links.matrices = matrices.view();

  const WedgeSource source{graph, tables.oriented->view(), edge_of, WedgeKind::kForward};
  LinkSums sums{};
  Pace triangle_pace(context.progress(), "Summing over triangles", span.part(0.2, 0.4));
  sum_over_triangles(context, links, source, triangles, members.size(), tables.portion,
                     triangle_pace, sums);
  sums.has_wedge_sums = with_wedges || tables.serves_many_motifs;
  if (!sums.has_wedge_sums) return tables.links.emplace(sums);
  const RowLists sparse_rows = list_sparse_rows(context, links, source, triangles, members.size());
  links.first_listed = sparse_rows.first.data();
  links.listed = sparse_rows.bits.data();
  Pace wedge_pace(context.progress(), "Summing over wedges", span.part(0.4, 1));
  for_each_wedge_batch(context, source, tables.portion, wedge_pace, [&](const WedgeBatch& batch) {
    sum_over_wedges(context, links, batch, sums);
  });
  return tables.links.emplace(sums);
}

}  // namespace weft::WEFT_BACKEND
