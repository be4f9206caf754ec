#pragma once

#include "engine/exec/buffer.h"
#include "engine/exec/dispatch.h"
#include "engine/layout/vectors.h"

namespace weft {

/// For each vertex, the push on a unit mass at its position from all the others, of size
/// mass / distance. The tree is that of body_tree.h in three dimensions, without quadrupoles.
WEFT_ON_EACH_BACKEND(repel_in_space,
                     Buffer<Point3>(Context& context, const Buffer<Point3>& positions,
                                    const Buffer<float>& masses));

}  // namespace weft
