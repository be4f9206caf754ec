#pragma once

#include <optional>

#include "engine/mining/frequent/growth.h"
#include "engine/mining/list/rule.h"

namespace weft {

/// What find_frequent_patterns() gives for a set, from a list of every pattern's maps, as in gSpan
/// (Yan and Han 2002). That is far quicker while the maps are few, as in molecules. Nothing if
/// those of one size would take over `most_bytes`. `host` is a CPU context, and `graph` is there.
std::optional<FrequentPatterns> grow_by_maps(Context& host, const LabelledGraph& graph,
                                             const GraphSet& set, Vertex support,
                                             unsigned most_edges, std::size_t most_bytes,
                                             Span span);

}  // namespace weft
