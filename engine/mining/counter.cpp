#include "engine/mining/counter.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <functional>
#include <numeric>

#include "engine/mining/cliques/enumerate.h"
#include "engine/mining/cliques/pivot.h"

namespace weft {
namespace {

Count total_of(const std::vector<Count>& parts) {
  return std::accumulate(parts.begin(), parts.end(), Count{0}, add_counts);
}

}  // namespace

void Counter::for_each_merge(const Pattern& pattern, PlaceSet distinct,
                             const std::function<void(const Pattern&)>& visit) {
  const std::vector<PlaceSet> neighbours = pattern.neighbours();
  std::vector<unsigned> part_of(pattern.size());
  std::vector<PlaceSet> parts;
  const std::function<void(unsigned)> place = [&](unsigned vertex) {
    if (vertex == pattern.size()) {
      Pattern merged{std::vector<Label>(parts.size()), {}};
      for (const PatternEdge& edge : pattern.edges)
        merged.join(part_of[edge.from], part_of[edge.to]);
      if (merged.size() < pattern.size()) visit(merged);
      return;
    }
    const PlaceSet kept_apart = neighbours[vertex] | (has_bit(distinct, vertex) ? distinct : 0);
    const std::size_t old_parts = parts.size();
    for (unsigned part = 0; part <= old_parts; ++part) {
      if (part == old_parts) parts.push_back(0);
      if ((parts[part] & kept_apart) != 0) continue;
      part_of[vertex] = part;
      parts[part] ^= 1U << vertex;
      place(vertex + 1);
      parts[part] ^= 1U << vertex;
    }
    parts.pop_back();
  };
  place(0);
}

GraphView Counter::ranked_lists(Context& context, MotifTables& tables) {
  if (!tables.ranked)
    return tables.ranked.emplace(make_ranked_graph(context, *tables.oriented)).view();
  return tables.ranked->view();
}

template <class Task>
auto Counter::anywhere(Task task) {
  auto parts = crew_.anywhere(task);
  if (parts.empty()) {
    warning_ = "The quickest way to count did not fit in memory, so Weft searched instead.";
  } else if (crew_.tables_are_aside() && context_.kind() == BackendKind::kCuda) {
    warning_ =
        "The tables for this count did not fit in the GPU's memory, so the processor made them.";
  }
  return parts;
}

std::vector<Count> Counter::stream_cliques([[maybe_unused]] unsigned size,
                                           [[maybe_unused]] Span span) {
  std::vector<Count> parts;
#if WEFT_HAS_CUDA
  if (context_.kind() != BackendKind::kCuda) return parts;
  if (!streamed_lists_) {
    context_.progress().begin_phase("Orienting edges", span.from, span.from);
    streamed_lists_ = orient_on_host(crew_.side(), graph_.host().undirected.view());
  }
  const std::vector<VertexRange> ranges = share_out_lists(*streamed_lists_, crew_.size());
  parts.resize(crew_.size());
  std::atomic<bool> fitted = true;
  crew_.work([&](CountingCrew::Member& member) {
    Context& own = member.context;
    const VertexRange roots = ranges[member.portion.index];
    Pace pace(own.progress(), "Counting cliques in partitions", span);
    try {
      parts[member.portion.index] =
          size == 3
              ? count_triangles_in_partitions(own, *streamed_lists_, roots, false, span).total
              : cuda::enumerate_cliques_in_partitions(own, *streamed_lists_, roots, size, pace);
    } catch (const ResourceError&) {
      own.synchronize();  // throws again if the device failed
      fitted = false;
    }
  });
  if (!fitted) parts.clear();
#endif
  return parts;
}

// Enumeration is many times quicker a step, but takes a step for each clique of one vertex less.
bool Counter::should_enumerate(unsigned size, Span span) {
  const bool on_gpu = context_.kind() == BackendKind::kCuda;
  if (size <= (on_gpu ? 5 : 4)) return true;
  // With this many triangles an edge the graph is made of large near-cliques, which pivots take
  // whole.
  constexpr unsigned kDense = 100;
  if (cliques(3, span) > kDense * cliques(2, span)) return false;
  if (size == 5) return true;
  // Pivots cost about as much at every size. On social, web and R-MAT graphs, on either back end,
  // they overtake at about this many steps for each 4-clique.
  constexpr double kMostGrowth = 10;
  const double growth =
      static_cast<double>(cliques(4, span)) / (1 + static_cast<double>(cliques(3, span)));
  return std::pow(growth, size - 5) <= kMostGrowth;
}

Count Counter::cliques(unsigned size, Span span) {
  if (size == 1) return graph_.vertex_count();
  if (size == 2) return graph_.host().undirected.targets.size() / 2;
  if (cliques_.contains(size)) return cliques_[size];
  if (cliques_.contains(size - 1) && cliques_[size - 1] == 0) return cliques_[size] = 0;
  const bool enumerate = should_enumerate(size, span.part(0, 0));
  const auto count = [&](Context& own, MotifTables& tables) -> Count {
    Pace pace(own.progress(), "Counting " + std::to_string(size) + "-cliques", span);
    if (size == 3) return count_maps(own, tables, Shape::kTriangle, span).count;
    if (enumerate) return enumerate_cliques(own, *tables.oriented, size, tables.portion, pace);
    return count_cliques_by_pivots(own, *tables.oriented, size, false, tables.portion, pace).total;
  };
  // A portion may hold only some of a triangle's six maps.
  const auto in_all = [&](const std::vector<Count>& maps) {
    return maps.empty() ? maps : std::vector{total_of(maps) / (size == 3 ? 6 : 1)};
  };
  std::vector<Count> parts = in_all(crew_.on_devices(count));
  if (parts.empty() && enumerate) parts = stream_cliques(size, span);
  if (parts.empty()) parts = in_all(anywhere(count));
  if (parts.empty())
    parts = {by_sweep(pattern_query(with_letters(complete_pattern(size)), false), span)};
  return cliques_[size] = total_of(parts);
}

Count Counter::copies(const Motif& motif, Span span) {
  const unsigned size = motif.shape.size();
  if (motif.shape == complete_pattern(size)) return cliques(size, span);
  if (copies_.contains(motif.id)) return copies_[motif.id];
  const std::vector<Maps> parts = anywhere([&](Context& own, MotifTables& tables) {
    own.progress().begin_phase("Counting motifs", span.from, span.from);
    tables.serves_many_motifs = wants_many_motifs_;
    return count_maps(own, tables, motif.id, span);
  });
  if (parts.empty()) {
    return copies_[motif.id] =
               exact(by_sweep(pattern_query(with_letters(motif.shape), false), span), "motifs");
  }
  Maps maps{0, parts[0].distinct};
  for (const Maps& part : parts) {
    maps.count += part.count;
    maps.excess += part.excess;
  }
  // A map that sends several vertices to one is a copy of a smaller motif.
  for_each_merge(motif.shape, maps.distinct, [&](const Pattern& merged) {
    const Motif& smaller = motif_of(merged);
    maps.excess += copies(smaller, span.part(1, 1)) * smaller.automorphisms;
  });
  return copies_[motif.id] = subtract_counts(maps.count, maps.excess) / motif.automorphisms;
}

Count Counter::induced_copies(const Motif& motif, Span span) {
  if (induced_.contains(motif.id)) return induced_[motif.id];
  wants_many_motifs_ = true;
  Count count = copies(motif, span);
  for (const Motif* denser : motifs_of_size(motif.shape.size())) {
    const unsigned inside = denser == &motif ? 0 : copies_within(motif, *denser);
    if (inside != 0) count = subtract_counts(count, inside * induced_copies(*denser, span));
  }
  return induced_[motif.id] = count;
}

std::vector<Count> Counter::census(unsigned size, Span span) {
  wants_many_motifs_ = true;
  // Nearly all the time goes into these, whose tables the other motifs share.
  if (size == kLargestMotif) {
    copies(motif_of(Shape::kCycle5), span.part(0, 0.8));
  } else if (size == 4) {
    copies(motif_of(Shape::kCycle4), span.part(0, 0.7));
    copies(motif_of(Shape::kDiamond), span.part(0.7, 0.8));
  }
  cliques(size, span.part(0.8, 0.95));
  std::vector<Count> counts;
  for (const Motif* motif : motifs_of_size(size)) {
    counts.push_back(induced_copies(*motif, span.part(0.95, 1)));
  }
  return counts;
}

Count Counter::matches(const Query& query, Span span) {
  if (query.is_plain_clique()) return cliques(query.depth, span);
  if (!query.is_plain()) return by_sweep(query, span);
  if (query.depth > kLargestMotif)
    return query.induced ? by_sweep(query, span) : large_copies(query, span);
  const Motif& motif = motif_of(query.pattern.shape);
  return query.induced ? induced_copies(motif, span) : copies(motif, span);
}

Count Counter::by_sweep(Query query, Span span) {
  query.prunes = true;
  query.by_degree = false;
  query.prefix = {};
  // With hubs numbered first, the rules that break symmetry keep them out of the deeper levels.
  std::vector<GraphView> ranked;
  if (!query.labels && !query.conditions) ranked = crew_.anywhere(ranked_lists);
  const bool aside = crew_.tables_are_aside();
  // A search that ends on level 2 is one pass over the lists, and its families must stay whole.
  const bool is_shared = query.first_twin_level() > 2;
  std::vector<Count> parts(crew_.size());
  crew_.work([&](CountingCrew::Member& member) {
    Context& own = member.context;
    const unsigned index = member.portion.index;
    if (!is_shared && index != 0) return;
    const Search search = ranked.empty()
                              ? Search(own, *member.graph, query)
                              : Search(own, *member.graph, query, ranked[aside ? 0 : index], aside);
    parts[index] = count_levels(own, search, forecast_levels(own, search, 1), span,
                                is_shared ? member.portion : Portion{})
                       .back();
  });
  return total_of(parts);
}

std::optional<Buffer<double>> Counter::cliques_per_vertex(unsigned size, Span span) {
  std::vector<Count> totals;
  std::vector<Buffer<double>> columns;
  for (auto& [total, column] : anywhere([&](Context& own, MotifTables& tables) {
         Pace pace(own.progress(), "Counting each vertex's cliques", span);
         const CliqueCounts counts =
             count_cliques_by_pivots(own, *tables.oriented, size, true, tables.portion, pace);
         return std::pair(counts.total, in_file_order(own, *tables.oriented, counts.per_rank));
       })) {
    totals.push_back(total);
    columns.push_back(std::move(column));
  }
  if (totals.empty()) return std::nullopt;
  cliques_[size] = total_of(totals);
  return crew_.add_columns(std::move(columns));
}

std::optional<Orbits> Counter::orbits(unsigned size, OrbitColumns columns, Span span) {
  std::vector<Orbits> parts = anywhere([&](Context& own, MotifTables& shared) {
    // The columns are not sums of portions, so the first device makes them alone.
    if (shared.portion.index != 0) return Orbits();
    MotifTables whole{shared.original, shared.oriented};
    return count_orbits(own, shared.portion.count == 1 ? shared : whole, size, columns, span);
  });
  if (parts.empty()) return std::nullopt;
  std::vector<Buffer<double>>& made = parts[0].columns;
  if (crew_.tables_are_aside()) {
    if (made.size() * made[0].bytes() > context_.backend().available_bytes()) return std::nullopt;
    for (Buffer<double>& column : made) column = upload(context_, column.data(), column.size());
  }
  return std::move(parts[0]);
}

std::vector<Count> count_levels(Context& context, const Search& search,
                                const std::vector<LevelForecast>& forecast, Span span,
                                Portion portion) {
  const Query& query = search.query();
  Sweep sweep{query.first_twin_level(), "Searching", span};
  sweep.portion = portion;
  Buffer<std::uint64_t> family_sizes;
  if (query.plan.twins > 1) {
    family_sizes = zeros<std::uint64_t>(context, std::size_t{search.most_degree()} + 1);
    sweep.family_sizes = &family_sizes;
  }
  std::vector<Count> counts;
  for (const Funnel& funnel : run_sweep(context, search, sweep, forecast)) {
    counts.push_back(funnel[Verdict::kKept]);
  }
  const std::vector<std::uint64_t> rows_with = download(context, family_sizes);
  for (unsigned chosen = 2; chosen <= query.plan.twins; ++chosen) {
    Count& total = counts.emplace_back(0);
    for (std::size_t children = 0; children < rows_with.size(); ++children) {
      if (rows_with[children] == 0) continue;
      total = add_counts(total, multiply_counts(binomial(children, chosen), rows_with[children]));
    }
  }
  return counts;
}

}  // namespace weft
