#include "tests/mining/row_graph.h"

#include <algorithm>
#include <random>

namespace weft::test {
namespace {

bool allows(const LabelChoice& choice, const std::string& label) {
  return choice.empty() || std::ranges::count(choice, label) != 0;
}

/// Whether the last vertex of a map agrees with those before it.
bool last_fits(const RowGraph& graph, const NamedPattern& pattern, bool induced, const Map& map) {
  const unsigned last = map.size() - 1;
  bool fits = allows(pattern.labels_of(last), graph.labels[map[last]]);
  for (unsigned other = 0; fits && other < last; ++other) {
    const Vertex a = map[other];
    const Vertex b = map[last];
    bool may_go[2] = {!induced, !induced};
    for (const PatternEdge& edge : pattern.shape.edges) {
      if (edge.from != other || edge.to != last) continue;
      const LabelChoice choice = pattern.labels_of(edge);
      fits &= (edge.way != kBackward && graph.leads(a, b, choice)) ||
              (edge.way != kForward && graph.leads(b, a, choice));
      may_go[0] |= edge.way != kBackward;
      may_go[1] |= edge.way != kForward;
    }
    for (const PatternEdge& gap : pattern.shape.gaps) {
      if (gap.from != other || gap.to != last) continue;
      may_go[0] &= gap.way == kBackward;
      may_go[1] &= gap.way == kForward;
    }
    fits &= a != b && (may_go[0] || !graph.leads(a, b)) && (may_go[1] || !graph.leads(b, a));
  }
  return fits;
}

}  // namespace

bool RowGraph::leads(Vertex from, Vertex to, const LabelChoice& choice) const {
  if (!directed && from > to) std::swap(from, to);
  for (auto row = rows.lower_bound({from, to, ""}); row != rows.lower_bound({from, to + 1, ""});
       ++row) {
    if (allows(choice, std::get<2>(*row))) return true;
  }
  return false;
}

GraphPointer RowGraph::loaded() const {
  Edges edges;
  std::vector<std::string> kinds;
  for (const auto& [from, to, label] : rows) {
    edges.emplace_back(from, to);
    kinds.push_back(label);
  }
  const auto texts = [](const std::vector<int>& numbers) {
    std::vector<std::string> cells(numbers.size());
    std::ranges::transform(numbers, cells.begin(),
                           [](int number) { return std::to_string(number); });
    return cells;
  };
  Graph graph = *from_edges(size(), edges, {}, directed, {column_of("label", kinds)});
  graph.attributes = {column_of("label", labels), column_of("age", texts(ages))};
  if (!parts.empty()) graph.attributes.push_back(column_of("graph", texts(parts)));
  return std::make_shared<Graph>(std::move(graph));
}

RowGraph random_row_graph(Vertex size, double density, std::uint64_t seed, bool directed,
                          unsigned labels, unsigned edge_labels, unsigned parts) {
  std::mt19937_64 random(seed);
  RowGraph graph;
  graph.directed = directed;
  for (Vertex vertex = 0; vertex < size; ++vertex) {
    graph.labels.push_back(std::to_string(vertex < labels ? vertex : random() % labels));
    graph.ages.push_back(static_cast<int>(random() % 4));
    if (parts > 1) graph.parts.push_back(static_cast<int>(vertex % parts));
  }
  for (unsigned label = 0; label < edge_labels; ++label) {
    graph.rows.emplace(0, parts, std::to_string(label));
    for (Vertex from = 0; from < size; ++from) {
      for (Vertex to = directed ? 0 : from; to < size; ++to) {
        if (from != to && from % parts == to % parts &&
            random() % 1000 < 1000 * density / edge_labels) {
          graph.rows.emplace(from, to, std::to_string(label));
        }
      }
    }
  }
  return graph;
}

std::vector<Map> maps_of(const RowGraph& graph, const NamedPattern& pattern, bool induced) {
  std::vector<Map> maps{{}};
  for (unsigned size = 0; size < pattern.shape.size(); ++size) {
    std::vector<Map> longer;
    for (Map& map : maps) {
      for (map.push_back(0); map.back() < graph.size(); ++map.back()) {
        if (last_fits(graph, pattern, induced, map)) longer.push_back(map);
      }
    }
    maps = std::move(longer);
  }
  return maps;
}

}  // namespace weft::test
