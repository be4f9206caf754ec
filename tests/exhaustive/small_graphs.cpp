#include "tests/exhaustive/small_graphs.h"

#include <algorithm>
#include <numeric>
#include <random>

namespace weft::test {
namespace {

constexpr Vertex kMostVertices = 7;

/// A graph's code has a bit for each pair of vertices.
unsigned pair_bit(Vertex one, Vertex other) {
  const auto [low, high] = std::minmax(one, other);
  return 1U << (high * (high - 1) / 2 + low);
}

unsigned code_count(Vertex size) { return pair_bit(0, size); }

PlainGraph decode(Vertex size, unsigned code) {
  PlainGraph graph{size, {}};
  for (Vertex high = 1; high < size; ++high) {
    for (Vertex low = 0; low < high; ++low) {
      if ((code & pair_bit(low, high)) != 0) graph.edges.emplace_back(low, high);
    }
  }
  return graph;
}

std::vector<Vertex> in_order(Vertex size) {
  std::vector<Vertex> vertices(size);
  std::iota(vertices.begin(), vertices.end(), 0);
  return vertices;
}

}  // namespace

std::string PlainGraph::text() const {
  std::string text = std::to_string(size) + " vertices:";
  for (const auto& [from, to] : edges) {
    text.append(" ").append(std::to_string(from)).append("-").append(std::to_string(to));
  }
  return text;
}

void PlainGraph::add(const PlainGraph& other) {
  for (const auto& [from, to] : other.edges) edges.emplace_back(size + from, size + to);
  size += other.size;
}

const std::vector<PlainGraph>& all_shapes() {
  static const std::vector<PlainGraph> shapes = [] {
    std::vector<PlainGraph> found;
    for (Vertex size = 1; size <= kMostVertices; ++size) {
      std::vector<bool> seen(code_count(size));
      for (unsigned code = 0; code < seen.size(); ++code) {
        if (seen[code]) continue;
        const PlainGraph& graph = found.emplace_back(decode(size, code));
        std::vector<Vertex> number = in_order(size);
        do {
          unsigned same = 0;
          for (const auto& [from, to] : graph.edges) same |= pair_bit(number[from], number[to]);
          seen[same] = true;
        } while (std::next_permutation(number.begin(), number.end()));
      }
    }
    return found;
  }();
  return shapes;
}

std::vector<PlainGraph> all_numbered_graphs(Vertex most) {
  std::vector<PlainGraph> graphs;
  for (Vertex size = 1; size <= most; ++size) {
    for (unsigned code = 0; code < code_count(size); ++code) graphs.push_back(decode(size, code));
  }
  return graphs;
}

PlainGraph renumbered(const PlainGraph& graph, VertexOrder order, std::uint64_t seed) {
  if (order == VertexOrder::kAsGiven) return graph;
  std::vector<int> degree(graph.size);
  for (const auto& [from, to] : graph.edges) {
    ++degree[from];
    ++degree[to];
  }
  std::vector<Vertex> vertices = in_order(graph.size);
  std::ranges::shuffle(vertices, std::mt19937_64(seed));
  if (order != VertexOrder::kShuffled) {
    const int sign = order == VertexOrder::kRisingDegree ? 1 : -1;
    std::ranges::stable_sort(vertices, {}, [&](Vertex vertex) { return sign * degree[vertex]; });
  }
  std::vector<Vertex> number(graph.size);
  for (Vertex place = 0; place < graph.size; ++place) number[vertices[place]] = place;
  PlainGraph result{graph.size, {}};
  for (const auto& [from, to] : graph.edges) result.edges.emplace_back(number[from], number[to]);
  return result;
}

PlainGraph sparse_graph(Vertex size, Vertex hub_degree, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  const auto below = [&](Vertex end) { return static_cast<Vertex>(random() % end); };
  const Vertex core = size * 2 / 3;
  const Vertex first_isolated = size - size / 10;
  PlainGraph graph{size, {}};
  // Short edges round a ring close many triangles and cycles.
  for (Vertex edge = 0; edge < 2 * core; ++edge) {
    const Vertex from = below(core);
    graph.edges.emplace_back(from, (from + 1 + below(4)) % core);
  }
  for (const Vertex hub : {0, 1}) {
    for (Vertex spoke = 0; spoke < hub_degree; ++spoke) {
      graph.edges.emplace_back(hub, 2 + below(core - 2));
    }
  }
  for (Vertex leaf = core; leaf < first_isolated; ++leaf) {
    graph.edges.emplace_back(leaf, below(leaf % 4 == 0 ? 2 : leaf));
  }
  return graph;
}

}  // namespace weft::test
