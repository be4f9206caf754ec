#include <algorithm>
#include <atomic>
#include <cmath>
#include <span>

#include "engine/core/hash.h"
#include "engine/exec/cpu/primitives.h"
#include "engine/graph/builder.h"
#include "engine/graph/graph_columns.h"
#include "engine/project/records.h"

namespace weft {
namespace {

/// Sums over all arcs of a hash of their ends, read forwards and backwards. One set of lists is the
/// mirror of another if its forward sum is the other's backward sum.
struct ArcSums {
  std::atomic<std::uint64_t> forward = 0;
  std::atomic<std::uint64_t> backward = 0;
};

void check_lists(Record& record, const Csr& csr, const Graph& graph, ArcSums& sums) {
  const std::size_t vertices = graph.ids.size();
  record.require(csr.offsets.size() == vertices + 1 && csr.offsets.front() == 0 &&
                     csr.offsets.back() == csr.targets.size() &&
                     std::ranges::is_sorted(csr.offsets) &&
                     csr.weights.size() == (graph.weighted ? csr.targets.size() : 0),
                 "the adjacency lists have the wrong size");
  const auto is_finite = [](double weight) { return std::isfinite(weight); };
  record.require(std::ranges::all_of(csr.weights, is_finite), "a weight is not finite");
  const GraphView lists = csr.view();
  const auto check = [&](std::size_t begin, std::size_t end, unsigned) {
    bool sound = true;
    std::uint64_t forward = 0;
    std::uint64_t backward = 0;
    for (std::uint64_t vertex = begin; vertex < end; ++vertex) {
      std::uint64_t least = 0;
      for (const std::uint64_t target : lists.neighbours(vertex)) {
        sound &= target >= least && target != vertex;
        least = target + 1;
        forward += mix(vertex << 32 | target);
        backward += mix(target << 32 | vertex);
      }
      sound &= least <= vertices;
    }
    record.require(sound, "an adjacency list is out of order");
    sums.forward += forward;
    sums.backward += backward;
  };
  cpu::for_each_chunk(record.archive().host(), vertices, 1024, check);
}

void check_union_of_arcs(Record& record, const Graph& graph) {
  const auto check = [&](std::size_t begin, std::size_t end, unsigned) {
    std::vector<Vertex> either;
    for (std::size_t vertex = begin; vertex < end; ++vertex) {
      const auto list = [vertex](const Csr& csr) { return csr.view().neighbours(vertex); };
      either.clear();
      std::ranges::set_union(list(graph.outgoing), list(graph.incoming),
                             std::back_inserter(either));
      record.require(std::ranges::equal(either, list(graph.undirected)),
                     "the arcs and the edges disagree");
    }
  };
  cpu::for_each_chunk(record.archive().host(), graph.vertex_count(), 1024, check);
}

void check_structure(Record& record, const Graph& graph) {
  ArcSums undirected;
  check_lists(record, graph.undirected, graph, undirected);
  record.require(undirected.forward == undirected.backward, "an edge has only one end");
  if (!graph.directed) return;
  ArcSums outgoing;
  ArcSums incoming;
  check_lists(record, graph.outgoing, graph, outgoing);
  check_lists(record, graph.incoming, graph, incoming);
  record.require(outgoing.forward == incoming.backward, "an arc has only one end");
  check_union_of_arcs(record, graph);
}

void transfer_lists(Record& record, const char* key, Csr& csr) {
  record.object(key, [&](Record& lists) {
    lists.array("offsets", csr.offsets);
    lists.array("targets", csr.targets);
    lists.array("weights", csr.weights);
  });
}

bool rises_below(const std::vector<Vertex>& numbers, Vertex limit) {
  return std::ranges::adjacent_find(numbers, std::greater_equal()) == numbers.end() &&
         (numbers.empty() || numbers.back() < limit);
}

void transfer_loops(Record& record, Graph& graph) {
  std::vector<Vertex> vertices;
  std::vector<double> weights;
  for (const SelfLoop& loop : graph.self_loops) {
    vertices.push_back(loop.vertex);
    weights.push_back(loop.weight);
  }
  record.array("vertices", vertices);
  record.array("weights", weights);
  if (!record.reading()) return;
  record.require(weights.size() == vertices.size() && rises_below(vertices, graph.vertex_count()),
                 "the self-loops do not fit their graph");
  std::vector<SelfLoop> loops;
  for (std::size_t loop = 0; loop < vertices.size(); ++loop) {
    record.require(std::isfinite(weights[loop]), "a weight is not finite");
    loops.push_back({vertices[loop], weights[loop]});
  }
  graph.self_loops = std::move(loops);
}

void transfer_ids(Record& record, Graph& graph) {
  Texts ids;
  for (Vertex vertex = 0; vertex < graph.vertex_count(); ++vertex) ids.push_back(graph.ids[vertex]);
  transfer_texts(record, ids);
  record.require(ids.size() != 0 && ids.size() < kNoVertex, "a graph has no vertices");
  if (record.reading()) graph.ids = Column::of_texts(kIdColumn, std::move(ids));
}

void transfer_plain_edges(Record& record, Graph& graph) {
  record.field("weighted", graph.weighted);
  transfer_lists(record, "undirected", graph.undirected);
  if (graph.directed) {
    transfer_lists(record, "outgoing", graph.outgoing);
    transfer_lists(record, "incoming", graph.incoming);
  }
  if (record.reading()) check_structure(record, graph);
  if (!graph.directed) record.array("reversed", graph.reversed);
  record.object("self_loops", [&](Record& loops) { transfer_loops(loops, graph); });
}

/// The lists follow from the rows, so they are not saved.
void transfer_rows(Record& record, Graph& graph) {
  EdgeRows rows = graph.rows ? copy_rows(*graph.rows) : EdgeRows();
  record.array("sources", rows.sources);
  record.array("targets", rows.targets);
  record.array("weights", rows.weights);
  record.array("two_way", rows.two_way);
  record.array("keys", rows.keys);
  record.field("mirrored", rows.mirrored);
  if (!record.reading()) return;
  const std::size_t count = rows.sources.size();
  const auto exists = [&](Vertex vertex) { return vertex < graph.vertex_count(); };
  const auto fits = [&](const auto& values) { return values.empty() || values.size() == count; };
  record.require(rows.targets.size() == count && fits(rows.weights) && fits(rows.keys) &&
                     fits(rows.two_way) && (graph.directed || rows.two_way.empty()) &&
                     std::ranges::all_of(rows.sources, exists) &&
                     std::ranges::all_of(rows.targets, exists),
                 "the rows do not fit their graph");
  record.require(
      std::ranges::all_of(
          rows.weights, [](double weight) { return std::isfinite(weight) || weight == kNoWeight; }),
      "a weight is not finite");
  set_rows(record.archive().host(), graph, std::move(rows));
}

}  // namespace

void transfer_graph(Record& record, GraphVersion& version) {
  Graph graph = version.graph ? *version.graph : Graph();
  record.field("directed", graph.directed);
  transfer_weight_rule(record, graph.weight_rule);
  record.field("weight_name", graph.weight_name);
  record.object("ids", [&](Record& ids) { transfer_ids(ids, graph); });
  if (graph.rows || record.has("rows")) {
    record.object("rows", [&](Record& rows) { transfer_rows(rows, graph); });
  } else {
    transfer_plain_edges(record, graph);
  }
  transfer_table(record, "attributes", graph.attributes, graph.vertex_count());
  transfer_table(record, "edge_attributes", graph.edge_attributes, graph.row_count());
  // Format 1 has one row for each edge, and lists none.
  if (!graph.edge_attributes.empty() && !graph.rows) graph.rows = ShownRows(rows_of(graph));
  if (record.reading()) version.graph = std::make_shared<Graph>(graph);

  record.array("keys", version.keys);
  record.field("next_key", version.next_key);
  record.require(
      version.keys.size() == graph.vertex_count() && rises_below(version.keys, version.next_key),
      "the keys do not fit their graph");
}

}  // namespace weft
