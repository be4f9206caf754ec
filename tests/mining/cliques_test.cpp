#include <gmock/gmock.h>

#include "engine/mining/cliques/enumerate.h"
#include "engine/mining/cliques/pivot.h"
#include "tests/mining/mining_test.h"
#include "tests/oracles/naive.h"

namespace weft::test {
namespace {

using testing::ElementsAre;

class Cliques : public MiningTest {
 protected:
  /// With and without the counts per vertex.
  void expect_by_pivots(const GraphPointer& graph, unsigned size, Count total,
                        const std::vector<double>& per_vertex) {
    SCOPED_TRACE(size);
    const ResidentGraph resident(context(), graph);
    const OrientedGraph oriented = orient(context(), resident.undirected());
    Pace pace(context().progress(), "", {});
    const CliqueCounts counts = count_cliques_by_pivots(context(), oriented, size, true, {}, pace);
    EXPECT_EQ(digits_of(counts.total), digits_of(total));
    EXPECT_EQ(download(context(), in_file_order(context(), oriented, counts.per_rank)), per_vertex);
    EXPECT_EQ(digits_of(count_cliques_by_pivots(context(), oriented, size, false, {}, pace).total),
              digits_of(total));
  }
};

/// Random graphs of these sizes, with every edge between one and another.
struct Join {
  Join(const std::vector<Vertex>& sizes, double density) {
    Edges edges;
    Vertex first = 0;
    for (const Vertex size : sizes) {
      parts.push_back(random_small_graph(size, density, first + 1).loaded());
      const GraphView lists = parts.back()->undirected.view();
      for (Vertex vertex = 0; vertex < size; ++vertex) {
        for (Vertex earlier = 0; earlier < first; ++earlier)
          edges.emplace_back(earlier, first + vertex);
        for (Offset arc = lists.begin(vertex); arc < lists.end(vertex); ++arc) {
          edges.emplace_back(first + vertex, first + lists.targets[arc]);
        }
      }
      first += size;
    }
    graph = from_edges(first, edges);
  }

  /// By size up to `most`, the ways to take a clique, or nothing, from each part but `skipped`.
  std::vector<Count> ways(unsigned most, const GraphPointer& skipped = nullptr) const {
    std::vector<Count> so_far(most + 1);
    so_far[0] = 1;
    for (const GraphPointer& part : parts) {
      if (part == skipped) continue;
      const std::vector<Count> before = so_far;
      for (unsigned taken = 1; taken <= std::min(most, part->vertex_count()); ++taken) {
        const std::size_t cliques = naive_cliques(part->undirected.view(), taken).size();
        for (unsigned size = taken; size <= most; ++size)
          so_far[size] += cliques * before[size - taken];
      }
    }
    return so_far;
  }

  std::vector<double> per_vertex(unsigned size) const {
    std::vector<double> counts;
    for (const GraphPointer& part : parts) {
      const std::vector<Count> others = ways(size, part);
      const std::size_t first = counts.size();
      counts.resize(first + part->vertex_count());
      for (unsigned taken = 1; taken <= size; ++taken) {
        for (const Clique& clique : naive_cliques(part->undirected.view(), taken)) {
          for (const Vertex vertex : clique)
            counts[first + vertex] += static_cast<double>(others[size - taken]);
        }
      }
    }
    return counts;
  }

