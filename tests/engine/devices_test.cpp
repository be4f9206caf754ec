// Sharing the work among partitions of one device, which runs the code that several would.

#include <gmock/gmock.h>

#include "tests/engine/analysis_test.h"
#include "tests/oracles/naive.h"

namespace weft::test {
namespace {

class Devices : public AnalysisTest {
 protected:
  static std::shared_ptr<Context> open_partitions(std::size_t count, std::size_t limit = 0) {
    return open_backend({GetParam(), 2, limit, std::vector(count, 0U)})
        ->create_context(Priority::kNormal);
  }

  void expect_same_columns(const std::string& name, const GraphPointer& graph,
                           const Options& options) {
    const Result alone = run(name, graph, options);
    for (const std::size_t count : {2, 5}) {
      const auto first = open_partitions(count);
      const Result shared = run_on(*first, name, graph, options);
      for (const auto kind : {&Result::columns, &Result::edge_columns}) {
        for (std::size_t index = 0; index < (alone.*kind).size(); ++index) {
          EXPECT_TRUE(
              nearly_equal((shared.*kind).at(index).numbers(), (alone.*kind)[index].numbers()));
        }
      }
      EXPECT_GT(first->backend().partners().back()->meter().peak(), 0);
    }
  }
};

TEST_P(Devices, CountTheSameTriangles) {
  for (const char* spec : {"rmat:9", "complete:3", "star:4"}) {
    expect_same_columns("triangles", generated(spec), {});
  }
  const std::size_t limit = 600'000;
  const auto limited = open_partitions(3, limit);
  EXPECT_EQ(number_in(run_on(*limited, "triangles", generated("complete:300")), "triangles"),
            300 * 299 * 298 / 6);
  EXPECT_LE(limited->backend().peak_bytes(), limit);
}

TEST_P(Devices, FollowTheSamePaths) {
  const Options all{{"edges", "true"}, {"closeness", "true"}};
  expect_same_columns("betweenness", from_edges(70, random_skewed_edges(70, 200, 1)), all);
  expect_same_columns("betweenness", generated("path:3"), all);
}

TEST_P(Devices, FindCommunitiesAsGood) {
  for (const auto& [spec, method] :
       {std::pair{"planted:20x300", "louvain"}, {"grid:12x12", "leiden"}, {"path:2", "louvain"}}) {
    SCOPED_TRACE(spec);
    const GraphPointer graph = generated(spec);
    const auto first = open_partitions(3);
    const Result result = run_on(*first, "communities", graph, {{"method", method}});
    const std::vector<double> found = result.columns[0].numbers();
    EXPECT_NEAR(number_in(result, "modularity"), naive_modularity(graph->undirected.view(), found),
                1e-9);
    EXPECT_EQ(number_in(result, "communities"), naive_piece_count(graph->undirected.view(), found));
    EXPECT_GT(number_in(result, "modularity"),
              number_in(run("communities", graph, {{"method", method}}), "modularity") - 0.005);
    // Louvain leaves a small graph to one thread.
    EXPECT_EQ(first->backend().partners().back()->meter().peak() > 0, graph->vertex_count() > 2);
  }
}

TEST_P(Devices, TakeGraphsWithNoEdges) {
  for (const char* name : {"triangles", "betweenness", "communities"}) {
    for (const Vertex count : {0, 4}) {
      EXPECT_EQ(run_on(*open_partitions(2), name, from_edges(count, {})).columns.at(0).size(),
                count);
    }
  }
}

TEST_P(Devices, ReportTheFailureAndNotTheCancelThatItCauses) {
  const auto limited = open_partitions(2, 80'000);
  EXPECT_THAT([&] { run_on(*limited, "betweenness", generated("grid:30x30")); },
              testing::ThrowsMessage<ResourceError>(testing::HasSubstr("needs at least")));
}

WEFT_TEST_ON_EACH_BACKEND(Devices);

}  // namespace
}  // namespace weft::test
