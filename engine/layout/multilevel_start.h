#pragma once

#include "engine/layout/simulation.h"

namespace weft::WEFT_BACKEND {

/// Positions near those at which the simulation will rest, with each community in one place. Empty
/// if there is no room to find the communities.
template <class Vector>
Buffer<Vector> multilevel_start(Context& context, const Simulation<Vector>& finest,
                                std::uint64_t seed);

}  // namespace weft::WEFT_BACKEND
