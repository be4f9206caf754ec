#include <algorithm>
#include <atomic>
#include <cmath>
#include <set>
#include <span>

#include "engine/core/hash.h"
#include "engine/exec/cpu/primitives.h"
#include "engine/io/encoding.h"
#include "engine/project/records.h"

namespace weft {
namespace {

void transfer_texts(Record& record, TextColumn& texts) {
  std::vector<std::uint32_t> lengths;
  std::vector<char> characters;
  for (std::size_t row = 0; row < texts.size(); ++row) {
    lengths.push_back(texts[row].size());
    characters.insert(characters.end(), texts[row].begin(), texts[row].end());
  }
  record.array("lengths", lengths);
  record.array("characters", characters);
  if (!record.reading()) return;
  std::string_view rest(characters.data(), characters.size());
  record.require(is_utf8(rest), "a text is not UTF-8");
  for (const std::uint32_t length : lengths) {
    record.require(length == rest.size() || (length < rest.size() && (rest[length] & 0xC0) != 0x80),
                   "a text has the wrong length");
    texts.push_back(rest.substr(0, length));
    rest.remove_prefix(length);
  }
}

void transfer_attributes(Record& record, const char* key, std::vector<Attribute>& attributes,
                         std::size_t rows) {
  std::set<std::string> names;
  record.list(key, attributes, [&](Record& item, Attribute& attribute) {
    item.field("name", attribute.name);
    item.choice("type", attribute.type,
                {{AttributeType::kText, "text"},
                 {AttributeType::kInteger, "integer"},
                 {AttributeType::kReal, "real"},
                 {AttributeType::kBoolean, "boolean"}});
    transfer_texts(item, attribute.values);
    item.require(attribute.values.size() == rows && names.insert(attribute.name).second,
                 "an attribute does not fit its graph");
  });
}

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
      for (Offset arc = lists.begin(vertex); arc < lists.end(vertex); ++arc) {
        const std::uint64_t target = lists.targets[arc];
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
      const auto list = [vertex](const Csr& csr) {
        return std::span(csr.targets).subspan(csr.offsets[vertex], csr.view().degree(vertex));
      };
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
  for (std::size_t loop = 0; loop < vertices.size(); ++loop) {
    record.require(std::isfinite(weights[loop]), "a weight is not finite");
    graph.self_loops.push_back({vertices[loop], weights[loop]});
  }
}

}  // namespace

void transfer_graph(Record& record, GraphVersion& version) {
  if (record.reading()) version.graph = std::make_shared<Graph>();
  auto& graph = const_cast<Graph&>(*version.graph);  // writing changes nothing
  record.field("directed", graph.directed);
  record.field("weighted", graph.weighted);
  record.object("ids", [&](Record& ids) { transfer_texts(ids, graph.ids); });
  record.require(graph.ids.size() != 0 && graph.ids.size() < kNoVertex, "a graph has no vertices");
  transfer_lists(record, "undirected", graph.undirected);
  if (graph.directed) {
    transfer_lists(record, "outgoing", graph.outgoing);
    transfer_lists(record, "incoming", graph.incoming);
  }
  if (record.reading()) check_structure(record, graph);
  record.object("self_loops", [&](Record& loops) { transfer_loops(loops, graph); });
  transfer_attributes(record, "attributes", graph.attributes, graph.vertex_count());
  transfer_attributes(record, "edge_attributes", graph.edge_attributes,
                      graph.edge_count() + graph.self_loops.size());
  record.array("keys", version.keys);
  record.field("next_key", version.next_key);
  record.require(
      version.keys.size() == graph.vertex_count() && rises_below(version.keys, version.next_key),
      "the keys do not fit their graph");
}

}  // namespace weft
