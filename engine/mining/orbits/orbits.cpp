// No graphlet is visited. Maps that may fold a graphlet are sums and products over edges, triangles
// and wedges, with no cases to leave out. Each vertex then takes the folded ones off, from the
// smallest and densest graphlets on (after Lovász 1967, and Pashanasangi and Seshadhri 2020).

#include "engine/mining/orbits/orbits.h"

#include <numeric>

#include "engine/mining/cliques/pivot.h"
#include "engine/mining/orbits/rooted_maps.h"

namespace weft::WEFT_BACKEND {
namespace {

/// Two rooted graphlets, glued at their roots.
struct Product {
  std::uint8_t orbit, first, second;
};
constexpr Product kProducts[] = {{2, 0, 0},  {5, 0, 1},   {7, 0, 2},  {11, 0, 3}, {16, 0, 4},
                                 {17, 1, 1}, {20, 0, 6},  {21, 2, 1}, {23, 2, 2}, {26, 0, 10},
                                 {28, 0, 9}, {30, 3, 1},  {33, 2, 3}, {38, 0, 8}, {42, 0, 13},
                                 {44, 3, 3}, {47, 0, 12}, {58, 0, 14}};

/// An edge from the root with so many triangles on it, and a rooted graphlet at its other end.
struct Stem {
  std::uint8_t orbit, triangles, beyond;
};
constexpr std::uint8_t kNothing = 0xFF;
constexpr Stem kStems[] = {{0, 0, kNothing}, {1, 0, 0},   {3, 1, kNothing},  {4, 0, 1},
                           {6, 0, 2},        {9, 0, 3},   {10, 1, 0},        {13, 2, kNothing},
                           {15, 0, 4},       {18, 0, 6},  {19, 0, 5},        {22, 0, 7},
                           {24, 0, 10},      {27, 0, 9},  {29, 1, 1},        {31, 0, 11},
                           {32, 1, 2},       {35, 0, 8},  {39, 0, 13},       {41, 2, 0},
                           {43, 1, 3},       {45, 0, 12}, {55, 3, kNothing}, {56, 0, 14}};

/// Sets an orbit to the sum of amount_of(vertex, arc) over each vertex's arcs.
template <class Amount>
void sum_over_arcs(Context& context, GraphView graph, RootedMaps maps, unsigned orbit,
                   Amount amount_of) {
  for_each_team(context, graph.vertex_count, [=] WEFT_DEVICE(Team team, Vertex vertex) {
    std::uint64_t total = 0;
    for (Offset arc = graph.begin(vertex) + team.lane(); arc < graph.end(vertex);
         arc += Team::kSize) {
      total += amount_of(vertex, arc);
    }
    total = team.sum(total);
    if (team.lane() == 0) maps(vertex, orbit) = total;
  });
}

void set_cliques(Context& context, MotifTables& tables, RootedMaps maps, unsigned size, Span span) {
  Pace pace(context.progress(), "Counting each vertex's cliques", span);
  const CliqueCounts counts =
      count_cliques_by_pivots(context, *tables.oriented, size, true, {}, pace);
  const std::span<const double> cliques = counts.per_rank;
  const unsigned orbit = orbit_count(size) - 1;
  const std::uint64_t orders = size == 4 ? 6 : 24;
  for_each(context, cliques.size(), [=] WEFT_DEVICE(Vertex vertex) {
    maps(vertex, orbit) = orders * static_cast<std::uint64_t>(cliques[vertex]);
  });
}

void set_squares(Context& context, MotifTables& tables, RootedMaps maps, Span span) {
  const RankedGraph& ranked = ranked_of(context, tables);
  const GraphView graph = ranked.view();
  const Arc* const edge_of = ranked.edge_of.data();
  const std::uint64_t* const squares =
      cycles_of(context, tables, kCyclesPerEdge, span).squares_per_edge.data();
  sum_over_arcs(context, graph, maps, 8, [=] WEFT_DEVICE(Vertex vertex, Offset arc) {
    return squares[edge_of[arc]] + graph.degree(vertex) + graph.degree(graph.targets[arc]) - 1;
  });
}

void set_diamond_tips(Context& context, MotifTables& tables, RootedMaps maps) {
  const OrientedView edges = tables.oriented->view();
  const Adjacency graph = adjacency_of(context, tables);
  const std::uint32_t* const triangles = triangles_of(context, tables);
  const Arc* const edge_of = ranked_of(context, tables).edge_of.data();
  // Each triangle is found from its last vertex, and gives each corner the opposite edge's.
  for_each_team(context, tables.oriented->targets.size(), [=] WEFT_DEVICE(Team team, Arc edge) {
    if (triangles[edge] == 0) return;
    const Vertex last = edges.sources[edge];
    const Vertex middle = edges.targets[edge];
    std::uint64_t for_last = 0;
    std::uint64_t for_middle = 0;
    for (Arc side = edges.begin(last) + team.lane(); side < edge; side += Team::kSize) {
      const Vertex first = edges.targets[side];
      if (!graph.joined(middle, first)) continue;
      for_last += triangles[edge_of[graph.arc_between(middle, first)]];
      for_middle += triangles[side];
      maps.add(first, 12, std::uint64_t{2} * triangles[edge]);
    }
    for_last = team.sum(for_last);
    for_middle = team.sum(for_middle);
    if (team.lane() != 0) return;
    maps.add(last, 12, 2 * for_last);
    maps.add(middle, 12, 2 * for_middle);
  });
}

void set_stems_and_products(Context& context, MotifTables& tables, RootedMaps maps) {
  const RankedGraph& ranked = ranked_of(context, tables);
  const GraphView graph = ranked.view();
  const Arc* const edge_of = ranked.edge_of.data();
  const std::uint32_t* const triangles = triangles_of(context, tables);
  for (const Stem stem : kStems) {
    if (stem.orbit >= maps.orbits) break;
    const Product* const found = std::ranges::find(kProducts, stem.beyond, &Product::orbit);
    if (found != std::end(kProducts)) {
      for_each(context, graph.vertex_count, [=, product = *found] WEFT_DEVICE(Vertex vertex) {
        maps(vertex, product.orbit) = maps(vertex, product.first) * maps(vertex, product.second);
      });
    }
    sum_over_arcs(context, graph, maps, stem.orbit, [=] WEFT_DEVICE(Vertex, Offset arc) {
      std::uint64_t ways = stem.beyond == kNothing ? 1 : maps(graph.targets[arc], stem.beyond);
      for (unsigned times = 0; times < stem.triangles; ++times) ways *= triangles[edge_of[arc]];
      return ways;
    });
  }
}

/// The sums are 64 bits wide. None of them passes this bound to the power of 1.5.
void check_wedges(Context& context, GraphView graph) {
  constexpr Count kMostWedges = Count{1} << 42;
  if (sum<Count>(context, graph.vertex_count, [=] WEFT_DEVICE(Vertex vertex) {
        return Count{graph.degree(vertex)} * graph.degree(vertex);
      }) > kMostWedges) {
    throw InputError("the orbits of five vertices are counted in graphs of up to " +
                     format_wide_count(kMostWedges) + " paths of two edges, and this has more");
  }
}

/// For each orbit, the column that it adds to, or kNothing.
struct OrbitTarget {
  double* values;  ///< Null if the orbit is not wanted.
};

std::vector<std::uint8_t> columns_of_orbits(unsigned size, OrbitColumns kind) {
  std::vector<std::uint8_t> columns(orbit_count(size), kNothing);
  const std::vector<const Motif*> motifs = motifs_of_size(size);
  for (std::size_t motif = 0; motif < motifs.size(); ++motif) {
    for (const unsigned orbit : orbits_of(*motifs[motif])) columns[orbit] = motif;
  }
  if (kind == OrbitColumns::kByOrbit) std::iota(columns.begin(), columns.end(), 0);
  return columns;
}

/// Turns a vertex's maps into its induced copies.
WEFT_DEVICE void unfold(std::span<const Product> products, std::span<const Folding> foldings,
                        Count* counts) {
  for (const auto [orbit, first, second] : products) counts[orbit] = counts[first] * counts[second];
  for (const auto [from, onto, maps] : foldings) {
    if (counts[onto] == 0) continue;
    if (from != onto) {
      counts[from] -= counts[onto] * maps;
    } else if (maps != 1) {
      counts[onto] /= maps;
    }
  }
}

Orbits make_columns(Context& context, const OrientedGraph& graph, RootedMaps maps, unsigned size,
                    OrbitColumns kind) {
  constexpr Vertex kParts = 256;
  const Vertex count = graph.rank_of.size();
  Orbits found{{}, std::vector<Count>(maps.orbits)};
  std::vector<OrbitTarget> targets;
  for (const std::uint8_t column : columns_of_orbits(size, kind)) {
    while (column != kNothing && found.columns.size() <= column)
      found.columns.push_back(zeros<double>(context, count));
    targets.push_back({column == kNothing ? nullptr : found.columns[column].data()});
  }
  const Buffer<OrbitTarget> columns = upload(context, targets);
  const Buffer<Product> products = upload(
      context, kProducts,
      std::ranges::count_if(kProducts, [&](Product one) { return one.orbit < maps.orbits; }));
  const Buffer<Folding> foldings = upload(context, orbit_foldings(size));
  auto carries = zeros<std::uint64_t>(context, maps.orbits);
  for_each(context, count,
           [=, rank_of = graph.rank_of.data(), column_of = columns.data(), carry = carries.data(),
            glued = std::span<const Product>(products), folded = std::span<const Folding>(foldings)]
           WEFT_DEVICE(Vertex vertex) {
             std::uint64_t* const own = &maps(rank_of[vertex], 0);
             Count counts[kMostOrbits];
             for (unsigned orbit = 0; orbit < maps.orbits; ++orbit) counts[orbit] = own[orbit];
             unfold(glued, folded, counts);
             for (unsigned orbit = 0; orbit < maps.orbits; ++orbit) {
               own[orbit] = static_cast<std::uint64_t>(counts[orbit]);
               const auto high = static_cast<std::uint64_t>(counts[orbit] >> 64);
               if (high != 0) atomic_add(carry + orbit, high);
               if (column_of[orbit].values != nullptr)
                 column_of[orbit].values[vertex] += 0x1p64 * high + own[orbit];
             }
           });
  const Vertex part_size = divide_up(count, kParts);
  const std::vector<Count> parts = download(
      context, tabulate<Count>(context, kParts * maps.orbits, [=] WEFT_DEVICE(Vertex index) {
        Count total = 0;
        const Offset first = Offset{index / maps.orbits} * part_size;
        for (Offset vertex = first; vertex < first + part_size && vertex < count; ++vertex)
          total += maps(vertex, index % maps.orbits);
        return total;
      }));
  const std::vector<std::uint64_t> high = download(context, carries);
  for (unsigned orbit = 0; orbit < maps.orbits; ++orbit)
    found.totals[orbit] = Count{high[orbit]} << 64;
  for (std::size_t index = 0; index < parts.size(); ++index)
    found.totals[index % maps.orbits] += parts[index];
  return found;
}

}  // namespace

Orbits count_orbits(Context& context, MotifTables& tables, unsigned size, OrbitColumns columns,
                    Span span) {
  const unsigned orbits = orbit_count(size);
  auto cells = zeros<std::uint64_t>(context, std::size_t{orbits} * tables.original.vertex_count);
  const RootedMaps maps{cells.data(), orbits};
  if (size == 4) {
    set_cliques(context, tables, maps, size, span.part(0, 0.4));
    set_squares(context, tables, maps, span.part(0.4, 0.9));
    set_diamond_tips(context, tables, maps);
  } else if (size == kLargestMotif) {
    check_wedges(context, tables.original);
    set_cliques(context, tables, maps, size, span.part(0, 0.1));
    add_wedge_sums(context, tables, maps, span.part(0.1, 1));
  }
  set_stems_and_products(context, tables, maps);
  return make_columns(context, *tables.oriented, maps, size, columns);
}

}  // namespace weft::WEFT_BACKEND
