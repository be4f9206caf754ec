#pragma once

#include <string>
#include <vector>

#include "engine/analysis/analysis.h"
#include "engine/mining/pattern/pattern.h"

namespace weft {

/// The labels that a search heeds, as as_labels() gives them. Either kind may have no name, and
/// then does not count.
struct Labels {
  Column vertices{};
  Column arcs{};  ///< For each arc of `lists`.
  /// If edge labels count, the undirected lists with an arc for each label among an edge's rows.
  /// Arcs to one neighbour follow each other.
  Csr lists{};

  bool of_vertices() const { return !vertices.name.empty(); }
  bool of_edges() const { return !arcs.name.empty(); }
  /// Whether some edge has several labels.
  bool repeats_arcs(const Graph& graph) const {
    return lists.targets.size() > graph.undirected.targets.size();
  }
  void label_edges(const Graph& graph, const Column& of_rows);
};

/// From the earlier result's column, or the attribute, of the first name, and from the edge
/// attribute of the second. An empty name asks for none. Throws UsageError, listing the choices.
Labels choose_labels(const Graph& graph, const Table& columns, const std::string& vertex_source,
                     const std::string& edge_source);

/// The pattern with the graph's numbers for its labels, and 0 where the graph has none. Throws
/// InputError for a label that the graph lacks.
Pattern with_labels_of(const Labels& labels, const NamedPattern& pattern);
/// The other way round.
NamedPattern with_label_names(const Labels& labels, Pattern pattern);

/// Sentences, each with a space before it, on where the labels come from.
std::string describe_labels(const Labels& labels);

/// --label, --edge-label and --ignore-labels.
Parameter vertex_label_parameter();
Parameter edge_label_parameter();
Parameter ignore_labels_parameter();

}  // namespace weft
