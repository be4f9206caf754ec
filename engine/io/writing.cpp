#include "engine/io/writing.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "engine/core/text.h"
#include "engine/io/words.h"
#include "engine/table/column_builder.h"

namespace weft {
namespace {

/// Counts and groups are computed as reals, and written as the whole numbers that they are.
Column as_written(const Column& computed) {
  const bool is_position = computed.name == "x" || computed.name == "y";
  const bool is_number = computed.type() == ValueType::kReal ||
                         (computed.is_category() && !computed.cells().dictionary);
  if (!is_number) return computed;
  std::vector<double> values = computed.numbers();
  std::ranges::replace_if(values, [](double value) { return std::isinf(value); }, NAN);
  if (is_position || std::ranges::any_of(values, [](double value) {
        return std::abs(value) >= 1e18 || std::abs(value - std::trunc(value)) > 0;
      })) {
    return Column::of_reals(computed.name, std::move(values));
  }
  std::vector<std::int64_t> whole(values.size());
  std::ranges::transform(values, whole.begin(), [](double value) {
    return std::isnan(value) ? 0 : static_cast<std::int64_t>(value);
  });
  return {computed.name,
          {.type = ValueType::kInteger,
           .size = static_cast<RowNumber>(values.size()),
           .integers = std::move(whole),
           .validity = validity_of(values.size(),
                                   [&](std::size_t row) { return !std::isnan(values[row]); })}};
}

Table make_fields(const Table& columns, const Table& attributes, Names reserved,
                  std::vector<std::string>& warnings) {
  Table fields;
  std::set<std::string> taken;
  const auto add = [&](Column field) {
    const auto is_same = [&](std::string_view name) {
      return equals_ignoring_case(name, field.name);
    };
    const std::string name = field.name;
    const bool is_reserved = std::ranges::any_of(reserved, is_same);
    while (std::ranges::any_of(reserved, is_same) || !taken.insert(field.name).second)
      field.name += "_old";
    if (is_reserved) warn_of_new_name(warnings, name, field.name);
    fields.push_back(std::move(field));
  };
  for (const Column& column : columns) add(as_written(column));
  for (const Column& attribute : attributes) add(attribute);
  return fields;
}

bool has_numeric_field(const Table& fields, std::string_view name) {
  const auto found = std::ranges::find(fields, name, &Column::name);
  return found != fields.end() && is_numeric(found->type());
}

}  // namespace

void warn_of_new_name(std::vector<std::string>& warnings, const std::string& before,
                      const std::string& now) {
  warnings.push_back("The column '" + before + "' was written as '" + now +
                     "', since this format cannot take its name.");
}

std::optional<Column> take_field(Table& fields, std::string_view name) {
  const auto found = std::ranges::find(fields, name, &Column::name);
  if (found == fields.end()) return std::nullopt;
  Column field = std::move(*found);
  fields.erase(found);
  return field;
}

std::optional<Column> take_numeric_field(Table& fields, std::string_view name) {
  return has_numeric_field(fields, name) ? take_field(fields, name) : std::nullopt;
}

Positions::Positions(Table& fields) {
  if (!has_numeric_field(fields, "x") || !has_numeric_field(fields, "y")) return;
  x_ = take_field(fields, "x").value_or(Column());
  y_ = take_field(fields, "y").value_or(Column());
}

std::optional<Positions::Position> Positions::operator[](Vertex vertex) const {
  if (!x_.has(vertex) || !y_.has(vertex)) return std::nullopt;
  return Position{x_.number(vertex), y_.number(vertex)};
}

Table Writing::vertex_fields(Names reserved) const {
  return make_fields(columns, graph.attributes, reserved, warnings);
}

Table Writing::edge_fields(Names reserved) const {
  return make_fields(edge_columns, graph.edge_attributes, reserved, warnings);
}

bool Writing::has_parallel_edges() const {
  Offset written = graph.row_count();
  for (RowNumber row = 0; graph.rows && graph.directed && row < graph.rows->size(); ++row) {
    const EdgeRow edge = (*graph.rows)[row];
    written += edge.two_way && edge.source != edge.target ? 1 : 0;
  }
  return written > graph.edge_count() + graph.self_loops.size();
}

void Writing::warn_of_lost_fields(const Table& of_vertices, const Table& of_edges) const {
  const auto warn = [&](const Table& fields, const std::string& kind) {
    std::string names;
    for (const Column& field : fields) append_to_list(names, field.name);
    if (names.empty()) return;
    warnings.push_back("This format has no place for these " + kind +
                       " columns, which were left out: " + names + ". GraphML keeps them.");
  };
  warn(of_vertices, "vertex");
  warn(of_edges, "edge");
}

void Writing::warn_of_lost_ids(std::string_view format, Vertex first_number) const {
  for (Vertex vertex = 0; vertex < graph.vertex_count(); ++vertex) {
    if (graph.ids[vertex] == std::to_string(vertex + first_number)) continue;
    warnings.push_back(std::string(format) + " numbers the vertices from " +
                       std::to_string(first_number) + ", so their ids changed.");
    return;
  }
}

}  // namespace weft
