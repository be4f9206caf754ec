#include "engine/community/communities.h"

#include <optional>
#include <utility>

#include "engine/community/busiest_first.h"
#include "engine/community/modularity.h"
#include "engine/community/renumbered_observer.h"
#include "engine/community/search.h"

namespace weft::WEFT_BACKEND {
namespace {

Hierarchy run_once(const CommunitySearch& search, const LevelGraph& finest) {
  const double apart = level_modularity(search.context, finest, search.options.resolution);
  Hierarchy hierarchy;
  if (finest.total_strength != 0) {
    hierarchy = search.options.method == CommunityMethod::kLeiden
                    ? search_as_leiden(search, finest, apart)
                    : search_as_louvain(search, finest, apart);
  }
  if (hierarchy.empty()) {
    const Vertex count = finest.shape.vertex_count;
    hierarchy.push_back({{sequence<Vertex>(search.context, count), count}, apart});
  }
  return hierarchy;
}

void show_again(CommunitySearch search, const LevelGraph& finest, CommunityObserver& observer) {
  search.observer = &observer;
  observer.began(finest.total_strength);
  observer.ended(download(search.context, run_once(search, finest).back().partition.part_of));
}

}  // namespace

Communities find_communities(Context& context, GraphView graph, const CommunityOptions& options) {
  LevelGraph finest = first_level(context, graph, options.self_loops);
  // A graph that is moved in batches has no room for a copy.
  const std::optional<Renumbering> renumbering =
      options.move_elsewhere ? std::nullopt : number_busiest_first(context, finest);
  const auto restore = [&](CommunityLevel& level) {
    if (renumbering) level.partition = renumbering->restore(context, level.partition);
    if (!finest.rounded) return;
    level.modularity = exact_modularity(context, graph, level.partition, options);
  };
  Communities result;
  for (unsigned run = 0; run < options.runs; ++run) {
    const std::uint64_t seed = options.seed + run;
    Hierarchy hierarchy =
        run_once({context, options, seed, "Level ",
                  options.span.part(1.0 * run / options.runs, (run + 1.0) / options.runs)},
                 finest);
    CommunityLevel& last = hierarchy.back();
    restore(last);
    result.runs.push_back({seed, last.partition.part_count, last.modularity});
    if (run != 0 && last.modularity < result.runs[result.best_run].modularity + kLeastLevelGain) {
      continue;
    }
    result.best_run = run;
    result.levels = std::move(hierarchy);
  }
  std::for_each(result.levels.begin(), result.levels.end() - 1, restore);
  if (auto* const observer = context.progress().observer<CommunityObserver>()) {
    const std::uint64_t seed = result.runs[result.best_run].seed;
    const CommunitySearch best{context, options, seed, "Level ", {1, 1}};
    if (renumbering) {
      RenumberedObserver translator(*observer, download(context, renumbering->place_of),
                                    renumbering->kept);
      show_again(best, finest, translator);
    } else {
      show_again(best, finest, *observer);
    }
  }
  return result;
}

}  // namespace weft::WEFT_BACKEND
