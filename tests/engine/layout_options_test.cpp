#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <ranges>

#include "engine/core/hash.h"
#include "engine/layout/force_layout.h"
#include "engine/layout/overlap.h"
#include "engine/layout/space_tree.h"
#include "tests/engine/analysis_test.h"

namespace weft::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;
using Places = std::vector<Point3>;

class LayoutOptions : public AnalysisTest {
 protected:
  Places places_in(const Result& result) {
    Places places(result.columns[0].size(), Point3{0, 0, 0});
    for (const Column& column : result.columns) {
      const std::vector<double> values = column.numbers();
      const auto axis = column.name == "x"   ? &Point3::x
                        : column.name == "y" ? &Point3::y
                                             : &Point3::z;
      for (std::size_t vertex = 0; vertex < places.size(); ++vertex) {
        places[vertex].*axis = static_cast<float>(values[vertex]);
      }
    }
    return places;
  }

  Places lay_out(const GraphPointer& graph, const Options& options) {
    return places_in(run("layout", graph, options));
  }
};

/// Vertices with no edges, and two attributes.
GraphPointer with_pairs(const char* first, const char* second,
                        const std::vector<std::pair<std::string, std::string>>& values) {
  auto graph = std::make_shared<Graph>(*from_edges(static_cast<Vertex>(values.size()), {}));
  const auto ones = std::views::keys(values);
  const auto others = std::views::values(values);
  graph->attributes = {column_of(first, {ones.begin(), ones.end()}),
                       column_of(second, {others.begin(), others.end()})};
  return graph;
}

/// The mean distance within groups of `size` consecutive vertices, against that between groups.
double tightness(const Places& at, std::size_t size) {
  double sums[2] = {};
  double pairs[2] = {};
  for (std::size_t first = 0; first < at.size(); ++first) {
    for (std::size_t second = 0; second < first; ++second) {
      const int within = first / size == second / size ? 1 : 0;
      sums[within] += norm(at[first] - at[second]);
      ++pairs[within];
    }
  }
  return (sums[1] / pairs[1]) / (sums[0] / pairs[0]);
}

TEST_P(LayoutOptions, TheTreeInSpaceApproximatesAllPairsRepulsion) {
  for (const std::size_t count : {2, 9, 33, 2001}) {
    Places points;
    std::vector<float> masses;
    for (std::size_t index = 0; index < count; ++index) {
      const auto width = static_cast<float>(500 << (2 * (index % 3)));
      points.push_back(
          width * Point3{1 + random_unit(1, index), random_unit(2, index), random_unit(4, index)});
      masses.push_back(index % 50 == 0 ? 200 : 1 + 5 * random_unit(3, index));
    }
    const Places actual = download(
        context(), repel_in_space(context(), upload(context(), points), upload(context(), masses)));
    double error = 0;
    for (std::size_t index = 0; index < count; ++index) {
      Point3 exact{0, 0, 0};
      for (std::size_t other = 0; other < count; ++other) {
        const Point3 apart = points[index] - points[other];
        if (other != index) exact = exact + masses[other] / dot(apart, apart) * apart;
      }
      error += norm(actual[index] - exact) / norm(exact);
    }
    EXPECT_LT(error / count, 0.015) << count << " bodies";
  }
}

TEST_P(LayoutOptions, FourVerticesThatAreAllJoinedMakeARegularTetrahedron) {
  const Places at = lay_out(generated("complete:4"),
                            {{"dimensions", "3"}, {"iterations", "400"}, {"forceatlas2", "true"}});
  // Each spring's pull and gravity balance the push: side + 0.04 * 4 * side / 4 = 10 * 16 / side.
  const double side = std::sqrt(160 / 1.04);
  for (std::size_t first = 0; first < 4; ++first) {
    for (std::size_t second = 0; second < first; ++second) {
      EXPECT_NEAR(norm(at[first] - at[second]), side, 0.02);
    }
  }
}

