#pragma once

#include "engine/table/expression/program.h"
#include "engine/traversal/components.h"

namespace weft {

WEFT_ON_EACH_BACKEND(mask_at_least,
                     Mask(Context& context, const Buffer<Vertex>& values, Vertex least));

/// Of equally large parts, the first.
WEFT_ON_EACH_BACKEND(mask_largest_part, Mask(Context& context, const Partition& partition));

WEFT_ON_EACH_BACKEND(invert_mask, void(Context& context, Mask& mask));

WEFT_ON_EACH_BACKEND(add_to_mask, void(Context& context, const Mask& more, Mask& mask));

/// Takes the rows with an end outside `vertices` out of `rows`, which keeps all if it is empty.
WEFT_ON_EACH_BACKEND(keep_rows_between,
                     void(Context& context, const Buffer<RowNumber>& sources,
                          const Buffer<RowNumber>& targets, const Mask& vertices, Mask& rows));

}  // namespace weft
