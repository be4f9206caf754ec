#include "engine/session/export.h"

#include <algorithm>

namespace weft {
namespace {

using enum ListedColumn::Origin;

Column titles_of(const ListedColumn& column) {
  const Column groups = column.groups();
  Cells cells = groups.cells();
  const auto titles = std::make_shared<Texts>();
  for (std::uint32_t group = 0; group < groups.category_count(); ++group)
    titles->push_back(column.group_title(group));
  cells.dictionary = titles;
  const Column all(column.name + "_title", std::move(cells));
  return groups.picks() ? all.picked(*groups.picks()) : all;
}

}  // namespace

SaveOptions columns_to_export(const std::vector<ListedColumn>& columns,
                              const Arrangement& arrangement, std::vector<std::string>& cautions) {
  SaveOptions options;
  for (const ListedColumn& column : columns) {
    const bool of_edge = column.element == Element::kEdge;
    const bool is_in_graph =
        column.origin == kAttribute || (of_edge && column.origin == kStructure);
    if (!is_in_graph) (of_edge ? options.edge_columns : options.vertex_columns).push_back(column);
    if (column.titles && !column.titles->empty() && column.offers_groups()) {
      options.vertex_columns.push_back(titles_of(column));
    }
    if (column.origin == kHierarchy) continue;
    if (column.stale) cautions.push_back("the column " + column.name + " is stale");
    if (column.estimate) cautions.push_back("the column " + column.name + " is an estimate");
  }
  if (!arrangement.positions.empty()) {
    std::ranges::move(coordinate_columns(arrangement), std::back_inserter(options.vertex_columns));
  }
  return options;
}

SaveOptions columns_to_export(const State& state, std::vector<std::string>& cautions) {
  std::vector<ListedColumn> columns;
  if (state.has_been_drawn) {
    columns = state.columns();
  } else {
    append_columns(columns, state.findings);
    std::erase_if(columns, [](const ListedColumn& column) { return column.origin == kHierarchy; });
  }
  return columns_to_export(columns, state.places->known(*state.stage->visible.version), cautions);
}

}  // namespace weft
