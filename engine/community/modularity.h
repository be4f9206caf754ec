#pragma once

#include "engine/community/communities.h"
#include "engine/community/level_graph.h"

namespace weft::WEFT_BACKEND {

/// The modularity of the partition whose parts are the level's vertices, by its rounded weights.
double level_modularity(Context& context, const LevelGraph& level, double resolution);

/// The modularity of a partition by the graph's own weights. 0 if they are all 0.
double exact_modularity(Context& context, GraphView graph, const Partition& partition,
                        const CommunityOptions& options);

}  // namespace weft::WEFT_BACKEND
