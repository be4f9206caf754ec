// Motifs and frequent patterns with arrows, and in sets of graphs.

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "engine/mining/explain.h"
#include "engine/mining/frequent/growth.h"
#include "engine/mining/labels.h"
#include "engine/mining/motifs/rewire.h"
#include "engine/mining/pattern/notation.h"
#include "engine/mining/pattern/symmetry.h"
#include "tests/mining/mining_test.h"
#include "tests/mining/row_graph.h"

namespace weft::test {
namespace {

/// Every pattern that some connected set of up to `most` rows forms, each under one key.
std::map<Pattern, NamedPattern> patterns_in(const RowGraph& graph, unsigned most) {
  using Chosen = std::set<std::tuple<Vertex, Vertex, std::string>>;
  std::map<Pattern, NamedPattern> patterns;
  std::set<Chosen> sets{{}};
  for (unsigned size = 1; size <= most; ++size) {
    std::set<Chosen> grown;
    for (const Chosen& set : sets) {
      for (const auto& row : graph.rows) {
        Chosen more = set;
        more.insert(row);
        std::vector<Vertex> vertices;
        NamedPattern named{{}, {}, {{"0"}, {"1"}}, {{"0"}, {"1"}}};
        for (const auto& [from, to, label] : more) {
          const unsigned source = number_of(vertices, from);
          named.shape.join(source, number_of(vertices, to), std::stoi(label),
                           graph.directed ? kForward : kEitherWay);
        }
        for (const Vertex vertex : vertices)
          named.shape.labels.push_back(std::stoi(graph.labels[vertex]));
        if (named.shape.edges.size() != size || !named.shape.is_connected() ||
            !grown.insert(more).second)
          continue;
        patterns.emplace(canonical_form(named.shape), named);
      }
    }
    sets = std::move(grown);
  }
  return patterns;
}

std::size_t support_of(const RowGraph& graph, const NamedPattern& pattern) {
  std::vector<std::set<int>> images(pattern.shape.size());
  for (const Map& map : maps_of(graph, pattern)) {
    for (unsigned vertex = 0; vertex < map.size(); ++vertex) {
      images[vertex].insert(graph.parts.empty() ? static_cast<int>(map[vertex])
                                                : graph.parts[map[vertex]]);
    }
  }
  return std::ranges::min(images, {}, &std::set<int>::size).size();
}

RowGraph as_graph(const NamedPattern& pattern, bool directed) {
  RowGraph graph;
  graph.directed = directed;
  for (unsigned vertex = 0; vertex < pattern.shape.size(); ++vertex)
    graph.labels.push_back(pattern.labels_of(vertex)[0]);
  for (const PatternEdge& edge : pattern.shape.edges) {
    const bool back = edge.way == kBackward;
    graph.rows.emplace(back ? edge.to : edge.from, back ? edge.from : edge.to,
                       pattern.labels_of(edge)[0]);
  }
  return graph;
}

class Directed : public MiningTest {
 protected:
  /// Each motif's count against a search for its drawing.
  void expect_census(const RowGraph& graph, unsigned size, bool in_full) {
    const Options options{{"size", std::to_string(size)},
                          {"levels", "true"},
                          {"per-vertex", in_full ? "true" : "false"}};
    const GraphPointer loaded = graph.loaded();
    const Result result = inspect("motifs", loaded, options);
    ASSERT_EQ(result.mined->gallery.size(), size == 3 ? 13 : 199);
    Count total = 0;
    for (const Exhibit& exhibit : result.mined->gallery) {
      total += exhibit.amount;
      if (!in_full && exhibit.amount == 0) continue;
      std::set<std::set<Vertex>> sets;
      for (const Map& map : maps_of(graph, exhibit.pattern, true))
        sets.emplace(map.begin(), map.end());
      EXPECT_EQ(digits_of(exhibit.amount), std::to_string(sets.size())) << exhibit.name;
      if (!in_full) continue;
      std::vector<double> per_vertex(graph.size());
      for (const std::set<Vertex>& set : sets) {
        for (const Vertex vertex : set) ++per_vertex[vertex];
      }
      EXPECT_EQ(find_column(result.columns, exhibit.name)->numbers(), per_vertex) << exhibit.name;
    }
    const Result plain =
        count("motifs", loaded, {{"size", std::to_string(size)}, {"ignore-direction", "true"}});
    EXPECT_EQ(digits_of(total), digits_in(plain, "count"));
  }