TEST_P(LayoutOptions, GravityAndWeightsSetTheLengthOfAnEdge) {
  for (const double gravity : {0.01, 1.0, 50.0}) {
    const Places at = lay_out(
        generated("path:2"),
        {{"gravity", std::to_string(gravity)}, {"iterations", "400"}, {"forceatlas2", "true"}});
    EXPECT_NEAR(norm(at[0] - at[1]), std::sqrt(40 / (1 + 0.04 * gravity)), 0.02) << gravity;
  }
  for (const char* const forceatlas2 : {"false", "true"}) {
    const auto ratio = [&](const char* influence) {
      const Places at = lay_out(
          from_edges(3, {{0, 1}, {1, 2}}, {4, 1}),
          {{"weight-influence", influence}, {"iterations", "400"}, {"forceatlas2", forceatlas2}});
      return norm(at[1] - at[2]) / norm(at[0] - at[1]);
    };
    EXPECT_NEAR(ratio("0"), 1, 0.01);
    EXPECT_GT(ratio("1"), 1.25);
    EXPECT_GT(ratio("2"), 1.25 * ratio("1"));
  }
}

TEST_P(LayoutOptions, TheDefaultPartsGroupsOfUnevenSizesThatForceAtlas2Blurs) {
  std::vector<Vertex> group_of;
  Edges edges;
  std::uint64_t draws = 0;
  for (Vertex group = 0; group < 60; ++group) {
    const auto first = static_cast<Vertex>(group_of.size());
    const Vertex size = 25 + 600 / (group + 1);
    group_of.resize(first + size, group);
    for (Vertex edge = 0; edge < 8 * size; ++edge)
      edges.emplace_back(first + edge % size, first + random_bits(1, draws++) % size);
  }
  const auto count = static_cast<Vertex>(group_of.size());
  for (Vertex edge = 0; edge < 2 * count; ++edge)
    edges.emplace_back(edge % count, random_bits(2, draws++) % count);
  const auto share_of_own = [&](const Options& options) {
    const Places at = lay_out(from_edges(count, edges), options);
    std::vector<Vertex> order(count);
    std::iota(order.begin(), order.end(), 0);
    double own = 0;
    for (Vertex vertex = 0; vertex < count; vertex += 10) {
      std::ranges::partial_sort(order, order.begin() + 11, {},
                                [&](Vertex other) { return norm(at[other] - at[vertex]); });
      own += static_cast<double>(
          std::count_if(order.begin() + 1, order.begin() + 11,
                        [&](Vertex other) { return group_of[other] == group_of[vertex]; }));
    }
    return own / count;
  };
  EXPECT_GT(share_of_own({}), 0.95);
  EXPECT_LT(share_of_own({{"forceatlas2", "true"}}), 0.9);
}

TEST_P(LayoutOptions, LinLogDrawsClustersTighter) {
  const GraphPointer graph = generated("planted:5x40");
  for (const char* const dimensions : {"2", "3"}) {
    const double linear =
        tightness(lay_out(graph, {{"dimensions", dimensions}, {"forceatlas2", "true"}}), 40);
    EXPECT_LT(linear, 0.7);
    EXPECT_LT(tightness(lay_out(graph, {{"dimensions", dimensions}, {"linlog", "true"}}), 40),
              0.7 * linear);
  }
}

TEST_P(LayoutOptions, PinnedVerticesStayWhileTheOthersMove) {
  const ResidentGraph graph(context(), generated("grid:5x5"));
  for (const unsigned dimensions : {2U, 3U}) {
    const auto layout = create_layout(context(), graph.undirected(),
                                      {{.dimensions = dimensions, .forceatlas2 = true}});
    const auto after_steps = [&](Vertex vertex) {
      for (int step = 0; step < 60; ++step) layout->step();
      const Point at = download(context(), layout->positions())[vertex];
      return Point3{at.x, at.y,
                    dimensions == 3 ? download(context(), layout->depths())[vertex] : 7};
    };
    const Point3 far{900, 900, 7};
    layout->pin({{0, far}, {24, {-900, -900, 7}}});
    EXPECT_EQ(norm(after_steps(0) - far), 0);
    EXPECT_GT(after_steps(1).x, 100);
    layout->pin({});
    EXPECT_GT(norm(after_steps(0) - far), 500);
  }
}

