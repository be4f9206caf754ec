#pragma once

// Attributes and results in one form, from which appearance, filters, tables and plots all read.

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/catalogue/column.h"
#include "engine/explore/appearance.h"
#include "engine/explore/graph_version.h"

namespace weft {

enum class Element { kVertex, kEdge };

inline constexpr const char* kDegreeColumn = "degree";
inline constexpr const char* kWeightColumn = "weight";

/// A named value for each vertex or edge. A few whole numbers can be read both as amounts and as
/// groups; free text is neither.
struct DataColumn {
  enum class Origin { kAttribute, kStructure, kResult, kHierarchy };

  std::string name;
  Element element = Element::kVertex;
  Origin origin = Origin::kResult;
  std::shared_ptr<const Column> amounts{};
  std::shared_ptr<const Column> groups{};
  /// Null if the groups are known by their numbers.
  std::shared_ptr<const std::vector<std::string>> group_names{};
  bool stale = false;  ///< Computed on a graph that has since been edited or filtered.
  bool estimate = false;
  std::shared_ptr<const GroupTitles> titles{};  ///< Null unless the user has renamed a group.

  /// What filters and files know it by.
  std::string group_name(Vertex group) const;
  /// What the user called it, or else its name.
  std::string group_title(Vertex group) const;
  /// The attribute of `graph` that it was made from, or null.
  const Attribute* attribute_in(const Graph& graph) const;
};

const DataColumn* find_column(std::span<const DataColumn> columns, Element element,
                              std::string_view name);

DataColumn result_column(std::shared_ptr<const Column> column, Element element);
/// The graph's attributes and its weights.
std::vector<DataColumn> file_columns(Context& context, const Graph& graph);
/// `group_of` has kNoVertex for a vertex in no group.
DataColumn group_column(Context& context, const std::string& name,
                        const std::vector<Vertex>& group_of, std::vector<std::string> group_names);
/// How many neighbours each vertex has.
DataColumn degree_column(Context& context, const Graph& graph);

/// Each value as a number, or NaN.
std::vector<double> numbers_in(const Attribute& attribute);

/// Takes columns from one version of a graph to another. What the first lacks gets no value, and
/// groups keep their numbers, and so their colours. Both versions must outlive it.
class Carrier {
 public:
  Carrier(Context& context, const GraphVersion& from, const GraphVersion& to);

  std::vector<double> values(const Column& column, Element element);
  Column carry(const Column& column, Element element);
  DataColumn carry(DataColumn column);

 private:
  Context& context_;
  const GraphVersion& from_;
  const GraphVersion& to_;
  std::vector<Vertex> vertices_;
  std::optional<std::vector<Offset>> edges_;
};

}  // namespace weft