  std::map<Pattern, std::size_t> frequent(const RowGraph& graph, Options options) {
    options["edge-label"] = "label";
    const nlohmann::json json =
        nlohmann::json::parse(count("frequent", graph.loaded(), options).json);
    std::map<Pattern, std::size_t> found;
    for (const nlohmann::json& entry : json.at("patterns")) {
      Pattern pattern;
      for (const nlohmann::json& label : entry.at("labels")) pattern.labels.push_back(label == "1");
      for (std::size_t index = 0; index < entry.at("edges").size(); ++index) {
        pattern.join(entry["edges"][index][0], entry["edges"][index][1],
                     entry["edge_labels"][index] == "1", graph.directed ? kForward : kEitherWay);
      }
      EXPECT_TRUE(found.emplace(canonical_form(pattern), entry.at("support")).second);
    }
    return found;
  }
};

TEST_P(Directed, MotifsOfEveryGraphOfFourVertices) {
  for (unsigned code = 1; code < 1U << 12 && !HasFailure(); ++code) {
    RowGraph graph{true, {"0", "0", "0", "0"}, {0, 0, 0, 0}, {}, {}};
    for (unsigned arc = 0; arc < 12; ++arc) {
      if (has_bit(code, arc)) graph.rows.emplace(arc / 3, (arc / 3 + 1 + arc % 3) % 4, "0");
    }
    SCOPED_TRACE(code);
    for (const unsigned size : {3, 4}) expect_census(graph, size, false);
  }
}

TEST_P(Directed, MotifsOfSeededGraphs) {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    const RowGraph graph = random_row_graph(8 + seed, 0.7 - 0.1 * seed, seed, true);
    for (const unsigned size : {3, 4}) expect_census(graph, size, true);
  }
}

TEST_P(Directed, TriadsHaveTheNamesOfTheCensus) {
  for (const auto& [name, arcs] :
       std::map<std::string, Edges>{{"012", {{0, 1}}},
                                    {"102", {{0, 1}, {1, 0}}},
                                    {"021D", {{0, 1}, {0, 2}}},
                                    {"021U", {{1, 0}, {2, 0}}},
                                    {"111D", {{0, 1}, {1, 0}, {2, 0}}},
                                    {"111U", {{0, 1}, {1, 0}, {0, 2}}},
                                    {"120D", {{0, 1}, {1, 0}, {2, 0}, {2, 1}}},
                                    {"120U", {{0, 1}, {1, 0}, {0, 2}, {1, 2}}}}) {
    const nlohmann::json census = nlohmann::json::parse(
        count("motifs", from_edges(3, arcs, {}, true), {{"size", "3"}}).json)["census"];
    ASSERT_EQ(census.size(), 16);
    for (const auto& [triad, number] : census.items())
      EXPECT_EQ(number, triad == name ? 1 : 0) << name;
  }
  EXPECT_EQ(find_directed_motif("bi-fan")->name, "id204");
  EXPECT_EQ(find_directed_motif("bi-parallel")->name, "id904");
}

TEST_P(Directed, FrequentPatternsAgreeWithBruteForce) {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    SCOPED_TRACE(seed);
    const unsigned parts = seed % 3 == 0 ? 1 : 4;
    const RowGraph graph = random_row_graph(parts == 1 ? 7 : 16, 0.45, seed, seed % 3 != 1,
                                            1 + seed % 2, 1 + seed / 6, parts);
    const std::map<Pattern, NamedPattern> all = patterns_in(graph, 3);
    std::map<Pattern, std::size_t> expected;
    for (const auto& [key, pattern] : all) {
      if (const std::size_t support = support_of(graph, pattern); support >= 2)
        expected[key] = support;
    }
    EXPECT_EQ(frequent(graph, {{"support", "2"}}), expected);
    for (const std::string thinning : {"closed", "maximal"}) {
      std::map<Pattern, std::size_t> left = expected;
      std::erase_if(left, [&](const auto& small) {
        return std::ranges::any_of(expected, [&](const auto& large) {
          return large.first.edges.size() > small.first.edges.size() &&
                 (thinning == "maximal" || large.second == small.second) &&
                 !maps_of(as_graph(all.at(large.first), graph.directed), all.at(small.first))
                      .empty();
        });
      });
      EXPECT_EQ(frequent(graph, {{"support", "2"}, {thinning, "true"}}), left) << thinning;
    }
  }
}

// With no room for its lists of maps, a set is mined as one graph is.
TEST_P(Directed, ASetGivesTheSameLatticeFromMapsAndFromImages) {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    SCOPED_TRACE(seed);
    const GraphPointer graph =
        random_row_graph(28, 0.5, seed, seed % 2 == 0, 1 + seed / 2, 1 + seed % 3, 4).loaded();
    const ResidentGraph resident(context(), graph);
    const GraphSet set = graph_set_of(*graph).value_or(GraphSet());
    const auto labels =
        std::make_shared<const Labels>(choose_labels(*graph, {}, "label", "label", Arrows::kApart));
    const auto steps_within = [&](std::size_t map_bytes) {
      const FrequentPatterns found =
          find_frequent_patterns(context(), resident, labels, &set, 2, 6, {}, map_bytes);
      std::vector<std::pair<Pattern, std::uint32_t>> steps;
      for (const auto& [key, child, renumbering] : found.lattice.transitions) {
        if (key.parent == Transition::kNoPattern) continue;
        const Pattern grown = grown_by(found.lattice.patterns[key.parent], key);
        std::vector<unsigned> order(grown.size());
        for (unsigned vertex = 0; vertex < grown.size(); ++vertex) {
          const bool is_new = vertex == found.lattice.patterns[key.parent].size();
          order[renumbering[is_new ? Transition::kNewVertex : vertex]] = vertex;
        }
        EXPECT_EQ(grown.reordered(order), found.lattice.patterns[child]);
        steps.emplace_back(grown, child);
      }
      return std::tuple(found.lattice.patterns, found.supports, found.graphs, steps);
    };
    const auto from_maps = steps_within(kMostMapBytes);
    EXPECT_GT(std::get<0>(from_maps).size(), 5U);
    EXPECT_TRUE(from_maps == steps_within(0));
  }
}

