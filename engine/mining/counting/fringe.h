#pragma once

// A pattern is a connected core and a fringe of vertices that are joined only to the core. Only the
// core is searched for. The ways to place the fringe follow from how many neighbours the core's
// vertices share (after GraphPi, Shi et al. 2020, and Fringe-SGC, Bradley et al. 2025).

#include <cstdint>
#include <vector>

#include "engine/mining/list/frontier.h"
#include "engine/mining/motifs/tables.h"

namespace weft {

inline constexpr unsigned kLargestCore = 5;
inline constexpr unsigned kLargestFringe = 7;

/// A multiple of a product of numbers of shared neighbours.
struct FringeTerm {
  std::int64_t coefficient;
  std::uint8_t size;
  std::uint8_t factors[kLargestFringe];  ///< Each is a set of the row's places.
};

struct FringePlan {
  Query core;
  /// Their sum is the pattern's maps that send its core onto one row, in any order that fits.
  std::vector<FringeTerm> terms;
  /// A bit for each set among the factors: all, and those that no table gives.
  std::uint32_t sets = 0;
  std::uint32_t searched_sets = 0;
};

/// With the densest of the smallest cores, and perhaps with a denser one of one vertex more.
std::vector<FringePlan> plan_fringes(const Pattern& pattern);

/// `rows` are of the core, in `graph`, which is the tables' ranked graph. The sum may wrap.
WEFT_ON_EACH_BACKEND(count_fringes, Count(Context& context, MotifTables& tables, Adjacency graph,
                                          const FringePlan& plan, const Frontier& rows));

/// The same where the core is an edge, which needs no search, for the tables' portion of them.
WEFT_ON_EACH_BACKEND(count_fringes_of_edges,
                     Count(Context& context, MotifTables& tables, const FringePlan& plan));

/// About how many maps a star of `size` vertices has, if its leaves may coincide.
WEFT_ON_EACH_BACKEND(count_stars, double(Context& context, GraphView graph, unsigned size));

}  // namespace weft
