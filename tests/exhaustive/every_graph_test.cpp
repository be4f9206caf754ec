// Every analysis against brute force, on every small graph.

#include <future>

#include "engine/core/hash.h"
#include "tests/exhaustive/answers.h"
#include "tests/exhaustive/small_graphs.h"

namespace weft::test {
namespace {

class EveryGraph : public AnalysisTest {
 protected:
  using Builder = GraphPointer (*)(const PlainGraph&, std::uint64_t seed);

  /// Stops at the first graph that fails. A GPU mostly waits on such graphs, so several go at once.
  static void check_all(const std::vector<PlainGraph>& graphs, Builder build = as_it_is) {
    constexpr std::size_t kThreads = 8;
    const auto check_share = [&](std::size_t first) {
      const auto own = open_context(1);
      for (std::size_t index = first; index < graphs.size() && !HasFailure(); index += kThreads) {
        const Trial trial{*own, build(graphs[index], index), mix(index)};
        for (const auto& [name, check] : answer_checks()) {
          SCOPED_TRACE(name + " on " + graphs[index].text());
          EXPECT_NO_THROW(check(trial));
        }
      }
    };
    std::vector<std::future<void>> shares(kThreads);
    for (std::size_t first = 0; first < kThreads; ++first) {
      shares[first] = std::async(std::launch::async, check_share, first);
    }
    for (std::future<void>& share : shares) share.get();
  }

  static std::vector<PlainGraph> shapes_in(VertexOrder order) {
    std::vector<PlainGraph> graphs;
    for (const PlainGraph& shape : all_shapes()) {
      graphs.push_back(renumbered(shape, order, graphs.size()));
    }
    return graphs;
  }

  static GraphPointer as_it_is(const PlainGraph& graph, std::uint64_t /*seed*/) {
    return graph.built();
  }
};

/// Each edge goes one way, the other or both, and weighs 1 to 3, so that many paths tie.
GraphPointer with_arrows_and_weights(const PlainGraph& graph, std::uint64_t seed) {
  Edges arcs;
  for (const auto& [from, to] : graph.edges) {
    const std::uint64_t ways = random_bits(mix(seed), arcs.size()) % 3;
    if (ways != 0) arcs.emplace_back(from, to);
    if (ways != 1) arcs.emplace_back(to, from);
  }
  return from_edges(graph.size, arcs, random_whole_weights(arcs.size(), 1, 3, seed), true);
}

TEST(SmallGraphs, AreAllThere) {
  EXPECT_EQ(all_shapes().size(), 1 + 2 + 4 + 11 + 34 + 156 + 1044);  // OEIS A000088
  EXPECT_EQ(all_numbered_graphs(5).size(), 1 + 2 + 8 + 64 + 1024);
}

TEST(SmallGraphs, HaveACheckForEachAnalysis) {
  for (const Analysis& analysis : catalogue()) {
    // A layout has no one right answer.
    EXPECT_EQ(answer_checks().contains(analysis.name), analysis.name != "layout") << analysis.name;
  }
}

TEST_P(EveryGraph, OfUpToFiveVerticesInEveryOrder) { check_all(all_numbered_graphs(5)); }

TEST_P(EveryGraph, OfUpToSevenByRisingDegree) { check_all(shapes_in(VertexOrder::kRisingDegree)); }

TEST_P(EveryGraph, OfUpToSevenByFallingDegree) {
  check_all(shapes_in(VertexOrder::kFallingDegree));
}

TEST_P(EveryGraph, OfUpToSevenShuffled) { check_all(shapes_in(VertexOrder::kShuffled)); }

TEST_P(EveryGraph, OfUpToSevenWithArrowsAndWeights) {
  check_all(shapes_in(VertexOrder::kAsGiven), with_arrows_and_weights);
}

TEST_P(EveryGraph, ThatIsSparseWithLeavesHubsAndIsolatedVertices) {
  std::vector<PlainGraph> graphs;
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    for (const VertexOrder order : kVertexOrders) {
      graphs.push_back(renumbered(sparse_graph(12 + seed, seed, seed), order, seed));
    }
  }
  check_all(graphs);
}

WEFT_TEST_ON_EACH_BACKEND(EveryGraph);

}  // namespace
}  // namespace weft::test
