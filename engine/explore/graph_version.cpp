#include "engine/explore/graph_version.h"

#include <algorithm>
#include <unordered_map>

#include "engine/exec/cpu/primitives.h"

namespace weft {
namespace {

/// For each edge of `graph`, its number in `other`, or kNoRow. `counterparts` has each vertex's
/// number in `other`, or kNoVertex.
SharedArray<RowNumber> match_edges(Context& host, const Graph& graph, const Graph& other,
                                   const std::vector<Vertex>& counterparts) {
  const EdgeNumbers own(graph, cpu::thread_count(host));
  const EdgeNumbers others(other, cpu::thread_count(host));
  const GraphView lists = graph.arcs().view();
  Buffer<RowNumber> matches(host, graph.edge_count());
  cpu::for_each_chunk(host, lists.vertex_count, 256, [&](Vertex first, Vertex end, unsigned) {
    for (Vertex source = first; source < end; ++source) {
      Offset edge = own.first_of(source);
      for (const Vertex target : lists.neighbours(source)) {
        if (!graph.directed && target < source) continue;
        const bool known = counterparts[source] != kNoVertex && counterparts[target] != kNoVertex;
        matches.data()[edge++] =
            known ? others.find(counterparts[source], counterparts[target]).value_or(kNoRow)
                  : kNoRow;
      }
    }
  });
  return SharedArray(std::move(matches));
}

}  // namespace

GraphVersion first_version(std::shared_ptr<const Graph> graph) {
  std::vector<Vertex> keys = all_vertices(*graph);
  const Vertex count = graph->vertex_count();
  return {std::move(graph), std::move(keys), count};
}

GraphVersion masked_version(const GraphVersion& version, MaskedGraph left) {
  GraphVersion masked{std::make_shared<Graph>(std::move(left.graph)), {}, version.next_key};
  if (!left.vertices) {
    masked.keys = version.keys;
  } else {
    masked.keys.assign(left.vertices->begin(), left.vertices->end());
    for (Vertex& vertex : masked.keys) vertex = version.keys[vertex];
  }
  return masked;
}

std::vector<Vertex> match_vertices(const GraphVersion& version, const GraphVersion& other) {
  std::vector<Vertex> matches = version.keys;
  const auto count = static_cast<Vertex>(other.keys.size());
  // Until a vertex is deleted or hidden, each key is its vertex's number.
  const bool is_whole = count == 0 || other.keys.back() == count - 1;
  Vertex next = 0;
  for (Vertex& key : matches) {
    if (is_whole) next = key;
    while (next < count && !is_whole && other.keys[next] < key) ++next;
    key = next < count && (is_whole || other.keys[next] == key) ? next : kNoVertex;
  }
  return matches;
}

bool same_structure(const GraphVersion& first, const GraphVersion& second) {
  const Graph& a = *first.graph;
  const Graph& b = *second.graph;
  return a.directed == b.directed && a.edge_count() == b.edge_count() &&
         first.keys == second.keys && a.arcs().offsets == b.arcs().offsets &&
         a.arcs().targets == b.arcs().targets &&
         std::ranges::equal(a.self_loops, b.self_loops, {}, &SelfLoop::vertex, &SelfLoop::vertex);
}

bool same_weights(const Graph& first, const Graph& second) {
  return first.undirected.weights == second.undirected.weights &&
         first.outgoing.weights == second.outgoing.weights && first.self_loops == second.self_loops;
}

Table carry_columns(Context& host, const Table& columns, Element element, const GraphVersion& from,
                    const GraphVersion& to) {
  if (columns.empty() || &from == &to || (element == Element::kVertex && from.keys == to.keys))
    return columns;
  std::vector<Vertex> vertices = match_vertices(to, from);
  if (element == Element::kVertex) return picked(columns, std::move(vertices));
  return picked(columns, match_edges(host, *to.graph, *from.graph, vertices));
}

std::vector<Vertex> vertices_with_ids(const Graph& graph, const std::vector<std::string>& ids) {
  std::unordered_map<std::string_view, Vertex> wanted;
  for (const std::string& id : ids) wanted.emplace(id, kNoVertex);
  for (Vertex vertex = 0; vertex < graph.vertex_count(); ++vertex) {
    const auto found = wanted.find(graph.ids[vertex]);
    if (found != wanted.end()) found->second = vertex;
  }
  std::vector<Vertex> vertices;
  vertices.reserve(ids.size());
  for (const std::string& id : ids) {
    if (wanted[id] == kNoVertex) throw InputError("there is no vertex with the id '" + id + "'");
    vertices.push_back(wanted[id]);
  }
  return vertices;
}

}  // namespace weft
