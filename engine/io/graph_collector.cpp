#include "engine/io/graph_collector.h"

#include <algorithm>
#include <utility>

#include "engine/core/text.h"
#include "engine/io/cell_text.h"
#include "engine/io/words.h"

namespace weft {

const NamedValue* find_value(const NamedValues& values, std::string_view name) {
  const auto found = std::ranges::find(values, name, &NamedValue::name);
  return found != values.end() ? &*found : nullptr;
}

NamedValue typed_value(std::string name, std::string_view text, std::optional<ValueType> type) {
  if (type != ValueType::kText) {
    text = trim(text);
    if (equals_ignoring_case(text, "nan")) text = {};
  }
  return {std::move(name), std::string(text), type};
}

GraphCollector::GraphCollector(const Reading& reading, Rules rules)
    : reading_(reading), rules_(rules), attributes_(reading), edges_(reading) {
  if (!reading.options.weight_column.empty()) rules_.value_is_weight = false;
}

Vertex GraphCollector::mention(std::string_view id, std::uint64_t line) {
  if (id.empty()) reading_.input.fail_at(line, "a vertex's id is empty");
  const Vertex vertex = ids_.intern(id);
  if (vertex == undeclared_since_.size()) undeclared_since_.push_back(line);
  return vertex;
}

Vertex GraphCollector::vertex(std::string_view id, std::uint64_t line) {
  const Vertex vertex = mention(id, line);
  undeclared_since_[vertex] = 0;
  return vertex;
}

Vertex GraphCollector::declare(std::string_view id, std::uint64_t line) {
  const Vertex vertex = mention(id, line);
  if (std::exchange(undeclared_since_[vertex], 0) == 0) {
    reading_.input.fail_at(line, "an earlier node has the id " + excerpt(id) + " too");
  }
  return vertex;
}

void GraphCollector::add(FileRecord record) {
  NamedValues& values = record.values;
  for (NamedValue& own : values) {
    const NamedValue* const shown = find_value(record.appearance, own.name);
    if (shown != nullptr && shown->text != own.text &&
        (!parse_real(own.text) || parse_real(own.text) != parse_real(shown->text))) {
      own.name += "_data";
    }
  }
  values.insert(values.begin(), record.appearance.begin(), record.appearance.end());
  if (record.is_edge()) {
    add_edge(record.source, record.target, record.direction, values, record.line);
  } else {
    set_values(record.source, values);
  }
}

void GraphCollector::set_values(Vertex vertex, const NamedValues& values) {
  for (const NamedValue& value : values) attributes_.set(vertex, value);
}

void GraphCollector::set_vertex_default(const NamedValue& value) { attributes_.set_default(value); }

bool GraphCollector::is_weight(const NamedValue& value) const {
  const std::string_view chosen = reading_.options.weight_column;
  return equals_ignoring_case(value.name, chosen.empty() ? "weight" : chosen);
}

void GraphCollector::reject_weight(std::string_view text, std::uint64_t line) const {
  reading_.input.fail_at(line, "the weight " + excerpt(text) + " is not a finite number" +
                                   reading_.input.advice("--unweighted ignores weights"));
}

std::optional<double> GraphCollector::parse_weight(const NamedValue& value, std::uint64_t line) {
  const std::string_view text = trim(value.text);
  if (reading_.options.unweighted || text.empty() || is_null_word(text)) return std::nullopt;
  const std::optional<double> weight = parse_real(text);
  if (!weight) reject_weight(text, line);
  if (weight_name_.empty()) weight_name_ = value.name;
  return weight;
}

void GraphCollector::set_edge_default(const NamedValue& value, std::uint64_t line) {
  if (is_weight(value)) {
    default_weight_ = parse_weight(value, line);
  } else {
    edges_.attributes().set_default(value);
  }
}

void GraphCollector::add_edge(Vertex source, Vertex target, Direction direction,
                              const NamedValues& values, std::uint64_t line) {
  edges_.add(source, target, default_weight_, direction);
  set_edge_values(edges_.size() - 1, values, line);
}

void GraphCollector::set_edge_values(std::size_t edge, const NamedValues& values,
                                     std::uint64_t line) {
  for (const NamedValue& value : values) {
    if (is_weight(value)) {
      if (const auto weight = parse_weight(value, line)) edges_.set_weight(edge, *weight);
      continue;
    }
    edges_.attributes().set(edge, value);
    if (value.name != "value" || value.text.empty() || first_odd_value_line_ != 0) continue;
    if (parse_real(value.text)) {
      has_numeric_value_ = true;
    } else {
      first_odd_value_ = value.text;
      first_odd_value_line_ = line;
    }
  }
}

void GraphCollector::check_declarations() const {
  const auto first = std::ranges::find_if(undeclared_since_, std::identity());
  if (first == undeclared_since_.end()) return;
  const std::string id = excerpt(ids_[first - undeclared_since_.begin()]);
  if (rules_.needs_declarations) reading_.input.fail_at(*first, "no node has the id " + id);
  const auto count = std::ranges::count_if(undeclared_since_, std::identity());
  reading_.notes.push_back("Added " + counted(count, "vertex", "vertices") +
                           " that only edges name, first " + id + " on line " +
                           std::to_string(*first) + ".");
}

void GraphCollector::take_weights_from_value(EdgeList& edges) {
  const auto found = std::ranges::find(edges.edge_attributes, "value", &Column::name);
  if (found == edges.edge_attributes.end()) return;
  if (!reading_.options.unweighted) {
    if (first_odd_value_line_ != 0) reject_weight(first_odd_value_, first_odd_value_line_);
    edges.weights = found->numbers();
    const auto is_missing = [](double weight) { return std::isnan(weight); };
    note_missing_weights(reading_, std::ranges::count_if(edges.weights, is_missing));
    std::ranges::replace_if(edges.weights, is_missing, kNoWeight);
    weight_name_ = "value";
  }
  edges.edge_attributes.erase(found);
}

EdgeList GraphCollector::finish(Direction usual) && {
  check_declarations();
  const std::string& chosen = reading_.options.weight_column;
  if (!chosen.empty() && !edges_.has_weights()) {
    throw InputError(reading_.input.path(),
                     "no edge has a key " + excerpt(chosen) + " to take weights from");
  }
  Table attributes = std::move(attributes_).finish(ids_.size());
  EdgeList edges = std::move(edges_).finish(std::move(ids_).release(), usual);
  edges.attributes = std::move(attributes);
  if (rules_.value_is_weight && has_numeric_value_ && edges.weights.empty()) {
    take_weights_from_value(edges);
  }
  if (!edges.weights.empty()) {
    edges.name_weights(weight_name_);
    reading_.notes.push_back("Took weights from the edges' " + excerpt(weight_name_) + ".");
  }
  return edges;
}

}  // namespace weft
