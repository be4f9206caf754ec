#pragma once

#include <optional>
#include <vector>

#include "engine/analysis/result.h"
#include "engine/mining/listing.h"

namespace weft {

/// Some or all of the rows of one level, ascending. It reads from a listing that must outlive it.
class RowSet {
 public:
  /// All that can be shown: the level if it is kept, or else its sample.
  RowSet(const Listing& listing, unsigned level);
  /// The rows that hold all of `vertices`, which ascend, or nothing else. Of very many, only the
  /// first.
  RowSet(Context& context, const ResidentGraph& graph, const Listing& listing, unsigned level,
         const std::vector<Vertex>& vertices);

  /// The rows of the next level that extend `row`, whether or not that level is kept.
  static RowSet children_of(Context& context, const Graph& graph, const Listing& listing,
                            const Path& row);

  Offset size() const;
  /// How many rows it stands for. Unknown if it was picked from a sample.
  std::optional<Count> total() const { return total_; }
  Rows read(Context& context, Offset first, Offset count) const;
  std::optional<Offset> find(Context& context, const Path& row) const;

 private:
  RowSet(const Listing* listing, unsigned level) : listing_(listing), level_(level) {}
  Path at(Context& context, Offset index) const { return path_of(read(context, index, 1)[0]); }

  const Listing* listing_;
  unsigned level_;
  std::optional<Count> total_;
  std::optional<std::vector<Offset>> numbers_;  // of the kept level's rows; unset for all
  Rows rows_;                                   // if the level is not kept
};

/// The vertices and edges of all the embeddings of a level.
Subgraph union_of_level(Context& context, const ResidentGraph& graph, const Listing& listing,
                        unsigned level);

}  // namespace weft
