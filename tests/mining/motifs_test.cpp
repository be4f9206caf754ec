#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "engine/mining/explain.h"
#include "engine/mining/motifs/rewire.h"
#include "tests/mining/mining_test.h"

namespace weft::test {
namespace {

class Motifs : public MiningTest {};

nlohmann::json counts_in(const Result& result) {
  return nlohmann::json::parse(result.json).at("counts");
}

TEST(MotifShapes, AreAllTheConnectedGraphs) {
  std::set<Pattern> forms;
  for (const Motif& motif : all_motifs()) {
    EXPECT_TRUE(motif.shape.is_connected());
    forms.insert(least_form(motif.shape));
  }
  EXPECT_EQ(forms.size(), 1 + 1 + 2 + 6 + 21);
}

TEST_P(Motifs, RandomGraphsMatchBruteForceAtEveryVertex) {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    const SmallGraph small = random_small_graph(14, 0.15 + 0.14 * seed, seed);
    for (const unsigned size : {3, 4, 5}) {
      const Result result = run("motifs", small.loaded(), {{"size", std::to_string(size)}});
      const std::vector<const Motif*> motifs = motifs_of_size(size);
      for (std::size_t index = 0; index < motifs.size(); ++index) {
        const std::string name(motifs[index]->name);
        SCOPED_TRACE(name + " with seed " + std::to_string(seed));
        std::set<std::set<Vertex>> sets;
        for (const auto& map : all_maps(small, motifs[index]->shape, true))
          sets.emplace(map.begin(), map.end());
        EXPECT_EQ(counts_in(result)[name], sets.size());
        if (size == 5) continue;
        std::vector<double> per_vertex(small.labels.size());
        for (const std::set<Vertex>& set : sets) {
          for (const Vertex vertex : set) ++per_vertex[vertex];
        }
        EXPECT_EQ(result.columns.at(index).numbers(), per_vertex);
      }
    }
  }
}

// Hubs make the closed forms renumber the graph, hash their wedges and use rows of several words.
TEST_P(Motifs, LargeClosedFormsAgreeWithASearch) {
  Edges edges = random_skewed_edges(400, 700, 8);
  for (Vertex spoke = 0; spoke < 75; ++spoke) {
    edges.insert(edges.end(), {{399, 2 * spoke}, {2 * spoke, 2 * spoke + 2}});
  }
  const GraphPointer graph = from_edges(400, edges);
  const ResidentGraph resident(context(), graph);
  const std::vector<Count> census = Counter(context(), resident).census(5, {});
  for (std::size_t index = 0; index < census.size(); ++index) {
    const Motif& motif = *motifs_of_size(5)[index];
    const Query query = pattern_query(with_letters(motif.shape), true);
    const Search search(context(), resident, query);
    EXPECT_EQ(
        digits_of(census[index]),
        digits_of(
            count_levels(context(), search, forecast_levels(context(), search, 1), {}).back()))
        << motif.name;
  }
}

// Alone, these take a quicker way than in a census: tables that a GPU may fill in several passes.
TEST_P(Motifs, LargePatternsOnSquaresAgreeWithASearch) {
  for (const GraphPointer& graph :
       {generated("rmat:8"), random_small_graph(60, 0.55, 1).loaded(), generated("planted:9x50")}) {
    const ResidentGraph resident(context(), graph);
    for (const char* name : {"4-cycle", "house", "banner"}) {
      const Query query = pattern_query(with_letters(find_motif(name)->shape), false);
      const Search search(context(), resident, query);
      EXPECT_EQ(
          digits_of(Counter(context(), resident).matches(query, {})),
          digits_of(
              count_levels(context(), search, forecast_levels(context(), search, 1), {}).back()))
          << name;
    }
  }
}

// The GPU counts a hub's wedges one way in a graph of many thousand vertices, and another way in
// one of many more.
TEST_P(Motifs, FourCyclesAroundHubsArePairsOfWedges) {
  for (const Vertex size : {30'000, 300'000}) {
    const GraphPointer graph = from_edges(size, random_skewed_edges(size, 60'000, size));
    const GraphView view = graph->undirected.view();
    std::uint64_t pairs = 0;
    std::vector<Vertex> wedges_to(size);
    for (Vertex start = 0; start < size; ++start) {
      std::vector<Vertex> ends;
      for (Offset arc = view.begin(start); arc < view.end(start); ++arc) {
        const Vertex middle = view.targets[arc];
        ends.insert(ends.end(), view.targets + view.begin(middle), view.targets + view.end(middle));
      }
      for (const Vertex end : ends) pairs += end > start ? wedges_to[end]++ : 0;
      for (const Vertex end : ends) wedges_to[end] = 0;
    }
    ASSERT_GT(pairs, 0);
    // A cycle has two diagonals.
    EXPECT_EQ(digits_in(count("match", graph, {{"pattern", "4-cycle"}}), "count"),
              std::to_string(pairs / 2));
  }
}

// A warp shares the rows of a link as wide as this hub's.
TEST_P(Motifs, LargeWheelHasItsClosedForms) {
  constexpr Vertex kRim = 1500;
  Edges edges;
  for (Vertex spoke = 0; spoke < kRim; ++spoke) {
    edges.insert(edges.end(),
                 {{kRim, spoke}, {spoke, (spoke + 1) % kRim}, {spoke, (spoke + 2) % kRim}});
  }
  const auto counts = counts_in(count("motifs", from_edges(kRim + 1, edges), {{"size", "5"}}));
  // The hub with four in a row, and with three in a row and any vertex that is joined to none of
  // them.
  EXPECT_EQ(counts["almost-5-clique"], kRim);
  EXPECT_EQ(counts["tailed-4-clique"], kRim * (kRim - 7));
  EXPECT_EQ(counts["5-clique"], 0);
}

// The hubs' links are wide and nearly empty.
TEST_P(Motifs, LargeBookHasItsClosedForms) {
  constexpr Vertex kPages = 2000;
  Edges edges{{0, 1}};
  for (Vertex page = 2; page < kPages + 2; ++page)
    edges.insert(edges.end(), {{0, page}, {1, page}});
  const Result result = count("motifs", from_edges(kPages + 2, edges), {{"size", "5"}});
  EXPECT_EQ(digits_in(result, "book"), digits_of(binomial(kPages, 3)));
  EXPECT_EQ(digits_in(result, "4-star"), digits_of(2 * binomial(kPages, 4)));
  EXPECT_EQ(digits_in(result, "count"), digits_of(binomial(kPages, 3) + 2 * binomial(kPages, 4)));
}

TEST(Counts, NeverGoBelowZero) {
  EXPECT_EQ(digits_of(subtract_counts(7, 7)), "0");
  EXPECT_THROW(subtract_counts(7, 8), std::logic_error);
}

TEST_P(Motifs, KarateHasItsCensus) {
  EXPECT_EQ(counts_in(count("motifs", karate(), {})), nlohmann::json({{"3-star", 1098},
                                                                      {"4-path", 681},
                                                                      {"tailed-triangle", 452},
                                                                      {"4-cycle", 36},
                                                                      {"diamond", 85},
                                                                      {"4-clique", 11}}));
}

TEST_P(Motifs, LargeStarPasses64Bits) {
  Edges star;
  for (Vertex leaf = 1; leaf <= 200'000; ++leaf) star.emplace_back(0, leaf);
  const Result result = count("motifs", from_edges(200'001, star), {{"size", "5"}});
  EXPECT_EQ(digits_in(result, "4-star"), "66664666684999950000");  // 200,000 choose 4
  EXPECT_EQ(digits_in(result, "count"), digits_in(result, "4-star"));
}

TEST_P(Motifs, TheListHoldsEachSetOnceWithItsMotif) {
  const GraphPointer graph = random_small_graph(13, 0.4, 9).loaded();
  for (const char* order : {"file", "degree"}) {
    const Result result =
        run("motifs", graph, {{"size", "5"}, {"levels", "true"}, {"order", order}});
    nlohmann::json counts = counts_in(result);
    std::set<std::set<Vertex>> sets;
    for (const Path& row : rows_of(context(), *result.mined->listing, 5)) {
      EXPECT_TRUE(sets.emplace(row.vertices.begin(), row.vertices.end()).second);
      nlohmann::json& left = counts.at(pattern_name(result.mined->query, row.row()));
      left = left.get<int>() - 1;
    }
    EXPECT_THAT(counts, testing::Each(0));
    EXPECT_EQ(saved_lines(result, graph).size(), 1 + sets.size());
  }
}

TEST_P(Motifs, CommunitiesHaveMoreTrianglesThanTheirRewirings) {
  const Options options{{"size", "3"}, {"rewirings", "30"}};
  const Result result = count("motifs", generated("planted:4x30"), options);
  const auto json = nlohmann::json::parse(result.json);
  EXPECT_GT(json["z_scores"]["triangle"], 5);
  // The degrees fix the number of wedges, open or closed.
  EXPECT_NEAR(json["z_scores"]["wedge"], -json["z_scores"]["triangle"].get<double>(), 1e-6);
  EXPECT_EQ(count("motifs", generated("planted:4x30"), options).json, result.json);
  EXPECT_EQ(digits_in(count("motifs", generated("complete:6"), options), "z_scores"),
            "{\"wedge\":null");
}

WEFT_TEST_ON_EACH_BACKEND(Motifs);

TEST(Rewiring, KeepsDegreesAndReachesEachGraphEquallyOften) {
  // Six vertices of degree 2 make 70 graphs: 60 hexagons, and 10 pairs of triangles.
  const GraphPointer hexagon = from_edges(6, {{0, 1}, {1, 2}, {2, 3}, {3, 4}, {4, 5}, {5, 0}});
  const auto host = create_host_context(1);
  std::map<std::vector<Vertex>, int> seen;
  for (std::uint64_t seed = 0; seed < 3500; ++seed) {
    const Csr other = rewired({hexagon->undirected, {}}, seed, host->progress()).lists;
    ASSERT_EQ(other.offsets, hexagon->undirected.offsets);
    ++seen[{other.targets.begin(), other.targets.end()}];
  }
  EXPECT_EQ(seen.size(), 70);
  for (const auto& [graph, times] : seen) EXPECT_NEAR(times, 50, 30);
}

}  // namespace
}  // namespace weft::test
