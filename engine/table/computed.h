#pragma once

// Columns of what kernels have computed. Their values stay in the back end's memory, on their way
// to the screen, and are summarised there.

#include <cstdint>
#include <string>

#include "engine/core/types.h"
#include "engine/exec/dispatch.h"
#include "engine/table/table.h"

namespace weft {

/// Of amounts, none negative. NaN means none.
WEFT_ON_EACH_BACKEND(quantity_column,
                     Column(Context& context, const std::string& name, Buffer<double> values));

WEFT_ON_EACH_BACKEND(count_column, Column(Context& context, const std::string& name,
                                          const Buffer<std::uint64_t>& counts));
WEFT_ON_EACH_BACKEND(small_count_column, Column(Context& context, const std::string& name,
                                                const Buffer<std::uint32_t>& counts));

/// Renumbers `groups`, which are below `group_count`, by falling size.
WEFT_ON_EACH_BACKEND(category_column, Column(Context& context, const std::string& name,
                                             const Buffer<Vertex>& groups, Vertex group_count));

}  // namespace weft
