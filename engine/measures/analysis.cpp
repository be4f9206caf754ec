#include "engine/analysis/analysis.h"

#include <cmath>

#include "engine/analysis/flag_parameter.h"
#include "engine/analysis/rankings.h"
#include "engine/centrality/sources.h"
#include "engine/graph/weights.h"
#include "engine/measures/constraint.h"
#include "engine/measures/eigenvector.h"
#include "engine/measures/statistics.h"
#include "engine/traversal/strong_components.h"

namespace weft {
namespace {

using Json = nlohmann::ordered_json;

struct SampledHops {
  HopTotals totals;
  std::size_t sources = 0;
  bool is_exact = true;
};

SampledHops measure_distances(Context& context, const ResidentGraph& graph,
                              const Request& request) {
  // In visits of arcs: a few seconds of one core.
  constexpr double kMostWork = 3e9;
  std::vector<Vertex> sources =
      shuffle_sources(graph.vertex_count(), graph.vertex_count(), request.seed);
  const GraphView arcs = graph.host_arcs().view();
  std::erase_if(sources, [&](Vertex source) { return arcs.degree(source) == 0; });
  const double most_work = request.arguments.flag("exact") ? HUGE_VAL : kMostWork;
  SampledHops found;
  for (double work = 0; found.sources < sources.size() && found.is_exact;) {
    // The first goes alone, which shows how deep the searches are.
    const std::size_t count =
        std::min(found.sources == 0 ? 1 : kSourcesAtOnce, sources.size() - found.sources);
    const std::span batch = std::span(sources).subspan(found.sources, count);
    work += add_hop_totals(context, graph, {batch.begin(), batch.end()}, found.totals);
    found.sources += count;
    const double share = static_cast<double>(found.sources) / static_cast<double>(sources.size());
    found.is_exact = share == 1 || work / share <= most_work || work <= most_work / 4;
    context.progress().advance(share);
  }
  if (found.is_exact) return found;
  // The far end of a long path is often one end of a longer one.
  HopTotals sweeps = found.totals;
  for (int sweep = 0; sweep < 2; ++sweep) add_hop_totals(context, graph, {sweeps.farthest}, sweeps);
  found.totals.longest = sweeps.longest;
  return found;
}

Result compute_summary(Context& context, const ResidentGraph& graph, const Request& request) {
  const Graph& host = graph.host();
  const double vertices = host.vertex_count();
  const auto arcs = static_cast<double>(graph.outgoing().arc_count);
  Result result;
  Json json;
  result.facts = {{"Vertices", format_count(host.vertex_count())},
                  {host.directed ? "Arcs" : "Edges", format_count(host.edge_count())}};
  const auto add = [&](const char* key, const char* label, double value,
                       const std::string& prefix = {}) {
    json[key] = std::isnan(value) ? Json() : Json(value);
    const int decimals = value == 0 || std::abs(value) >= 0.01
                             ? 4
                             : 3 - static_cast<int>(std::floor(std::log10(std::abs(value))));
    if (label != nullptr)
      result.facts.push_back(
          {label, std::isnan(value) ? "Not defined" : prefix + format_fixed(value, decimals)});
  };
  context.progress().begin_phase("Counting", 0, 0.2);
  json["components"] = connected_components(context, graph.undirected(), nullptr).part_count;
  result.facts.push_back({"Components", format_count(json["components"])});
  add("density", "Density", arcs / (vertices * (vertices - 1)));
  add("reciprocity", host.directed ? "Reciprocity" : nullptr,
      (host.directed ? static_cast<double>(count_mutual_arcs(context, graph.outgoing())) : arcs) /
          arcs);
  add("assortativity", "Assortativity", degree_assortativity(context, graph));
  const Clustering clustering = measure_clustering(context, graph.undirected());
  add("transitivity", "Transitivity", clustering.transitivity);
  add("mean_clustering", "Mean clustering", clustering.mean);

  context.progress().begin_phase("Following shortest paths", 0.2, 1);
  const SampledHops distances = measure_distances(context, graph, request);
  json["diameter"] = distances.totals.longest;
  result.facts.push_back({"Diameter", (distances.is_exact ? "" : "At least ") +
                                          format_count(distances.totals.longest)});
  add("mean_distance", "Mean distance", distances.totals.hops / distances.totals.pairs,
      distances.is_exact ? "" : "About ");
  json["exact"] = distances.is_exact;
  result.json = json.dump();
  result.is_estimate = !distances.is_exact;
  result.definition =
      "Density is the share of the pairs that are joined. Assortativity is above 0 if vertices "
      "join others of like degree. Transitivity is the share of the paths of two edges that close "
      "a "
      "triangle, and clustering the same at one vertex. Distances are in hops, over the pairs that "
      "have a path. Weights and self-loops are ignored";
  result.definition += host.directed ? ", and for triangles direction too. Reciprocity is the "
                                       "share of the arcs that are returned."
                                     : ".";
  if (!distances.is_exact) {
    result.definition += " The two distances are estimated from " +
                         counted(distances.sources, "source") + " drawn with seed " +
                         std::to_string(request.seed) + "; the rest is exact.";
  }
  return result;
}

void require_ties(const ResidentGraph& graph, const std::string& measure) {
  const Csr& arcs = graph.host_arcs();
  require_strengths(graph.host(), arcs, false, measure);
  if (arcs.targets.empty() || (!arcs.weights.empty() && std::ranges::max(arcs.weights) == 0))
    throw InputError(measure + " is not defined for a graph with no edge of any weight");
}

Result ranking_result(const Graph& graph, Column column, std::string definition) {
  Result result;
  result.json = Json{{"top", top_vertices(graph, column)}}.dump();
  result.definition = std::move(definition);
  if (graph.weighted) result.definition += " Edges count by their weights.";
  result.columns.push_back(std::move(column));
  return result;
}

void warn_unless_converged(const Eigenvector& found, Result& result) {
  if (found.has_converged) return;
  result.warnings.emplace_back(
      "the values had not settled when the search ended, so they are rough");
}

Result compute_eigenvector(Context& context, const ResidentGraph& graph,
                           const Request& /*request*/) {
  const Graph& host = graph.host();
  require_ties(graph, "eigenvector centrality");
  context.progress().begin_phase("Spreading centrality", 0, 1);
  const Vertex parts = strong_components(context, graph).part_count;
  if (parts == host.vertex_count()) {
    throw InputError(
        "eigenvector centrality is not defined for a directed graph with no cycle, because all "
        "of it drains away; use PageRank or HITS, or --undirected");
  }
  Eigenvector found = eigenvector_centrality(context, graph, parts > 1 || host.weighted);
  if (!found.is_unique) {
    throw InputError(
        "eigenvector centrality is not defined here, because several components have the same "
        "largest eigenvalue; filter to one of them, or use PageRank");
  }
  Result result =
      ranking_result(host, quantity_column(context, "eigenvector", std::move(found.values)),
                     std::string("A vertex's value is in proportion to the sum over ") +
                         (host.directed ? "those that point at it" : "its neighbours") +
                         ", and the largest is 1. Self-loops are ignored.");
  result.facts = {{"Eigenvalue", format_fixed(found.eigenvalue, 4)}};
  if (const Vertex zeros = host.vertex_count() - result.columns[0].summary().nonzero;
      parts > 1 && zeros != 0) {
    result.warnings.push_back("the graph is not " + std::string(host.directed ? "strongly " : "") +
                              "connected, and " + counted(zeros, "vertex gets", "vertices get") +
                              " 0");
  }
  warn_unless_converged(found, result);
  return result;
}

Result compute_hits(Context& context, const ResidentGraph& graph, const Request& /*request*/) {
  require_ties(graph, "HITS");
  context.progress().begin_phase("Spreading scores", 0, 1);
  HubsAndAuthorities found = hubs_and_authorities(context, graph);
  Result result =
      ranking_result(graph.host(), quantity_column(context, "hub", std::move(found.hubs.values)),
                     "A good hub points at good authorities, and a good authority is pointed at by "
                     "good hubs. The largest of each is 1. Self-loops are ignored.");
  result.columns.push_back(quantity_column(context, "authority", std::move(found.authorities)));
  Json json = Json::parse(result.json);
  json["top_authorities"] = top_vertices(graph.host(), result.columns[1]);
  result.json = json.dump();
  if (!found.hubs.is_unique)
    result.warnings.emplace_back(
        "parts of the graph tie, so these scores, from an even start, are one answer of many");
  warn_unless_converged(found.hubs, result);
  return result;
}

Result compute_constraint(Context& context, const ResidentGraph& graph,
                          const Request& /*request*/) {
  require_strengths(graph.host(), graph.host_arcs(), false, "constraint");
  context.progress().begin_phase("Finding shared neighbours", 0, 1);
  return ranking_result(
      graph.host(), quantity_column(context, "constraint", burt_constraint(context, graph)),
      "How much of a vertex's ties leads back to the same few people. A broker has a low "
      "value, and a vertex with no ties has none. Arcs both ways add up.");
}

}  // namespace

std::vector<Analysis> measure_analyses() {
  return {{"summary",
           "Summary",
           "Describe the whole graph: density, clustering, distances and more",
           "",
           {flag_parameter("exact", "Exact", "Search from every vertex, however long that takes")},
           compute_summary,
           true},
          {"eigenvector",
           "Eigenvector centrality",
           "Find the vertices whose neighbours are central",
           "Bonacich 1972",
           {},
           compute_eigenvector,
           false,
           Placement::kCopied,
           WeightUse::kStrengths},
          {"hits",
           "Hubs and authorities",
           "Find the vertices that point at the best, and those that the best point at",
           "HITS: Kleinberg 1999",
           {},
           compute_hits,
           false,
           Placement::kCopied,
           WeightUse::kStrengths},
          {"constraint",
           "Constraint",
           "Find who is hemmed in by their contacts, and who bridges gaps",
           "Burt 1992",
           {},
           compute_constraint,
           false,
           Placement::kCopied,
           WeightUse::kStrengths}};
}

}  // namespace weft
