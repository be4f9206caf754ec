#pragma once

#include <string>
#include <vector>

#include "engine/analysis/analysis.h"
#include "engine/mining/pattern/pattern.h"

namespace weft {

/// What a search makes of a directed graph's arcs.
enum class Arrows : std::uint8_t {
  kIgnored,
  kByPair,  ///< Two mutual arcs are one entry of a list.
  kApart,   ///< They are two, since each is an edge to grow by.
};

/// The labels that a search heeds, as as_labels() gives them, and the directions. Either kind of
/// label may have no name, and then does not count.
struct Labels {
  Column vertices{};
  Column arcs{};  ///< For each arc of `lists`.
  /// If edge labels or directions count, the undirected lists with an arc for each label among an
  /// edge's rows. Arcs to one neighbour follow each other.
  Csr lists{};
  SharedArray<Ways> ways{};  ///< For each arc of `lists`, the ways that its rows run.
  bool directed = false;

  bool of_vertices() const { return !vertices.name.empty(); }
  bool of_edges() const { return !arcs.name.empty(); }
  /// Whether the lists have some neighbour several times.
  bool repeats_arcs(const Graph& graph) const {
    return lists.targets.size() > graph.undirected.targets.size();
  }
  /// `of_rows` may be null.
  void mark_edges(const Graph& graph, const Column* of_rows, Arrows arrows);
};

/// From the earlier result's column, or the attribute, of the first name, and from the edge
/// attribute of the second. An empty name asks for none. Throws UsageError, listing the choices.
Labels choose_labels(const Graph& graph, const Table& columns, const std::string& vertex_source,
                     const std::string& edge_source, Arrows arrows = Arrows::kIgnored);

/// The pattern with the graph's numbers for its labels, and 0 where the graph has none. `sets` gets
/// the table for kFirstLabelSet. Throws InputError for a label that the graph lacks.
Pattern with_labels_of(const Labels& labels, const NamedPattern& pattern, std::vector<Label>& sets);
/// The other way round, for single labels.
NamedPattern with_label_names(const Labels& labels, Pattern pattern);

/// Sentences, each with a space before it, on where the labels come from.
std::string describe_labels(const Labels& labels);

/// --label, --edge-label, --ignore-labels, --ignore-edge-labels and --ignore-direction.
Parameter vertex_label_parameter();
Parameter edge_label_parameter();
Parameter ignore_labels_parameter();
Parameter ignore_edge_labels_parameter();
Parameter ignore_direction_parameter();

}  // namespace weft
