#include "tests/exhaustive/answers.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <numeric>

#include "engine/graph/edge_numbers.h"
#include "engine/mining/counter.h"
#include "engine/mining/pattern/notation.h"
#include "tests/exhaustive/dense.h"
#include "tests/exhaustive/measures.h"
#include "tests/mining/brute_force.h"
#include "tests/oracles/naive.h"

namespace weft::test {
namespace {

using Values = std::vector<double>;

double highest(const Values& values) {
  return std::accumulate(values.begin(), values.end(), 0.0,
                         [](double a, double b) { return std::fmax(a, b); });
}

Values naive_degrees(GraphView graph) {
  Values degrees(graph.vertex_count);
  for (Offset arc = 0; arc < graph.arc_count; ++arc) ++degrees[graph.targets[arc]];
  return degrees;
}

std::vector<Values> all_distances(GraphView arcs) {
  std::vector<Values> from(arcs.vertex_count);
  for (Vertex source = 0; source < arcs.vertex_count; ++source) {
    from[source] = naive_distances(arcs, source);
  }
  return from;
}

/// With one label, or with two that alternate.
SmallGraph as_small_graph(GraphView graph, Label labels) {
  SmallGraph small;
  for (Vertex from = 0; from < graph.vertex_count; ++from) {
    small.labels.push_back(from % labels);
    for (Offset arc = graph.begin(from); arc < graph.end(from); ++arc) {
      small.edges[std::minmax(from, graph.targets[arc])] = 0;
    }
  }
  return small;
}

void check_info(const Trial& trial) {
  const GraphView graph = trial.graph->undirected.view();
  const Result result = trial.run("info");
  EXPECT_EQ(number_in(result, "components"), naive_piece_count(graph, Values(graph.vertex_count)));
  EXPECT_EQ(number_in(result, "max_degree"), highest(naive_degrees(graph)));
}

void check_degree(const Trial& trial) {
  const Result result = trial.run("degree");
  EXPECT_EQ(values_named(result.columns, "degree"), naive_degrees(trial.graph->undirected.view()));
  if (!trial.graph->directed) return;
  EXPECT_EQ(values_named(result.columns, "in_degree"), naive_degrees(trial.graph->outgoing.view()));
  EXPECT_EQ(values_named(result.columns, "out_degree"),
            naive_degrees(trial.graph->incoming.view()));
}

void check_components(const Trial& trial) {
  for (const bool strong : {false, true}) {
    const auto from = all_distances(strong ? arcs_of(trial.graph) : trial.graph->undirected.view());
    const Result result = trial.run("components", {{"strong", strong ? "true" : "false"}});
    const Values part = values_named(result.columns, "component");
    for (Vertex one = 0; one < part.size(); ++one) {
      for (Vertex other = 0; other < one; ++other) {
        EXPECT_EQ(part[one] == part[other], !std::isnan(from[one][other] + from[other][one]));
      }
    }
    EXPECT_EQ(number_in(result, "components"), highest(part) + 1);
  }
}

void check_cores(const Trial& trial) {
  EXPECT_EQ(values_named(trial.run("cores").columns, "core"),
            naive_cores(trial.graph->undirected.view()));
}

void check_distances(const Trial& trial) {
  const Vertex source = trial.seed % trial.graph->vertex_count();
  const Result result = trial.run("distances", {{"source", std::to_string(source)}});
  EXPECT_TRUE(nearly_equal(values_named(result.columns, "distance"),
                           naive_distances(arcs_of(trial.graph), source)));
}

void check_betweenness(const Trial& trial) {
  const GraphView arcs = arcs_of(trial.graph);
  const double share = trial.graph->directed ? 1 : 0.5;
  const Result result = trial.run("betweenness", {{"edges", "true"}});
  Values expected = naive_betweenness(arcs);
  for (double& value : expected) value *= share;
  EXPECT_TRUE(nearly_equal(values_named(result.columns, "betweenness"), expected));

  const EdgeNumbers numbers(*trial.graph);
  const Values of_arc = naive_arc_betweenness(arcs);
  Values of_edge(trial.graph->edge_count());
  for (Vertex from = 0; from < arcs.vertex_count; ++from) {
    for (Offset arc = arcs.begin(from); arc < arcs.end(from); ++arc) {
      of_edge.at(numbers.find(from, arcs.targets[arc]).value_or(-1)) += share * of_arc[arc];
    }
  }
  EXPECT_TRUE(nearly_equal(values_named(result.edge_columns, "betweenness"), of_edge));
}

void check_closeness(const Trial& trial) {
  const auto from = all_distances(arcs_of(trial.graph));
  Values closeness(from.size());
  Values harmonic(from.size());
  for (Vertex to = 0; to < from.size(); ++to) {
    double reached = 0;
    double total = 0;
    for (const Values& distance : from) {
      if (std::isnan(distance[to]) || distance[to] == 0) continue;
      ++reached;
      total += distance[to];
      harmonic[to] += 1 / distance[to];
    }
    if (reached != 0) closeness[to] = reached / (from.size() - 1) * reached / total;
  }
  const Result result = trial.run("closeness");
  EXPECT_TRUE(nearly_equal(values_named(result.columns, "closeness"), closeness));
  EXPECT_TRUE(nearly_equal(values_named(result.columns, "harmonic"), harmonic));
}

void check_pagerank(const Trial& trial) {
  EXPECT_TRUE(nearly_equal(
      values_named(trial.run("pagerank").columns, "pagerank"),
      naive_pagerank(arcs_of(trial.graph), Values(trial.graph->vertex_count()), 0.85)));
}

void check_communities(const Trial& trial) {
  const GraphView graph = trial.graph->undirected.view();
  const Result result =
      trial.run("communities", {{"method", trial.seed % 2 == 0 ? "louvain" : "leiden"}});
  const Values community = values_named(result.columns, "community");
  EXPECT_EQ(number_in(result, "communities"), naive_piece_count(graph, community));
  if (graph.arc_count == 0) return;
  EXPECT_NEAR(number_in(result, "modularity"), naive_modularity(graph, community), 1e-9);
}

void check_triangles(const Trial& trial) {
  const GraphView graph = trial.graph->undirected.view();
  const std::vector<Clique> triangles = naive_cliques(graph, 3);
  EXPECT_EQ(number_in(trial.run("triangles", {{"details", "false"}}), "triangles"),
            triangles.size());
  const Result result = trial.run("triangles", {{"edges", "true"}});
  EXPECT_EQ(number_in(result, "triangles"), triangles.size());
  Values per_vertex = naive_participation(graph.vertex_count, triangles);
  EXPECT_EQ(values_named(result.columns, "triangles"), per_vertex);
  for (Vertex vertex = 0; vertex < graph.vertex_count; ++vertex) {
    const double degree = graph.degree(vertex);
    if (degree > 1) per_vertex[vertex] /= degree * (degree - 1) / 2;
  }
  EXPECT_TRUE(nearly_equal(values_named(result.columns, "clustering"), per_vertex));

  const EdgeNumbers numbers(*trial.graph);
  Values per_edge(trial.graph->edge_count());
  for (const Clique& triangle : triangles) {
    for (const Vertex from : triangle) {
      for (const Vertex to : triangle) {
        const std::optional<Offset> edge = numbers.find(from, to);
        if (edge && (trial.graph->directed || from < to)) ++per_edge[*edge];
      }
    }
  }
  EXPECT_EQ(values_named(result.edge_columns, "triangles"), per_edge);
}

void check_cliques(const Trial& trial) {
  check_maximal_cliques(trial);
  for (unsigned size = 3;; ++size) {
    const std::vector<Clique> cliques = naive_cliques(trial.graph->undirected.view(), size);
    const std::string text = std::to_string(size);
    EXPECT_EQ(number_in(trial.run("cliques", {{"size", text}, {"details", "false"}}), "count"),
              cliques.size());
    const Result result = trial.run("cliques", {{"size", text}});
    EXPECT_EQ(number_in(result, "count"), cliques.size());
    EXPECT_EQ(values_named(result.columns, text + "-cliques"),
              naive_participation(trial.graph->vertex_count(), cliques));
    if (cliques.empty()) return;
  }
}

void check_motifs(const Trial& trial) {
  const Census census = naive_census(trial.graph->undirected.view());
  for (const unsigned size : {3, 4, 5}) expect_motifs(trial, census, size);
}

/// Every closed form, and a search for one pattern of 3 to 7 vertices that the seed chooses.
void check_match(const Trial& trial) {
  const GraphView graph = trial.graph->undirected.view();
  expect_closed_forms(trial, naive_census(graph));

  const unsigned size = graph.vertex_count <= 7 ? 3 + trial.seed % 5 : 4;
  const Pattern pattern = random_pattern(size, trial.seed / 5 % (2 * size), trial.seed);
  const bool induced = trial.seed % 7 == 0;
  std::map<EdgeSet, std::vector<Vertex>> subgraphs;
  const auto maps = all_maps(as_small_graph(graph, 1), pattern, induced);
  for (const std::vector<Vertex>& map : maps) subgraphs.emplace(image_of(pattern, map), map);
  Values per_vertex(graph.vertex_count);
  for (const auto& [edges, map] : subgraphs) {
    for (const Vertex vertex : map) ++per_vertex[vertex];
  }
  Options options{{"pattern", pattern_text(with_letters(pattern))},
                  {"induced", induced ? "true" : "false"}};
  SCOPED_TRACE(options["pattern"]);
  const Result listed = trial.run("match", options);
  EXPECT_EQ(number_in(listed, "count"), subgraphs.size());
  EXPECT_EQ(values_named(listed.columns, "matches"), per_vertex);
  options["details"] = "false";
  EXPECT_EQ(number_in(trial.run("match", options), "embeddings"), maps.size());
}

void check_frequent(const Trial& trial) {
  const SmallGraph small = as_small_graph(trial.graph->undirected.view(), 2);
  const Vertex least = 1 + trial.seed % 3;
  std::map<Pattern, Vertex> expected;
  for (const char* shape : {"edge", "wedge", "triangle", "3-star", "4-path"}) {
    Pattern pattern = find_motif(shape)->shape;
    for (unsigned labels = 0; labels < 1U << pattern.size(); ++labels) {
      for (unsigned vertex = 0; vertex < pattern.size(); ++vertex) {
        pattern.labels[vertex] = labels >> vertex & 1;
      }
      const Vertex support = minimum_image_support(small, pattern);
      if (support >= least) expected[least_form(pattern)] = support;
    }
  }
  const Result result = Trial{trial.context, small.loaded()}.run(
      "frequent", {{"support", std::to_string(least)}, {"details", "false"}});
  const nlohmann::json json = nlohmann::json::parse(result.json);
  std::map<Pattern, Vertex> found;
  for (const nlohmann::json& entry : json.at("patterns")) {
    Pattern pattern;
    for (const nlohmann::json& label : entry.at("labels")) pattern.labels.push_back(label == "1");
    for (const nlohmann::json& edge : entry.at("edges")) pattern.join(edge[0], edge[1]);
    EXPECT_TRUE(found.emplace(least_form(pattern), entry.at("support")).second);
  }
  EXPECT_EQ(found, expected);
}

}  // namespace

std::vector<double> values_named(const Table& columns, const std::string& name) {
  return columns.at(std::ranges::find(columns, name, &Column::name) - columns.begin()).numbers();
}

const std::map<std::string, Check>& answer_checks() {
  static const std::map<std::string, Check> checks{{"info", check_info},
                                                   {"degree", check_degree},
                                                   {"components", check_components},
                                                   {"cores", check_cores},
                                                   {"distances", check_distances},
                                                   {"betweenness", check_betweenness},
                                                   {"closeness", check_closeness},
                                                   {"pagerank", check_pagerank},
                                                   {"communities", check_communities},
                                                   {"triangles", check_triangles},
                                                   {"cliques", check_cliques},
                                                   {"motifs", check_motifs},
                                                   {"match", check_match},
                                                   {"frequent", check_frequent},
                                                   {"truss", check_truss},
                                                   {"orbits", check_orbits},
                                                   {"summary", check_summary},
                                                   {"eigenvector", check_eigenvector},
                                                   {"hits", check_hits},
                                                   {"constraint", check_constraint},
                                                   {"groups", check_groups},
                                                   {"compare", check_compare}};
  return checks;
}

void expect_motifs(const Trial& trial, const Census& census, unsigned size) {
  const Result result =
      trial.run("motifs", {{"size", std::to_string(size)}, {"ignore-direction", "true"}});
  const nlohmann::json counts = nlohmann::json::parse(result.json).at("counts");
  for (const Motif* motif : motifs_of_size(size)) {
    const std::string name(motif->name);
    const Copies& expected = census.at(name).induced;
    EXPECT_EQ(counts.at(name), expected.count) << name;
    if (size == kLargestMotif) continue;
    EXPECT_EQ(values_named(result.columns, name), expected.per_vertex) << name;
  }
}

void expect_closed_forms(const Trial& trial, const Census& census) {
  const ResidentGraph graph(trial.context, trial.graph, Placement::kCopiedIfRoomy);
  Counter shared(trial.context, graph);
  for (const auto& [name, copies] : census) {
    for (const bool induced : {false, true}) {
      const Query query = pattern_query(with_letters(find_motif(name)->shape), induced);
      const std::string expected = std::to_string((induced ? copies.induced : copies.all).count);
      EXPECT_EQ(digits_of(shared.matches(query, {})), expected) << name << ", induced " << induced;
      // With no tables left by other motifs, these go another way.
      if (!induced && (name == "triangle" || name == "4-cycle" || name == "house")) {
        EXPECT_EQ(digits_of(Counter(trial.context, graph).matches(query, {})), expected) << name;
      }
    }
  }
}

void expect_listed_matches(const Trial& trial, const Census& census, const std::string& motif,
                           const Options& options) {
  for (const bool induced : {false, true}) {
    Options all{{"pattern", motif}, {"induced", induced ? "true" : "false"}, {"levels", "true"}};
    all.insert(options.begin(), options.end());
    const Result result = trial.run("match", all);
    const Copies& expected = induced ? census.at(motif).induced : census.at(motif).all;
    EXPECT_EQ(number_in(result, "count"), expected.count) << motif << ", induced " << induced;
    EXPECT_EQ(values_named(result.columns, "matches"), expected.per_vertex) << motif;
  }
}

}  // namespace weft::test
