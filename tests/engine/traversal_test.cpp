// The programs of the gather-apply-scatter engine.

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "engine/exec/timeline.h"
#include "tests/engine/analysis_test.h"
#include "tests/oracles/naive.h"

namespace weft::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;
using testing::UnorderedElementsAreArray;

class Traversal : public AnalysisTest {
 protected:
  std::vector<double> values(const std::string& name, const GraphPointer& graph,
                             const Options& options = {}) {
    return run(name, graph, options).columns[0].numbers();
  }

  /// Expects the oracle's values exactly, and returns the names of the kernels that found them.
  std::multiset<std::string> kernels_for(const std::string& name, const GraphPointer& graph,
                                         const std::vector<double>& expected) {
    const Analysis& analysis = find_analysis(name);
    Request request = analysis.default_request();
    request.wants_timeline = true;
    const Result result =
        run_analysis(context(), analysis, ResidentGraph(context(), graph), request);
    EXPECT_TRUE(std::ranges::equal(result.columns[0].numbers(), expected, [](double a, double b) {
      return a == b || (std::isnan(a) && std::isnan(b));
    }));
    std::multiset<std::string> kernels;
    for (const Timeline::Span& span : result.timeline->spans) kernels.insert(span.name);
    return kernels;
  }

  std::multiset<std::string> kernels_for_distances(const GraphPointer& graph) {
    return kernels_for("distances", graph, naive_distances(arcs_of(graph), 0));
  }
};

Edges edges_of(const GraphPointer& graph) {
  const GraphView lists = graph->undirected.view();
  Edges edges;
  for (Vertex from = 0; from < lists.vertex_count; ++from) {
    for (Offset arc = lists.begin(from); arc < lists.end(from); ++arc) {
      if (from < lists.targets[arc]) edges.emplace_back(from, lists.targets[arc]);
    }
  }
  return edges;
}

TEST_P(Traversal, DistancesMatchBellmanAndFord) {
  // The larger graphs have steps too wide for one team.
  for (std::uint64_t seed = 1; seed <= 12; ++seed) {
    SCOPED_TRACE(seed);
    const auto count = static_cast<Vertex>(6 * seed * seed * seed);
    const Edges edges = random_skewed_edges(count, count * (1 + seed % 4), seed);
    const GraphPointer graph = from_edges(
        count, edges,
        seed % 3 == 0 ? std::vector<double>{} : random_whole_weights(edges.size(), 0, 9, seed),
        seed % 2 == 0);
    const Vertex source = edges[0].first;
    std::vector<double> expected = naive_distances(arcs_of(graph), source);
    const Result result = run("distances", graph, {{"source", std::to_string(source)}});
    EXPECT_TRUE(nearly_equal(result.columns[0].numbers(), expected));

    std::erase_if(expected, [](double distance) { return std::isnan(distance); });
    EXPECT_EQ(number_in(result, "reached"), expected.size());
    EXPECT_EQ(number_in(result, "farthest"), std::ranges::max(expected));
    EXPECT_EQ(result.columns[0].summary().top.size(), std::min<std::size_t>(10, expected.size()));
    EXPECT_EQ(result.columns[0].summary().top[0].value, std::ranges::max(expected));
  }
}

TEST_P(Traversal, SearchesPullThroughDenseClustersAndPushBetweenThem) {
  constexpr Vertex kCluster = 3000;
  constexpr Vertex kStride = kCluster + 40;
  Edges edges;
  for (Vertex first = 0; first < 3 * kStride; first += kStride) {
    for (const auto& [from, to] : random_skewed_edges(kCluster, 10 * kCluster, first + 1)) {
      edges.emplace_back(first + from, first + to);
    }
    edges.emplace_back(first, edges.back().first);
    edges.emplace_back(edges.back().second, first + kCluster);
    for (Vertex on = first + kCluster; on < first + kStride; ++on) edges.emplace_back(on, on + 1);
  }
  for (const bool directed : {false, true}) {
    const GraphPointer graph = from_edges(3 * kStride + 5, edges, {}, directed);
    ASSERT_GT(naive_distances(arcs_of(graph), 0)[3 * kStride], 120);
    const auto kernels = kernels_for_distances(graph);
    EXPECT_GE(kernels.count("mark the frontier in a bitmap"), 3);  // once a pull
    EXPECT_LT(kernels.count("mark the frontier in a bitmap"), 30);
  }
}

