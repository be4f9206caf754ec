#pragma once

// What the traversals show to an observer.

#include <functional>
#include <vector>

#include "engine/core/types.h"

namespace weft {

/// One step of a program that scatters.
struct FrontierStep {
  std::vector<Vertex> active;
  std::vector<Vertex> activated;
};

/// For distances and for peeling.
struct FrontierObserver {
  virtual ~FrontierObserver() = default;
  /// values() fetches each vertex's distance, or its count of neighbours, after the step.
  virtual void stepped(FrontierStep step, const std::function<std::vector<double>()>& values) = 0;
};

struct ForestObserver {
  virtual ~ForestObserver() = default;
  /// How many vertices are to take their turn together.
  virtual Vertex vertices_at_once() const = 0;
  /// Those from `first` have joined their first neighbours. A root is its own parent.
  virtual void sampled(Vertex first, const std::vector<Vertex>& parents) = 0;
  /// Those outside the busiest vertex's tree have looked along their `arcs`.
  virtual void completed(Offset arcs, const std::vector<Vertex>& parents) = 0;
};

}  // namespace weft
