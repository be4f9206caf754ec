#pragma once

#include <optional>
#include <vector>

#include "engine/mining/counter.h"
#include "engine/mining/list/embedding_list.h"
#include "engine/table/computed.h"

namespace weft {

struct ListOptions {
  std::uint64_t seed = 1;
  /// A level with more rows is not kept. Nor is one that does not fit.
  Offset most_rows = ~Offset{0};
  bool compacts = false;
  /// For the window: every level gets a participation, and a sample if it is not kept.
  bool inspected = false;
  /// The last level gets a participation.
  bool counts_vertices = false;
  /// A level that would take too long to visit is counted by a closed form. Where there is none, a
  /// thorough listing searches it all the same; any other estimates it, unless it is the last.
  bool thorough = false;
};

struct Level {
  Count valid = 0;
  bool is_estimate = false;
  /// These two are absent if the level was not visited.
  std::optional<Funnel> funnel;
  std::optional<Column> participation;  ///< How many of its rows hold each vertex.
  Rows sample;                          ///< If it is not kept.
};

/// A query's embedding list, as much of it as could be kept, and what is known of every level.
/// Levels count from 1.
struct Listing {
  Query query;
  ListOptions options;
  std::vector<Level> levels;
  EmbeddingList list;

  bool keeps(unsigned level) const { return level <= list.levels.size(); }
  /// Whether the rows without descendants are gone.
  bool is_compacted() const { return options.compacts && keeps(query.depth); }
};

Listing build_listing(Context& context, const ResidentGraph& graph, Counter& counter,
                      const Query& query, const ListOptions& options, Span span = {});

}  // namespace weft
