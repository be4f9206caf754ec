#include "engine/io/formats/json_graph.h"

#include <algorithm>
#include <utility>

#include "engine/core/text.h"
#include "engine/io/appearance.h"
#include "engine/io/tables/vocabulary.h"
#include "engine/io/words.h"

namespace weft {
namespace {

/// Removes the value of the first of these names that has one.
std::optional<NamedValue> take_value(NamedValues& values, Names names) {
  for (const std::string_view name : names) {
    const auto found = std::ranges::find(values, name, &NamedValue::name);
    if (found == values.end()) continue;
    NamedValue value = std::move(*found);
    values.erase(found);
    return value;
  }
  return std::nullopt;
}

bool has_any(const NamedValues& values, Names names) {
  return std::ranges::any_of(names, [&](auto name) { return find_value(values, name) != nullptr; });
}

/// Ends with other names than the usual ones, such as `fromId` and `toId`, get those.
void rename_ends(NamedValues& values) {
  if (has_any(values, {"source", "from", "source.id", "source.index", "source.name"})) return;
  std::vector<std::string> names(values.size());
  std::ranges::transform(values, names.begin(), &NamedValue::name);
  const std::vector<NamedEnds> ends = find_named_ends(names);
  if (ends.empty() || (!ends[0].is_sure && has_any(values, {"id"}) && !has_any(values, {"type"})))
    return;
  values[ends[0].source].name = "source";
  values[ends[0].target].name = "target";
}

/// Takes the values out of the objects that only wrap them. Beside Cytoscape's `data` and
/// `position`, an element holds only the state of its view.
FileRecord unwrap(JsonEntry& entry, bool is_cytoscape) {
  FileRecord record{.line = entry.line};
  for (NamedValue& value : entry.values) {
    const std::size_t dot = value.name.find('.');
    const std::string_view wrapper =
        std::string_view(value.name).substr(0, dot == std::string::npos ? 0 : dot);
    const std::optional<double> number =
        wrapper == "position" ? parse_real(value.text) : std::nullopt;
    if (number && (value.name == "position.x" || value.name == "position.y")) {
      const bool is_x = value.name.back() == 'x';
      record.appearance.push_back(real_value(is_x ? "x" : "y", is_x ? *number : -*number));
    } else if (wrapper == "data" || wrapper == "attributes" || wrapper == "metadata" ||
               wrapper == "properties") {
      value.name.erase(0, dot + 1);
      record.values.push_back(std::move(value));
    } else if (!is_cytoscape) {
      record.values.push_back(std::move(value));
    }
  }
  return record;
}

}  // namespace

void JsonGraph::add(JsonEntry& entry) {
  const bool is_cytoscape =
      has_any(entry.values, {"data.id", "data.source"}) && !has_any(entry.values, {"id", "source"});
  FileRecord record = unwrap(entry, is_cytoscape);
  if (entry.kind != JsonEntry::Kind::kNode) rename_ends(record.values);
  const bool is_edge =
      entry.kind == JsonEntry::Kind::kEither
          ? has_any(record.values, {"source", "from"}) && has_any(record.values, {"target", "to"})
          : entry.kind == JsonEntry::Kind::kEdge;
  if (is_edge) {
    add_edge(record);
  } else if (entry.kind == JsonEntry::Kind::kEither && !has_any(record.values, {"id"})) {
    reading_.input.fail_at(entry.line, "this entry has neither an id nor a source and a target");
  } else {
    add_node(record, is_cytoscape);
  }
}

void JsonGraph::add_node(FileRecord& record, bool is_cytoscape) {
  const std::optional<NamedValue> id = take_value(record.values, {"id", "key"});
  if (graph_.vertex_count() == 0) nodes_have_ids_ = id.has_value();
  if (nodes_have_ids_ && !id) reading_.input.fail_at(record.line, "this node has no id");
  record.source =
      graph_.declare(id ? id->text : std::to_string(graph_.vertex_count()), record.line);

  const NamedValue* const name = find_value(record.values, "name");
  if (name != nullptr && !id && names_.intern(name->text) == named_vertices_.size()) {
    named_vertices_.push_back(record.source);
  }
  if (name != nullptr && (is_cytoscape || !id) && !has_any(record.values, {"label"})) {
    record.appearance.push_back({"label", name->text, ValueType::kText});
  }
  graph_.add(std::move(record));
}

Vertex JsonGraph::refer(FileRecord& record, Names names) {
  const std::string meaning(*names.begin());
  std::optional<NamedValue> end = take_value(record.values, names);
  if (!end) {
    // After a simulation, D3 has put the nodes themselves in place of the references.
    end = take_value(record.values, {meaning + ".id", meaning + ".index", meaning + ".name"});
    std::erase_if(record.values,
                  [&](const NamedValue& value) { return value.name.starts_with(meaning + "."); });
  }
  if (!end || end->text.empty()) reading_.input.fail_at(record.line, "this edge has no " + meaning);
  has_text_references_ |= end->type.has_value();
  const Vertex reference = references_.intern(end->text);
  if (reference == reference_lines_.size()) reference_lines_.push_back(record.line);
  return reference;
}

void JsonGraph::add_edge(FileRecord& record) {
  record.source = refer(record, {"source", "from"});
  record.target = refer(record, {"target", "to"});
  if (const auto flag = take_value(record.values, {"directed", "undirected"})) {
    const bool is_set =
        direction_from_flag(flag->text, reading_.input, record.line) == Direction::kDirected;
    record.direction =
        is_set == (flag->name == "directed") ? Direction::kDirected : Direction::kUndirected;
  }
  graph_.add(std::move(record));
}

std::vector<Vertex> JsonGraph::resolve_references() {
  const Vertex nodes = graph_.vertex_count();
  std::vector<Vertex> vertices(references_.size());
  const auto resolves_all = [&](auto find) {
    for (Vertex reference = 0; reference < references_.size(); ++reference) {
      vertices[reference] = find(references_[reference]);
      if (vertices[reference] == kNoVertex) return false;
    }
    return true;
  };
  const auto by_id = [&](std::string_view text) { return graph_.find(text); };
  const auto by_name = [&](std::string_view text) {
    const Vertex name = names_.find(text);
    return name == kNoVertex ? kNoVertex : named_vertices_[name];
  };
  const auto by_place = [&](std::string_view text) {
    const std::uint64_t place = parse_count(text).value_or(nodes);
    return place < nodes ? static_cast<Vertex>(place) : kNoVertex;
  };
  const bool uses_names = has_text_references_ && names_.size() != 0;
  if ((uses_names && resolves_all(by_name)) || resolves_all(by_id)) return vertices;
  if (!has_text_references_ && resolves_all(by_place)) {
    reading_.notes.emplace_back(
        "The edges' ends are not ids; took them as places in the list of nodes.");
    return vertices;
  }

  for (Vertex reference = 0; reference < references_.size(); ++reference) {
    const std::string_view text = references_[reference];
    const std::uint64_t line = reference_lines_[reference];
    if (nodes != 0 && (uses_names ? by_name(text) : by_id(text)) == kNoVertex) {
      reading_.input.fail_at(line, "the edge names " + excerpt(text) + ", which is none of the " +
                                       counted(nodes, "node"));
    }
    vertices[reference] = graph_.vertex(text, line);
  }
  return vertices;
}

EdgeList JsonGraph::finish(Direction usual) && {
  const std::vector<Vertex> vertices = resolve_references();
  EdgeList edges = std::move(graph_).finish(usual);
  for (Vertex& end : edges.sources) end = vertices[end];
  for (Vertex& end : edges.targets) end = vertices[end];
  return edges;
}

}  // namespace weft
