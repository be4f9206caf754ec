#pragma once

#include <memory>
#include <optional>
#include <string>

#include "engine/core/lazy.h"
#include "engine/graph/csr.h"
#include "engine/graph/edge_rows.h"
#include "engine/graph/weight_rule.h"
#include "engine/table/table.h"

namespace weft {

struct SelfLoop {
  Vertex vertex;
  double weight;

  bool operator==(const SelfLoop&) const = default;
};

/// A table of vertices, a table of edge rows, and the simple graph that those rows merge into. It
/// is shared as a pointer to const and never changes. A copy shares every array, and so is cheap.
///
/// What a file says of the picture goes by fixed names: `label`, `x`, `y` (which points up), `z`,
/// `size`, and `color` as #rrggbb.
struct Graph {
  Column ids;  ///< As the file spells them.
  Table attributes;
  Table edge_attributes;  ///< A value for each row.
  bool directed = false;
  bool weighted = false;  ///< Whether the lists have weights.
  WeightRule weight_rule;
  std::string weight_name;  ///< Of the column that the weights came from, if it had one.

  /// The simple undirected graph, with each edge in the lists of both its ends.
  Csr undirected;
  /// The arcs by source and by target. Filled only if the graph is directed.
  Csr outgoing;
  Csr incoming;
  SharedArray<SelfLoop> self_loops;  ///< At most one a vertex, ascending.

  /// Unset for a plain graph, which has no edge attributes and one row for each edge: its rows are
  /// its edges, as EdgeNumbers counts them. edge_rows.h reads either kind.
  std::optional<ShownRows> rows;
  /// A bit for each of a plain undirected graph's edges, set if its row has the later vertex first.
  /// Empty if none has.
  SharedArray<std::uint8_t> reversed;
  /// A plain graph's rows, once something has needed them listed.
  std::shared_ptr<Lazy<ShownRows>> listed_rows = std::make_shared<Lazy<ShownRows>>();

  Vertex vertex_count() const { return static_cast<Vertex>(ids.size()); }
  /// The outgoing arcs. An undirected edge is one each way.
  const Csr& arcs() const { return directed ? outgoing : undirected; }
  /// Distinct edges, or arcs if directed, that are not self-loops.
  Offset edge_count() const { return arcs().targets.size() / (directed ? 1 : 2); }
  Offset row_count() const { return rows ? rows->size() : edge_count() + self_loops.size(); }
  /// Whether some rows join the same vertices.
  bool has_repeats() const { return row_count() > edge_count() + self_loops.size(); }
  /// Edges may also weigh the number of rows that have none.
  bool rows_have_weights() const { return rows ? rows->has_weights() : weighted; }

  /// The ends of a plain graph's edge, in the order that its row gives them.
  std::pair<Vertex, Vertex> as_listed(Offset edge, Vertex source, Vertex target) const {
    const bool is_reversed =
        edge / 8 < reversed.size() && (reversed[edge / 8] >> edge % 8 & 1) != 0;
    return is_reversed ? std::pair(target, source) : std::pair(source, target);
  }

  /// The vertex's `label`, else its `name`, which is igraph's word for that, else its id.
  std::string display_name(Vertex vertex) const {
    const Column* const names = display_names();
    return (names != nullptr && names->has(vertex) ? *names : ids).text(vertex);
  }
  const Column* display_names() const {
    const Column* const labels = find_column(attributes, "label");
    return labels != nullptr ? labels : find_column(attributes, "name");
  }
};

}  // namespace weft
