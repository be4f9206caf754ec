#pragma once

// The forces that a plan asks for. docs/layout.md gives them as formulas.

#include "engine/layout/layout_plan.h"
#include "engine/layout/simulation.h"

namespace weft::WEFT_BACKEND {

/// ForceAtlas2's pull towards the centre, for each unit of mass and of distance.
inline constexpr float kGravity = 0.04F;

/// About the radius at which linear springs balance the repulsion in a graph with no structure.
inline float natural_radius(GraphView graph) {
  return std::sqrt(kRepulsion * static_cast<float>(graph.arc_count + graph.vertex_count));
}

/// With no positions yet. For Point and Point3.
template <class Vector>
Simulation<Vector> simulate(Context& context, GraphView graph, const LayoutPlan& plan);

}  // namespace weft::WEFT_BACKEND
