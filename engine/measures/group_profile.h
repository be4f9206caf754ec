#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/graph/graph.h"

namespace weft {

/// What is typical of a group in one column.
struct GroupTrait {
  std::string column;
  double mean;            ///< NaN unless the column holds amounts.
  std::string commonest;  ///< Empty unless it holds groups.
  double share;           ///< Of the members that have that value.
};

struct GroupProfile {
  Vertex size = 0;
  Offset inside = 0;          ///< Edges, or arcs, between its members.
  Offset outside = 0;         ///< Those with one end in it.
  double density = 0;         ///< NaN for a single member.
  std::vector<Vertex> top{};  ///< The few with the most ties inside it.
  std::vector<GroupTrait> traits{};
};

/// `group_of` is kNoRow, or above `count`, for a vertex in no group.
std::vector<GroupProfile> profile_groups(const Graph& graph,
                                         std::span<const std::uint32_t> group_of,
                                         std::uint32_t count, const Table& columns,
                                         const Progress& progress);

}  // namespace weft