TEST_P(LayoutOptions, ALayoutThatGoesOnFromAnUnfinishedOneReachesTheSameRest) {
  const ResidentGraph graph(context(), generated("planted:8x150"));
  const auto first = create_layout(context(), graph.undirected(), {});
  while (first->iterations() < 50) first->step();
  const auto second =
      create_layout(context(), graph.undirected(), {{}, download(context(), first->positions())});
  const auto radius_at_rest = [this](ForceLayout& layout) {
    while (!layout.settled()) layout.step();
    double total = 0;
    for (const Point at : download(context(), layout.positions())) total += norm(at);
    return total;
  };
  EXPECT_NEAR(radius_at_rest(*second) / radius_at_rest(*first), 1, 0.005);
  EXPECT_GT(second->iterations(), 50);
}

TEST(Overlap, NoDiscIsLeftOnAnotherAndFreeOnesStay) {
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    std::vector<Point> centres{{1000, 1000}};
    std::vector<float> radii{1};
    for (std::size_t index = 1; index < 400; ++index) {
      const auto width = static_cast<float>(index % 3 * 20 * seed);  // a third at one point
      centres.push_back(width *
                        Point{random_unit(seed, 3 * index), -random_unit(seed, 3 * index + 1)});
      radii.push_back(index % 100 == 0 ? 15 : 0.5F + random_unit(seed, 3 * index + 2));
    }
    const std::vector<Point> before = centres;
    separate_discs(centres, radii, {3}, Progress());
    EXPECT_EQ(norm(centres[0] - before[0]) + norm(centres[3] - before[3]), 0);
    for (std::size_t first = 0; first < centres.size(); ++first) {
      ASSERT_LT(norm(centres[first] - before[first]), 80);
      for (std::size_t second = 0; second < first; ++second) {
        ASSERT_GT(norm(centres[first] - centres[second]), 0.9999 * (radii[first] + radii[second]));
      }
    }
  }
}

TEST_P(LayoutOptions, VerticesAtOnePlaceAreParted) {
  const GraphPointer graph = with_pairs("x", "y", {{"0", "0"}, {"0", "0"}, {"9", "9"}});
  const Places at = lay_out(graph, {{"method", "columns"}, {"no-overlap", "true"}});
  EXPECT_GT(norm(at[0] - at[1]), 0.1);
  EXPECT_EQ(norm(at[2] - Point3{9, 9, 0}), 0);
}

TEST_P(LayoutOptions, ExtremeCoordinatesStayFinite) {
  for (const GraphPointer& graph :
       {with_pairs("x", "y", {{"1e-30", "0"}, {"1e-30", "0"}, {"2e-30", "1e-30"}}),
        with_pairs("x", "y", {{"9e14", "0"}, {"9e14", "0"}, {"9e14", "1e-9"}})}) {
    for (const Point3 place : lay_out(graph, {{"method", "columns"}, {"no-overlap", "true"}})) {
      EXPECT_TRUE(std::isfinite(norm(place)));
    }
  }
}

TEST_P(LayoutOptions, ARingOnACircleIsARegularPolygon) {
  Edges edges;
  for (Vertex vertex = 0; vertex < 11; ++vertex) edges.emplace_back(vertex, (vertex + 4) % 11);
  const Places at = lay_out(from_edges(11, edges), {{"method", "circle"}});
  for (const auto& [from, to] : edges) {
    EXPECT_NEAR(norm(at[from] - at[to]) / norm(at[0]), 2 * std::sin(std::numbers::pi / 11), 1e-4);
  }
}

