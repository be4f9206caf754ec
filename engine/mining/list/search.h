#pragma once

#include <memory>
#include <vector>

#include "engine/graph/resident_graph.h"
#include "engine/mining/list/rules.h"

namespace weft {

/// A query where a back end's kernels can read it. A graph that would crowd a GPU is read from the
/// host, through pinned memory. The arguments must outlive it.
class Search {
 public:
  Search(Context& context, const ResidentGraph& graph, const Query& query);
  /// Searches a renumbered copy of the graph instead. The query must have no labels, conditions or
  /// prefix.
  Search(Context& context, const ResidentGraph& graph, const Query& query, GraphView renumbered,
         bool on_host);
  ~Search();
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;

  const Query& query() const { return query_; }
  const RuleData& rule() const { return rule_; }
  Vertex most_degree() const;

 private:
  /// On the CPU the host's array serves as it is.
  template <class T>
  const T* place(const T* host, std::size_t count, bool spilled = false);
  void place_conditions();

  Context& context_;
  GraphView host_lists_;
  const Query& query_;
  RuleData rule_;
  HubRows hubs_;
  Residence columns_;
  std::vector<Buffer<std::byte>> copies_;
  std::vector<std::shared_ptr<std::byte>> spills_;
};

}  // namespace weft
