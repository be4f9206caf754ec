#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/explore/appearance.h"
#include "engine/graph/graph_columns.h"

namespace weft {

enum class Element { kVertex, kEdge };

/// A column with where it comes from, as the panels list it. An attribute of the edges has a value
/// for each row, and their other columns one for each edge.
struct ListedColumn : Column {
  enum class Origin { kAttribute, kStructure, kResult, kHierarchy };

  ListedColumn() = default;
  ListedColumn(Column column, Element of, Origin from = Origin::kResult)
      : Column(std::move(column)), element(of), origin(from) {}

  Element element = Element::kVertex;
  Origin origin = Origin::kResult;
  bool stale = false;  ///< Computed on a graph that has since been edited or filtered.
  bool estimate = false;
  std::shared_ptr<const GroupTitles> titles{};  ///< Null unless the user has renamed a group.

  bool is_of_rows() const { return element == Element::kEdge && origin == Origin::kAttribute; }
  /// Counts that were computed are amounts, however few they are.
  bool offers_groups() const { return origin == Origin::kAttribute ? has_groups() : is_category(); }
  /// What the user called one of its groups(), or else its name.
  std::string group_title(std::uint32_t group) const;

  /// Itself if it offers_groups(), and else a column in which each of its values is a group.
  ListedColumn as_groups() const;

  /// A value for each vertex or edge of `graph`, the one that it describes. An edge has the first
  /// among its rows'.
  Column per_element(const Graph& graph, unsigned threads) const;

 private:
  std::shared_ptr<Lazy<Column>> of_edges_ = std::make_shared<Lazy<Column>>();
  std::shared_ptr<Lazy<std::shared_ptr<const ListedColumn>>> grouped_ =
      std::make_shared<Lazy<std::shared_ptr<const ListedColumn>>>();
};

const ListedColumn* find_column(std::span<const ListedColumn> columns, Element element,
                                std::string_view name);

/// The graph's attributes, its weights and its degrees. It reads none of their values.
std::vector<ListedColumn> own_columns(const std::shared_ptr<const Graph>& graph);

}  // namespace weft
