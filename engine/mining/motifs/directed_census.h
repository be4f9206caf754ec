#pragma once

#include <span>
#include <vector>

#include "engine/jobs/pace.h"
#include "engine/mining/count.h"
#include "engine/mining/list/frontier.h"

namespace weft {

/// The induced copies of each of directed_motifs_of_size(), which is 3 or 4. The graph has ways,
/// and each neighbour once.
WEFT_ON_EACH_BACKEND(directed_census,
                     std::vector<Count>(Context& context, const LabelledGraph& graph, unsigned size,
                                        Pace& pace));

/// Adds 1 for each vertex of each row to counts[tag - first_tag].
WEFT_ON_EACH_BACKEND(add_to_motif_columns,
                     void(Context& context, const Frontier& rows, unsigned first_tag,
                          const Buffer<std::span<std::uint64_t>>& counts));

}  // namespace weft
