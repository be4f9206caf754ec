#pragma once

#include "engine/exec/portable.h"
#include "engine/triangles/orientation.h"

namespace weft::WEFT_BACKEND {

/// The 4-cycles whose first vertex is `first_start` or later.
struct LightSquares {
  Vertex first_start;
  std::uint64_t squares;
};

/// Where to add each 4-cycle to its four edges. Both are null if that is not wanted.
struct EdgeTally {
  const Arc* edge_of = nullptr;
  std::uint64_t* squares = nullptr;

  WEFT_DEVICE void add(Offset arc, std::uint64_t amount) const {
    if (amount != 0) atomic_add(squares + edge_of[arc], amount);
  }
};

/// Takes the last vertices, as far back as each one's wedges can be counted in the fastest memory.
/// Each back end has its own. If it takes none, the tally must be cleared.
LightSquares count_light_squares(Context& context, GraphView graph, EdgeTally tally);

}  // namespace weft::WEFT_BACKEND
