// Leiden contracts tight groups within the communities, which can then still change sides, and
// starts again from its own result for as long as that helps.

#include "engine/community/communities.h"

#include <cmath>
#include <optional>
#include <string>
#include <utility>

#include "engine/community/busiest_first.h"
#include "engine/community/modularity.h"
#include "engine/community/refinement.h"
#include "engine/community/renumbered_observer.h"
#include "engine/community/search.h"
#include "engine/community/small_levels.h"
#include "engine/core/hash.h"

namespace weft::WEFT_BACKEND {
namespace {

constexpr double kLeastPassGain = 1e-4;
/// Each pass draws other groups, so one that gains nothing does not show that the next will not.
constexpr unsigned kMostIdlePasses = 2;
constexpr unsigned kMostPasses = 32;
/// From this level on Leiden contracts whole communities, so that a pass is sure to end soon.
constexpr std::size_t kMostRefinedLevels = 24;

/// One pass, which ends when every community is a single vertex of the contracted graph.
Hierarchy climb_as_leiden(const CommunitySearch& search, Buffer<Vertex> start) {
  Context& context = search.context;
  const double resolution = search.options.resolution;
  Hierarchy hierarchy;
  LevelGraph coarse;
  for (const LevelGraph* level = &search.finest; level->shape.arc_count != 0; level = &coarse) {
    const std::size_t depth = hierarchy.size();
    const Vertex count = level->shape.vertex_count;
    // A community can be left in pieces by a vertex that moved away. Parting them never lowers the
    // modularity.
    const Partition communities = connected_components(
        context, level->shape,
        search.move(search.begin_level(*level, depth), std::move(start)).data());
    if (communities.part_count == count) break;
    Partition groups{{}, count};
    if (depth < kMostRefinedLevels) {
      groups = refine(context, search.task(*level, mix(search.seed) + depth),
                      communities.part_of.data());
    }
    if (groups.part_count == count) {
      groups = {clone(context, communities.part_of), communities.part_count};
    }
    start = labels_of_groups(context, groups, communities.part_of);
    coarse = coarsen(context, *level, groups);
    add_level(context, hierarchy, std::move(groups), level_modularity(context, coarse, resolution));
  }
  return hierarchy;
}

Hierarchy repeat_leiden(const CommunitySearch& search, double modularity) {
  Hierarchy best;
  for (unsigned pass = 0, idle = 0; pass < kMostPasses && idle < kMostIdlePasses; ++pass) {
    CommunitySearch one = search;
    one.seed = random_bits(search.seed, pass);
    one.phase = "Pass " + std::to_string(pass + 1) + ", level ";
    one.from = std::lerp(search.to, search.from, std::pow(0.8, pass));
    one.to = std::lerp(search.to, search.from, std::pow(0.8, pass + 1));
    Hierarchy found =
        climb_as_leiden(one, best.empty() ? Buffer<Vertex>()
                                          : clone(search.context, best.back().partition.part_of));
    const double gain = found.empty() ? 0 : found.back().modularity - modularity;
    idle = gain < kLeastPassGain ? idle + 1 : 0;
    if (gain < kLeastLevelGain) continue;
    modularity = found.back().modularity;
    best = std::move(found);
  }
  return best;
}

Hierarchy run_once(const CommunitySearch& search) {
  const double apart = level_modularity(search.context, search.finest, search.options.resolution);
  Hierarchy hierarchy;
  if (search.finest.total_strength != 0) {
    hierarchy = search.options.method == CommunityMethod::kLeiden
                    ? repeat_leiden(search, apart)
                    : search_as_louvain(search, apart);
  }
  if (hierarchy.empty()) {
    const Vertex count = search.finest.shape.vertex_count;
    hierarchy.push_back({{sequence<Vertex>(search.context, count), count}, apart});
  }
  return hierarchy;
}

void show_again(CommunitySearch search, CommunityObserver& observer) {
  search.observer = &observer;
  observer.began(search.finest.total_strength);
  observer.ended(download(search.context, run_once(search).back().partition.part_of));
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
    Hierarchy hierarchy = run_once({context, finest, options, seed, "Level ",
                                    1.0 * run / options.runs, (run + 1.0) / options.runs});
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
    const CommunitySearch best{context, finest, options, seed, "Level ", 1, 1};
    if (renumbering) {
      RenumberedObserver translator(*observer, download(context, renumbering->place_of),
                                    renumbering->kept);
      show_again(best, translator);
    } else {
      show_again(best, *observer);
    }
  }
  return result;
}

}  // namespace weft::WEFT_BACKEND
