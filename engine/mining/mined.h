#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/graph/graph_set.h"
#include "engine/mining/listing.h"

namespace weft {

class MaximalList;

/// One motif or frequent pattern of a result.
struct Exhibit {
  std::string name;
  NamedPattern pattern;
  Count amount;  ///< A motif's count, or a frequent pattern's support.
  std::string common_name{};
  std::optional<double> z_score{};
  std::optional<double> p_value{};
  std::vector<std::uint32_t> graphs{};  ///< In a set of graphs, those that hold it, ascending.

  std::string title() const { return common_name.empty() ? name : name + ' ' + common_name; }
};

/// What a mining result holds for those who look into it or save it.
struct Mined {
  Query query;
  ListOptions options;
  std::shared_ptr<const Listing> listing{};  ///< Null if the list was not built.
  std::vector<Exhibit> gallery{};
  std::shared_ptr<const GraphSet> set{};         ///< If supports count graphs.
  std::shared_ptr<const MaximalList> cliques{};  ///< If it is set, nothing else is.

  /// Lists the embeddings of one pattern of the gallery.
  Query query_for(const Exhibit& exhibit) const {
    Query own = pattern_query(exhibit.pattern, query.growth == Growth::kVertexSets, query.labels);
    own.by_degree = query.by_degree;
    return own;
  }
};

}  // namespace weft
