#include <algorithm>
#include <nlohmann/json.hpp>

#include "engine/analysis/analysis.h"
#include "engine/analysis/flag_parameter.h"
#include "engine/community/communities.h"
#include "engine/community/local_moving.h"
#include "engine/community/observer.h"
#include "engine/core/text.h"
#include "engine/graph/list_stream.h"
#include "engine/graph/weights.h"

namespace weft {
namespace {

using Json = nlohmann::ordered_json;

/// Renumbering copies the arcs, and contracting sorts them. Weighted graphs and Leiden hold further
/// weights for them.
std::size_t bytes_to_search_at_once(const Graph& graph) {
  return 40 * graph.undirected.targets.size() + 128 * std::size_t{graph.vertex_count()};
}

/// The state of all vertices, a small batch, and the longest list, which is never cut.
std::size_t least_bytes_in_batches(GraphView graph) {
  std::size_t longest = 0;
  for (Vertex vertex = 0; vertex < graph.vertex_count; ++vertex) {
    longest = std::max<std::size_t>(longest, graph.degree(vertex));
  }
  return 52 * std::size_t{graph.vertex_count} + 32 * longest + (80 << 10);
}

Communities search_from_the_host(Context& context, const Graph& graph, CommunityOptions options) {
  require_room(context, least_bytes_in_batches(graph.undirected.view()));
  const std::size_t room = context.backend().available_bytes();
  const auto side = create_side_context(context, room / 8);
  options.move_elsewhere = [&](const MoveTask& task, Vertex* communities) {
    move_in_batches(context, task, room - room / 8, communities);
  };
  return find_communities(*side, graph.undirected.view(), options);
}

Column column_of(Context& context, const Partition& partition, bool on_host) {
  if (!on_host)
    return category_column(context, "community", partition.part_of, partition.part_count);
  return category_column(context, "community",
                         upload(context, partition.part_of.data(), partition.part_of.size()),
                         partition.part_count);
}

std::string define(const Graph& graph, const CommunityOptions& options, std::uint64_t best_seed) {
  std::string text = options.method == CommunityMethod::kLeiden ? "Leiden" : "Louvain";
  text +=
      " at resolution " + format_exact(options.resolution) + ", seed " + std::to_string(best_seed);
  if (options.runs > 1) {
    text += ", the best of " + format_count(options.runs) + " runs from seed " +
            std::to_string(options.seed);
  }
  text += ".";
  if (graph.weighted) text += " Edge weights count as strengths.";
  if (graph.directed) text += " Direction is ignored.";
  return text + describe_self_loops(graph, !options.self_loops.empty(), false);
}

void summarise(const Communities& found, const Request& request, Result& result) {
  const CommunityRun best = found.runs[found.best_run];
  Json json{{"modularity", best.modularity}, {"communities", best.communities}};
  result.facts = {{"Modularity", format_fixed(best.modularity, 4)},
                  {"Communities", format_count(best.communities)},
                  {"Levels", format_count(found.levels.size())}};

  SummaryTable levels{{"Level", "Communities", "Modularity"}};
  for (const CommunityLevel& level : found.levels) {
    const Vertex count = level.partition.part_count;
    json["levels"].push_back({{"communities", count}, {"modularity", level.modularity}});
    levels.push_back(
        {format_count(levels.size()), format_count(count), format_fixed(level.modularity, 4)});
  }
  // The window shows the hierarchy itself.
  if (found.levels.size() > 1 && !request.inspected) result.tables.push_back(std::move(levels));

  if (found.runs.size() > 1) {
    json["seed"] = best.seed;
    SummaryTable runs{{"Seed", "Communities", "Modularity"}};
    for (const CommunityRun& run : found.runs) {
      json["runs"].push_back(
          {{"seed", run.seed}, {"communities", run.communities}, {"modularity", run.modularity}});
      runs.push_back({std::to_string(run.seed), format_count(run.communities),
                      format_fixed(run.modularity, 4)});
    }
    result.tables.push_back(std::move(runs));
  }
  result.json = json.dump();
}

Result compute(Context& context, const ResidentGraph& graph, const Request& request) {
  const Graph& host = graph.host();
  const Arguments& arguments = request.arguments;
  CommunityOptions options{
      arguments.text("method") == "leiden" ? CommunityMethod::kLeiden : CommunityMethod::kLouvain,
      arguments.real("resolution"), request.seed, static_cast<unsigned>(arguments.integer("runs"))};
  if (arguments.flag("keep-loops"))
    options.self_loops.assign(host.self_loops.begin(), host.self_loops.end());
  require_strengths(host, host.undirected, arguments.flag("keep-loops"), "modularity");

  const bool streamed = graph.needs_streaming(context, bytes_to_search_at_once(host));
  if (streamed && context.progress().observer<CommunityObserver>() != nullptr)
    throw ResourceError("stepping through needs the whole graph in one device's memory");
  const Communities found = streamed ? search_from_the_host(context, host, options)
                                     : find_communities(context, graph.undirected(), options);
  Result result;
  summarise(found, request, result);
  result.definition = define(host, options, found.runs[found.best_run].seed);
  if (streamed) result.definition += " Vertices were moved in batches.";
  result.columns.push_back(column_of(context, found.levels.back().partition, streamed));
  if (!request.wants_details || (streamed && !request.inspected)) return result;
  for (const CommunityLevel& level : found.levels) {
    result.hierarchy.push_back({&level == &found.levels.back()
                                    ? result.columns[0]
                                    : column_of(context, level.partition, streamed),
                                level.modularity});
  }
  return result;
}

}  // namespace

std::vector<Analysis> community_analyses() {
  return {{"communities",
           "Communities",
           "Find groups with many edges inside and few between",
           "Louvain: Blondel, Guillaume, Lambiotte and Lefebvre 2008; Leiden: Traag, Waltman and "
           "van Eck 2019",
           {{.name = "method",
             .label = "Method",
             .help = "Louvain is quicker, and Leiden reaches a higher modularity",
             .kind = ParameterKind::kChoice,
             .default_value = "louvain",
             .choices = {"louvain", "leiden"}},
            {.name = "resolution",
             .label = "Resolution",
             .help = "Higher gives more, smaller communities",
             .kind = ParameterKind::kReal,
             .default_value = "1",
             .minimum = 0,
             .maximum = 1e6},
            {.name = "runs",
             .label = "Best of",
             .help = "Run this many times, counting the seed up, and keep the highest modularity",
             .default_value = "1",
             .minimum = 1,
             .maximum = 1000},
            flag_parameter("keep-loops", "Count self-loops",
                           "Count each self-loop twice in its vertex's degree")},
           compute,
           true,
           Placement::kCopiedIfRoomyAndAlone,
           WeightUse::kStrengths}};
}

}  // namespace weft
