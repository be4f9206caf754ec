// Triangles, cliques and the embedding list.

#include <algorithm>

#include "engine/graph/edge_numbers.h"
#include "tests/engine/analysis_test.h"
#include "tests/oracles/naive.h"

namespace weft::test {
namespace {

double binomial(unsigned n, unsigned k) {
  std::uint64_t ways = 1;
  for (unsigned chosen = 1; chosen <= k; ++chosen) ways = ways * (n - k + chosen) / chosen;
  return static_cast<double>(ways);
}

class Counting : public AnalysisTest {
 protected:
  double count_cliques(const GraphPointer& graph, unsigned size) {
    return number_in(run("cliques", graph, {{"size", std::to_string(size)}, {"details", "false"}}),
                     "count");
  }
};

TEST_P(Counting, TrianglesMatchBruteForceAtEveryVertex) {
  for (std::uint64_t seed = 1; seed <= 12; ++seed) {
    const auto count = static_cast<Vertex>(5 * seed * seed);
    const GraphPointer graph = from_edges(count, random_skewed_edges(count, count * seed, seed));
    const GraphView view = graph->undirected.view();
    const std::vector<Clique> triangles = naive_cliques(view, 3);
    std::vector<double> expected = naive_participation(count, triangles);

    const Result result = run("triangles", graph);
    EXPECT_EQ(number_in(result, "triangles"), triangles.size()) << "seed " << seed;
    EXPECT_EQ(result.columns[0].numbers(), expected) << "seed " << seed;
    for (Vertex vertex = 0; vertex < count; ++vertex) {
      if (view.degree(vertex) >= 2) expected[vertex] /= binomial(view.degree(vertex), 2);
    }
    EXPECT_TRUE(nearly_equal(result.columns[1].numbers(), expected)) << "seed " << seed;
    EXPECT_EQ(number_in(run("triangles", graph, {{"details", "false"}}), "triangles"),
              triangles.size());
  }
}

TEST_P(Counting, TrianglesMatchBruteForceOnEveryEdge) {
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    const auto count = static_cast<Vertex>(6 * seed * seed);
    const GraphPointer graph =
        from_edges(count, random_skewed_edges(count, 2 * count * seed, seed), {}, seed % 2 == 0);
    const EdgeNumbers numbers(*graph);
    std::vector<double> expected(graph->edge_count());
    for (const Clique& triangle : naive_cliques(graph->undirected.view(), 3)) {
      for (const Vertex from : triangle) {
        for (const Vertex to : triangle) {
          if (from == to || (!graph->directed && from > to)) continue;
          if (const auto edge = numbers.find(from, to)) ++expected[*edge];
        }
      }
    }
    EXPECT_EQ(run("triangles", graph, {{"edges", "true"}}).edge_columns.at(0).numbers(), expected)
        << "seed " << seed;
  }
}

TEST_P(Counting, TrianglesAreTheSameInPartitions) {
  for (const char* spec : {"rmat:13", "complete:600", "planted:50x100"}) {
    SCOPED_TRACE(spec);
    const GraphPointer graph = generated(spec);
    // Less than the graph, but for what the columns need.
    const std::size_t limit = 2 * graph->edge_count() + 64 * graph->vertex_count();
    const auto limited = open_context(3, limit);
    const Result expected = run("triangles", graph);
    const Result actual = run_on(*limited, "triangles", graph);
    EXPECT_EQ(actual.json, expected.json);
    for (const int column : {0, 1}) {
      EXPECT_EQ(actual.columns[column].numbers(), expected.columns[column].numbers());
    }
    EXPECT_LE(limited->backend().meter().peak(), limit);
  }
}

TEST_P(Counting, LargeLongListsHaveEveryTriangle) {
  constexpr unsigned kVertices = 2100;
  const Result result = run("triangles", generated("complete:" + std::to_string(kVertices)));
  EXPECT_EQ(number_in(result, "triangles"), binomial(kVertices, 3));
  EXPECT_EQ(result.columns[0].numbers(), std::vector(kVertices, binomial(kVertices - 1, 2)));
}

TEST_P(Counting, LargeNumbersOfHubsOverflowTheBitmapSafely) {
  // A ring in which each vertex is joined to the next 24 has C(24, k - 1) k-cliques a vertex. One
  // more edge a vertex, far away, closes nothing but lands on the same bits of a wrapped bitmap.
  constexpr Vertex kVertices = 150'000;
  constexpr Vertex kReach = 24;
  Edges edges;
  for (Vertex vertex = 0; vertex < kVertices; ++vertex) {
    for (Vertex step = 1; step <= kReach; ++step)
      edges.emplace_back(vertex, (vertex + step) % kVertices);
    if (vertex % 100 == 0) edges.emplace_back(vertex, (vertex + (1 << 17)) % kVertices);
  }
  const GraphPointer graph = from_edges(kVertices, edges);
  EXPECT_EQ(run("triangles", graph).columns[0].numbers(),
            std::vector(kVertices, 3 * binomial(kReach, 2)));
  EXPECT_EQ(count_cliques(graph, 4), kVertices * binomial(kReach, 3));
}

TEST_P(Counting, CliquesMatchBruteForce) {
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    const auto count = static_cast<Vertex>(30 * seed);
    const GraphPointer graph = from_edges(count, random_skewed_edges(count, 12 * count, seed));
    for (unsigned size = 3; size <= 8; ++size) {
      EXPECT_EQ(count_cliques(graph, size), naive_cliques(graph->undirected.view(), size).size())
          << "seed " << seed << ", size " << size;
    }
  }
}

TEST_P(Counting, CompleteGraphsHaveBinomialCounts) {
  for (const auto& [vertices, size] : std::vector<std::pair<unsigned, unsigned>>{
           {4, 4}, {33, 4}, {65, 5}, {130, 5}, {300, 4}, {70, 6}, {24, 12}, {33, 32}}) {
    EXPECT_EQ(count_cliques(generated("complete:" + std::to_string(vertices)), size),
              binomial(vertices, size))
        << vertices << " choose " << size;
  }
  EXPECT_EQ(count_cliques(generated("complete:4"), 5), 0);
}

TEST_P(Counting, LargeRmatHasThePublishedCounts) {
  const GraphPointer graph = generated("rmat:14");
  EXPECT_EQ(count_cliques(graph, 3), 2'834'537);
  EXPECT_EQ(count_cliques(graph, 4), 36'036'373);
  EXPECT_EQ(count_cliques(graph, 5), 378'460'160);
}

TEST_P(Counting, CountsSurviveATightMemoryLimit) {
  constexpr std::size_t kLimit = std::size_t{9} << 20;
  const auto limited = open_context(2, kLimit);
  EXPECT_EQ(
      number_in(run_on(*limited, "cliques", generated("rmat:14"), {{"details", "false"}}), "count"),
      36'036'373);
  EXPECT_LE(limited->backend().meter().peak(), kLimit);
}

WEFT_TEST_ON_EACH_BACKEND(Counting);

}  // namespace
}  // namespace weft::test
