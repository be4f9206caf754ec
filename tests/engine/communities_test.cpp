#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/core/hash.h"
#include "tests/engine/analysis_test.h"
#include "tests/oracles/naive.h"

namespace weft::test {
namespace {

class Communities : public AnalysisTest {
 protected:
  /// Checks all that any result must satisfy, and returns its modularity.
  double check(const GraphPointer& graph, const Options& options = {}) {
    const Result result = run("communities", graph, options);
    const Column& column = result.columns[0];
    const std::vector<double> community_of = column.numbers();
    const GraphView view = graph->undirected.view();
    const double resolution =
        options.contains("resolution") ? std::stod(options.at("resolution")) : 1;
    EXPECT_NEAR(number_in(result, "modularity"), naive_modularity(view, community_of, resolution),
                1e-9);
    EXPECT_EQ(number_in(result, "communities"), naive_piece_count(view, community_of))
        << "a community is in pieces";

    std::vector<Vertex> sizes(column.summary().category_sizes.size());
    for (const double community : community_of) ++sizes.at(static_cast<std::size_t>(community));
    EXPECT_EQ(column.summary().category_sizes, sizes);
    EXPECT_TRUE(std::is_sorted(sizes.rbegin(), sizes.rend()));
    check_hierarchy(view, result, resolution);
    return number_in(result, "modularity");
  }

