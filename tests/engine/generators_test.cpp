#include <gtest/gtest.h>

#include "tests/engine/analysis_test.h"

namespace weft::test {
namespace {

TEST(TeachingGenerators, HaveTheShapesThatTheyName) {
  const auto degrees = [](const std::string& spec) {
    const GraphPointer graph = generated(spec);
    std::map<Vertex, Vertex> counts;
    for (Vertex vertex = 0; vertex < graph->vertex_count(); ++vertex)
      ++counts[arcs_of(graph).degree(vertex)];
    EXPECT_TRUE(graph->self_loops.empty()) << spec;
    return counts;
  };
  using Counts = std::map<Vertex, Vertex>;
  EXPECT_EQ(degrees("smallworld:20x4x0"), (Counts{{4, 20}}));
  EXPECT_GT(degrees("smallworld:200x4x30").size(), 3);
  EXPECT_EQ(degrees("tree:13x3"), (Counts{{1, 9}, {3, 1}, {4, 3}}));
  EXPECT_EQ(degrees("barbell:5x3"), (Counts{{2, 3}, {4, 8}, {5, 2}}));
  EXPECT_EQ(degrees("barbell:4x0"), (Counts{{3, 6}, {4, 2}}));
  // With one edge each, two thirds are leaves (Bollobás, Riordan, Spencer and Tusnády 2001).
  const Counts attached = degrees("preferential:30000x1");
  EXPECT_NEAR(attached.at(1), 20'000, 400);
  EXPECT_GT(attached.rbegin()->first, 100);
  for (const char* const bad : {"smallworld:20x3x0", "smallworld:4x4x0", "smallworld:20x4",
                                "smallworld:20x4x101", "tree:5x0", "barbell:3x1x1"}) {
    EXPECT_THROW(generated(bad), UsageError) << bad;
  }
}

}  // namespace
}  // namespace weft::test
