#pragma once

#include "engine/exec/portable.h"
#include "engine/graph/csr.h"

namespace weft::WEFT_BACKEND {

/// The 4-cycles whose first vertex is `first_start` or later.
struct LightSquares {
  Vertex first_start;
  std::uint64_t squares;
};

/// Takes the last vertices, as far back as each one's wedges fit a table in the fastest memory.
/// Each back end has its own.
LightSquares count_light_squares(Context& context, GraphView graph);

}  // namespace weft::WEFT_BACKEND
