#include "engine/explore/listed_column.h"
#include "engine/table/categories.h"

#include <algorithm>

namespace weft {

std::string ListedColumn::group_title(std::uint32_t group) const {
  const std::string own = groups().category_name(group);
  return titles && titles->contains(own) ? titles->at(own) : own;
}

ListedColumn ListedColumn::as_groups() const {
  if (offers_groups()) return *this;
  ListedColumn groups = *grouped_->get(
      [this] { return std::make_shared<ListedColumn>(as_categories(*this), element, origin); });
  groups.stale = stale;
  groups.estimate = estimate;
  groups.titles = titles;
  return groups;
}

Column ListedColumn::per_element(const Graph& graph, unsigned threads) const {
  if (!is_of_rows()) return static_cast<const Column&>(*this);
  return of_edges_->get([&] {
    return first_values_of_edges(*create_host_context(threads), graph, {*this},
                                 graph.edge_count())[0];
  });
}

const ListedColumn* find_column(std::span<const ListedColumn> columns, Element element,
                                std::string_view name) {
  const auto found = std::ranges::find_if(columns, [&](const ListedColumn& column) {
    return column.element == element && column.name == name;
  });
  return found != columns.end() ? &*found : nullptr;
}

std::vector<ListedColumn> own_columns(const std::shared_ptr<const Graph>& graph) {
  using enum ListedColumn::Origin;
  std::vector<ListedColumn> columns;
  columns.reserve(graph->attributes.size() + graph->edge_attributes.size() + 2);
  for (const Column& column : graph->attributes)
    columns.emplace_back(column, Element::kVertex, kAttribute);
  for (const Column& column : graph->edge_attributes)
    columns.emplace_back(column, Element::kEdge, kAttribute);
  if (graph->weighted && find_column(graph->edge_attributes, kWeightColumn) == nullptr) {
    columns.emplace_back(edge_weight_column(graph), Element::kEdge, kStructure);
  }
  if (find_column(graph->attributes, kDegreeColumn) == nullptr) {
    columns.emplace_back(degree_column(*graph), Element::kVertex, kStructure);
  }
  return columns;
}

}  // namespace weft
