#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "engine/analysis/analysis.h"
#include "engine/analysis/flag_parameter.h"
#include "engine/core/text.h"
#include "engine/traversal/cores.h"
#include "engine/traversal/degrees.h"
#include "engine/traversal/distances.h"
#include "engine/traversal/edge_lengths.h"
#include "engine/traversal/shortest_paths.h"
#include "engine/traversal/strong_components.h"

namespace weft {
namespace {

using Json = nlohmann::ordered_json;

constexpr const char* kDegreeDefinition =
    "A vertex's degree is its number of neighbours. Direction and self-loops are ignored.";

/// The share of a job that comes before its column is ranked.
constexpr double kBeforeRanking = 0.8;

void begin_ranking(Context& context) {
  context.progress().begin_phase("Ranking", kBeforeRanking, 1);
}

Result compute_info(Context& context, const ResidentGraph& graph, const Request& /*request*/) {
  context.progress().begin_phase("Finding components", 0, kBeforeRanking);
  const Vertex components = connected_components(context, graph.undirected(), nullptr).part_count;
  begin_ranking(context);
  Column degree = quantity_column(context, "degree", degrees(context, graph.undirected()));
  const auto max_degree = static_cast<std::uint64_t>(degree.summary().maximum);

  Result result;
  result.json = Json{{"components", components}, {"max_degree", max_degree}}.dump();
  result.facts = {{"Components", format_count(components)},
                  {"Highest degree", format_count(max_degree)}};
  result.definition = kDegreeDefinition;
  result.columns.push_back(std::move(degree));
  return result;
}

Result compute_degree(Context& context, const ResidentGraph& graph, const Request& /*request*/) {
  context.progress().begin_phase("Counting neighbours", 0, 1);
  const Graph& host = graph.host();
  const double column_count = (host.directed ? 3 : 1) + (!host.weighted  ? 0
                                                         : host.directed ? 2
                                                                         : 1);
  Result result;
  const auto add = [&](const std::string& name, Buffer<double> values) {
    result.columns.push_back(quantity_column(context, name, std::move(values)));
    context.progress().advance(result.columns.size() / column_count);
  };
  add("degree", degrees(context, graph.undirected()));
  result.definition = kDegreeDefinition;
  if (host.directed) {
    add("in_degree", degrees(context, graph.incoming()));
    add("out_degree", degrees(context, graph.outgoing()));
    result.definition += " Its in-degree and out-degree count the arcs that end and start there.";
  }
  if (std::ranges::any_of(graph.host_arcs().weights, [](double weight) { return weight < 0; })) {
    result.warnings.emplace_back("strengths are left out, because some weights are negative");
  } else if (host.weighted) {
    if (host.directed) add("in_strength", weighted_degrees(context, graph.incoming()));
    add(host.directed ? "out_strength" : "strength", weighted_degrees(context, graph.outgoing()));
    result.definition += " A strength adds up weights instead, or 1 over each if they are lengths.";
  }

  const auto max_degree = static_cast<std::uint64_t>(result.columns[0].summary().maximum);
  const double mean_degree =
      static_cast<double>(host.undirected.targets.size()) / std::max(1U, host.vertex_count());
  result.json = Json{{"max_degree", max_degree}, {"mean_degree", mean_degree}}.dump();
  result.facts = {{"Highest degree", format_count(max_degree)},
                  {"Mean degree", format_fixed(mean_degree, 2)}};
  return result;
}

Result compute_components(Context& context, const ResidentGraph& graph, const Request& request) {
  context.progress().begin_phase("Finding components", 0, kBeforeRanking);
  const bool strong = request.arguments.flag("strong") && graph.host().directed;
  const Partition found = strong ? strong_components(context, graph)
                                 : connected_components(context, graph.undirected(), nullptr);
  begin_ranking(context);
  Column column = category_column(context, "component", found.part_of, found.part_count);
  const Vertex largest = found.part_count == 0 ? 0 : column.summary().category_sizes[0];

  Result result;
  result.json = Json{{"components", found.part_count}, {"largest", largest}}.dump();
  result.facts = {{"Components", format_count(found.part_count)},
                  {"Largest", counted(largest, "vertex", "vertices")}};
  result.definition = "The largest sets of vertices that can all reach each other";
  if (graph.host().directed)
    result.definition += strong ? " along the arcs" : ", ignoring direction";
  result.definition += ".";
  result.columns.push_back(std::move(column));
  return result;
}

Result compute_cores(Context& context, const ResidentGraph& graph, const Request& /*request*/) {
  context.progress().begin_phase("Peeling", 0, kBeforeRanking);
  const Buffer<Vertex> cores = core_numbers(context, graph.undirected());
  begin_ranking(context);
  Column core = small_count_column(context, "core", cores);
  const auto max_core = static_cast<std::uint64_t>(core.summary().maximum);

  Result result;
  result.json = Json{{"max_core", max_core}}.dump();
  result.facts = {{"Highest core", format_count(max_core)}};
  result.definition =
      "The largest k for which a vertex lies in a subgraph whose degrees are all k or more. "
      "Direction, weights and self-loops are ignored.";
  result.columns.push_back(std::move(core));
  return result;
}

Vertex vertex_named_by(const std::string& option, const Graph& graph, const Arguments& arguments) {
  const std::string& id = arguments.text(option);
  // Reading all the ids can take longer than the search, and they often count up from 0 or 1.
  const Vertex number = parse_number<Vertex>(id).value_or(0);
  for (const Vertex guess : {number, number - 1}) {
    if (guess < graph.vertex_count() && graph.ids[guess] == id) return guess;
  }
  for (Vertex vertex = 0; vertex < graph.vertex_count(); ++vertex) {
    if (graph.ids[vertex] == id) return vertex;
  }
  for (const char* const attribute : {"label", "name"}) {
    const Column* const names = find_column(graph.attributes, attribute);
    std::vector<std::string> matches;
    Vertex found = kNoVertex;
    for (Vertex vertex = 0; names != nullptr && vertex < graph.vertex_count(); ++vertex) {
      if (names->text(vertex) != id) continue;
      found = vertex;
      matches.emplace_back(graph.ids[vertex]);
    }
    if (matches.size() == 1) return found;
    if (matches.empty()) continue;
    throw UsageError("--" + option + ": several vertices have the " + attribute + ' ' +
                     excerpt(id) + "; their ids are " + list_some(matches));
  }
  throw UsageError("--" + option + ": no vertex has the id '" + id + "'");
}

std::string format_distance(double distance) {
  if (distance != 0 && distance < 0.01) return format_exact(distance);
  return format_fixed(distance, distance == std::trunc(distance) ? 0 : 4);
}

void describe_paths(const ShortestPaths& paths, double distance, Json& json, Result& result) {
  result.lit = paths.subgraph;
  json["target_reached"] = paths.count != 0;
  if (paths.count == 0) {
    result.facts.push_back({"To the target", "No path"});
    return;
  }
  json["target_distance"] = distance;
  json["path_vertices"] = paths.subgraph.vertices.size();
  json["path_edges"] = paths.subgraph.edges.size();
  const bool countable = paths.count < 0x1p53;
  const auto count = static_cast<std::uint64_t>(std::min(paths.count, 0x1p53));
  if (countable) json["paths"] = count;
  result.facts.push_back({"To the target", format_distance(distance)});
  result.facts.push_back({"Shortest paths", format_count(count) + (countable ? "" : " or more")});
}

Result compute_distances(Context& context, const ResidentGraph& graph, const Request& request) {
  const Graph& host = graph.host();
  const Arguments& arguments = request.arguments;
  const Vertex source = arguments.has("source") ? vertex_named_by("source", host, arguments) : 0;
  const bool aimed = arguments.has("target");
  const Vertex target = aimed ? vertex_named_by("target", host, arguments) : kNoVertex;
  const EdgeLengths lengths =
      choose_edge_lengths(context, graph, aimed ? PathUse::kCounted : PathUse::kMeasured);

  context.progress().begin_phase("Following shortest paths", 0, kBeforeRanking);
  const bool empty = graph.vertex_count() == 0;
  Distances found = empty ? Distances{} : distances_from(context, graph, source, lengths.metric);
  begin_ranking(context);
  Column column = quantity_column(context, "distance", std::move(found.values));

  Result result;
  Json json{{"reached", found.reached}, {"farthest", column.summary().maximum}};
  if (lengths.metric == Metric::kHops)
    json["farthest"] = static_cast<Vertex>(column.summary().maximum);
  result.facts = {{"Reached", counted(found.reached, "vertex", "vertices")},
                  {"Farthest", format_distance(column.summary().maximum)}};
  result.definition = "The length of the shortest path from '" +
                      std::string(empty ? "" : host.ids[source]) + "'" +
                      (host.directed ? ", along the arcs." : ".") + lengths.definition;
  if (aimed) {
    const std::vector<double> distances = column.numbers();
    describe_paths(
        trace_shortest_paths(context.progress(), host, lengths.metric, distances, source, target),
        distances[target], json, result);
    result.definition += " The target is '" + arguments.text("target") + "'.";
  }
  result.json = json.dump();
  result.columns.push_back(std::move(column));
  return result;
}

}  // namespace

std::vector<Analysis> traversal_analyses() {
  const std::string components_credit = "Components after Sutton, Ben-Nun and Barak 2018";
  return {{"info",
           "Size and spread of degrees",
           "Count the connected components and each vertex's neighbours",
           components_credit,
           {},
           compute_info},
          {"degree",
           "Degree and strength",
           "Count each vertex's neighbours and arcs, and add up their weights",
           "",
           {},
           compute_degree,
           false,
           Placement::kCopied,
           WeightUse::kStrengths},
          {"components",
           "Components",
           "Find the sets of vertices that can reach each other",
           components_credit + "; strong ones after Slota, Rajamanickam and Madduri 2014",
           {flag_parameter("strong", "Strong", "Follow arcs only in their direction")},
           compute_components},
          {"cores",
           "Cores",
           "Find how deep each vertex lies in ever denser subgraphs",
           "Seidman 1983",
           {},
           compute_cores},
          {"distances",
           "Distances",
           "Measure the shortest paths from a vertex, and find all those to another",
           "Beamer, Asanović and Patterson 2012; Meyer and Sanders 2003; Dijkstra 1959",
           {{.name = "source",
             .label = "From",
             .help = "The id of the vertex to measure from",
             .kind = ParameterKind::kVertex,
             .unset_meaning = "The first vertex"},
            {.name = "target",
             .label = "To",
             .help = "The id of a vertex to find all the shortest paths to",
             .kind = ParameterKind::kVertex,
             .unset_meaning = "None"},
            weight_as_parameter()},
           compute_distances,
           false,
           Placement::kCopied,
           WeightUse::kLengthsUnlessTold}};
}

}  // namespace weft
