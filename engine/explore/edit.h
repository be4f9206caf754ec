#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/explore/graph_version.h"

namespace weft {

/// One change to a graph. It names vertices by id, so it means the same under any filter.
struct Edit {
  enum class Kind {
    kAddVertex,         ///< With the one id, or with a number that is free if there is none.
    kRemoveVertices,    ///< With their edges.
    kAddEdge,           ///< From the first id to the second, of weight 1.
    kRemoveEdge,        ///< With all its rows.
    kSetAttribute,      ///< Of all those vertices. A new name adds an attribute.
    kSetEdgeAttribute,  ///< Of the edge between two ids. `weight` sets its weight, if it has one.
  };

  Kind kind;
  std::vector<std::string> ids{};
  std::string attribute{};
  std::string value{};
  /// For kSetEdgeAttribute: which of the edge's rows, by its key. Unset: all.
  std::optional<RowNumber> row{};
};

/// Whether it changes only the values of a column.
bool sets_attribute(const Edit& edit, const Graph& graph);

/// A number that no vertex has as its id.
std::string free_id(const Graph& graph);

/// "delete 3 vertices".
std::string describe(const Edit& edit);

/// `host` is a CPU context. Throws InputError for an edit that makes no sense in this graph.
GraphVersion apply_edit(Context& host, const GraphVersion& version, const Edit& edit);

}  // namespace weft
