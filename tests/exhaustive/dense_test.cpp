// The ways of maximal cliques, trusses and orbits that only larger graphs take.

#include "tests/exhaustive/dense.h"

#include <fstream>
#include <set>

#include "engine/core/hash.h"
#include "engine/io/output_file.h"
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