TEST_P(Traversal, APullReadsLongListsToTheirEnds) {
  // Hubs 1 and 2 share many leaves. The source has many too, and only the last leads on, to hub 1.
  constexpr Vertex kLeaves = 3000;
  Edges edges{{2 * kLeaves + 2, 1}};
  for (Vertex leaf = 3; leaf < kLeaves + 3; ++leaf) {
    edges.insert(edges.end(), {{1, leaf}, {2, leaf}, {0, kLeaves + leaf}});
  }
  EXPECT_THAT(kernels_for_distances(from_edges(2 * kLeaves + 3, edges)),
              Contains("look for a parent in the frontier"));
}

TEST_P(Traversal, NarrowStepsShareALaunch) {
  const GraphPointer grid = generated("grid:700x600");
  std::vector<double> hops(grid->vertex_count());
  for (Vertex vertex = 0; vertex < hops.size(); ++vertex) {
    const Vertex row = vertex / 700;
    hops[vertex] = row + vertex % 700;
  }
  const std::size_t launches = kernels_for("distances", grid, hops).count("take narrow steps");
  EXPECT_GT(launches, 1);  // or it could not be cancelled
  EXPECT_LT(launches, 20);
}

TEST_P(Traversal, BandsSuitLengthsOfAnySpread) {
  for (const char* const spec : {"grid:150x100", "preferential:20000x6", "tree:30000x3"}) {
    const GraphPointer shape = generated(spec);
    const Edges edges = edges_of(shape);
    const std::vector<double> draws = random_whole_weights(edges.size(), 0, 255, 7);
    // Even; mostly 0; all 0; over 150 orders of magnitude; with a few that absorb all the others.
    for (const auto length_of : std::initializer_list<double (*)(double)>{
             [](double draw) { return 0.1 * draw; },
             [](double draw) { return std::max(0.0, draw - 200); }, [](double) { return 0.0; },
             [](double draw) { return std::exp2(2 * draw - 255); },
             [](double draw) { return draw > 200 ? 1e30 : draw; }}) {
      SCOPED_TRACE(spec + (" with 255 as " + std::to_string(length_of(255))));
      std::vector<double> lengths(edges.size());
      std::ranges::transform(draws, lengths.begin(), length_of);
      EXPECT_THAT(kernels_for_distances(from_edges(shape->vertex_count(), edges, lengths)),
                  Contains("take narrow steps"));
    }
  }
}

TEST_P(Traversal, LargeStepsAreLaunchesOfTheirOwn) {
  // The leaves wait, and are admitted in a few wide bands although their lengths all differ.
  const GraphPointer star = generated("star:3000000");
  const Edges edges = edges_of(star);
  const auto kernels = kernels_for_distances(
      from_edges(star->vertex_count(), edges, random_whole_weights(edges.size(), 1, 1 << 30, 1)));
  EXPECT_GT(kernels.count("take wide step"), 2);
  EXPECT_LT(kernels.count("take wide step"), 200);
  EXPECT_THAT(kernels_for("cores", star, std::vector<double>(star->vertex_count(), 1)),
              Contains("take wide step"));
}

TEST_P(Traversal, DistancesTakeWeightsAsAsked) {
  const GraphPointer graph = from_edges(3, {{0, 1}, {1, 2}, {0, 2}}, {4, 2, 1});
  EXPECT_THAT(values("distances", graph), ElementsAre(0, 3, 1));
  EXPECT_THAT(values("distances", graph, {{"weight-as", "strength"}}), ElementsAre(0, 0.25, 0.75));
  EXPECT_THAT(values("distances", graph, {{"weight-as", "ignore"}}), ElementsAre(0, 1, 1));
}

TEST_P(Traversal, ASourceIsFoundByItsIdAndNotItsPlace) {
  const auto path = std::make_shared<Graph>(*generated("path:5"));
  const std::vector<std::string> ids{"1", "3", "2", "04", "0"};
  path->ids = column_of("id", ids);
  for (std::size_t place = 0; place < ids.size(); ++place) {
    EXPECT_EQ(values("distances", path, {{"source", ids[place]}})[place], 0);
  }
  EXPECT_THROW(run("distances", path, {{"source", "4"}}), UsageError);
}

TEST_P(Traversal, BadInputIsNamed) {
  const auto names_the_edge = ThrowsMessage<InputError>(HasSubstr("'1' and '2'"));
  const GraphPointer negative = from_edges(3, {{0, 1}, {1, 2}}, {1, -1});
  const GraphPointer zero = from_edges(3, {{0, 1}, {1, 2}}, {1, 0});
  EXPECT_THAT([&] { run("distances", negative); }, names_the_edge);
  EXPECT_THAT([&] { run("pagerank", negative); }, names_the_edge);
  EXPECT_THAT([&] { run("distances", zero, {{"weight-as", "strength"}}); }, names_the_edge);
  EXPECT_THAT([&] { run("distances", zero, {{"target", "2"}}); }, names_the_edge);
  EXPECT_THAT([&] { run("distances", zero, {{"source", "x"}}); },
              ThrowsMessage<UsageError>(HasSubstr("'x'")));
  EXPECT_THROW(run("pagerank", from_edges(3, {{0, 1}, {1, 2}}, {1e308, 1e308})), InputError);
  EXPECT_EQ(run("degree", negative).warnings.size(), 1);
}

