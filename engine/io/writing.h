#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/graph/graph.h"
#include "engine/io/output_file.h"
#include "engine/jobs/progress.h"

namespace weft {

using Names = std::initializer_list<std::string_view>;

/// Whether a format that has types would write it without quotes.
inline bool is_bare(const Column& field) {
  return is_numeric(field.type()) || field.type() == ValueType::kBoolean;
}

void warn_of_new_name(std::vector<std::string>& warnings, const std::string& before,
                      const std::string& now);

/// Removes the field of that name, if there is one, and returns it.
std::optional<Column> take_field(Table& fields, std::string_view name);
/// The same, but only if it is numeric.
std::optional<Column> take_numeric_field(Table& fields, std::string_view name);

/// The fields `x` and `y`, if both are there and numeric.
class Positions {
 public:
  struct Position {
    double x;
    double y;
  };

  /// Removes them from `fields`.
  explicit Positions(Table& fields);
  std::optional<Position> operator[](Vertex vertex) const;

 private:
  Column x_;
  Column y_;
};

struct WrittenEdge {
  Vertex source;
  Vertex target;
  double weight;
  Offset number;  ///< Its row in the edge fields.
};

/// What a writer works with.
struct Writing {
  Progress& progress;
  OutputFile& output;
  const Graph& graph;
  Table columns;
  std::vector<std::string>& warnings;  ///< What the format could not hold, a sentence each.
  Table edge_columns = {};             ///< Computed, with a value for each row.
  /// For a table, which vertices or rows it lists, in order. Null: all.
  const std::vector<RowNumber>* order = nullptr;

  /// The computed columns, then the attributes. A name that is `reserved`, in any case, or is
  /// taken by an earlier field gets `_old` after it.
  Table vertex_fields(Names reserved = {}) const;
  Table edge_fields(Names reserved = {}) const;

  template <class Visit>
  void for_each_vertex(Visit visit) const {
    for (Vertex place = 0; place < (order != nullptr ? order->size() : graph.vertex_count());
         ++place) {
      if (place % 4096 == 0) progress.advance(place / record_count());
      visit(order != nullptr ? (*order)[place] : place);
    }
  }

  /// Calls visit(WrittenEdge) for each row. One that goes both ways in a directed graph is two
  /// arcs.
  template <class Visit>
  void for_each_edge(Visit visit) const {
    Offset done = 0;
    const auto write = [&](const WrittenEdge& edge) {
      if (done++ % 65536 == 0) progress.advance((graph.vertex_count() + done) / record_count());
      visit(edge);
    };
    if (!graph.rows && order == nullptr) return for_each_plain_edge(write);
    const ShownRows& rows = rows_of(graph);
    for (RowNumber place = 0; place < (order != nullptr ? order->size() : rows.size()); ++place) {
      const RowNumber number = order != nullptr ? (*order)[place] : place;
      const EdgeRow row = rows[number];
      write({row.source, row.target, row.weight, number});
      if (row.two_way && row.source != row.target)
        write({row.target, row.source, row.weight, number});
    }
  }

  bool has_weight(const WrittenEdge& edge) const {
    return graph.weighted && edge.weight != kNoWeight;
  }

  /// By source, so a self-loop comes before its vertex's other edges.
  template <class Visit>
  void for_each_plain_edge(Visit visit) const {
    const GraphView lists = graph.arcs().view();
    Offset number = 0;
    std::size_t loop = 0;
    for (Vertex source = 0; source < graph.vertex_count(); ++source) {
      if (loop < graph.self_loops.size() && graph.self_loops[loop].vertex == source) {
        visit({source, source, graph.self_loops[loop].weight, graph.edge_count() + loop});
        ++loop;
      }
      for (const Offset arc : lists.arcs(source)) {
        const Vertex target = lists.targets[arc];
        if (!graph.directed && target < source) continue;
        const auto [first, second] = graph.as_listed(number, source, target);
        visit({first, second, lists.weight(arc), number++});
      }
    }
  }

  double record_count() const {
    return static_cast<double>(graph.vertex_count() + graph.row_count());
  }
  /// Whether several rows join the same two vertices in the same direction.
  bool has_parallel_edges() const;

  /// Each of these is silent if nothing is lost.
  void warn_of_lost_fields(const Table& of_vertices, const Table& of_edges) const;
  void warn_of_lost_ids(std::string_view format, Vertex first_number) const;
};

}  // namespace weft
