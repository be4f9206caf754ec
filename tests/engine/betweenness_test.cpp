#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "engine/centrality/chains.h"
#include "engine/centrality/reduction.h"
#include "engine/centrality/scores.h"
#include "engine/centrality/sources.h"
#include "engine/core/hash.h"
#include "engine/graph/edge_numbers.h"
#include "tests/engine/analysis_test.h"
#include "tests/oracles/naive.h"

namespace weft::test {
namespace {

class Betweenness : public AnalysisTest {
 protected:
  std::vector<double> values(const GraphPointer& graph, const Options& options = {}) {
    return run("betweenness", graph, options).columns[0].numbers();
  }

  /// Checks the flows too: those that leave a vertex are its dependency and its own paths.
  testing::AssertionResult agrees_from(const GraphPointer& graph,
                                       const std::vector<Vertex>& sources,
                                       Metric metric = Metric::kHops) {
    const GraphView arcs = graph->undirected.view();
    PathSums sums{
        zeros<double>(context(), arcs.vertex_count), zeros<double>(context(), arcs.arc_count), {}};
    add_path_sums(context(), ResidentGraph(context(), graph), sources, metric, sums);
    const std::vector<double> expected = naive_dependencies(arcs, sources);
    const std::vector<double> flows = download(context(), sums.flows);
    std::vector<double> leaving = expected;
    for (Vertex vertex = 0; vertex < arcs.vertex_count; ++vertex) {
      if (std::ranges::count(sources, vertex) != 0) continue;
      leaving[vertex] = std::accumulate(flows.begin() + arcs.begin(vertex),
                                        flows.begin() + arcs.end(vertex), 0.0);
    }
    EXPECT_TRUE(nearly_equal(leaving, expected));
    return nearly_equal(download(context(), sums.dependencies), expected);
  }
};

std::vector<double> scaled(std::vector<double> values, double factor) {
  for (double& value : values) value *= factor;
  return values;
}

std::vector<Vertex> all_vertices(const GraphPointer& graph) {
  return draw_sources(graph->vertex_count(), graph->vertex_count(), 0);
}

TEST_P(Betweenness, MatchesTheDefinitionOnRandomGraphs) {
  for (std::uint64_t seed = 1; seed <= 12; ++seed) {
    const auto count = static_cast<Vertex>(13 * seed);
    const Edges edges = random_skewed_edges(count, count * (1 + seed % 4), seed);
    const GraphPointer undirected = from_edges(count, edges);
    EXPECT_TRUE(nearly_equal(values(undirected),
                             scaled(naive_betweenness(undirected->undirected.view()), 0.5)))
        << "seed " << seed;
    const GraphPointer directed = from_edges(count, edges, {}, true);
    EXPECT_TRUE(nearly_equal(values(directed), naive_betweenness(directed->outgoing.view())))
        << "directed, seed " << seed;
  }
}

TEST_P(Betweenness, MatchesTheDefinitionWithWeights) {
  for (std::uint64_t seed = 1; seed <= 8; ++seed) {
    SCOPED_TRACE(seed);
    const auto count = static_cast<Vertex>(15 * seed);
    const bool directed = seed % 2 == 0;
    Edges edges = random_skewed_edges(count, 3 * count, seed);
    for (auto& [from, to] : edges) {
      if (!directed && from > to) std::swap(from, to);
    }
    std::ranges::sort(edges);
    edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
    // Whole lengths tie exactly for the oracle. Scaled, they tie only up to rounding. A GPU
    // counts tenths in 32 bits, but not the other two.
    std::vector<double> lengths(edges.size());
    std::vector<double> strengths(edges.size());
    for (std::size_t edge = 0; edge < edges.size(); ++edge) {
      lengths[edge] = 1 + random_bits(seed, edge) % 6;
      strengths[edge] = 1 / lengths[edge];
    }
    const GraphPointer whole = from_edges(count, edges, lengths, directed);
    const std::vector<double> expected =
        scaled(naive_betweenness((directed ? whole->outgoing : whole->undirected).view()),
               directed ? 1 : 0.5);
    for (const double unit : {0.1, std::numbers::pi, 1e9}) {
      EXPECT_TRUE(nearly_equal(values(from_edges(count, edges, scaled(lengths, unit), directed)),
                               expected));
    }
    EXPECT_TRUE(nearly_equal(
        values(from_edges(count, edges, strengths, directed), {{"weight-as", "strength"}}),
        expected));
    EXPECT_TRUE(nearly_equal(values(whole, {{"weight-as", "ignore"}}),
                             values(from_edges(count, edges, {}, directed))));
  }
}

TEST_P(Betweenness, EqualLengthsFindThePathsThatHopsDo) {
  // The first has hubs, and the second more paths than a double can count.
  for (const GraphPointer& plain :
       {from_edges(2500, random_skewed_edges(2500, 12000, 3)), generated("diamonds:1100")}) {
    auto weighted = std::make_shared<Graph>(*plain);
    weighted->undirected.weights = std::vector(plain->undirected.targets.size(), 0.1);
    EXPECT_TRUE(agrees_from(weighted, {0, 7, 100, 2222}, Metric::kWeight));
  }
}

/// Directed if the seed is odd, and weighted unless it is a multiple of 3.
GraphPointer small_random_graph(std::uint64_t seed) {
  const auto count = static_cast<Vertex>(8 * seed);
  const Edges edges = random_skewed_edges(count, count * (1 + seed % 4), seed);
  return from_edges(count, edges,
                    random_whole_weights(seed % 3 == 0 ? 0 : edges.size(), 1, 3, seed),
                    seed % 2 == 1);
}

TEST_P(Betweenness, OfEdgesMatchesTheDefinition) {
  for (std::uint64_t seed = 1; seed <= 9; ++seed) {
    const GraphPointer graph = small_random_graph(seed);
    const GraphView arcs = arcs_of(graph);
    const std::vector<double> flows = naive_arc_betweenness(arcs);
    const EdgeNumbers numbers(*graph);
    std::vector<double> expected(graph->edge_count());
    for (Vertex from = 0; from < arcs.vertex_count; ++from) {
      for (Offset arc = arcs.begin(from); arc < arcs.end(from); ++arc) {
        expected.at(numbers.find(from, arcs.targets[arc]).value_or(-1)) = flows[arc];
      }
    }
    const Result result = run("betweenness", graph, {{"edges", "true"}});
    EXPECT_TRUE(nearly_equal(result.edge_columns.at(0).numbers(), expected)) << "seed " << seed;
  }
  const Result pair =
      run("betweenness", generated("path:2"), {{"edges", "true"}, {"normalize", "true"}});
  EXPECT_EQ(pair.edge_columns.at(0).summary().maximum, 1);
}

TEST_P(Betweenness, ClosenessAndHarmonicCentralityMatchTheirDefinitions) {
  std::vector<GraphPointer> graphs{generated("star:600"), generated("path:100"),
                                   from_edges(4, {{0, 1}, {1, 2}}, {2.5, 2.5})};
  for (std::uint64_t seed = 1; seed <= 9; ++seed) graphs.push_back(small_random_graph(seed));
  for (const GraphPointer& graph : graphs) {
    const Vertex count = graph->vertex_count();
    SCOPED_TRACE(count);
    std::vector<double> closeness(count);
    std::vector<double> harmonic(count);
    for (Vertex to = 0; to < count; ++to) {
      std::vector<double> distances =
          naive_distances((graph->directed ? graph->incoming : graph->undirected).view(), to);
      std::erase_if(distances, [](double distance) { return !(distance > 0); });
      if (distances.empty()) continue;
      const auto reached = static_cast<double>(distances.size());
      closeness[to] =
          reached / std::reduce(distances.begin(), distances.end()) * reached / (count - 1);
      for (const double distance : distances) harmonic[to] += 1 / distance;
    }
    const Result alone = run("closeness", graph);
    EXPECT_TRUE(nearly_equal(alone.columns.at(0).numbers(), closeness));
    EXPECT_TRUE(nearly_equal(alone.columns.at(1).numbers(), harmonic));
    const Result beside = run("betweenness", graph, {{"closeness", "true"}, {"normalize", "true"}});
    EXPECT_TRUE(nearly_equal(beside.columns.at(1).numbers(), closeness));
    EXPECT_TRUE(nearly_equal(beside.columns.at(2).numbers(), scaled(harmonic, 1.0 / (count - 1))));
  }
}

TEST_P(Betweenness, PreviewsAreTheEstimatesOfTheSourcesSoFar) {
  const GraphPointer graph = from_edges(200, random_skewed_edges(200, 600, 2));
  const Analysis& analysis = find_analysis("betweenness");
  Request request = analysis.default_request();
  std::vector<Result> previews;
  request.preview = [&](Result preview) { previews.push_back(std::move(preview)); };
  const Result result = run_analysis(context(), analysis, ResidentGraph(context(), graph), request);
  EXPECT_FALSE(result.is_estimate);
  EXPECT_TRUE(nearly_equal(result.columns[0].numbers(), values(graph)));
  ASSERT_FALSE(previews.empty());
  for (const Result& preview : previews) {
    EXPECT_TRUE(preview.is_estimate);
    const std::string sources = std::to_string(std::lround(number_in(preview, "sources")));
    EXPECT_TRUE(nearly_equal(preview.columns[0].numbers(), values(graph, {{"samples", sources}})));
  }
}

TEST_P(Betweenness, SamplesStayWithinTheirErrorBound) {
  // A path's dependencies vary about as widely as any can.
  const GraphPointer graph = generated("path:60");
  const std::vector<double> exact = values(graph, {{"normalize", "true"}});
  for (int seed = 1; seed <= 5; ++seed) {
    const Result result =
        run("betweenness", graph,
            {{"normalize", "true"}, {"samples", "40"}, {"seed", std::to_string(seed)}});
    const double bound = number_in(result, "error_bound");
    EXPECT_NEAR(bound, 0.1877, 1e-4);  // 60/59 * sqrt(21/60 * ln(120 / 0.05) / 80)
    EXPECT_THAT(result.columns[0].numbers(), testing::Pointwise(testing::DoubleNear(bound), exact));
  }
}

/// Each edge becomes a chain of up to `most` edges.
Edges subdivided(const Edges& edges, Vertex& count, Vertex most, std::uint64_t seed) {
  Edges chains;
  for (auto [from, to] : edges) {
    for (Vertex left = random_bits(seed, chains.size()) % most; left != 0; --left) {
      chains.emplace_back(from, count);
      from = count++;
    }
    chains.emplace_back(from, to);
  }
  return chains;
}

// Whole lengths make many ties, and tenths make them up to rounding.
TEST_P(Betweenness, BlocksAndChainsGiveWhatASearchFromEveryVertexDoes) {
  for (std::uint64_t seed = 0; seed < 36; ++seed) {
    SCOPED_TRACE(seed);
    Vertex count = 1 + seed % 12;
    Edges junctions = random_skewed_edges(count, 2 * count, seed);
    // A hub with more chains than a worker keeps searches for.
    for (Vertex spoke = 0; seed % 18 == 17 && spoke < 60; ++spoke, ++count)
      junctions.insert(junctions.end(), {{0, count}, {count, 1}, {count, count - 1}});
    if (seed % 3 == 0) junctions.insert(junctions.end(), {{0, 0}, {0, count - 1}});
    const Edges edges = subdivided(junctions, count, count < 5 ? 120 : 40, seed);
    std::vector<double> lengths =
        random_whole_weights(seed % 4 == 0 ? 0 : edges.size(), 1, seed % 4 == 3 ? 400 : 3, seed);
    for (double& length : lengths) length /= seed % 4 == 2 ? 10 : 1;
    const GraphPointer graph = from_edges(count, edges, lengths);
    const Metric metric = lengths.empty() ? Metric::kHops : Metric::kWeight;
    const ResidentGraph resident(context(), graph);
    PathSums plain{zeros<double>(context(), count),
                   zeros<double>(context(), graph->undirected.targets.size()),
                   {}};
    PathSums reduced = zeros_like(context(), plain);
    add_path_sums(context(), resident, all_vertices(graph), metric, plain);
    Reduction(context(), *graph, true).set_path_sums(metric, reduced, {});
    const auto on_edges = [&](const PathSums& sums) {
      return download(context(), edge_betweenness(context(), resident, sums, 1));
    };
    EXPECT_TRUE(nearly_equal(download(context(), reduced.dependencies),
                             download(context(), plain.dependencies)));
    EXPECT_TRUE(nearly_equal(on_edges(reduced), on_edges(plain)));
  }
}

TEST_P(Betweenness, ALargeTreeOrCycleNeedsNoSearchFromEveryVertex) {
  constexpr double kSize = 400'001;
  const std::vector<double> of_tree = values(generated("tree:400001x400000"));
  EXPECT_EQ(of_tree[0], (kSize - 1) * (kSize - 2) / 2);
  EXPECT_EQ(std::ranges::count(of_tree, 0), kSize - 1);
  Edges ring(400'001);
  for (Vertex vertex = 0; vertex < ring.size(); ++vertex)
    ring[vertex] = {vertex, (vertex + 1) % ring.size()};
  EXPECT_TRUE(nearly_equal(values(from_edges(ring.size(), ring)),
                           std::vector(400'001, (kSize - 1) * (kSize - 3) / 8)));
}

TEST_P(Betweenness, ChainsGiveWayIfCountsPassDoubles) {
  // A ring of diamonds.
  constexpr Vertex kJoints = 2200;
  Edges edges;
  for (Vertex joint = 0; joint < kJoints; ++joint) {
    for (const Vertex side : {kJoints + 2 * joint, kJoints + 2 * joint + 1})
      edges.insert(edges.end(), {{joint, side}, {side, (joint + 1) % kJoints}});
  }
  const GraphPointer graph = from_edges(3 * kJoints, edges);
  const Blocks blocks = split_into_blocks(context().progress(), graph->undirected.view(), false);
  std::vector<double> flows(blocks.lists.targets.size());
  EXPECT_FALSE(add_chain_flows(*create_host_context(),
                               Chains(blocks, 0, 3 * kJoints, Metric::kHops), flows));
  EXPECT_THAT(flows, testing::Each(0));
}

TEST_P(Betweenness, RefusesWeightsThatAreNoLengths) {
  for (const double weight : {0.0, -2.0}) {
    const GraphPointer graph = from_edges(3, {{0, 1}, {1, 2}}, {1, weight});
    EXPECT_THAT([&] { values(graph); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr("'1' and '2'")));
    EXPECT_EQ(values(graph, {{"weight-as", "ignore"}}), (std::vector<double>{0, 1, 0}));
  }
  EXPECT_THROW(values(from_edges(3, {{0, 1}, {1, 2}}, {1, 1e-20})), InputError);
}

TEST_P(Betweenness, HandlesHubs) {
  const GraphPointer graph = from_edges(2500, random_skewed_edges(2500, 12000, 3));
  EXPECT_TRUE(agrees_from(graph, draw_sources(2500, 200, 1)));
}

TEST_P(Betweenness, LargeHubsKeepTheirSmallTerms) {
  // Three hubs share all the leaves, so each carries back a third, 300,000 times over.
  constexpr Vertex kLeaves = 300'000;
  Edges edges;
  for (Vertex leaf = 3; leaf < kLeaves + 3; ++leaf) {
    for (Vertex hub = 0; hub < 3; ++hub) edges.emplace_back(hub, leaf);
  }
  EXPECT_TRUE(agrees_from(from_edges(kLeaves + 3, edges), {0, 5, 77}));
}

TEST_P(Betweenness, APathHasItsClosedForm) {
  constexpr Vertex kLength = 200;
  std::vector<double> expected;
  expected.reserve(kLength);
  for (Vertex vertex = 0; vertex < kLength; ++vertex)
    expected.push_back(vertex * (kLength - 1.0 - vertex));
  const GraphPointer graph = generated("path:200");
  EXPECT_TRUE(nearly_equal(values(graph), expected));
  EXPECT_TRUE(
      nearly_equal(values(graph, {{"normalize", "true"}}), scaled(expected, 2.0 / (199 * 198))));
}

TEST_P(Betweenness, CountsMayPass64BitIntegers) {
  const GraphPointer graph = generated("grid:40x40");
  EXPECT_TRUE(agrees_from(graph, all_vertices(graph)));
}

TEST_P(Betweenness, CountsMayPassFloatsWithinAFewLevels) {
  constexpr Vertex kWidth = 16;
  constexpr Vertex kLayers = 40;  // 16^38 paths from end to end
  Edges edges;
  for (Vertex vertex = 0; vertex < kWidth * (kLayers - 1); ++vertex) {
    for (Vertex next = 0; next < kWidth; ++next) {
      edges.emplace_back(vertex, (vertex / kWidth + 1) * kWidth + next);
    }
  }
  EXPECT_TRUE(agrees_from(from_edges(kWidth * kLayers, edges), {0, 1, 300, 639}));
}

TEST_P(Betweenness, LargeCountsMayPassDoublesOnAGrid) {
  EXPECT_TRUE(agrees_from(generated("grid:600x600"), {0, 599, 180'300, 359'999, 601}));
}

TEST_P(Betweenness, LargeCountsMayPassDoublesOnAChainOfDiamonds) {
  constexpr int kDiamonds = 1100;
  std::vector<double> expected;
  for (int joint = 0; joint <= kDiamonds; ++joint) {
    // A joint parts the chain, and has half the paths between the sides of each diamond it is in.
    const double before = 3.0 * joint;
    const double after = 3.0 * (kDiamonds - joint);
    expected.push_back(before * after + (joint == 0 || joint == kDiamonds ? 0.5 : 1));
    if (joint < kDiamonds) expected.insert(expected.end(), 2, (before + 1) * (after - 2) / 2);
  }
  const GraphPointer graph = generated("diamonds:1100");
  EXPECT_TRUE(nearly_equal(values(graph), expected));
  // Closeness needs the searches over the whole graph.
  EXPECT_TRUE(nearly_equal(values(graph, {{"closeness", "true"}}), expected));
}

TEST_P(Betweenness, SamplesEstimateTheExactValues) {
  const GraphPointer graph = from_edges(1500, random_skewed_edges(1500, 6000, 9));
  const Result exact = run("betweenness", graph);
  const std::vector<double> estimate = values(graph, {{"samples", "500"}});
  const RankedRow top = exact.columns[0].summary().top[0];
  EXPECT_NEAR(estimate[top.row], top.value, 0.15 * top.value);
  EXPECT_TRUE(nearly_equal(
      estimate, scaled(naive_dependencies(graph->undirected.view(), draw_sources(1500, 500, 1)),
                       0.5 * 1500 / 500)));
  EXPECT_NE(values(graph, {{"samples", "500"}, {"seed", "2"}}), estimate);
  EXPECT_TRUE(nearly_equal(values(graph, {{"samples", "9999"}}), exact.columns[0].numbers()));
}

TEST_P(Betweenness, WorksInSmallerBatchesUnderAMemoryLimit) {
  constexpr std::size_t kLimit = std::size_t{2} << 20;
  const GraphPointer graph = from_edges(1000, random_skewed_edges(1000, 4000, 4));
  const auto limited = open_context(2, kLimit);
  const Result result = run_on(*limited, "betweenness", graph);
  EXPECT_TRUE(
      nearly_equal(result.columns[0].numbers(),
                   scaled(naive_dependencies(graph->undirected.view(), all_vertices(graph)), 0.5)));
  EXPECT_LE(limited->backend().meter().peak(), kLimit);
}

WEFT_TEST_ON_EACH_BACKEND(Betweenness);

}  // namespace
}  // namespace weft::test
