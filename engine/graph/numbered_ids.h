#pragma once

#include <span>

#include "engine/core/types.h"
#include "engine/exec/context.h"
#include "engine/table/texts.h"

namespace weft {

/// The ids of vertices that are known by number only: `first`, `first + 1` and so on.
Texts numbered_ids(Context& host, Vertex count, Vertex first);

/// The same for any numbers.
Texts numbered_ids(Context& host, std::span<const std::uint32_t> numbers);

}  // namespace weft