TEST_P(Traversal, AllShortestPathsToATargetAreLit) {
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    SCOPED_TRACE(seed);
    const Edges edges = random_skewed_edges(60, 150, seed);
    const GraphPointer graph =
        from_edges(60, edges, random_whole_weights(150, 1, 2, seed), seed % 2 == 0);
    const GraphView arcs = arcs_of(graph);
    const Vertex source = edges[0].first;
    const Vertex target = edges[1].second;
    const std::vector<double> distances = naive_distances(arcs, source);
    Edges expected;
    for (Vertex from = 0; from < 60; ++from) {
      for (Offset arc = arcs.begin(from); arc < arcs.end(from); ++arc) {
        const double rest = naive_distances(arcs, arcs.targets[arc])[target];
        if (distances[from] + arcs.weight(arc) + rest != distances[target]) continue;
        expected.emplace_back(from, arcs.targets[arc]);
      }
    }
    const Options ends{{"source", std::to_string(source)}, {"target", std::to_string(target)}};
    EXPECT_THAT(run("distances", graph, ends).lit.edges, UnorderedElementsAreArray(expected));
  }
}

TEST_P(Traversal, ShortestPathsAreCountedAndTieDespiteRounding) {
  const Result grid = run("distances", generated("grid:6x5"), {{"target", "29"}});
  EXPECT_EQ(number_in(grid, "paths"), 126);  // 9 choose 4
  EXPECT_EQ(grid.lit.vertices.size(), 30);
  const GraphPointer square =
      from_edges(5, {{0, 1}, {1, 3}, {0, 2}, {2, 3}}, {0.1, 0.2, 0.15, 0.15});
  EXPECT_EQ(number_in(run("distances", square, {{"target", "3"}}), "paths"), 2);
  const Result apart = run("distances", square, {{"target", "4"}});
  EXPECT_THAT(apart.lit.vertices, ElementsAre(0, 4));
  EXPECT_THAT(apart.json, HasSubstr(R"("target_reached":false)"));
}

TEST_P(Traversal, LargeFansDoNotMakeRelaxingQuadratic) {
  // Each step along the rim would shorten the way to all the vertices after it.
  constexpr Vertex kCount = 200'000;
  Edges edges;
  std::vector<double> weights;
  std::vector<double> expected{0};
  for (Vertex vertex = 1; vertex < kCount; ++vertex) {
    edges.insert(edges.end(), {{0, vertex}, {vertex, std::min(vertex + 1, kCount - 1)}});
    weights.insert(weights.end(), {2.0 * vertex - 1, 1});
    expected.push_back(vertex);
  }
  EXPECT_TRUE(nearly_equal(values("distances", from_edges(kCount, edges, weights)), expected));
}

TEST_P(Traversal, LargePathsAndStarsHaveTheirClosedForms) {
  constexpr double kSize = 1'000'000;
  const GraphPointer path = generated("path:1000000");
  EXPECT_EQ(number_in(run("distances", path), "farthest"), kSize - 1);
  EXPECT_EQ(number_in(run("cores", path), "max_core"), 1);
  const GraphPointer star = generated("star:1000000");
  EXPECT_EQ(number_in(run("distances", star, {{"source", "5"}}), "reached"), kSize + 1);
  EXPECT_EQ(number_in(run("cores", star), "max_core"), 1);
  const double hub = (0.5 / (kSize + 1) + 0.5) / 1.5;
  EXPECT_NEAR(run("pagerank", star, {{"damping", "0.5"}}).columns[0].summary().maximum, hub,
              1e-4 * hub);
}

TEST_P(Traversal, StrongComponentsAreTheVerticesThatReachEachOther) {
  for (std::uint64_t seed = 1; seed <= 12; ++seed) {
    const auto count = static_cast<Vertex>(15 * seed);
    Edges edges = random_skewed_edges(count, count * (1 + seed % 3) / 2, seed);
    for (Vertex first = 0; first + 2 < count; first += 7) {
      edges.insert(edges.end(), {{first, first + 1}, {first + 1, first + 2}, {first + 2, first}});
    }
    const GraphPointer graph = from_edges(count, edges, {}, true);
    const std::vector<double> component = values("components", graph, {{"strong", "true"}});
    std::vector<std::vector<double>> distance(count);
    for (Vertex from = 0; from < count; ++from) {
      distance[from] = naive_distances(arcs_of(graph), from);
      for (Vertex to = 0; to < from; ++to) {
        ASSERT_EQ(component[from] == component[to],
                  !std::isnan(distance[from][to] + distance[to][from]))
            << "seed " << seed;
      }
    }
    EXPECT_EQ(number_in(run("components", graph), "components"),
              naive_piece_count(graph->undirected.view(), std::vector<double>(count)));
  }
}

