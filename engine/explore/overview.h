#pragma once

#include <string>
#include <vector>

#include "engine/explore/listed_column.h"

namespace weft {

/// A graph in groups, of which some are open and the others are each shown as one vertex.
struct Grouping {
  std::shared_ptr<const Graph> graph;
  std::string name;                      ///< Of the column that holds the groups.
  std::vector<std::string> group_names;  ///< By group number.
  std::vector<Vertex> group_of;          ///< kNoVertex: in none, so always shown by itself.
  std::vector<Point> positions;
  std::vector<bool> open;  ///< By group number.
};

/// All closed. `column` has groups, of which those after the first 5,000 become one.
Grouping grouping_by(std::shared_ptr<const Graph> graph, const ListedColumn& column,
                     std::vector<Point> positions);

inline constexpr const char* kMembersColumn = "members";

struct Overview {
  /// Undirected, with the summed strengths of the edges between its parts. Its vertices have the
  /// attributes `label`, `members` and the grouping's name.
  Graph graph;
  std::vector<Vertex> group_of;
  std::vector<Point> positions;  ///< A closed group lies at the mean of its members.
};

/// `host` is a CPU context. The edges are added up on `context`, if they fit there.
Overview collapse_groups(Context& host, Context& context, const Grouping& grouping);

}  // namespace weft
