#include "engine/graph/masking.h"

#include <map>
#include <numeric>
#include <random>

#include "tests/rows/session_test.h"

namespace weft::test {
namespace {

struct Row {
  std::string source;
  std::string target;
  double weight;
  std::string tag;

  bool operator==(const Row&) const = default;
};

using Weights = std::map<std::pair<std::string, std::string>, double>;

double merge(const std::vector<double>& weights, MergeRule rule) {
  const auto count = static_cast<double>(weights.size());
  const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
  return std::array{sum,        sum / count, std::ranges::min(weights), std::ranges::max(weights),
                    weights[0], count}
      .at(static_cast<std::size_t>(rule));
}

/// By the definition. Self-loops are left out.
Weights merged(const std::vector<Row>& rows, MergeRule rule, bool forwards, bool backwards) {
  std::map<std::pair<std::string, std::string>, std::vector<double>> lists;
  for (const Row& row : rows) {
    if (row.source == row.target) continue;
    if (forwards) lists[{row.source, row.target}].push_back(row.weight);
    if (backwards) lists[{row.target, row.source}].push_back(row.weight);
  }
  Weights weights;
  for (const auto& [ends, list] : lists) weights[ends] = merge(list, rule);
  return weights;
}

Weights weights_in(const Graph& graph, const Csr& lists) {
  Weights weights;
  const GraphView view = lists.view();
  for (Vertex from = 0; from < graph.vertex_count(); ++from) {
    EXPECT_TRUE(std::ranges::is_sorted(view.neighbours(from)));
    for (const Offset arc : view.arcs(from))
      weights[{graph.ids.text(from), graph.ids.text(view.targets[arc])}] = view.weight(arc);
  }
  return weights;
}

std::vector<Row> rows_in(const Graph& graph) {
  std::vector<Row> rows;
  for (RowNumber row = 0; row < graph.row_count(); ++row) {
    const EdgeRow edge = rows_of(graph)[row];
    rows.push_back({graph.ids.text(edge.source), graph.ids.text(edge.target), edge.weight,
                    graph.edge_attributes.empty() ? "" : graph.edge_attributes[0].text(row)});
  }
  return rows;
}

class Masks : public SessionTest {
 protected:
  /// Checks what they leave against the same rows picked by hand, and returns it.
  Graph check(const Graph& graph, const std::vector<std::uint8_t>& vertices,
              const std::vector<std::uint8_t>& rows, MergeRule rule) {
    std::vector<Row> expected;
    for (RowNumber number = 0; const Row& row : rows_in(graph)) {
      const EdgeRow ends = rows_of(graph)[number];
      if (rows[number++] != 0 &&
          (vertices.empty() || vertices[ends.source] + vertices[ends.target] == 2))
        expected.push_back(row);
    }
    const Buffer<std::uint8_t> vertex_mask = upload(context(), vertices);
    const Buffer<std::uint8_t> row_mask = upload(context(), rows);
    Residence residence;
    Graph left = mask_graph(context(), resources().host, residence, graph,
                            {vertices.empty() ? nullptr : vertex_mask.data(), row_mask.data()},
                            {.chosen_merge = rule})
                     .graph;
    EXPECT_TRUE(rows_in(left) == expected);
    EXPECT_EQ(left.vertex_count(), graph.vertex_count() - std::ranges::count(vertices, 0));
    // Rows with no weights can only be counted.
    if (!rows_of(graph).has_weights() && rule != MergeRule::kCount) rule = MergeRule::kFirst;
    EXPECT_TRUE(weights_in(left, left.undirected) == merged(expected, rule, true, true));
    if (graph.directed) {
      EXPECT_TRUE(weights_in(left, left.outgoing) == merged(expected, rule, true, false));
      EXPECT_TRUE(weights_in(left, left.incoming) == merged(expected, rule, false, true));
    }
    std::map<std::string, std::vector<double>> loops;
    for (const Row& row : expected) {
      if (row.source == row.target) loops[row.source].push_back(row.weight);
    }
    EXPECT_EQ(left.self_loops.size(), loops.size());
    for (const SelfLoop& loop : left.self_loops)
      EXPECT_EQ(loop.weight, merge(loops.at(left.ids.text(loop.vertex)), rule));
    return left;
  }

  static GraphPointer tagged(Vertex vertices, const Edges& edges, bool directed,
                             std::uint64_t seed) {
    std::vector<std::string> tags;
    while (tags.size() < edges.size()) tags.push_back('t' + std::to_string(tags.size()));
    return from_edges(
        vertices, edges,
        seed % 5 == 4 ? std::vector<double>() : random_whole_weights(edges.size(), 1, 1000, seed),
        directed, {column_of("tag", tags)});
  }
};

TEST_P(Masks, EveryChoiceOfRowsIsFilteredFirstAndMergedAfter) {
  const Edges edges{{0, 1}, {1, 0}, {0, 1}, {2, 2}, {2, 1}, {2, 2}, {0, 2}};
  for (const bool directed : {false, true}) {
    const GraphPointer graph = tagged(3, edges, directed, 1);
    for (unsigned bits = 0; bits < 1U << (edges.size() + 3); ++bits) {
      std::vector<std::uint8_t> mask(edges.size() + 3);
      for (std::size_t bit = 0; bit < mask.size(); ++bit) mask[bit] = bits >> bit & 1;
      if (bits % 8 == 0) continue;  // no vertex
      SCOPED_TRACE(bits);
      check(*graph, {mask.begin(), mask.begin() + 3}, {mask.begin() + 3, mask.end()},
            static_cast<MergeRule>(bits / 8 % 6));
    }
  }
}

TEST_P(Masks, StackOnRandomTablesAndOnPlainGraphs) {
  for (unsigned seed = 0; seed < 48; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const Vertex size = seed < 2 ? 3000 : 40;
    Graph graph = seed % 8 == 7
                      ? *generated("random:40x200")
                      : *tagged(size, random_skewed_edges(size, std::size_t{15} * size, seed),
                                seed % 2 == 0, seed);
    const auto draw = [&](std::size_t count) {
      std::vector<std::uint8_t> mask(count);
      for (std::uint8_t& stays : mask) stays = random() % 5 != 0 ? 1 : 0;
      return mask;
    };
    for (unsigned layer = 0; layer < 3; ++layer) {
      const std::vector<std::uint8_t> vertices =
          draw((seed / 2 + layer) % 2 == 0 ? graph.vertex_count() : 0);
      const std::vector<std::uint8_t> rows = draw(graph.row_count());
      graph = check(graph, vertices, rows, static_cast<MergeRule>(random() % 6));
    }
  }
}

TEST_P(Masks, AMergedEdgeKnowsItsRows) {
  const State state = open_text("source,target,kind\na,b,x\nb,c,y\nb,a,y\na,b,z\n");
  EXPECT_THAT(rows_between(state.graph(), 1, 0), ElementsAre(0, 2, 3));
  const State left = rows_where(state, "kind != 'x'");
  EXPECT_THAT(rows_between(left.graph(), 0, 1), ElementsAre(1, 2));
  EXPECT_EQ(rows_of(left.graph()).key(2), 3);
}

WEFT_TEST_ON_EACH_BACKEND(Masks);

}  // namespace
}  // namespace weft::test
