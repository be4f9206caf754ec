#pragma once

// Where groups lie in the picture: for their names, and to keep equal colours apart.

#include <cstdint>
#include <vector>

#include "engine/exec/buffer.h"
#include "engine/exec/dispatch.h"
#include "engine/graph/csr.h"

namespace weft {

struct GroupPlace {
  Vertex size = 0;
  Point centre{0, 0};
  float radius = 0;           ///< The members' mean distance from the centre.
  Vertex middle = kNoVertex;  ///< The member nearest to it.
  Vertex top = kNoVertex;     ///< The one with the most neighbours.
  bool is_compact = false;    ///< Whether it is much smaller than the whole picture.
};

/// Of the first `count` groups, or the first 2,000. A vertex with a higher group, or NaN, is in
/// none.
WEFT_ON_EACH_BACKEND(locate_groups,
                     std::vector<GroupPlace>(Context& context, GraphView graph,
                                             const Point* positions, const Buffer<double>& groups,
                                             std::uint32_t count));

/// Each group's number in a palette whose `hues` come round again in other shades. It is the
/// group's own, unless that would touch an earlier group of the same hue.
std::vector<std::uint32_t> part_hues(const std::vector<GroupPlace>& places, std::uint32_t hues);

}  // namespace weft
