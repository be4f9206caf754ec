#include "engine/graph/edge_rows.h"

#include <algorithm>

#include "engine/core/text.h"
#include "engine/exec/cpu/primitives.h"
#include "engine/graph/edge_numbers.h"
#include "engine/graph/row_index.h"

namespace weft {
namespace {

ShownRows list_rows(const Graph& graph) {
  if (graph.row_count() > kMostEdgeRows) {
    throw ResourceError("edges can be filtered and edited up to " + counted(kMostEdgeRows, "row"));
  }
  std::vector<Vertex> sources;
  std::vector<Vertex> targets;
  std::vector<double> weights;
  sources.reserve(graph.row_count());
  targets.reserve(graph.row_count());
  weights.reserve(graph.weighted ? graph.row_count() : 0);
  for_each_edge(graph, Progress(), [&](const NumberedEdge& edge) {
    const auto [source, target] = graph.as_listed(edge.number, edge.source, edge.target);
    sources.push_back(source);
    targets.push_back(target);
    if (graph.weighted) weights.push_back(edge.weight);
  });
  return store_rows({std::move(sources),
                     std::move(targets),
                     std::move(weights),
                     {},
                     graph.directed && graph.outgoing == graph.incoming},
                    graph.undirected);
}

}  // namespace

const RowIndex& RowStore::index(Context& host) const {
  return lazy_index.get([&] { return index_rows(host, rows, undirected.view()); });
}

ShownRows store_rows(EdgeRows rows, const Csr& undirected) {
  return {std::shared_ptr<const RowStore>(
      new RowStore{std::move(rows), {undirected.offsets, undirected.targets}})};
}

const ShownRows& rows_of(const Graph& graph) {
  return graph.rows ? *graph.rows : graph.listed_rows->get([&] { return list_rows(graph); });
}

EdgeRows copy_rows(const ShownRows& rows) {
  const EdgeRows& all = rows.store->rows;
  if (!rows.picks && !rows.vertices) return all;
  const auto gather = [&]<class T>(const SharedArray<T>& wanted, auto value_of) -> SharedArray<T> {
    std::vector<T> values(wanted.empty() ? 0 : rows.size());
    for (RowNumber row = 0; row < values.size(); ++row) values[row] = value_of(row);
    return values;
  };
  return {gather(all.sources, [&](RowNumber row) { return rows[row].source; }),
          gather(all.targets, [&](RowNumber row) { return rows[row].target; }),
          gather(all.weights, [&](RowNumber row) { return rows[row].weight; }),
          gather(all.two_way, [&](RowNumber row) { return rows[row].two_way; }),
          all.mirrored,
          gather(all.sources, [&](RowNumber row) { return rows.key(row); })};
}

std::vector<RowNumber> rows_between(const Graph& graph, Vertex source, Vertex target) {
  std::vector<RowNumber> found;
  if (!graph.rows) {
    if (const auto edge = EdgeNumbers(graph).find(source, target)) found.push_back(*edge);
    return found;
  }
  // One pass takes a few milliseconds, and making the index a hundred times as long.
  const ShownRows& rows = *graph.rows;
  const EdgeRows& all = rows.store->rows;
  const Vertex from = rows.vertices ? (*rows.vertices)[source] : source;
  const Vertex to = rows.vertices ? (*rows.vertices)[target] : target;
  for (RowNumber row = 0, count = rows.size(); row < count; ++row) {
    const RowNumber at = rows.in_store(row);
    if ((all.sources[at] == from && all.targets[at] == to) ||
        (all.sources[at] == to && all.targets[at] == from &&
         (!graph.directed || rows[row].two_way))) {
      found.push_back(row);
    }
  }
  return found;
}

SharedArray<RowNumber> edge_of_each_row(Context& host, const Graph& graph) {
  const EdgeNumbers numbers(graph, cpu::thread_count(host));
  Buffer<RowNumber> edges(host, graph.row_count());
  cpu::for_each(host, edges.size(), [&](RowNumber row) {
    edges.data()[row] =
        graph.rows
            ? numbers.find((*graph.rows)[row].source, (*graph.rows)[row].target).value_or(kNoRow)
            : row;
  });
  return SharedArray(std::move(edges));
}

Table first_values_of_edges(Context& host, const Graph& graph, const Table& columns, Offset edges) {
  if (!graph.rows || columns.empty()) return columns;
  const ShownRows& rows = *graph.rows;
  const EdgeNumbers numbers(graph, cpu::thread_count(host));
  const SharedArray<RowNumber> edge_of = edge_of_each_row(host, graph);
  Table of_edges;
  for (const Column& column : columns) {
    std::vector<RowNumber> first(numbers.size(), kNoRow);
    for (RowNumber row = rows.size(); row-- > 0;) {
      if (!column.has(row)) continue;
      first[edge_of[row]] = row;
      if (rows[row].two_way)
        first[numbers.find(rows[row].target, rows[row].source).value_or(0)] = row;
    }
    host.progress().throw_if_cancelled();
    first.resize(edges);
    of_edges.push_back(column.picked(std::move(first)));
  }
  return of_edges;
}

}  // namespace weft
