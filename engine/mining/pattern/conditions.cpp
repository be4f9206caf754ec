#include "engine/mining/pattern/conditions.h"

#include "engine/core/bits.h"
#include "engine/graph/graph_columns.h"
#include "engine/mining/list/row.h"
#include "engine/table/expression/syntax.h"

namespace weft {
namespace {

using expression::Node;

bool is_call(const Node& node, const char* name) {
  return node.kind == Node::Kind::kCall && node.text == name;
}

void add_parts(const Node& node, std::vector<Node>& parts) {
  if (!is_call(node, "and")) return parts.push_back(node);
  for (const Node& operand : node.operands) add_parts(operand, parts);
}

/// Any that the funnel has no line for join the last.
std::vector<Node> parts_of(const Node& whole) {
  std::vector<Node> parts;
  add_parts(whole, parts);
  for (; parts.size() > kMostConditions; parts.pop_back()) {
    Node& before = parts[parts.size() - 2];
    before = {Node::Kind::kCall, "and", before.place, {before, parts.back()}};
  }
  return parts;
}

/// "a.age" is a column of the vertex a, and "a" is its id.
class MatchColumns {
 public:
  MatchColumns(const NamedPattern& pattern, const Graph& graph, const Table& results)
      : names_(pattern.vertex_names), columns_(graph.attributes) {
    columns_.insert(columns_.end(), results.begin(), results.end());
    columns_.emplace_back(graph.ids).name = kIdColumn;
    columns_.emplace_back(degree_column(graph)).name = kDegreeColumn;
  }

  expression::Scope scope() const {
    expression::Scope scope{
        columns_.back().size(), "the pattern's vertices", {}, [this](const std::string& name) {
          return find(name);
        }};
    for (const std::string& vertex : names_) {
      for (const Column& column : columns_) scope.names.push_back(vertex + '.' + column.name);
    }
    return scope;
  }

  /// The pattern's size if there is none.
  unsigned vertex_of(const std::string& column) const {
    return std::ranges::find(names_, column.substr(0, column.find('.'))) - names_.begin();
  }

  PlaceSet vertices_in(const Node& node) const {
    PlaceSet vertices = 0;
    for (const std::string& name : columns_in(node)) vertices |= 1U << vertex_of(name);
    return vertices;
  }

  /// A rank is among the graph's vertices, and so is of one vertex's values.
  void check_ranks(const std::string& source, const Node& node) const {
    if (is_call(node, "rank") && count_bits(vertices_in(node)) > 1) {
      expression::refuse(source, node.place, "rank takes the columns of one vertex");
    }
    for (const Node& operand : node.operands) check_ranks(source, operand);
  }

 private:
  std::optional<Column> find(const std::string& name) const {
    const std::size_t dot = name.find('.');
    const Column* const own =
        find_column(columns_, dot == std::string::npos ? kIdColumn : name.substr(dot + 1));
    if (own == nullptr || vertex_of(name) == names_.size()) return std::nullopt;
    Column column = *own;
    column.name = name;
    return column;
  }

  const std::vector<std::string>& names_;
  Table columns_;
};

}  // namespace

std::vector<Condition> compile_conditions(const std::string& source, const NamedPattern& pattern,
                                          const Graph& graph, const Table& results) {
  std::vector<Condition> conditions;
  if (source.empty()) return conditions;
  const MatchColumns columns(pattern, graph, results);
  const expression::Scope scope = columns.scope();
  const std::shared_ptr<Context> host = create_host_context(1);
  Residence residence;
  for (const Node& part : parts_of(expression::parse(source))) {
    Condition& condition = conditions.emplace_back();
    condition.text = spell(part);
    condition.program = compile_condition(*host, residence, source, part, scope);
    columns.check_ranks(source, part);
    condition.vertices = columns.vertices_in(part);
    unsigned vertex = 0;
    for (const Column& column : condition.program.columns) {
      // A column of ranks has no name, and follows those that it was made from.
      if (!column.name.empty()) vertex = columns.vertex_of(column.name);
      condition.vertex_of.push_back(vertex);
    }
  }
  return conditions;
}

}  // namespace weft
