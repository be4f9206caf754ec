#include <gmock/gmock.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <random>
#include <tuple>

#include "engine/graph/generators.h"
#include "engine/graph/numbered_ids.h"

namespace weft {
namespace {

using Pair = std::pair<Vertex, Vertex>;
using Records = std::map<Pair, std::vector<double>>;
using Arcs = std::vector<std::tuple<Vertex, Vertex, double>>;

double merge(const std::vector<double>& weights, MergeRule rule) {
  if (rule == MergeRule::kMin) return std::ranges::min(weights);
  if (rule == MergeRule::kMax) return std::ranges::max(weights);
  if (rule == MergeRule::kFirst) return weights[0];
  const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
  return rule == MergeRule::kMean ? sum / static_cast<double>(weights.size()) : sum;
}

Arcs arcs_of(const Csr& csr) {
  const GraphView view = csr.view();
  Arcs arcs;
  for (Vertex vertex = 0; vertex < view.vertex_count; ++vertex) {
    for (Offset arc = view.begin(vertex); arc < view.end(vertex); ++arc) {
      arcs.emplace_back(vertex, view.targets[arc], view.weight(arc));
    }
  }
  return arcs;
}

EdgeList random_edges(Context& host, std::mt19937& random, Vertex vertices, std::size_t count) {
  const bool weighted = random() % 3 != 0;
  const bool with_mirrors = random() % 3 == 0;
  EdgeList edges;
  edges.ids = numbered_ids(host, vertices, 0);
  edges.directed = random() % 2 == 0;
  while (edges.sources.size() < count) {
    Vertex source = random() % (1 + random() % vertices);
    Vertex target = random() % vertices;
    const double weight = static_cast<double>(random() % 50) / 10 - 1;
    for (int copy = with_mirrors ? 2 : 1; copy > 0; --copy, std::swap(source, target)) {
      edges.sources.push_back(source);
      edges.targets.push_back(target);
      if (weighted) edges.weights.push_back(weight);
    }
  }
  return edges;
}

void expect_same_as_maps(const EdgeList& edges, MergeRule rule, const BuiltGraph& built) {
  const bool weighted = !edges.weights.empty();
  Records outgoing;
  Records incoming;
  Records either;
  Records loops;
  for (std::size_t edge = 0; edge < edges.sources.size(); ++edge) {
    const Pair arc{edges.sources[edge], edges.targets[edge]};
    const Pair mirror{arc.second, arc.first};
    const double weight = weighted ? edges.weights[edge] : 1;
    (arc == mirror ? loops : outgoing)[arc].push_back(weight);
    if (arc == mirror) continue;
    for (auto* list : {&incoming[mirror], &either[arc], &either[mirror]}) list->push_back(weight);
  }
  const bool mirrored = !outgoing.empty() && std::ranges::all_of(outgoing, [&](const auto& entry) {
    return incoming.contains(entry.first) &&
           std::ranges::is_permutation(entry.second, incoming.at(entry.first));
  });
  if (mirrored && (!edges.directed || rule == MergeRule::kSum)) {
    for (auto& [arc, weights] : either) weights = outgoing.at(std::minmax(arc.first, arc.second));
  }
  std::uint64_t repeats = 0;
  for (const auto& [arc, weights] : edges.directed ? outgoing : either) {
    if (edges.directed || arc.first < arc.second) repeats += weights.size() - 1;
  }
  for (const auto& [arc, weights] : loops) repeats += weights.size() - 1;
  const auto merged = [&](const Records& records) {
    Arcs arcs;
    for (const auto& [arc, weights] : records) {
      arcs.emplace_back(arc.first, arc.second, weighted ? merge(weights, rule) : 1);
    }
    return arcs;
  };

  const Graph& graph = built.graph;
  EXPECT_EQ(built.folded_mirrors, mirrored && !edges.directed);
  EXPECT_EQ(built.repeats, repeats);
  EXPECT_EQ(graph.undirected.offsets.size(), edges.ids.size() + 1);
  EXPECT_TRUE(arcs_of(graph.undirected) == merged(either));
  EXPECT_TRUE(arcs_of(graph.outgoing) == (edges.directed ? merged(outgoing) : Arcs()));
  EXPECT_TRUE(arcs_of(graph.incoming) == (edges.directed ? merged(incoming) : Arcs()));
  Arcs built_loops;
  for (const SelfLoop& loop : graph.self_loops) {
    built_loops.emplace_back(loop.vertex, loop.vertex, loop.weight);
  }
  EXPECT_TRUE(built_loops == merged(loops));
}

TEST(Builder, AgreesWithMapsOnRandomLists) {
  const std::vector hosts{create_host_context(1), create_host_context(3)};
  for (unsigned seed = 0; seed < 300; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const bool spans_chunks = seed % 150 == 0;
    const Vertex vertices = 1 + random() % (spans_chunks ? 9000 : 40);
    Context& host = *hosts[seed % 4 == 1 ? 0 : 1];
    const EdgeList edges = random_edges(host, random, vertices, spans_chunks ? 280000 : seed);
    const auto rule = static_cast<MergeRule>(seed % 5);
    expect_same_as_maps(edges, rule, build_graph(host, edges, {.chosen_merge = rule}));
  }
}

TEST(Builder, StopsWhenCancelled) {
  const auto host = create_host_context();
  EdgeList edges = generate_edges(*host, "rmat:8", 1);
  host->progress().cancel();
  EXPECT_THROW(build_graph(*host, std::move(edges)), Cancelled);
}

Graph generate(const std::string& spec, std::uint64_t seed = 1, unsigned threads = 0) {
  const auto host = create_host_context(threads);
  return build_graph(*host, generate_edges(*host, spec, seed)).graph;
}

TEST(Generators, HaveTheirKnownSizes) {
  const std::vector<std::tuple<std::string, Vertex, Offset>> sizes{
      {"rmat:14", 16384, 212916}, {"rmat:16", 65536, 909690}, {"grid:3x4", 12, 17},
      {"grid:1x5", 5, 4},         {"complete:1", 1, 0},       {"complete:8", 8, 28},
      {"complete:9", 9, 36},      {"path:5", 5, 4},           {"star:5", 6, 5},
      {"diamonds:3", 10, 12},     {"random:10x45", 10, 45},   {"random:999x7000", 999, 7000},
      {"random:4x0", 4, 0},       {"planted:1x3", 3, 3},      {"planted:3x1", 3, 0}};
  for (const auto& [spec, vertices, edges] : sizes) {
    const Graph graph = generate(spec);
    EXPECT_EQ(graph.vertex_count(), vertices) << spec;
    EXPECT_EQ(graph.edge_count(), edges) << spec;
    EXPECT_TRUE(graph.self_loops.empty()) << spec;
  }
}

TEST(Generators, NumberTheirVerticesAsDocumented) {
  using testing::ElementsAre;
  EXPECT_THAT(generate("grid:3x2").undirected.targets,
              ElementsAre(1, 3, 0, 2, 4, 1, 5, 0, 4, 1, 3, 5, 2, 4));
  EXPECT_THAT(generate("diamonds:1").undirected.targets, ElementsAre(1, 2, 0, 3, 0, 3, 1, 2));
  EXPECT_THAT(generate("star:2").undirected.targets, ElementsAre(1, 2, 0, 0));
}

TEST(Generators, PlantSixteenNeighboursInsideAndFourOutside) {
  double inside = 0;
  double outside = 0;
  for (const auto& [source, target, weight] : arcs_of(generate("planted:10x100").undirected)) {
    ++(source / 100 == target / 100 ? inside : outside);
  }
  EXPECT_EQ(inside / 1000, 16);
  EXPECT_NEAR(outside / 1000, 4, 0.1);
}

TEST(Generators, DependOnTheSeedAndNotOnThreads) {
  for (const char* spec : {"rmat:13", "planted:90x90", "random:5000x90000"}) {
    const SharedArray<Vertex> targets = generate(spec, 7, 1).undirected.targets;
    EXPECT_TRUE(targets == generate(spec, 7, 3).undirected.targets) << spec;
    EXPECT_FALSE(targets == generate(spec, 8, 1).undirected.targets) << spec;
  }
}

TEST(Generators, RefuseBadAndHugeSpecs) {
  for (const char* spec : {"rmat:", "rmat:-1", "grid:3", "grid:0x3", "path:3x3", "random:3x4"}) {
    EXPECT_THROW(generate(spec), UsageError) << spec;
  }
  for (const char* spec : {"rmat:64", "complete:4000000000", "grid:4294967296x4294967296",
                           "star:18446744073709551615"}) {
    EXPECT_THROW(generate(spec), ResourceError) << spec;
  }
}

}  // namespace
}  // namespace weft
