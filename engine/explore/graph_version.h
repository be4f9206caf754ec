#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/explore/derived_graph.h"
#include "engine/explore/listed_column.h"

namespace weft {

/// A graph somewhere in a line of edits and filters. A vertex keeps its key through all of them,
/// so values and positions can pass between any two versions.
struct GraphVersion {
  std::shared_ptr<const Graph> graph;
  std::vector<Vertex> keys;  ///< Ascending.
  Vertex next_key = 0;
};

GraphVersion first_version(std::shared_ptr<const Graph> graph);
/// What masks have left of `version`'s graph.
GraphVersion masked_version(const GraphVersion& version, MaskedGraph left);

/// For each vertex of `version`, its number in `other`, or kNoVertex.
std::vector<Vertex> match_vertices(const GraphVersion& version, const GraphVersion& other);

/// Whether two versions have the same vertices and edges.
bool same_structure(const GraphVersion& first, const GraphVersion& second);
/// Whether two graphs of the same structure have the same weights.
bool same_weights(const Graph& first, const Graph& second);

/// Takes computed columns from one version of a graph to another. What the first lacks gets no
/// value, and groups keep their numbers, and so their colours. `host` is a CPU context.
Table carry_columns(Context& host, const Table& columns, Element element, const GraphVersion& from,
                    const GraphVersion& to);

/// The vertices with these ids, in the same order. Throws InputError for an id that none has.
std::vector<Vertex> vertices_with_ids(const Graph& graph, const std::vector<std::string>& ids);

}  // namespace weft
