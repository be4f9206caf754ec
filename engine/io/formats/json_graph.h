#pragma once

#include <cstdint>
#include <vector>

#include "engine/io/graph_collector.h"

namespace weft {

/// One entry of a JSON list, with nested keys joined by dots. Only strings have a type.
struct JsonEntry {
  enum class Kind { kNode, kEdge, kEither };

  Kind kind = Kind::kEither;
  std::uint64_t line = 0;
  NamedValues values;
};

/// Makes a graph of the entries, whichever program's conventions they follow.
class JsonGraph {
 public:
  explicit JsonGraph(const Reading& reading)
      : reading_(reading), graph_(reading, {.value_is_weight = true}) {}

  /// Uses the entry's values up.
  void add(JsonEntry& entry);

  bool has_edges() const { return graph_.edge_count() != 0; }

  EdgeList finish(Direction usual) &&;

 private:
  void add_node(FileRecord& record, bool is_cytoscape);
  void add_edge(FileRecord& record);
  Vertex refer(FileRecord& record, Names names);
  std::vector<Vertex> resolve_references();

  const Reading& reading_;
  GraphCollector graph_;
  bool nodes_have_ids_ = false;
  IdIndex names_;  // of nodes that have no id
  std::vector<Vertex> named_vertices_;

  // An end may be an id, a name or a place in the list of nodes, which may come later.
  IdIndex references_;
  std::vector<std::uint64_t> reference_lines_;
  bool has_text_references_ = false;
};

}  // namespace weft
