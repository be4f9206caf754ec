// The ways of maximal cliques, trusses and orbits that only larger graphs take.

#include "tests/exhaustive/dense.h"

#include <fstream>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "engine/core/hash.h"
#include "engine/io/output_file.h"
#include "engine/mining/cliques/maximal_list.h"
#include "engine/mining/orbits/orbits.h"
#include "engine/mining/pattern/symmetry.h"
#include "tests/support/scratch_folder.h"

namespace weft::test {
namespace {

using DenseSubgraphs = AnalysisTest;

Edges random_edges(Vertex size, double density, std::uint64_t seed) {
  Edges edges;
  for (Vertex to = 1; to < size; ++to) {
    for (Vertex from = 0; from < to; ++from) {
      if (random_unit(seed, to * size + from) < density) edges.emplace_back(from, to);
    }
  }
  return edges;
}

/// Every vertex is joined to all but those of its own group, of which the first are threes.
GraphPointer multipartite(Vertex threes, Vertex singles) {
  Edges edges;
  const Vertex size = 3 * threes + singles;
  for (Vertex to = 1; to < size; ++to) {
    for (Vertex from = 0; from < to; ++from) {
      if (to >= 3 * threes || from / 3 != to / 3) edges.emplace_back(from, to);
    }
  }
  return from_edges(size, edges);
}

TEST_P(DenseSubgraphs, AgreeWhereVerticesHaveRowsOfBits) {
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    const Trial trial{context(), from_edges(20, random_edges(20, 0.3 + 0.1 * seed, seed)), seed};
    check_orbits(trial);
    check_truss(trial);
    check_maximal_cliques(trial);
  }
}

TEST_P(DenseSubgraphs, AgreeWhereAListIsSearched) {
  check_orbits({context(), from_edges(300, random_edges(300, 0.008, 2)), 1});
  const Trial trial{context(), from_edges(400, random_skewed_edges(400, 1500, 3))};
  check_truss(trial);
  check_maximal_cliques(trial);
}

TEST_P(DenseSubgraphs, HaveCliquesOfAnySize) {
  const GraphPointer graph = multipartite(5, 140);
  const Result all = run("cliques", graph, {{"maximal", "true"}});
  EXPECT_EQ(number_in(all, "count"), 243);
  EXPECT_EQ(number_in(all, "largest"), 145);
  EXPECT_EQ(number_in(run("cliques", graph, {{"maximal", "true"}, {"size", "146"}}), "count"), 0);
  // The colours end this search at once, among 3^40 cliques.
  EXPECT_EQ(number_in(run("cliques", multipartite(40, 0), {{"maximum", "true"}}), "largest"), 40);
}

TEST_P(DenseSubgraphs, AreEachListedOnceInLittleMemory) {
  const GraphPointer graph = multipartite(9, 30);
  const std::shared_ptr<Context> tight = open_context(2, 60 << 10);
  const Result result = run_on(*tight, "cliques", graph, {{"maximal", "true"}});
  const ScratchFolder folder;
  OutputFile output(folder.path("cliques.csv"));
  result.write_table(output, ',', *tight);
  output.commit();
  std::ifstream saved(folder.path("cliques.csv"));
  std::multiset<std::string> lines;
  for (std::string line; std::getline(saved, line);) lines.insert(line);
  EXPECT_EQ(number_in(result, "count"), 19683);
  EXPECT_EQ(lines.size(), 1 + 19683);
  EXPECT_EQ(std::set(lines.begin(), lines.end()).size(), lines.size());
  EXPECT_TRUE(lines.begin()->starts_with("39,0,3,6,10,12,15,18,21,24,27,28,")) << *lines.begin();
}

TEST_P(DenseSubgraphs, AreSavedBySizeAndCheckedAgainstAnotherMiners) {
  const GraphPointer graph =
      from_edges(7, {{0, 1}, {2, 3}, {2, 4}, {3, 4}, {1, 5}, {1, 6}, {5, 6}, {4, 5}});
  const ScratchFolder folder;
  OutputFile output(folder.path("own.csv"));
  run("cliques", graph, {{"maximal", "true"}}).write_table(output, ',', context());
  output.commit();
  std::stringstream saved;
  saved << std::ifstream(folder.path("own.csv")).rdbuf();
  EXPECT_EQ(saved.str(), "size,v1,v2,v3\n3,1,5,6\n3,2,3,4\n2,0,1,\n2,4,5,\n");
  const auto check = [&](const std::string& path) {
    return run("cliques", graph, {{"maximal", "true"}, {"check", path}});
  };
  EXPECT_FALSE(check(folder.path("own.csv")).found_faults);

  const Result theirs = check(folder.write("theirs.txt", "6 1 5\n1 5 6\n2 3\n0 2\n1 1\n0\n0 1\n"));
  EXPECT_TRUE(theirs.found_faults);
  std::vector<std::string> causes;
  const nlohmann::json faults = nlohmann::json::parse(theirs.json).at("check").at("faults");
  for (const nlohmann::json& fault : faults) causes.push_back(fault.at("cause"));
  EXPECT_EQ(causes, (std::vector<std::string>{"it is the same subgraph as line 1",
                                              "4 is joined to them all, so it is not maximal",
                                              "2 is not joined to 0", "1 is there twice",
                                              "it has 1 id, not 2 or more", "it is not in the file",
                                              "it is not in the file"}));
  EXPECT_EQ(faults.back().at("ids"), nlohmann::json::array({"4", "5"}));
}

// A few roots have nearly all the work, so their branches are handed on.
TEST_P(DenseSubgraphs, AreSharedOutAndTooManyToList) {
  const Result result = run("cliques", multipartite(13, 0), {{"maximal", "true"}});
  EXPECT_EQ(number_in(result, "count"), 1594323);
  const ResidentGraph resident(context(), multipartite(13, 0));
  std::vector<std::uint64_t> of_size(14);
  of_size[13] = 1594323;
  const MaximalList list(context(), resident, 2, of_size);
  EXPECT_FALSE(list.lists(13));
  const ScratchFolder folder;
  OutputFile output(folder.path("all.csv"));
  list.write(output, ',', context(), resident);
  output.commit();
  std::ifstream saved(folder.path("all.csv"));
  EXPECT_EQ(std::count(std::istreambuf_iterator(saved), {}, '\n'), 1 + 1594323);
}

TEST_P(DenseSubgraphs, OrbitsPassSixtyFourBits) {
  constexpr Vertex kLeaves = 5'000'000;
  const GraphPointer graph = generated("star:" + std::to_string(kLeaves));
  const Result result = run("orbits", graph);
  EXPECT_NE(result.json.find(',' + digits_of(binomial(kLeaves, 3)) + ','), std::string::npos);
  EXPECT_DOUBLE_EQ(result.columns[7].number(0), static_cast<double>(binomial(kLeaves, 3)));
  EXPECT_THROW(run("orbits", graph, {{"size", "5"}}), InputError);
}

WEFT_TEST_ON_EACH_BACKEND(DenseSubgraphs);

TEST(Orbits, AreTheClassesOfEachGraphletsSymmetries) {
  std::set<unsigned> all;
  for (const Motif& motif : all_motifs()) {
    if (motif.id == Shape::kVertex) continue;
    const std::vector<unsigned> orbits = orbits_of(motif);
    for (unsigned vertex = 0; vertex < orbits.size(); ++vertex) {
      const PlaceSet alike = orbit_of(motif.shape, vertex);
      EXPECT_EQ(all.insert(orbits[vertex]).second, lowest_bit(alike) == vertex) << motif.name;
      EXPECT_EQ(orbits[vertex], orbits[lowest_bit(alike)]) << motif.name;
    }
  }
  EXPECT_EQ(all.size(), 73);
}

}  // namespace
}  // namespace weft::test
