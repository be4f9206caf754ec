#include "engine/explore/edit.h"

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "engine/core/text.h"
#include "engine/explore/data_column.h"
#include "engine/graph/edge_numbers.h"

namespace weft {
namespace {

using Kind = Edit::Kind;

std::unordered_set<std::string_view> ids_of(const Graph& graph) {
  std::unordered_set<std::string_view> ids;
  for (Vertex vertex = 0; vertex < graph.vertex_count(); ++vertex) ids.insert(graph.ids[vertex]);
  return ids;
}

std::string new_id(const Graph& graph, const Edit& edit) {
  if (edit.ids.empty()) return free_id(graph);
  if (edit.ids[0].empty()) throw InputError("a vertex needs an id");
  if (ids_of(graph).contains(edit.ids[0])) {
    throw InputError("there already is a vertex with the id '" + edit.ids[0] + "'");
  }
  return edit.ids[0];
}

bool fits(AttributeType type, std::string_view value) {
  if (value.empty() || type == AttributeType::kText) return true;
  if (type == AttributeType::kBoolean) return value == "true" || value == "false";
  return type == AttributeType::kInteger ? parse_number<std::int64_t>(value).has_value()
                                         : parse_number<double>(value).has_value();
}

void set_values(std::vector<Attribute>& attributes, const std::vector<bool>& chosen,
                const Edit& edit) {
  if (edit.attribute.empty()) throw InputError("an attribute needs a name");
  auto attribute = std::ranges::find(attributes, edit.attribute, &Attribute::name);
  if (attribute == attributes.end()) {
    attribute = attributes.insert(attribute, {edit.attribute, {}, AttributeType::kInteger});
  }
  TextColumn values;
  for (std::size_t row = 0; row < chosen.size(); ++row) {
    const std::string_view old = row < attribute->values.size() ? attribute->values[row] : "";
    values.push_back(chosen[row] ? edit.value : old);
  }
  attribute->values = std::move(values);
  if (attribute->type == AttributeType::kInteger && !fits(attribute->type, edit.value)) {
    attribute->type = AttributeType::kReal;
  }
  if (!fits(attribute->type, edit.value)) attribute->type = AttributeType::kText;
}

GraphVersion with_attribute(const GraphVersion& version, const std::vector<bool>& chosen,
                            const Edit& edit) {
  auto graph = std::make_shared<Graph>(*version.graph);
  set_values(edit.kind == Kind::kSetAttribute ? graph->attributes : graph->edge_attributes, chosen,
             edit);
  return {std::move(graph), version.keys, version.next_key};
}

GraphVersion edit_edge(Context& host, const GraphVersion& version, const Edit& edit) {
  const Graph& graph = *version.graph;
  const std::vector<Vertex> ends = vertices_with_ids(graph, edit.ids);
  const EdgeNumbers numbers(graph);
  const Offset number = numbers.find(ends.at(0), ends.at(1)).value_or(kNoEdge);
  const std::string edge = " edge from '" + edit.ids[0] + "' to '" + edit.ids[1] + "'";
  Derivation derivation{all_vertices(graph)};
  if (edit.kind == Kind::kAddEdge) {
    if (number != kNoEdge) throw InputError("there already is an" + edge);
    derivation.new_edges = {{ends[0], ends[1]}};
    return derive_version(host, version, derivation);
  }
  if (number == kNoEdge) throw InputError("there is no" + edge);
  if (edit.kind == Kind::kSetEdgeAttribute) {
    if (!graph.weighted || edit.attribute != kWeightColumn) {
      std::vector<bool> chosen(numbers.size());
      chosen[number] = true;
      return with_attribute(version, chosen, edit);
    }
    const double weight = parse_number<double>(edit.value).value_or(NAN);
    if (!std::isfinite(weight)) throw InputError("the weight '" + edit.value + "' is no number");
    derivation.new_edges = {{ends[0], ends[1], weight}};
  }
  derivation.keeps_edge = [number](const NumberedEdge& other) { return other.number != number; };
  return derive_version(host, version, derivation);
}

}  // namespace

std::string free_id(const Graph& graph) {
  const std::unordered_set<std::string_view> taken = ids_of(graph);
  std::uint64_t number = graph.vertex_count();
  while (taken.contains(std::to_string(number))) ++number;
  return std::to_string(number);
}

std::string describe(const Edit& edit) {
  switch (edit.kind) {
    case Kind::kAddVertex:
      return "add a vertex";
    case Kind::kRemoveVertices:
      return "delete " + counted(edit.ids.size(), "vertex", "vertices");
    case Kind::kAddEdge:
      return "add an edge";
    case Kind::kRemoveEdge:
      return "delete an edge";
    case Kind::kSetAttribute:
    case Kind::kSetEdgeAttribute:
      break;
  }
  return "set " + edit.attribute;
}

GraphVersion apply_edit(Context& host, const GraphVersion& version, const Edit& edit) {
  const Graph& graph = *version.graph;
  Derivation derivation{all_vertices(graph)};
  if (edit.kind == Kind::kAddVertex) {
    derivation.new_ids = {new_id(graph, edit)};
    return derive_version(host, version, derivation);
  }
  if (edit.kind != Kind::kRemoveVertices && edit.kind != Kind::kSetAttribute) {
    return edit_edge(host, version, edit);
  }
  const std::vector<bool> chosen =
      membership(vertices_with_ids(graph, edit.ids), graph.vertex_count());
  if (edit.kind == Kind::kSetAttribute) return with_attribute(version, chosen, edit);
  std::erase_if(derivation.vertices, [&](Vertex vertex) -> bool { return chosen[vertex]; });
  if (derivation.vertices.empty()) throw InputError("no vertex would be left");
  return derive_version(host, version, derivation);
}

}  // namespace weft
