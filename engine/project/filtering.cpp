#include "engine/project/filtering.h"

#include <algorithm>

#include "engine/core/text.h"

namespace weft {
namespace {

/// To a filter, the degree is always the one in the graph that it gets.
std::vector<DataColumn> readable_columns(const std::shared_ptr<const Finding>& finding) {
  std::vector<DataColumn> columns = columns_of(finding);
  std::erase_if(columns, [](const DataColumn& column) {
    return column.element == Element::kVertex && column.name == kDegreeColumn;
  });
  return columns;
}

}  // namespace

bool is_read_by(const std::shared_ptr<const Finding>& finding, const std::vector<Filter>& filters) {
  const std::vector<DataColumn> columns = readable_columns(finding);
  return std::ranges::any_of(filters, [&](const Filter& filter) {
    return find_column(columns, filter.element, filter.column) != nullptr;
  });
}

void apply_filters(Context& host, Context& context, const TracedGraph& whole,
                   const std::vector<DataColumn>& own, const Findings& results,
                   const std::vector<Filter>& filters, TracedGraph& visible,
                   std::vector<GraphSize>& left) {
  std::vector<ScopedColumn> columns;
  columns.reserve(own.size());
  for (const DataColumn& column : own) columns.push_back({column, whole.version});
  std::vector<Origin> inputs{whole.origin};
  for (const std::shared_ptr<const Finding>& result : results) {
    if (!is_read_by(result, filters)) continue;
    const std::shared_ptr<const Finding>& computed = result->original ? result->original : result;
    for (DataColumn& column : readable_columns(computed)) {
      columns.push_back({std::move(column), computed->scope});
    }
    inputs.push_back(computed->origin);
  }
  while (left.size() < filters.size()) {
    visible.version = std::make_shared<GraphVersion>(
        apply_filter(host, context, *visible.version, filters[left.size()], columns));
    left.push_back({visible.version->graph->vertex_count(), visible.version->graph->edge_count()});
  }
  visible.origin = filters.empty() ? whole.origin : record_step(FilterStep{filters}, inputs);
}

TracedGraph filter_graph(Context& host, Context& context, const TracedGraph& whole,
                         const std::vector<Filter>& filters, const Findings& results,
                         std::vector<GraphSize>& left) {
  TracedGraph visible = whole;
  left.clear();
  apply_filters(host, context, whole, file_columns(context, *whole.version->graph), results,
                filters, visible, left);
  return visible;
}

std::string describe_scope(const Graph& whole, const Graph& visible,
                           const std::vector<Filter>& filters) {
  if (filters.empty()) return {};
  std::string note = "Computed on " + format_count(visible.vertex_count()) + " of " +
                     counted(whole.vertex_count(), "vertex", "vertices") + ':';
  for (const Filter& filter : filters) note += ' ' + describe(filter) + ';';
  note.back() = '.';
  return note;
}

}  // namespace weft
