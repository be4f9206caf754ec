// How Counter counts plain patterns that are larger than motifs.

#include <cmath>
#include <numeric>

#include "engine/mining/counter.h"
#include "engine/mining/counting/elimination.h"
#include "engine/mining/counting/fringe.h"
#include "engine/mining/pattern/symmetry.h"

namespace weft {
namespace {

/// Beyond this there are too many ways to fold a pattern.
constexpr unsigned kLargestFolded = 8;

double effort_down_to(const std::vector<LevelForecast>& forecast, unsigned depth) {
  double effort = 0;
  for (const LevelForecast& level : std::span(forecast).first(depth))
    effort += effort_of(level.tested, level.valid);
  return effort;
}

double fringe_effort(const FringePlan& plan, const std::vector<LevelForecast>& forecast) {
  constexpr double kPerSearchedSet = 20;
  return effort_down_to(forecast, plan.core.depth) +
         forecast.back().valid *
             (10.0 + plan.terms.size() / 2.0 + kPerSearchedSet * count_bits(plan.searched_sets));
}

}  // namespace

std::optional<Count> Counter::maps_by_fringe(const FringePlan& plan, Span span) {
  const std::vector<Count> parts = crew_.on_devices([&](Context& own, MotifTables& tables) {
    if (plan.core.depth == 2) return count_fringes_of_edges(own, tables, plan);
    const Search search(own, graph_, plan.core, ranked_lists(own, tables), false);
    Count maps = 0;
    Sweep sweep{plan.core.depth, "Searching for the pattern's core", span};
    sweep.portion = tables.portion;
    sweep.visit = [&](const Frontier& rows) {
      if (rows.width == sweep.depth)
        maps += count_fringes(own, tables, search.rule().graph, plan, rows);
      return true;
    };
    run_sweep(own, search, sweep, forecast_levels(own, search, 1));
    return maps;
  });
  if (parts.empty()) return std::nullopt;
  return std::accumulate(parts.begin(), parts.end(), Count{0});
}

std::optional<Count> Counter::maps_by_elimination(const Elimination& plan, Span span) {
  const std::vector<Count> parts = crew_.on_devices([&](Context& own, MotifTables& tables) {
    return count_by_elimination(own, tables, plan, span.part(0, 0.3));
  });
  if (parts.empty()) return std::nullopt;
  // A map that sends several vertices to one is a map of a smaller pattern.
  wants_many_motifs_ = true;
  std::map<Pattern, Count> foldings;
  for_each_merge(plan.pattern, 0, [&](const Pattern& merged) {
    ++foldings[merged.size() <= kLargestMotif ? motif_of(merged).shape : canonical_form(merged)];
  });
  Count maps = std::accumulate(parts.begin(), parts.end(), Count{0});
  const double share = 0.7 / static_cast<double>(foldings.size());
  double done = 0.3;
  for (const auto& [smaller, ways] : foldings) {
    const Query query = pattern_query(with_letters(smaller), false);
    maps -= ways * query.plan.automorphisms * matches(query, span.part(done, done + share));
    done += share;
  }
  return maps;
}

std::optional<Count> Counter::maps_by_the_quickest(const Query& query, Span span) {
  const Pattern& pattern = query.pattern.shape;
  const GraphView graph = graph_.host().undirected.view();
  // Such a search is one pass over the lists.
  if (query.first_twin_level() <= 2) return std::nullopt;
  // No connected pattern has more maps than the star of its size (Sidorenko 1994).
  const std::vector<double> stars = crew_.on_devices([&](Context& own, MotifTables& tables) {
    return count_stars(own, tables.original, pattern.size());
  });
  if (stars.empty() || stars[0] >= 0x1p127) return std::nullopt;
  const std::vector<FringePlan> fringes = plan_fringes(pattern);
  // Nothing beats one visit to each of the smallest cliques that the pattern must hold.
  if (!fringes.empty() && fringes[0].core.is_plain_clique())
    return maps_by_fringe(fringes[0], span);

  const std::optional<Elimination> elimination =
      pattern.size() <= kLargestFolded ? plan_elimination(pattern) : std::nullopt;
  if (fringes.empty() && !elimination) return std::nullopt;
  Query whole = query;
  whole.prunes = true;
  whole.by_degree = false;
  whole.prefix = {};
  const auto estimates = crew_.on_devices([&](Context& own, MotifTables& tables) {
    const auto forecast = [&](const Query& sought) {
      return forecast_levels(own, Search(own, graph_, sought, ranked_lists(own, tables), false), 1);
    };
    std::vector<double> efforts;
    efforts.reserve(fringes.size() + 1);
    for (const FringePlan& plan : fringes)
      efforts.push_back(fringe_effort(plan, forecast(plan.core)));
    efforts.push_back(effort_down_to(forecast(whole), whole.first_twin_level()));
    return efforts;
  });
  if (estimates.empty()) return std::nullopt;
  const auto least = std::ranges::min_element(estimates[0]);
  // The folded patterns must be counted too.
  constexpr double kForFoldings = 2;
  if (elimination &&
      kForFoldings * elimination->effort(graph.vertex_count, graph.arc_count) < *least) {
    if (const std::optional<Count> maps = maps_by_elimination(*elimination, span)) return maps;
  }
  const std::size_t chosen = least - estimates[0].begin();
  return chosen < fringes.size() ? maps_by_fringe(fringes[chosen], span) : std::nullopt;
}

Count Counter::large_copies(const Query& query, Span span) {
  const Pattern& pattern = query.pattern.shape;
  if (!large_copies_.contains(pattern)) {
    const std::optional<Count> maps = maps_by_the_quickest(query, span);
    large_copies_[pattern] = maps ? *maps / query.plan.automorphisms : by_sweep(query, span);
  }
  return large_copies_[pattern];
}

}  // namespace weft