TEST_P(LayoutOptions, EachGroupHasADiscToItself) {
  const Places at = lay_out(generated("planted:5x40"), {{"method", "groups"}});
  for (std::size_t group = 0; group < 5; ++group) {
    Point3 centre{0, 0, 0};
    for (std::size_t member = 0; member < 40; ++member)
      centre = centre + at[40 * group + member] / 40;
    std::vector<std::pair<float, std::size_t>> nearest;
    for (const Point3 place : at) nearest.emplace_back(norm(place - centre), nearest.size() / 40);
    std::ranges::sort(nearest);
    for (std::size_t rank = 0; rank < 40; ++rank) ASSERT_EQ(nearest[rank].second, group);
  }
  const GraphPointer teams =
      with_pairs("team", "age", {{"a", "1"}, {"b", "1"}, {"a", "1"}, {"b", "1"}});
  const Places two = lay_out(teams, {{"method", "groups"}, {"group-column", "team"}});
  EXPECT_LT(norm(two[0] - two[2]), norm(two[0] - two[1]));
}

TEST_P(LayoutOptions, AMapIsMercatorsAndAGlobeKeepsAngles) {
  const GraphPointer graph =
      with_pairs("Lat", "lon", {{"0", "170"}, {"45", "-170"}, {"0", "-100"}, {"", "175"}});
  const Result result = run("layout", graph, {{"method", "map"}});
  const Places at = places_in(result);
  EXPECT_EQ(at[1].x - at[0].x, 20);  // across the date line
  EXPECT_NEAR(at[1].y, 50.499, 1e-3);
  EXPECT_LT(at[3].y, 0);
  EXPECT_THAT(result.warnings, testing::ElementsAre(HasSubstr("1 vertex with no")));

  const Places globe = lay_out(graph, {{"method", "map"}, {"dimensions", "3"}});
  EXPECT_NEAR(dot(globe[0], globe[2]), 0, 0.01);
  EXPECT_NEAR(norm(globe[1]), norm(globe[0]), 1e-3);
  EXPECT_NEAR(globe[1].y / norm(globe[1]), std::sqrt(0.5), 1e-5);
}

TEST_P(LayoutOptions, SayWhatIsWrongWithThem) {
  const GraphPointer graph = with_pairs("name", "height", {{"a", "180"}, {"b", "2"}});
  const auto refuses = [&](const Options& options, const char* words) {
    EXPECT_THAT([&] { run("layout", graph, options); }, ThrowsMessage<Error>(HasSubstr(words)));
  };
  refuses({{"method", "map"}}, "no attribute named longitude");
  refuses({{"method", "map"}, {"x-column", "height"}, {"y-column", "height"}},
          "180, which is no latitude");
  refuses({{"method", "columns"}, {"x-column", "name"}}, "'name' holds no numbers");
  refuses({{"method", "columns"}, {"x-column", "age"}}, "no vertex column 'age'");
  refuses({{"method", "circle"}, {"dimensions", "3"}}, "--dimensions does not go with");
  refuses({{"no-overlap", "true"}, {"dimensions", "3"}}, "needs two dimensions");
}

TEST_P(LayoutOptions, TakeGraphsWithNextToNothingInThem) {
  for (const Vertex count : {0, 1, 2}) {
    for (const Options& options :
         {Options{{"method", "circle"}}, Options{{"method", "groups"}},
          Options{{"dimensions", "3"}, {"linlog", "true"}}, Options{{"no-overlap", "true"}},
          Options{{"method", "columns"}, {"x-column", "degree"}, {"y-column", "degree"}}}) {
      const Places at = lay_out(from_edges(count, {}), options);
      ASSERT_EQ(at.size(), count);
      for (const Point3 place : at) EXPECT_TRUE(std::isfinite(norm(place)));
    }
  }
}

TEST(LayoutPlans, SurviveAsRequests) {
  const LayoutPlan plan{7,      30,     LayoutMethod::kMap, 3, true, 0.3, 2.5, true, "team",
                        "east", "north"};
  EXPECT_EQ(read_layout_plan(layout_request(plan)), plan);
  EXPECT_EQ(read_layout_plan(find_analysis("layout").default_request()), LayoutPlan());
}

WEFT_TEST_ON_EACH_BACKEND(LayoutOptions);

}  // namespace
}  // namespace weft::test
