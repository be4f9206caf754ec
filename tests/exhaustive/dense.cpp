#include "tests/exhaustive/dense.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "engine/graph/edge_numbers.h"
#include "engine/mining/orbits/orbits.h"
#include "tests/oracles/naive.h"

namespace weft::test {
namespace {

bool joined(GraphView graph, Vertex a, Vertex b) {
  return std::ranges::count(graph.neighbours(a), b) != 0;
}

/// Calls visit(set) for each connected set of 2 to `most` vertices.
template <class Visit>
void for_each_connected_set(GraphView graph, unsigned most, Visit visit) {
  std::set<std::vector<Vertex>> sets;
  for (Vertex vertex = 0; vertex < graph.vertex_count; ++vertex) sets.insert({vertex});
  for (unsigned size = 2; size <= most; ++size) {
    std::set<std::vector<Vertex>> grown;
    for (const std::vector<Vertex>& set : sets) {
      for (const Vertex member : set) {
        for (const Vertex neighbour : graph.neighbours(member)) {
          if (std::ranges::count(set, neighbour) != 0) continue;
          std::vector<Vertex> more = set;
          more.insert(std::ranges::lower_bound(more, neighbour), neighbour);
          grown.insert(more);
        }
      }
    }
    sets = std::move(grown);
    for (const std::vector<Vertex>& set : sets) visit(set);
  }
}

}  // namespace

void check_maximal_cliques(const Trial& trial) {
  const GraphView graph = trial.graph->undirected.view();
  const unsigned least = 2 + trial.seed % 2;
  nlohmann::json sizes = nlohmann::json::object();
  std::vector<double> largest_at(graph.vertex_count);
  std::size_t largest = 1;
  for (unsigned size = 2; largest + 1 == size; ++size) {
    for (const Clique& clique : naive_cliques(graph, size)) {
      largest = size;
      const auto extends = [&](Vertex other) {
        return std::ranges::all_of(clique,
                                   [&](Vertex member) { return joined(graph, member, other); });
      };
      if (size < least || std::ranges::any_of(graph.neighbours(clique[0]), extends)) continue;
      sizes[std::to_string(size)] = sizes.value(std::to_string(size), 0) + 1;
      for (const Vertex member : clique) largest_at[member] = size;
    }
  }
  const Result all = trial.run("cliques", {{"maximal", "true"}, {"size", std::to_string(least)}});
  EXPECT_EQ(nlohmann::json::parse(all.json).at("sizes"), sizes);
  EXPECT_EQ(values_named(all.columns, "largest_clique"), largest_at);

  const Result best = trial.run("cliques", {{"maximum", "true"}});
  EXPECT_EQ(number_in(best, "largest"), largest);
  ASSERT_EQ(best.lit.vertices.size(), largest);
  for (const auto& [from, to] : best.lit.edges) EXPECT_TRUE(joined(graph, from, to));
  if (largest >= least) {
    EXPECT_EQ(best.lit.vertices, all.lit.vertices);
  }
}

void check_truss(const Trial& trial) {
  const GraphView graph = trial.graph->undirected.view();
  const EdgeNumbers numbers(*trial.graph);
  std::set<std::pair<Vertex, Vertex>> left;
  for (Vertex from = 0; from < graph.vertex_count; ++from) {
    for (const Vertex to : graph.neighbours(from)) left.emplace(from, to);
  }
  std::vector<double> expected(trial.graph->edge_count());
  int level = 2;
  for (; !left.empty(); ++level) {
    for (const auto& [from, to] : left) {
      if (const std::optional<Offset> edge = numbers.find(from, to)) expected[*edge] = level;
    }
    const auto is_weak = [&](const std::pair<Vertex, Vertex>& edge) {
      return std::ranges::count_if(graph.neighbours(edge.first), [&](Vertex third) {
               return left.contains({edge.first, third}) && left.contains({edge.second, third});
             }) < level - 1;
    };
    for (auto weak = left.begin(); (weak = std::ranges::find_if(left, is_weak)) != left.end();) {
      left.erase({weak->second, weak->first});
      left.erase(weak);
    }
  }
  const Result result = trial.run("truss");
  EXPECT_EQ(values_named(result.edge_columns, "truss"), expected);
  EXPECT_EQ(number_in(result, "max_truss"), expected.empty() ? 0 : level - 1);
}

void check_orbits(const Trial& trial) {
  const GraphView graph = trial.graph->undirected.view();
  const unsigned size = trial.seed % 4 == 0 ? 4 : 5;
  std::vector expected(orbit_count(size), std::vector<double>(graph.vertex_count));
  std::map<Pattern, std::vector<unsigned>> known;
  for_each_connected_set(graph, size, [&](const std::vector<Vertex>& set) {
    Pattern shape{std::vector<Label>(set.size()), {}};
    for (unsigned later = 1; later < set.size(); ++later) {
      for (unsigned earlier = 0; earlier < later; ++earlier) {
        if (joined(graph, set[earlier], set[later])) shape.join(earlier, later);
      }
    }
    std::vector<unsigned>& orbits = known[shape];
    if (orbits.empty()) {
      const Motif& motif = motif_of(shape);
      std::vector<unsigned> order{0, 1, 2, 3, 4};
      order.resize(set.size());
      while (motif.shape.reordered(order) != shape) std::ranges::next_permutation(order);
      for (const unsigned vertex : order) orbits.push_back(orbits_of(motif)[vertex]);
    }
    for (unsigned place = 0; place < set.size(); ++place) ++expected[orbits[place]][set[place]];
  });
  const Result result = trial.run("orbits", {{"size", std::to_string(size)}});
  ASSERT_EQ(result.columns.size(), expected.size());
  for (unsigned orbit = 0; orbit < expected.size(); ++orbit) {
    EXPECT_EQ(result.columns[orbit].numbers(), expected[orbit]) << "orbit " << orbit;
  }
}

}  // namespace weft::test
