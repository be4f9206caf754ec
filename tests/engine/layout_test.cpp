#include <algorithm>
#include <cmath>

#include "engine/core/hash.h"
#include "engine/layout/body_tree.h"
#include "engine/layout/force_layout.h"
#include "tests/engine/analysis_test.h"
#include "tests/oracles/naive.h"

namespace weft::test {
namespace {

double distance(Point a, Point b) { return std::hypot(a.x - b.x, a.y - b.y); }

class Layout : public AnalysisTest {
 protected:
  std::vector<Point> pushes(const std::vector<Point>& points, const std::vector<float>& masses) {
    const BodyTree tree =
        build_body_tree(context(), upload(context(), points), upload(context(), masses));
    return download(context(), repel(context(), tree.view()));
  }

  static std::vector<Point> lay_out(Context& on, const GraphPointer& graph,
                                    const Options& options = {}) {
    const Result result = run_on(on, "layout", graph, options);
    const std::vector<double> x = result.columns[0].numbers();
    const std::vector<double> y = result.columns[1].numbers();
    std::vector<Point> points;
    points.reserve(x.size());
    for (std::size_t vertex = 0; vertex < x.size(); ++vertex) {
      points.push_back({static_cast<float>(x[vertex]), static_cast<float>(y[vertex])});
    }
    return points;
  }
};

TEST_P(Layout, TheTreeApproximatesAllPairsRepulsion) {
  for (const std::size_t count : {2, 9, 33, 3001}) {
    std::vector<Point> points;
    std::vector<float> masses;
    for (std::size_t index = 0; index < count; ++index) {
      // Clusters of very different widths, and a few heavy bodies.
      const auto width = static_cast<float>(500 << (2 * (index % 4)));
      points.push_back({width * (1 + random_unit(1, index)), width * random_unit(2, index)});
      masses.push_back(index % 50 == 0 ? 200 : 1 + 5 * random_unit(3, index));
    }
    const std::vector<Point> actual = pushes(points, masses);
    const std::vector<Point> exact = naive_repulsion(points, masses);
    double error = 0;
    for (std::size_t index = 0; index < count; ++index) {
      error += distance(actual[index], exact[index]) / distance(exact[index], {0, 0});
    }
    EXPECT_LT(error / count, 0.005) << count << " bodies";
  }
}

TEST_P(Layout, AMeshHasNoFolds) {
  for (const char* const seed : {"1", "2", "3"}) {
    const std::vector<Point> at = lay_out(context(), generated("grid:40x25"), {{"seed", seed}});
    int clockwise = 0;
    for (std::size_t corner = 0; corner + 40 < at.size(); ++corner) {
      if (corner % 40 == 39) continue;
      // The two diagonals of a cell.
      const Point rising{at[corner + 41].x - at[corner].x, at[corner + 41].y - at[corner].y};
      const Point falling{at[corner + 40].x - at[corner + 1].x,
                          at[corner + 40].y - at[corner + 1].y};
      clockwise += rising.x * falling.y < rising.y * falling.x ? 1 : 0;
    }
    EXPECT_EQ(clockwise % (39 * 24), 0) << seed;
  }
}

TEST_P(Layout, ComponentsArePackedWithoutOverlap) {
  // A ring of 40, twenty triangles and 50 isolated vertices.
  const auto part_of = [](Vertex vertex) {
    return vertex < 40 ? 0 : vertex < 100 ? 1 + (vertex - 40) / 3 : vertex;
  };
  Edges edges;
  for (Vertex vertex = 0; vertex < 100; ++vertex) {
    const bool closes = part_of(vertex + 1) != part_of(vertex);
    edges.emplace_back(vertex, closes ? vertex - (vertex < 40 ? 39 : 2) : vertex + 1);
  }
  const std::vector<Point> points = lay_out(context(), from_edges(150, edges));
  for (Vertex first = 0; first < 150; ++first) {
    Point low = points[first];
    Point high = low;
    for (Vertex other = 0; other < 150; ++other) {
      if (part_of(other) != part_of(first)) continue;
      low = {std::min(low.x, points[other].x), std::min(low.y, points[other].y)};
      high = {std::max(high.x, points[other].x), std::max(high.y, points[other].y)};
    }
    const auto inside = std::ranges::count_if(points, [&](Point at) {
      return at.x >= low.x && at.x <= high.x && at.y >= low.y && at.y <= high.y;
    });
    ASSERT_EQ(inside, first < 40 ? 40 : first < 100 ? 3 : 1) << first;
  }
}

TEST_P(Layout, BodiesAtOnePointDoNotBlowUp) {
  for (const Point& push : pushes(std::vector<Point>(1000, {4, 8}), std::vector<float>(1000, 1))) {
    ASSERT_EQ(distance(push, {0, 0}), 0);
  }
}

TEST_P(Layout, PlantedGroupsComeApart) {
  const std::vector<Point> points = lay_out(context(), generated("planted:6x80"));
  std::size_t at_home = 0;
  for (std::size_t vertex = 0; vertex < points.size(); ++vertex) {
    std::size_t nearest = vertex == 0 ? 1 : 0;
    for (std::size_t other = 0; other < points.size(); ++other) {
      if (other != vertex &&
          distance(points[other], points[vertex]) < distance(points[nearest], points[vertex])) {
        nearest = other;
      }
    }
    at_home += nearest / 80 == vertex / 80 ? 1 : 0;
  }
  EXPECT_GT(at_home, 0.9 * points.size());
}

TEST_P(Layout, AHeavierEdgeIsShorter) {
  const std::vector<Point> points = lay_out(context(), from_edges(3, {{0, 1}, {1, 2}}, {20, 1}));
  EXPECT_LT(2 * distance(points[0], points[1]), distance(points[1], points[2]));
}

TEST_P(Layout, ASeedGivesOnePictureOnAnyNumberOfThreads) {
  const GraphPointer graph = from_edges(6000, random_skewed_edges(6000, 20'000, 1));
  const auto coordinates = [&](unsigned threads, const std::string& seed) {
    const auto own = open_context(threads);
    const Result result = run_on(*own, "layout", graph, {{"iterations", "12"}, {"seed", seed}});
    EXPECT_EQ(number_in(result, "iterations"), 12);
    return result.columns[0].numbers();
  };
  EXPECT_TRUE(coordinates(1, "1") == coordinates(4, "1"));
  EXPECT_FALSE(coordinates(4, "1") == coordinates(4, "2"));
}

TEST_P(Layout, SettlesAndThenFollowsAHeldVertex) {
  const ResidentGraph graph(context(), generated("complete:6"));
  const auto layout = create_layout(context(), graph.undirected(), {});
  while (!layout->settled()) layout->step();
  EXPECT_LT(layout->iterations(), 1000);

  constexpr Point kFar{5000, -3000};
  layout->wake();
  EXPECT_FALSE(layout->settled());
  layout->hold({2, {kFar.x, kFar.y, 0}});
  for (int step = 0; step < 100; ++step) layout->step();
  std::vector<Point> points = download(context(), layout->positions());
  EXPECT_EQ(distance(points[2], kFar), 0);
  EXPECT_LT(distance(points[0], kFar), distance(points[0], {0, 0}));

  layout->release();
  for (int step = 0; step < 100; ++step) layout->step();
  points = download(context(), layout->positions());
  EXPECT_GT(distance(points[2], kFar), 100);
}

TEST_P(Layout, OddWeightsLeaveEveryPositionFinite) {
  const GraphPointer graph =
      from_edges(6, {{0, 1}, {1, 2}, {2, 3}, {3, 4}}, {0, -3, 1e300, 1e-300});
  for (const Point& point : lay_out(context(), graph)) EXPECT_LT(distance(point, {0, 0}), 1e5);
}

WEFT_TEST_ON_EACH_BACKEND(Layout);

}  // namespace
}  // namespace weft::test
