#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/io/edge_collector.h"
#include "engine/io/id_index.h"

namespace weft {

using NamedValues = std::vector<NamedValue>;

/// Null if there is none.
const NamedValue* find_value(const NamedValues& values, std::string_view name);

/// Unless the type is text, blanks round the value are dropped, and NaN means that there is none.
NamedValue typed_value(std::string name, std::string_view text, std::optional<ValueType> type);

/// A vertex or an edge, as far as it has been read.
struct FileRecord {
  Vertex source = kNoVertex;  ///< Or the vertex.
  Vertex target = kNoVertex;
  Direction direction = Direction::kUnstated;
  std::uint64_t line = 0;
  NamedValues values = {};
  /// What the file says of the picture. One of `values` that has the same name as one of these,
  /// and another text, gets `_data` after its name.
  NamedValues appearance = {};

  bool is_edge() const { return target != kNoVertex; }
};

/// Gathers a graph from a file that lists vertices and edges with named values, in any order.
/// An edge's weight is its value of the name `weight`, or of the name that the options choose.
class GraphCollector {
 public:
  struct Rules {
    bool needs_declarations = false;  ///< Whether an edge to an undeclared vertex is an error.
    bool value_is_weight = false;     ///< Whether a numeric `value` serves if there is no `weight`.
  };

  GraphCollector(const Reading& reading, Rules rules);

  /// The vertex with this id, in a format that has no declarations.
  Vertex vertex(std::string_view id, std::uint64_t line);
  /// The end of an edge, which may be declared later.
  Vertex mention(std::string_view id, std::uint64_t line);
  /// Fails if the id was declared before.
  Vertex declare(std::string_view id, std::uint64_t line);

  /// kNoVertex if there is none.
  Vertex find(std::string_view id) const { return ids_.find(id); }
  std::string_view id(Vertex vertex) const { return ids_[vertex]; }

  void add(FileRecord record);
  void set_values(Vertex vertex, const NamedValues& values);
  void add_edge(Vertex source, Vertex target, Direction direction, const NamedValues& values,
                std::uint64_t line);

  void set_edge_values(std::size_t edge, const NamedValues& values, std::uint64_t line);

  /// For all vertices or edges that have no such value.
  void set_vertex_default(const NamedValue& value);
  void set_edge_default(const NamedValue& value, std::uint64_t line);

  Vertex vertex_count() const { return ids_.size(); }
  std::size_t edge_count() const { return edges_.size(); }

  /// `usual` holds for the edges that stated no direction.
  EdgeList finish(Direction usual) &&;

 private:
  bool is_weight(const NamedValue& value) const;
  std::optional<double> parse_weight(const NamedValue& value, std::uint64_t line);
  [[noreturn]] void reject_weight(std::string_view text, std::uint64_t line) const;
  void check_declarations() const;
  void take_weights_from_value(EdgeList& edges);

  const Reading& reading_;
  Rules rules_;
  IdIndex ids_;
  std::vector<std::uint64_t> undeclared_since_;  // a line for each vertex; 0 once declared
  AttributeCollector attributes_;
  EdgeCollector edges_;
  std::string weight_name_;  // as the file spells it
  std::optional<double> default_weight_;

  bool has_numeric_value_ = false;
  std::string first_odd_value_;  // not a number
  std::uint64_t first_odd_value_line_ = 0;
};

}  // namespace weft