TEST_P(Directed, EachSetOfArcsIsListedOnceAndInOrder) {
  const RowGraph graph = random_row_graph(6, 0.5, 3, true);
  const GraphPointer loaded = graph.loaded();
  const Result result =
      run("frequent", loaded, {{"support", "1"}, {"max-edges", "4"}, {"levels", "true"}});
  const Listing& listing = *result.mined->listing;
  const std::vector<Path> rows = rows_of(context(), listing, 5);
  EXPECT_TRUE(std::is_sorted(rows.begin(), rows.end()));
  std::set<std::set<std::pair<Vertex, Vertex>>> listed;
  for (const Path& row : rows) {
    const auto arcs = arcs_of(*loaded, listing.query, row.row());
    EXPECT_TRUE(listed.emplace(arcs.begin(), arcs.end()).second);
  }
  std::set<std::set<std::pair<Vertex, Vertex>>> expected;
  for (const auto& [key, pattern] : patterns_in(graph, 4)) {
    for (const Map& map : key.edges.size() == 4 ? maps_of(graph, pattern) : std::vector<Map>()) {
      std::set<std::pair<Vertex, Vertex>> arcs;
      for (const auto& [from, to, label] : as_graph(pattern, true).rows)
        arcs.emplace(map[from], map[to]);
      expected.insert(arcs);
    }
  }
  EXPECT_EQ(listed, expected);

  // A prefix tells the two arcs of a mutual pair apart.
  const ResidentGraph resident(context(), loaded);
  Counter counter(context(), resident);
  for (const Path& start : rows_of(context(), listing, 2)) {
    Query narrowed = listing.query;
    narrowed.prefix = start;
    EXPECT_EQ(rows_of(context(), build_listing(context(), resident, counter, narrowed, {}), 2),
              std::vector{start});
  }
}

TEST_P(Directed, PatternsOfTwentyFourEdgesAreFoundAndListed) {
  Edges edges;
  std::vector<std::string> parts(50, "x");
  for (Vertex vertex = 0; vertex < 24; ++vertex)
    edges.insert(edges.end(), {{vertex, vertex + 1}, {25 + vertex, 26 + vertex}});
  std::fill_n(parts.begin(), 25, "y");
  Graph graph = *from_edges(50, edges, {}, true);
  graph.attributes = {column_of("graph", parts)};
  const auto set = std::make_shared<const Graph>(graph);
  const Result result =
      run("frequent", set, {{"support", "2"}, {"max-edges", "24"}, {"closed", "true"}});
  ASSERT_EQ(result.mined->gallery.size(), 1);
  EXPECT_EQ(result.mined->gallery[0].pattern.shape.size(), 25);
  const std::vector<std::string> lines = saved_lines(result, set);
  ASSERT_EQ(lines.size(), 3);
  EXPECT_THAT(lines[1], testing::AllOf(testing::StartsWith("0,"), testing::HasSubstr(",24")));
  EXPECT_EQ(nlohmann::json::parse(count("match", set, {{"pattern", "a->b->c"}}).json)["by_graph"],
            nlohmann::json({{"x", 23}, {"y", 23}}));
}

WEFT_TEST_ON_EACH_BACKEND(Directed);

TEST(Rewiring, KeepsEachVertexItsArcsInAndOutAndItsMutualPairs) {
  const GraphPointer graph = random_row_graph(30, 0.25, 1, true).loaded();
  const Labels labels = choose_labels(*graph, {}, "", "", Arrows::kByPair);
  const WayLists other =
      rewired({labels.lists, labels.ways}, 1, create_host_context(1)->progress());
  const Adjacency lists{other.lists.view()};
  EXPECT_NE(other.lists, labels.lists);
  for (Vertex vertex = 0; vertex < 30; ++vertex) {
    const auto own = [&](const SharedArray<Ways>& ways) {
      return std::multiset(ways.begin() + lists.begin(vertex), ways.begin() + lists.end(vertex));
    };
    EXPECT_EQ(own(other.ways), own(labels.ways));
    const std::span<const Vertex> neighbours = lists.neighbours(vertex);
    EXPECT_TRUE(std::ranges::adjacent_find(neighbours, std::greater_equal()) == neighbours.end());
    for (const Offset arc : lists.arcs(vertex)) {
      EXPECT_EQ(other.ways[lists.arc_between(lists.targets[arc], vertex)], turned(other.ways[arc]));
    }
  }
}

}  // namespace
}  // namespace weft::test