  std::vector<GraphPointer> parts;
  GraphPointer graph;
};

/// Every edge, but none within a part. A path of `padding` edges hangs from it.
GraphPointer multipartite(Vertex parts, Vertex part_size, Vertex padding = 0) {
  const Vertex core = parts * part_size;
  Edges edges;
  for (Vertex to = 0; to < core; ++to) {
    for (Vertex from = 0; from < to; ++from) {
      if (from % parts != to % parts) edges.emplace_back(from, to);
    }
  }
  for (Vertex step = 0; step < padding; ++step) edges.emplace_back(core - 1 + step, core + step);
  return from_edges(core + padding, edges);
}

TEST_P(Cliques, PivotsMatchBruteForceAtEveryVertex) {
  for (const std::uint64_t seed : {1, 2, 3}) {
    // The last has lists longer than a word.
    const GraphPointer graph =
        (seed < 3 ? random_small_graph(22, 0.85, seed) : random_small_graph(240, 0.31, seed))
            .loaded();
    SCOPED_TRACE(seed);
    for (const unsigned size : {3, 4, 7, 9, 12}) {
      if (seed == 3 && size > 4) continue;
      const std::vector<Clique> cliques = naive_cliques(graph->undirected.view(), size);
      expect_by_pivots(graph, size, cliques.size(),
                       naive_participation(graph->vertex_count(), cliques));
    }
  }
}

TEST_P(Cliques, PivotsMatchBruteForceWhereFactorsAppearOnlyAfterBranching) {
  for (const std::uint64_t seed : {1, 2, 3}) {
    const GraphPointer graph = random_small_graph(38, 0.65 + 0.05 * seed, seed).loaded();
    for (const unsigned size : {5, 8, 11}) {
      const std::vector<Clique> cliques = naive_cliques(graph->undirected.view(), size);
      expect_by_pivots(graph, size, cliques.size(), naive_participation(38, cliques));
    }
  }
}

TEST_P(Cliques, TheCountsOfFactorsMultiply) {
  // Factors around the largest that is small; then more than a node takes out, in several words.
  // Branching alone would not finish the last.
  for (const Join& join : {Join({12, 13, 1, 11, 2, 14}, 0.7), Join({12, 12, 12, 1}, 0.95),
                           Join({5, 20, 7}, 0), Join(std::vector<Vertex>(30, 7), 0.5)}) {
    for (const unsigned size : {3, 6, 9}) {
      expect_by_pivots(join.graph, size, join.ways(size)[size], join.per_vertex(size));
    }
  }
  const Join large(std::vector<Vertex>(24, 9), 0.5);
  EXPECT_EQ(digits_in(count("cliques", large.graph, {{"size", "32"}}), "count"),
            digits_of(large.ways(32)[32]));
}

// The GPU divides such searches among its warps while they run.
TEST_P(Cliques, EnumeratesAFewDeepSearches) {
  const auto enumerated = [&](const GraphPointer& graph, unsigned size) {
    const ResidentGraph resident(context(), graph);
    Pace pace(context().progress(), "", {});
    return enumerate_cliques(context(), orient(context(), resident.undirected()), size, {}, pace);
  };
  // Choose the parts, then a vertex in each.
  EXPECT_EQ(enumerated(multipartite(26, 1), 13), 10'400'600);
  EXPECT_EQ(enumerated(multipartite(10, 4), 9), 10 * 262'144);
  EXPECT_EQ(enumerated(multipartite(7, 12), 6), 7 * 2'985'984);
  EXPECT_EQ(enumerated(multipartite(5, 50), 5), 312'500'000);
  // With this many short lists, a warp takes several arcs at a time.
  EXPECT_EQ(enumerated(multipartite(11, 3, 300'000), 10), 11 * 59'049);
}

TEST_P(Cliques, CountsPast64BitsKeepEveryDigit) {
  // 300 choose 12, and 200 choose 30.
  EXPECT_EQ(digits_in(count("cliques", generated("complete:300"), {{"size", "12"}}), "count"),
            "887827414757477464725");
  EXPECT_EQ(digits_in(count("cliques", generated("complete:200"), {{"size", "30"}}), "count"),
            "409681705022127773530866523638950880");
}

TEST_P(Cliques, LargeCompleteGraphsTakeNoEnumeration) {
  // 600 choose 5.
  const GraphPointer graph = generated("complete:600");
  EXPECT_EQ(digits_in(count("cliques", graph, {{"size", "5"}}), "count"), "637262850120");
}

TEST_P(Cliques, CountsPast128BitsAreRefused) {
  EXPECT_THAT([&] { count("cliques", generated("complete:250"), {{"size", "32"}}); },
              testing::ThrowsMessage<ResourceError>(testing::HasSubstr("2^128 32-cliques")));
}

TEST_P(Cliques, EachVertexOfAMultipartiteGraphHasItsShare) {
  // Choose 12 of the 13 parts, and one of 2 vertices in each.
  const Result result = run("cliques", multipartite(13, 2), {{"size", "12"}});
  EXPECT_EQ(number_in(result, "count"), 13 * 4096);
  EXPECT_THAT(result.columns.at(0).numbers(), testing::Each(13 * 4096 * 12 / 26));
}

TEST_P(Cliques, KarateHasTheTextbookLevels) {
  const Result result = count("cliques", karate(), {{"size", "5"}, {"levels", "true"}});
  EXPECT_THAT(valid_rows(result), ElementsAre(34, 78, 45, 11, 2));
  EXPECT_THAT(saved_lines(result, karate()),
              ElementsAre("v1,v2,v3,v4,v5", "0,1,2,3,7", "0,1,2,3,13"));
}

TEST_P(Cliques, TheListHoldsEveryCliqueOnceInTextbookOrder) {
  const GraphPointer graph = from_edges(120, random_skewed_edges(120, 1500, 4));
  const GraphView lists = graph->undirected.view();
  const Result result = inspect("cliques", graph, {{"size", "5"}});
  const Listing& listing = *result.mined->listing;
  std::uint64_t proposed = graph->vertex_count();
  for (unsigned size = 1; size <= 5; ++size) {
    const std::vector<Clique> cliques = naive_cliques(lists, size);
    std::vector<Clique> listed;
    for (const Path& row : rows_of(context(), listing, size)) listed.push_back(row.vertices);
    EXPECT_EQ(listed, cliques);
    const Level& level = listing.levels[size - 1];
    EXPECT_EQ(level.funnel.value_or(Funnel{}).candidates(), proposed);
    EXPECT_EQ(level.participation.value_or(Column()).numbers(),
              naive_participation(graph->vertex_count(), cliques));
    proposed = 0;
    for (const Clique& clique : cliques) proposed += lists.degree(clique.back());
  }
}

TEST_P(Cliques, LevelsMayBeEmpty) {
  EXPECT_THAT(valid_rows(inspect("cliques", generated("grid:5x5"), {{"size", "5"}})),
              ElementsAre(25, 40, 0, 0, 0));
  EXPECT_THAT(valid_rows(inspect("cliques", from_edges(1, {}), {{"size", "3"}})),
              ElementsAre(1, 0, 0));
}

WEFT_TEST_ON_EACH_BACKEND(Cliques);

}  // namespace
}  // namespace weft::test
