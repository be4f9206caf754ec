// Counts against brute force on graphs made to pass each threshold that chooses a method.

#include <gmock/gmock.h>

#include "engine/mining/motifs/shapes.h"
#include "engine/triangles/orientation.h"
#include "tests/exhaustive/answers.h"
#include "tests/exhaustive/small_graphs.h"

namespace weft::test {
namespace {

class FastPaths : public AnalysisTest {
 protected:
  static void expect_counts(Context& context, const GraphPointer& graph, const Census& census) {
    const Trial trial{context, graph};
    expect_closed_forms(trial, census);
    for (const unsigned size : {3, 4, 5}) expect_motifs(trial, census, size);
    answer_checks().at("triangles")(trial);
  }

  void expect_counts(const GraphPointer& graph) {
    expect_counts(context(), graph, naive_census(graph->undirected.view()));
  }

  bool is_renumbered(const GraphPointer& graph) {
    const ResidentGraph resident(context(), graph);
    return orient(context(), resident.undirected()).hub_count != 0;
  }
};

PlainGraph all_shapes_together(VertexOrder order) {
  PlainGraph together;
  for (const PlainGraph& shape : all_shapes()) together.add(shape);
  return renumbered(together, order);
}

// One vertex with many earlier neighbours makes the closed forms renumber the whole graph.
TEST_P(FastPaths, AllShapesWithTheirOwnNumbersAndRenumbered) {
  PlainGraph star{kLeastHubDegree + 1, {}};
  for (Vertex leaf = 0; leaf < kLeastHubDegree; ++leaf) {
    star.edges.emplace_back(leaf, kLeastHubDegree);
  }
  for (const VertexOrder order : kVertexOrders) {
    PlainGraph graph = all_shapes_together(order);
    ASSERT_FALSE(is_renumbered(graph.built()));
    expect_counts(graph.built());
    graph.add(star);
    ASSERT_TRUE(is_renumbered(graph.built()));
    expect_counts(graph.built());
  }
}

TEST_P(FastPaths, AllShapesInTheEmbeddingList) {
  const Trial trial{context(), all_shapes_together(VertexOrder::kShuffled).built()};
  const Census census = naive_census(trial.graph->undirected.view());
  for (const auto& [motif, copies] : census) {
    expect_listed_matches(trial, census, motif);
    expect_listed_matches(trial, census, motif,
                          {{"order", "degree"}, {"prune", "true"}, {"compact", "true"}});
    expect_listed_matches(trial, census, motif, {{"max-rows", "1"}});
  }
}

TEST_P(FastPaths, AllShapesSharedAmongDevices) {
  const GraphPointer graph = all_shapes_together(VertexOrder::kShuffled).built();
  const Census census = naive_census(graph->undirected.view());
  for (const std::size_t count : {2, 5}) {
    const auto backend = open_backend({GetParam(), 1, 0, std::vector(count, 0U)});
    expect_counts(*backend->create_context(Priority::kNormal), graph, census);
  }
}

// From batches of wedges, through tables kept aside, down to lists that stream past.
TEST_P(FastPaths, AllShapesInEverLessMemory) {
  const GraphPointer graph = all_shapes_together(VertexOrder::kShuffled).built();
  const Census census = naive_census(graph->undirected.view());
  for (const std::size_t limit : {2'000'000, 1'000'000, 500'000, 250'000, 60'000}) {
    SCOPED_TRACE(limit);
    const auto limited = open_context(2, limit);
    expect_closed_forms({*limited, graph}, census);
    EXPECT_LE(limited->backend().peak_bytes(), limit);
  }
}

// Hubs get rows of bits, hashed and direct tables of wedges, and links of several words.
TEST_P(FastPaths, SparseGraphsWithLargeHubs) {
  for (const VertexOrder order : kVertexOrders) {
    expect_counts(renumbered(sparse_graph(300, 80, 1), order).built());
  }
}

// A wide link has rows of both kinds: the spine's is full, and a page's is kept as a list.
TEST_P(FastPaths, BookWithTiedPages) {
  constexpr Vertex kPages = 131;
  PlainGraph book{kPages + 2, {{0, 1}}};
  for (Vertex page = 2; page < book.size; ++page) {
    book.edges.emplace_back(0, page);
    if (page % 8 != 0) book.edges.emplace_back(1, page);
    if (page % 4 == 0) book.edges.emplace_back(page, 2 + page * 37 % kPages);
  }
  for (const VertexOrder order : {VertexOrder::kAsGiven, VertexOrder::kShuffled}) {
    expect_counts(renumbered(book, order).built());
  }
}

// Cliques of six or more are enumerated in a sparse graph, and found by pivots in a dense one.
TEST_P(FastPaths, CliquesByEnumerationAndByPivots) {
  answer_checks().at("cliques")({context(), all_shapes_together(VertexOrder::kShuffled).built()});

  // Each clique takes at most one vertex from each part.
  constexpr Vertex kParts = 160;
  Edges edges;
  for (Vertex one = 0; one < 2 * kParts; ++one) {
    for (Vertex other = one / 2 * 2 + 2; other < 2 * kParts; ++other)
      edges.emplace_back(one, other);
  }
  const Result result =
      run("cliques", from_edges(2 * kParts, edges), {{"size", "4"}, {"details", "false"}});
  EXPECT_EQ(number_in(result, "count"), 16 * (160.0 * 159 * 158 * 157 / 24));
  const Result dense = run("cliques", generated("complete:310"), {{"size", "6"}});
  EXPECT_EQ(number_in(dense, "count"), 310.0 * 309 * 308 * 307 * 306 * 305 / 720);
  EXPECT_THAT(dense.columns.at(0).numbers(), testing::Each(309.0 * 308 * 307 * 306 * 305 / 120));
  EXPECT_EQ(run("cliques", generated("complete:310"), {{"size", "6"}, {"details", "false"}}).json,
            dense.json);
}

WEFT_TEST_ON_EACH_BACKEND(FastPaths);

}  // namespace
}  // namespace weft::test
