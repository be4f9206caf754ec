#pragma once

// Modularity worked out on the host for a story, since the engine knows only its gains.

#include <map>
#include <vector>

#include "engine/trace/story.h"

namespace weft {

/// `communities` has a number below the vertex count for each vertex.
double modularity_in(const Setting& setting, const std::vector<Vertex>& communities);

/// What a community would be worth to some vertices that move together.
struct Prospect {
  double weight = 0;    ///< Of the edges between them and it.
  double strength = 0;  ///< Its own, without them.
  double score = 0;     ///< A move gains the difference between two scores.
};

/// For their own community and each neighbouring one. The movers are those whose `holder_of` is
/// `mover`.
std::map<Vertex, Prospect> prospects_of(const Setting& setting,
                                        const std::vector<Vertex>& communities,
                                        const std::vector<Vertex>& holder_of, Vertex mover);

}  // namespace weft
