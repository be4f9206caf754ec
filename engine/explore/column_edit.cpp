#include "engine/explore/column_edit.h"

#include <algorithm>
#include <numeric>

#include "engine/core/text.h"
#include "engine/explore/condition_columns.h"
#include "engine/io/cell_text.h"
#include "engine/io/column_parser.h"
#include "engine/io/words.h"
#include "engine/table/categories.h"
#include "engine/table/column_builder.h"
#include "engine/table/expression/formula.h"
#include "engine/table/expression/syntax.h"
#include "engine/table/readings.h"

namespace weft {
namespace {

using Kind = ColumnEdit::Kind;

Column as_numbers(Context& host, const Column& column) {
  RawCells cells;
  for (std::size_t row = 0; row < column.size(); ++row) {
    const bool is_spelled = column.type() == ValueType::kText || column.is_category();
    const double number =
        is_spelled ? parse_cell_number(column.text(row), '.').value_or(NAN) : column.number(row);
    cells.push_back(std::isnan(number) ? "" : format_exact(number));
  }
  return parse_column(host, column.name, cells, {ValueType::kInteger});
}

Column retyped(Context& host, const Column& column, const std::string& type) {
  if (type == "number") return as_numbers(host, column);
  if (type == "text") return as_text(column);
  if (type == "category") return compacted(as_categories(column));
  if (std::ranges::count(kTypeWords, type) == 0)
    throw UsageError("there is no type " + excerpt(type));
  return as_times(column, type == "time"        ? DateOrder::kUnknown
                          : type == "day-first" ? DateOrder::kDayFirst
                                                : DateOrder::kMonthFirst);
}

std::string elements(std::size_t count, Element element) {
  return element == Element::kEdge ? counted(count, "row") : counted(count, "vertex", "vertices");
}

}  // namespace

std::string type_word_for(DateOrder order) {
  return order == DateOrder::kDayFirst     ? "day-first"
         : order == DateOrder::kMonthFirst ? "month-first"
                                           : "time";
}

ColumnEdit parse_definition(Element element, const std::string& text) {
  const std::string_view whole = trim(text);
  const std::size_t sign = whole.find('=', whole.starts_with('"') ? whole.find('"', 1) : 0);
  if (sign == std::string::npos)
    throw UsageError("a column is defined as NAME = FORMULA, not as " + excerpt(text));
  std::string_view name = trim(whole.substr(0, sign));
  if (name.size() > 1 && name.starts_with('"') && name.ends_with('"'))
    name = name.substr(1, name.size() - 2);
  return {Kind::kDefine, element, std::string(name), std::string(trim(whole.substr(sign + 1)))};
}

std::string describe(const ColumnEdit& edit) {
  constexpr std::array kVerbs{"add", "rename", "retype", "delete"};
  return kVerbs.at(static_cast<std::size_t>(edit.kind)) + (" the column " + edit.column);
}

GraphVersion apply_column_edit(Context& host, Context& context, const GraphVersion& version,
                               const ColumnEdit& edit, std::span<const ScopedColumn> results,
                               std::vector<std::string>& notes) {
  const ConditionColumns columns(host, version, results);
  const expression::Scope scope =
      columns.scope(edit.element, edit.kind == Kind::kDefine ? edit.value : "");
  const auto require_free = [&](const std::string& name) {
    if (name.empty()) throw UsageError("a column needs a name");
    if (std::ranges::count(scope.names, name) != 0)
      throw UsageError(scope.noun + " already have a column " + excerpt(name));
  };
  Graph graph = *version.graph;
  Table& table = edit.element == Element::kEdge ? graph.edge_attributes : graph.attributes;
  const auto old = std::ranges::find(table, edit.column, &Column::name);
  if (edit.kind == Kind::kDefine) {
    require_free(edit.column);
    if (edit.element == Element::kEdge) graph.rows = ShownRows(rows_of(graph));
    table.push_back(formula_column(context, edit.column, edit.value, scope));
    if (const std::size_t gaps = scope.rows - count_values(table.back()); gaps != 0) {
      notes.push_back("The formula of " + excerpt(edit.column) + " gives no value for " +
                      elements(gaps, edit.element) + " of " + format_count(scope.rows) + '.');
    }
  } else if (old == table.end()) {
    throw UsageError(scope.noun + " have no attribute " + excerpt(edit.column) +
                     expression::suggest(edit.column, names_of(table)));
  } else if (edit.kind == Kind::kRename) {
    require_free(edit.value);
    old->name = edit.value;
  } else if (edit.kind == Kind::kRetype) {
    const std::size_t had = count_values(*old);
    *old = retyped(host, *old, edit.value);
    if (const std::size_t lost = had - count_values(*old); lost != 0)
      notes.push_back("That leaves " + elements(lost, edit.element) + " with no " +
                      excerpt(edit.column) + '.');
  } else {
    table.erase(old);
  }
  return {std::make_shared<Graph>(std::move(graph)), version.keys, version.next_key};
}

}  // namespace weft
