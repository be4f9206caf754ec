#include "engine/explore/derived_graph.h"

#include <algorithm>
#include <numeric>

#include "engine/table/column_builder.h"

namespace weft {

MaskedGraph keep_only(Context& host, const Graph& graph, const HostMasks& masks) {
  Residence residence;
  MaskedGraph left = mask_graph(host, host, residence, graph,
                                {masks.vertices.empty() ? nullptr : masks.vertices.data(),
                                 masks.rows.empty() ? nullptr : masks.rows.data()},
                                graph.weight_rule);
  if (left.graph.rows) {
    EdgeRows own = copy_rows(*left.graph.rows);
    own.keys = {};
    left.graph.rows = store_rows(std::move(own), left.graph.undirected);
  }
  return left;
}

Graph take_part(Context& host, const Graph& graph, const Part& part) {
  HostMasks masks{membership(part.vertices, graph.vertex_count())};
  if (part.edges) {
    std::vector<std::pair<Vertex, Vertex>> listed;
    for (const auto& [from, to] : *part.edges) {
      masks.vertices[from] = masks.vertices[to] = 1;
      listed.emplace_back(std::min(from, to), std::max(from, to));
    }
    std::ranges::sort(listed);
    const ShownRows& rows = rows_of(graph);
    masks.rows.resize(rows.size());
    for (RowNumber row = 0; row < rows.size(); ++row) {
      const EdgeRow edge = rows[row];
      masks.rows[row] =
          masks.vertices[edge.source] != 0 &&
          std::ranges::binary_search(
              listed, std::pair<Vertex, Vertex>(std::minmax(edge.source, edge.target)));
    }
  }
  Graph taken = keep_only(host, graph, masks).graph;
  taken.ids = compacted(taken.ids);
  for (Table* const table : {&taken.attributes, &taken.edge_attributes}) {
    for (Column& column : *table) column = compacted(column);
  }
  return taken;
}

std::vector<Vertex> all_vertices(const Graph& graph) {
  std::vector<Vertex> vertices(graph.vertex_count());
  std::iota(vertices.begin(), vertices.end(), 0);
  return vertices;
}

std::vector<std::uint8_t> membership(const std::vector<Vertex>& vertices, Vertex vertex_count) {
  std::vector<std::uint8_t> members(vertex_count);
  for (const Vertex vertex : vertices) members[vertex] = 1;
  return members;
}

std::vector<Vertex> as_set(std::vector<Vertex> vertices) {
  std::ranges::sort(vertices);
  vertices.erase(std::ranges::unique(vertices).begin(), vertices.end());
  return vertices;
}

}  // namespace weft