  void check_hierarchy(GraphView graph, const Result& result, double resolution) {
    ASSERT_FALSE(result.hierarchy.empty());
    EXPECT_TRUE(result.hierarchy.back().column.shares_values_with(result.columns[0]));
    std::vector<double> finer;
    for (const HierarchyLevel& level : result.hierarchy) {
      const std::vector<double> part_of = level.column.numbers();
      EXPECT_NEAR(level.modularity, naive_modularity(graph, part_of, resolution), 1e-9);
      EXPECT_EQ(level.column.summary().category_sizes.size(), naive_piece_count(graph, part_of));
      std::vector<double> joined(finer.size(), -1);
      for (std::size_t vertex = 0; vertex < finer.size(); ++vertex) {
        const double before = std::exchange(joined[finer[vertex]], part_of[vertex]);
        ASSERT_TRUE(before == -1 || before == part_of[vertex]) << "the levels do not nest";
      }
      finer = part_of;
    }
  }
};

constexpr const char* kMethods[]{"louvain", "leiden"};
const Edges kTwoTriangles{{0, 1}, {1, 2}, {2, 0}, {3, 4}, {4, 5}, {5, 3}, {2, 3}};

std::vector<double> random_weights(std::size_t count, std::uint64_t seed) {
  std::vector<double> weights(count);
  for (std::size_t index = 0; index < count; ++index) {
    weights[index] = index % 17 == 0 ? 0 : std::pow(10.0, 6 * random_unit(seed, index) - 3);
  }
  return weights;
}

TEST_P(Communities, ReportTheirTrueModularityAndAreConnected) {
  for (std::uint64_t seed = 1; seed <= 8; ++seed) {
    SCOPED_TRACE(seed);
    const auto count = static_cast<Vertex>(40 * seed * seed);
    const Edges edges = random_skewed_edges(count, 3 * count, seed);
    const GraphPointer plain = from_edges(count, edges);
    const GraphPointer weighted = from_edges(count, edges, random_weights(edges.size(), seed));
    for (const char* method : kMethods) {
      EXPECT_GT(check(plain, {{"method", method}}), 0.2);
      EXPECT_GT(check(weighted, {{"method", method}}), 0.2);
      check(plain, {{"method", method}, {"resolution", "2.5"}});
    }
  }
}

// Joining some neighbour always raises the modularity.
TEST_P(Communities, LeaveNoVertexWithAnEdgeAlone) {
  for (const char* const spec : {"rmat:11", "rmat:14", "preferential:20000x2"}) {
    const GraphPointer graph = generated(spec);
    const std::vector<double> labels = run("communities", graph).columns[0].numbers();
    std::vector<Vertex> sizes(labels.size());
    for (const double label : labels) ++sizes[static_cast<Vertex>(label)];
    Vertex alone = 0;
    for (Vertex vertex = 0; vertex < labels.size(); ++vertex) {
      if (sizes[static_cast<Vertex>(labels[vertex])] == 1 &&
          graph->undirected.view().degree(vertex) != 0)
        ++alone;
    }
    EXPECT_EQ(alone, 0) << spec;
  }
}

TEST_P(Communities, LeidenBeatsLouvainOnAGrid) {
  const GraphPointer graph = generated("grid:40x40");
  EXPECT_GT(check(graph, {{"method", "leiden"}}), check(graph));
}

TEST_P(Communities, TheBestOfSeveralRunsIsTheBestOfTheirSeeds) {
  const GraphPointer graph = from_edges(300, random_skewed_edges(300, 700, 2));
  std::vector<double> single;
  for (int seed = 4; seed < 9; ++seed)
    single.push_back(check(graph, {{"seed", std::to_string(seed)}}));
  const auto best = std::ranges::max_element(single);
  const Options options{{"seed", "4"}, {"runs", "5"}};
  EXPECT_EQ(check(graph, options), *best);
  EXPECT_EQ(number_in(run("communities", graph, options), "seed"), 4 + (best - single.begin()));
}

TEST_P(Communities, AreAsGoodInBatchesAndTheSameOnAnyThreads) {
  const Edges edges = random_skewed_edges(3000, 90'000, 1);
  for (const auto& [graph, method] :
       {std::pair{generated("planted:40x100"), "leiden"},
        {generated("rmat:12"), "louvain"},
        {from_edges(3000, edges, random_weights(edges.size(), 1)), "louvain"}}) {
    const std::size_t limit = 360'000;
    const Options options{{"method", method}};
    std::vector<std::vector<double>> found;
    for (const unsigned threads : {1, 3, 24}) {
      const auto limited = open_context(threads, limit);
      const Result result = run_on(*limited, "communities", graph, options);
      EXPECT_THAT(result.definition, testing::HasSubstr("in batches"));
      EXPECT_LE(limited->backend().meter().peak(), limit);
      found.push_back(result.columns[0].numbers());
      EXPECT_NEAR(number_in(result, "modularity"),
                  naive_modularity(graph->undirected.view(), found.back()), 1e-9);
      EXPECT_EQ(number_in(result, "communities"),
                naive_piece_count(graph->undirected.view(), found.back()));
    }
    EXPECT_TRUE(found[0] == found[1]);
    EXPECT_TRUE(found[0] == found[2]);
    EXPECT_GT(naive_modularity(graph->undirected.view(), found[0]), check(graph, options) - 0.005);
  }
}

// Each of the processor's threads would like tables as long as the hub's list.
TEST_P(Communities, FitTheLeastMemoryThatTheManualNamesOnManyThreads) {
  constexpr Vertex kCount = 30'000;
  Edges edges = random_skewed_edges(kCount, 60'000, 4);
  for (Vertex vertex = 1; vertex < kCount; ++vertex) edges.emplace_back(0, vertex);
  const GraphPointer graph = from_edges(kCount, edges);
  const auto limited = open_context(24, (52 + 32) * kCount + (80 << 10));
  const Result result = run_on(*limited, "communities", graph);
  EXPECT_NEAR(naive_modularity(graph->undirected.view(), result.columns[0].numbers()), check(graph),
              0.02);
}

TEST_P(Communities, FindPlantedGroups) {
  const std::vector<double> community_of =
      run("communities", generated("planted:20x100")).columns[0].numbers();
  for (std::size_t vertex = 0; vertex < community_of.size(); ++vertex) {
    ASSERT_EQ(community_of[vertex], community_of[vertex / 100 * 100]) << vertex;
  }
  EXPECT_EQ(std::ranges::max(community_of), 19);
}

// Two groups may join the same stray vertex at once, and must then have time to part.
TEST_P(Communities, KeepHundredsOfPlantedGroupsApart) {
  const GraphPointer graph = generated("planted:300x300");
  for (const char* seed : {"2", "3"})
    EXPECT_EQ(number_in(run("communities", graph, {{"seed", seed}}), "communities"), 300);
}

TEST_P(Communities, FindTheBestSplitOfTinyGraphsFromAnySeed) {
  for (int seed = 1; seed <= 20; ++seed) {
    const Options options{{"seed", std::to_string(seed)}, {"method", kMethods[seed % 2]}};
    EXPECT_NEAR(check(from_edges(6, kTwoTriangles), options), 5.0 / 14, 1e-12);
    EXPECT_NEAR(check(from_edges(4, {{0, 1}, {2, 3}}), options), 0.5, 1e-12);
  }
}

TEST_P(Communities, FollowTheWeights) {
  const Edges square{{0, 1}, {1, 2}, {2, 3}, {3, 0}};
  for (const double unit : {1e-200, 1.0, 1e200}) {
    const GraphPointer graph = from_edges(4, square, {unit, 9 * unit, unit, 9 * unit});
    EXPECT_EQ(run("communities", graph).columns[0].numbers(), (std::vector<double>{0, 1, 1, 0}));
  }
}

TEST_P(Communities, CountSelfLoopsOnlyOnRequest) {
  Edges edges = kTwoTriangles;
  edges.insert(edges.end(), {{0, 0}, {5, 5}});
  const GraphPointer graph = from_edges(6, edges);
  EXPECT_NEAR(number_in(run("communities", graph), "modularity"), 5.0 / 14, 1e-12);
  EXPECT_NEAR(number_in(run("communities", graph, {{"keep-loops", "true"}}), "modularity"),
              7.0 / 18, 1e-12);
}

TEST_P(Communities, AreMoreAtAHigherResolution) {
  const GraphPointer graph = generated("grid:30x30");
  const auto count_at = [&](const std::string& resolution) {
    return number_in(run("communities", graph, {{"resolution", resolution}}), "communities");
  };
  EXPECT_EQ(count_at("0"), 1);
  EXPECT_LT(count_at("0.3"), count_at("1"));
  EXPECT_LT(count_at("1"), count_at("4"));
  EXPECT_EQ(count_at("1000000"), 900);
}

TEST_P(Communities, AreTheSameAsOnOneCpuThread) {
  const auto single = create_host_context(1);
  const auto many = open_context(5);
  // The first has hubs whose neighbours overflow the GPU's table in shared memory.
  for (const GraphPointer& graph :
       {from_edges(20'000, random_skewed_edges(20'000, 150'000, 5)), generated("grid:70x70")}) {
    for (const char* method : kMethods) {
      const Result expected = run_on(*single, "communities", graph, {{"method", method}});
      const Result actual = run_on(*many, "communities", graph, {{"method", method}});
      EXPECT_TRUE(actual.columns[0].numbers() == expected.columns[0].numbers());
    }
  }
}

// The GPU serves a vertex with a thread, a warp, a block or several blocks, by its degree.
// The hubs stand on both sides of each of those limits, and the largest overflows all its blocks.
TEST_P(Communities, OfHubsOfEveryDegreeAreTheSameAsOnOneCpuThread) {
  constexpr Vertex kLeaves = 60'000;
  Edges edges = random_skewed_edges(kLeaves, kLeaves, 11);
  Vertex hub = kLeaves;
  for (const Vertex limit : {8, 128, 2048, 4095, 16'384, 32'768, 59'999}) {
    for (const Vertex degree : {limit, limit + 1}) {
      const auto first = static_cast<Vertex>(random_bits(3, hub) % kLeaves);
      for (Vertex leaf = first; leaf < first + degree; ++leaf)
        edges.emplace_back(hub, leaf % kLeaves);
      ++hub;
    }
  }
  const auto single = create_host_context(1);
  const auto many = open_context(5);
  for (const GraphPointer& graph :
       {from_edges(hub, edges), from_edges(hub, edges, random_weights(edges.size(), 2))}) {
    for (const char* method : kMethods) {
      const Result expected = run_on(*single, "communities", graph, {{"method", method}});
      const Result actual = run_on(*many, "communities", graph, {{"method", method}});
      EXPECT_TRUE(actual.columns[0].numbers() == expected.columns[0].numbers());
    }
  }
}

// The processor moves vertices in one way on a dense graph that fits its cache, in another on a
// large one, and in the GPU's way when memory is short or someone watches. The random graph's
// first levels shrink so little that they are rebuilt without being contracted.
TEST_P(Communities, OfLargerGraphsAreValidAndTheSameOnAnyThreads) {
  const auto single = create_host_context(1);
  const auto many = open_context(7);
  for (const GraphPointer& graph :
       {generated("planted:200x100"), generated("rmat:13"), generated("rmat:14"),
        generated("random:6000x70000"), generated("smallworld:70000x4x3"),
        from_edges(140'000, random_skewed_edges(140'000, 200'000, 3))}) {
    check(graph);
    EXPECT_TRUE(run_on(*many, "communities", graph).columns[0].numbers() ==
                run_on(*single, "communities", graph).columns[0].numbers());
  }
}

// The median of igraph's Louvain is 0.9528, which is also about what Weft finds without refining.
TEST_P(Communities, OfALargeGridGainFromRefiningItsCoarseLevels) {
  const GraphPointer graph = generated("grid:300x300");
  double total = 0;
  for (const char* seed : {"1", "2", "3"}) total += check(graph, {{"seed", seed}});
  EXPECT_GT(total / 3, 0.9533);

  const auto limited = open_context(3, 9'000'000);
  const Result result = run_on(*limited, "communities", graph);
  EXPECT_THAT(result.definition, testing::HasSubstr("in batches"));
  const std::vector<double> found = result.columns[0].numbers();
  EXPECT_GT(naive_modularity(graph->undirected.view(), found), 0.9528);
  EXPECT_EQ(number_in(result, "communities"), naive_piece_count(graph->undirected.view(), found));
}

// A large graph with uneven degrees is searched in other numbers, without its isolated vertices.
TEST_P(Communities, OfARenumberedGraphKeepTheirWeightsLoopsAndIsolatedVertices) {
  constexpr Vertex kLinked = 20'000;
  Edges edges = random_skewed_edges(kLinked, 160'000, 6);
  std::erase_if(edges, [](const auto& edge) { return edge.first == edge.second; });
  for (auto& [from, to] : edges) {
    from *= 2;
    to *= 2;
  }
  std::vector<double> weights = random_weights(edges.size(), 6);
  const GraphPointer weighted = from_edges(2 * kLinked, edges, weights);
  const double modularity = check(weighted);
  EXPECT_GT(modularity, check(from_edges(2 * kLinked, edges)) + 0.2);
  EXPECT_GT(check(weighted, {{"method", "leiden"}}), modularity - 0.005);

  // An otherwise isolated vertex holds half of all the weight in its loop.
  weights.push_back(std::accumulate(weights.begin(), weights.end(), 0.0));
  edges.emplace_back(1, 1);
  const Result looped = run("communities", from_edges(2 * kLinked, edges, weights),
                            {{"keep-loops", "true"}, {"resolution", "2"}});
  const double of_the_rest =
      naive_modularity(weighted->undirected.view(), looped.columns[0].numbers());
  EXPECT_NEAR(number_in(looped, "modularity"), of_the_rest / 2, 1e-9);
  EXPECT_NEAR(of_the_rest, modularity, 0.01);
}

TEST_P(Communities, LeaveIsolatedVerticesAloneAmongTheRest) {
  Edges edges;
  for (const auto& [from, to] : kTwoTriangles) edges.emplace_back(100 * from + 7, 100 * to + 7);
  const GraphPointer graph = from_edges(600, edges);
  for (const char* method : kMethods) {
    EXPECT_NEAR(check(graph, {{"method", method}}), 5.0 / 14, 1e-12);
    EXPECT_EQ(number_in(run("communities", graph, {{"method", method}}), "communities"), 596);
  }
}

TEST_P(Communities, LargeStarsAndPathsAreSolved) {
  EXPECT_NEAR(check(generated("star:300000")), 0, 1e-9);
  EXPECT_GT(check(generated("path:300000")), 0.99);
  EXPECT_NEAR(check(generated("star:50000"), {{"method", "leiden"}}), 0, 1e-9);
  EXPECT_GT(check(generated("path:50000"), {{"method", "leiden"}}), 0.99);
}

TEST_P(Communities, RefuseANegativeWeightAndNameItsEdge) {
  const GraphPointer graph = from_edges(3, {{0, 1}, {1, 2}}, {1, -0.5});
  EXPECT_THAT([&] { run("communities", graph); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("'1' and '2'")));
  EXPECT_EQ(check(from_edges(3, {{0, 1}, {1, 2}}, {0, 0})), 0);
}

WEFT_TEST_ON_EACH_BACKEND(Communities);

}  // namespace
}  // namespace weft::test
