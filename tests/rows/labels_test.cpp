#include <nlohmann/json.hpp>
#include <random>
#include <set>

#include "tests/rows/session_test.h"

namespace weft::test {
namespace {

using Rows = std::set<std::tuple<Vertex, Vertex, char>>;
using Shape = std::vector<std::tuple<unsigned, unsigned, char>>;
constexpr Vertex kVertices = 8;

/// Every one-to-one map under which each edge of the shape has a row with its label.
double count_maps(const Rows& rows, const Shape& shape, unsigned size, std::vector<Vertex>& map) {
  const auto has_row = [&](const auto& edge) {
    const auto [from, to, label] = edge;
    return rows.contains({map[from], map[to], label}) || rows.contains({map[to], map[from], label});
  };
  if (map.size() == size) return std::ranges::all_of(shape, has_row) ? 1 : 0;
  double count = 0;
  for (Vertex vertex = 0; vertex < kVertices; ++vertex) {
    if (std::ranges::count(map, vertex) != 0) continue;
    map.push_back(vertex);
    count += count_maps(rows, shape, size, map);
    map.pop_back();
  }
  return count;
}

using EdgeLabels = SessionTest;

TEST_P(EdgeLabels, MatchAnyOfTheRowsOfAnEdge) {
  const std::vector<Edges> shapes{{{0, 1}},
                                  {{0, 1}, {1, 2}},
                                  {{0, 1}, {0, 2}, {1, 2}},
                                  {{0, 1}, {0, 2}, {0, 3}},
                                  {{0, 1}, {1, 2}, {0, 3}, {2, 3}},
                                  {{0, 1}, {0, 2}, {1, 2}, {0, 3}, {1, 3}, {2, 3}}};
  for (unsigned seed = 0; seed < 60; ++seed) {
    std::mt19937 random(seed);
    Rows rows;
    std::string table = "source,target,kind\n";
    for (int row = 0; row < 50; ++row) {
      const Vertex from = random() % kVertices;
      const Vertex to = random() % kVertices;
      const auto label = static_cast<char>('p' + random() % 3);
      rows.emplace(from, to, label);
      table += std::to_string(from) + ',' + std::to_string(to) + ',' + label + '\n';
    }
    Shape shape;
    std::string pattern;
    for (const auto& [from, to] : shapes[seed % shapes.size()]) {
      const auto label = static_cast<char>('p' + random() % 2);
      shape.emplace_back(from, to, label);
      pattern += (pattern.empty() ? "v" : ", v") + std::to_string(from) + "-[" + label + "]-v" +
                 std::to_string(to);
    }
    std::vector<Vertex> map;
    EXPECT_EQ(
        number_in(run(open_text(table), "match", {{"pattern", pattern}, {"edge-label", "kind"}}),
                  "embeddings"),
        count_maps(rows, shape, std::get<1>(shape.back()) + 1, map))
        << seed << ": " << pattern;
  }
}

TEST_P(EdgeLabels, OfEveryRowCountTowardsFrequentPatterns) {
  // Three paths, whose first edges are both p and q.
  const State paths = open_text(
      "source,target,kind\na,b,p\nb,a,q\nb,c,r\nd,e,p\ne,d,q\ne,f,r\ng,h,p\nh,g,q\nh,i,r\n");
  // p, q and r alone, then p and q each before r. No path takes one edge twice.
  const Result result =
      run(paths, "frequent", {{"support", "3"}, {"max-edges", "3"}, {"edge-label", "kind"}});
  EXPECT_EQ(nlohmann::json::parse(result.json).at("patterns").size(), 5) << result.json;
}

WEFT_TEST_ON_EACH_BACKEND(EdgeLabels);

}  // namespace
}  // namespace weft::test
