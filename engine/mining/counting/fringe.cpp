#include "engine/mining/counting/fringe.h"

#include "engine/mining/motifs/parts.h"

namespace weft::WEFT_BACKEND {
namespace {

constexpr unsigned kSets = 1U << kLargestCore;

/// Calls visit(bit) for each bit that is set.
template <class Visit>
WEFT_DEVICE void for_each_member(std::uint32_t set, Visit visit) {
  for (; set != 0; set &= set - 1) visit(lowest_bit(set));
}

/// `shared` has a count for each set of places.
WEFT_DEVICE Count add_up(std::span<const FringeTerm> terms, const Vertex* shared) {
  Count maps = 0;
  for (const FringeTerm& term : terms) {
    auto product = static_cast<Count>(term.coefficient);
    for (unsigned index = 0; index < term.size; ++index) product *= shared[term.factors[index]];
    maps += product;
  }
  return maps;
}

struct Fringes {
  Adjacency graph;
  const Arc* edge_of;
  const std::uint32_t* triangles;
  std::span<const FringeTerm> terms;
  std::uint32_t sets;
  std::uint32_t searched_sets;

  /// The neighbours that these places share, by their rows of bits or by the shortest list.
  WEFT_DEVICE Vertex search_shared(Team team, Row row, PlaceSet places) const {
    constexpr Vertex kWordsPerEntry = 3;
    unsigned quietest = lowest_bit(places);
    for_each_member(places, [&](unsigned place) {
      if (graph.degree(row.vertices[place]) < graph.degree(row.vertices[quietest]))
        quietest = place;
    });
    const Vertex read = row.vertices[quietest];
    const PlaceSet others = places ^ 1U << quietest;
    Vertex shared = 0;
    // The vertices that have rows are those of the highest degrees.
    if (graph.row_of != nullptr && graph.row_of[read] != kNoVertex &&
        graph.row_words < Offset{kWordsPerEntry} * graph.degree(read)) {
      const Word* rows[kLargestCore];
      for (unsigned place = 0; place < kLargestCore; ++place) {
        const Vertex vertex = has_bit(places, place) ? row.vertices[place] : read;
        rows[place] = graph.rows + Offset{graph.row_of[vertex]} * graph.row_words;
      }
      for (Vertex word = team.lane(); word < graph.row_words; word += Team::kSize) {
        Word bits = ~Word{0};
        for (const Word* const own : rows) bits &= own[word];
        shared += count_bits(bits);
      }
      return team.sum(shared);
    }
    for (Offset arc = graph.begin(read) + team.lane(); arc < graph.end(read); arc += Team::kSize) {
      PlaceSet left = others;
      while (left != 0 && graph.joined(row.vertices[lowest_bit(left)], graph.targets[arc]))
        left &= left - 1;
      shared += left == 0 ? 1 : 0;
    }
    return team.sum(shared);
  }

  /// `shared` has the searched sets' counts, and is used up.
  WEFT_DEVICE Count maps_onto(Row row, Vertex* shared) const {
    PlaceSet neighbours[kLargestCore] = {};
    for (unsigned place = 1; place < row.size; ++place) {
      for (unsigned earlier = 0; earlier < place; ++earlier) {
        if (!graph.joined(row.vertices[earlier], row.vertices[place])) continue;
        neighbours[place] |= 1U << earlier;
        neighbours[earlier] |= 1U << place;
      }
    }
    for_each_member(sets, [&](PlaceSet set) {
      const Vertex first = row.vertices[lowest_bit(set)];
      const Vertex last = row.vertices[highest_bit(set)];
      if (first == last) {
        shared[set] = graph.degree(first);
      } else if (!has_bit(searched_sets, set)) {
        shared[set] = triangles[edge_of[graph.arc_between(last, first)]];
      }
      // The core's own vertices are taken.
      for (const PlaceSet own : neighbours) shared[set] -= (own & set) == set ? 1 : 0;
    });
    return add_up(terms, shared);
  }
};

}  // namespace

Count count_fringes(Context& context, MotifTables& tables, Adjacency graph, const FringePlan& plan,
                    const Frontier& frontier) {
  constexpr Offset kRun = 32;
  bool reads_triangles = false;
  for (PlaceSet set = 1; set < kSets; ++set)
    reads_triangles |= count_bits(set) == 2 && has_bit(plan.sets & ~plan.searched_sets, set);
  const Buffer<FringeTerm> terms = upload(context, plan.terms);
  const Fringes fringes{graph,
                        ranked_of(context, tables).edge_of.data(),
                        reads_triangles ? triangles_of(context, tables) : nullptr,
                        terms,
                        plan.sets,
                        plan.searched_sets};
  const FrontierView rows = frontier.view();
  const Offset size = frontier.size;
  const std::uint32_t* const parents = frontier.parents.data();
  Buffer<Count> sums(context, divide_up(size, kRun) * Team::kSize);
  const std::span<Count> sum_at = sums;
  // A team searches for each row of a run in turn, and then each lane finishes one of them.
  for_each_team(context, divide_up(size, kRun), [=] WEFT_DEVICE(Team team, Offset run) {
    const Offset end = run * kRun + kRun < size ? run * kRun + kRun : size;
    Vertex latest[kSets];
    Vertex own[kSets];
    Count maps = 0;
    for (Offset first = run * kRun; first < end; first += Team::kSize) {
      for (Offset index = first; index < end && index < first + Team::kSize; ++index) {
        const bool is_sibling = index != run * kRun && parents[index] == parents[index - 1];
        for_each_member(fringes.searched_sets, [&](PlaceSet set) {
          if (!is_sibling || has_bit(set, rows.width - 1))
            latest[set] = fringes.search_shared(team, rows[index], set);
          if (index == first + team.lane()) own[set] = latest[set];
        });
      }
      if (first + team.lane() < end) maps += fringes.maps_onto(rows[first + team.lane()], own);
    }
    sum_at[run * Team::kSize + team.lane()] = maps;
  });
  return sum<Count>(context, sums.size(), [=] WEFT_DEVICE(Offset index) { return sum_at[index]; });
}

Count count_fringes_of_edges(Context& context, MotifTables& tables, const FringePlan& plan) {
  constexpr PlaceSet kBoth = 3;
  const Buffer<FringeTerm> resident_terms = upload(context, plan.terms);
  const std::span<const FringeTerm> terms = resident_terms;
  const OrientedView graph = tables.oriented->view();
  const Vertex* const degrees = degrees_of(context, tables);
  const std::uint32_t* const triangles =
      has_bit(plan.sets, kBoth) ? triangles_of(context, tables) : nullptr;
  const Offset edges = tables.oriented->targets.size();
  const Offset first = tables.portion.begin(edges);
  return sum<Count>(context, tables.portion.end(edges) - first, [=] WEFT_DEVICE(Offset index) {
    const Offset edge = first + index;
    const Vertex shared[] = {0, degrees[graph.sources[edge]] - 1, degrees[graph.targets[edge]] - 1,
                             triangles != nullptr ? triangles[edge] : 0};
    return add_up(terms, shared);
  });
}

double count_stars(Context& context, GraphView graph, unsigned size) {
  return sum<double>(context, graph.vertex_count, [=] WEFT_DEVICE(Vertex vertex) {
    double maps = 1;
    for (unsigned leaf = 1; leaf < size; ++leaf) maps *= graph.degree(vertex);
    return maps;
  });
}

}  // namespace weft::WEFT_BACKEND
