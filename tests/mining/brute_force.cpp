#include "tests/mining/brute_force.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <random>
#include <utility>

namespace weft::test {
namespace {

Pattern shape_of(const SmallGraph& graph, const EdgeSet& edges) {
  Pattern pattern;
  std::map<Vertex, unsigned> numbers;
  const auto number = [&](Vertex vertex) {
    if (numbers.emplace(vertex, numbers.size()).second)
      pattern.labels.push_back(graph.labels[vertex]);
    return numbers[vertex];
  };
  for (const auto& [from, to] : edges) {
    const unsigned first = number(from);
    pattern.join(first, number(to), graph.between(from, to));
  }
  return pattern;
}

}  // namespace

int SmallGraph::between(Vertex a, Vertex b) const {
  const auto found = edges.find(std::minmax(a, b));
  return found == edges.end() ? -1 : static_cast<int>(found->second);
}

GraphPointer SmallGraph::loaded() const {
  Edges ends;
  std::vector<std::string> kinds;
  for (const auto& [edge, label] : edges) {
    ends.push_back(edge);
    kinds.push_back(std::to_string(label));
  }
  Graph graph = *from_edges(labels.size(), ends, {}, false, {column_of("kind", kinds)});
  std::vector<std::string> names(labels.size());
  std::ranges::transform(labels, names.begin(), [](Label label) { return std::to_string(label); });
  graph.attributes = {column_of("label", names)};
  return std::make_shared<const Graph>(std::move(graph));
}

SmallGraph random_small_graph(Vertex size, double density, std::uint64_t seed, Label labels,
                              Label edge_labels) {
  std::mt19937_64 random(seed);
  SmallGraph graph;
  for (Vertex to = 0; to < size; ++to) {
    graph.labels.push_back(random() % labels);
    for (Vertex from = 0; from < to; ++from) {
      if (random() % 1000 < 1000 * density) graph.edges[{from, to}] = random() % edge_labels;
    }
  }
  return graph;
}

Pattern random_pattern(unsigned size, unsigned extra_edges, std::uint64_t seed, Label labels,
                       Label edge_labels) {
  std::mt19937_64 random(seed);
  Pattern pattern;
  for (unsigned vertex = 0; vertex < size; ++vertex) {
    pattern.labels.push_back(random() % labels);
    const Label label = random() % edge_labels;
    if (vertex != 0) pattern.join(random() % vertex, vertex, label);
  }
  for (unsigned extra = 0; extra < extra_edges; ++extra) {
    const unsigned from = random() % size;
    const unsigned to = random() % size;
    if (from != to) pattern.join(from, to, random() % edge_labels);
  }
  return pattern;
}

std::vector<std::vector<Vertex>> all_maps(const SmallGraph& graph, const Pattern& pattern,
                                          bool induced) {
  std::vector<std::vector<Vertex>> maps;
  std::vector<Vertex> map;
  const std::function<void()> extend = [&] {
    const unsigned next = map.size();
    if (next == pattern.size()) return maps.push_back(map);
    for (Vertex vertex = 0; vertex < graph.labels.size(); ++vertex) {
      bool fits = graph.labels[vertex] == pattern.labels[next];
      for (unsigned earlier = 0; fits && earlier < next; ++earlier) {
        const PatternEdge* const wanted = pattern.edge(earlier, next);
        const int found = graph.between(map[earlier], vertex);
        fits =
            map[earlier] != vertex &&
            (wanted != nullptr ? found == static_cast<int>(wanted->label) : !induced || found < 0);
      }
      if (!fits) continue;
      map.push_back(vertex);
      extend();
      map.pop_back();
    }
  };
  extend();
  return maps;
}

EdgeSet image_of(const Pattern& pattern, const std::vector<Vertex>& map) {
  EdgeSet edges;
  for (const PatternEdge& edge : pattern.edges)
    edges.insert(std::minmax(map[edge.from], map[edge.to]));
  return edges;
}

Pattern least_form(const Pattern& pattern) {
  // Only orders by falling degree and by label are tried, which any isomorphism keeps.
  std::vector<std::pair<int, Label>> keys;
  keys.reserve(pattern.size());
  for (const Label label : pattern.labels) keys.emplace_back(0, label);
  for (const PatternEdge& edge : pattern.edges) {
    --keys[edge.from].first;
    --keys[edge.to].first;
  }
  std::vector<unsigned> order(pattern.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](unsigned vertex) { return keys[vertex]; });
  const auto advance = [&] {
    for (auto first = order.begin(); first != order.end();) {
      const auto end = std::find_if(first, order.end(),
                                    [&](unsigned vertex) { return keys[vertex] != keys[*first]; });
      if (std::next_permutation(std::exchange(first, end), end)) return true;
    }
    return false;
  };
  Pattern least = pattern.reordered(order);
  while (advance()) least = std::min(least, pattern.reordered(order));
  return least;
}

std::map<Pattern, std::set<EdgeSet>> all_connected_subgraphs(const SmallGraph& graph,
                                                             unsigned most_edges) {
  std::map<Pattern, std::set<EdgeSet>> found;
  std::set<EdgeSet> smaller{{}};
  for (unsigned size = 1; size <= most_edges; ++size) {
    std::set<EdgeSet> larger;
    for (const EdgeSet& edges : smaller) {
      for (const auto& [edge, label] : graph.edges) {
        EdgeSet grown = edges;
        if (grown.insert(edge).second && shape_of(graph, grown).is_connected())
          larger.insert(grown);
      }
    }
    for (const EdgeSet& edges : larger) found[least_form(shape_of(graph, edges))].insert(edges);
    smaller = std::move(larger);
  }
  return found;
}

Vertex minimum_image_support(const SmallGraph& graph, const Pattern& pattern) {
  std::vector<std::set<Vertex>> images(pattern.size());
  for (const std::vector<Vertex>& map : all_maps(graph, pattern, false)) {
    for (unsigned vertex = 0; vertex < pattern.size(); ++vertex) images[vertex].insert(map[vertex]);
  }
  return std::ranges::min(images, {}, &std::set<Vertex>::size).size();
}

}  // namespace weft::test