TEST_P(Traversal, LargeChainsOfCyclesAreParted) {
  Edges edges;
  for (Vertex first = 0; first < 200'000; first += 2) {
    edges.insert(edges.end(), {{first, first + 1}, {first + 1, first}, {first + 1, first + 2}});
  }
  const Result result =
      run("components", from_edges(200'001, edges, {}, true), {{"strong", "true"}});
  EXPECT_EQ(number_in(result, "components"), 100'001);
  EXPECT_EQ(number_in(result, "largest"), 2);
}

TEST_P(Traversal, CoresMatchRepeatedStrikingOut) {
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    const auto count = static_cast<Vertex>(12 * seed * seed * seed);
    const GraphPointer graph = from_edges(count, random_skewed_edges(count, count * seed, seed));
    EXPECT_EQ(values("cores", graph), naive_cores(graph->undirected.view())) << "seed " << seed;
  }
}

TEST_P(Traversal, CoresSkipEmptyShellsAndFollowLongCascades) {
  for (const char* const spec : {"rmat:13", "grid:200x150", "barbell:300x500"}) {
    const GraphPointer graph = generated(spec);
    const std::vector<double> expected = naive_cores(graph->undirected.view());
    EXPECT_LT(kernels_for("cores", graph, expected).count("take narrow steps"), 100) << spec;
  }
}

TEST_P(Traversal, ComponentsAreJoinedByEdgesLateInTheLists) {
  // Stars whose hubs come last, joined in threes only by the last edges of those hubs.
  constexpr Vertex kStars = 300;
  constexpr Vertex kFirstHub = 50 * kStars;
  Edges edges;
  for (Vertex leaf = 0; leaf < kFirstHub; ++leaf)
    edges.emplace_back(leaf, kFirstHub + leaf % kStars);
  for (Vertex hub = kFirstHub; hub < kFirstHub + kStars; ++hub) {
    if (hub % 3 != 0) edges.emplace_back(hub - 1, hub);
  }
  const GraphPointer graph = from_edges(kFirstHub + kStars + 1, edges);
  const Result result = run("components", graph);
  EXPECT_EQ(number_in(result, "components"), kStars / 3 + 1);
  EXPECT_EQ(naive_piece_count(graph->undirected.view(), result.columns[0].numbers()),
            kStars / 3 + 1);
}

TEST_P(Traversal, PageRankSolvesItsEquations) {
  for (std::uint64_t seed = 0; seed < 16; ++seed) {
    SCOPED_TRACE(seed);
    const bool directed = (seed & 1) != 0;
    const bool weighted = (seed & 2) != 0;
    const bool keep_loops = (seed & 4) != 0;
    const auto count = static_cast<Vertex>(10 + 8 * seed);
    const Edges edges = random_skewed_edges(count, 3 * count, seed);
    const GraphPointer graph = from_edges(
        count, edges, random_whole_weights(weighted ? edges.size() : 0, 0, 5, seed), directed);
    std::vector<double> loops(count);
    for (const SelfLoop& loop : graph->self_loops) {
      if (keep_loops) loops[loop.vertex] = (weighted ? loop.weight : 1) * (directed ? 1 : 2);
    }
    const std::string damping = std::vector{"0.85", "0", "0.99"}[seed % 3];
    EXPECT_TRUE(
        nearly_equal(values("pagerank", graph,
                            {{"damping", damping}, {"keep-loops", keep_loops ? "true" : "false"}}),
                     naive_pagerank(arcs_of(graph), loops, std::stod(damping))));
  }
}

TEST_P(Traversal, DegreesFollowDirectionAndWeights) {
  const Result result =
      run("degree", from_edges(3, {{0, 1}, {1, 0}, {2, 1}, {2, 2}}, {1, 2, 4, 8}, true));
  std::map<std::string, std::vector<double>> columns;
  for (const Column& column : result.columns) columns[column.name] = column.numbers();
  EXPECT_EQ(columns, (decltype(columns){{"degree", {1, 2, 1}},
                                        {"in_degree", {1, 2, 0}},
                                        {"out_degree", {1, 1, 1}},
                                        {"in_strength", {2, 5, 0}},
                                        {"out_strength", {1, 2, 4}}}));
}

WEFT_TEST_ON_EACH_BACKEND(Traversal);

}  // namespace
}  // namespace weft::test
