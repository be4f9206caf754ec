#pragma once

// What can be said of one row, on the host.

#include <string>
#include <utility>
#include <vector>

#include "engine/graph/graph.h"
#include "engine/mining/list/rules.h"

namespace weft {

struct Candidate {
  Vertex vertex;
  unsigned anchor;  ///< The place whose neighbour it is.
  Ruling ruling;
};

/// All that extension proposes for a row, in order, as the filter rules on them. The query's prefix
/// plays no part. For the empty row these are all the vertices.
std::vector<Candidate> candidates_of(const Graph& graph, const Query& query, const Path& row);

/// The row that a kept candidate makes.
Path child_of(const Query& query, Path row, const Candidate& candidate);

/// Why, in a few words that name the graph's vertices: "not joined to 8".
std::string explain(const Graph& graph, const Query& query, const Path& row,
                    const Candidate& candidate);

/// One of kVerdictNames, or the text of a condition.
std::string verdict_name(const Query& query, Verdict verdict);

std::vector<std::pair<Vertex, Vertex>> edges_of(const Graph& graph, const Query& query, Row row);

/// The same from source to target, if the query follows direction. A mutual pair may give two.
std::vector<std::pair<Vertex, Vertex>> arcs_of(const Graph& graph, const Query& query, Row row);

/// The motif or frequent pattern that a row forms. Empty when one pattern is matched.
std::string pattern_name(const Query& query, Row row);

/// A whole row's vertices in the order of its pattern's, each once.
std::vector<Vertex> in_pattern_order(const Graph& graph, const Query& query, Row row);

}  // namespace weft
