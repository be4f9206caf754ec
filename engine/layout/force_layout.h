#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "engine/exec/buffer.h"
#include "engine/exec/dispatch.h"
#include "engine/graph/csr.h"
#include "engine/layout/layout_plan.h"
#include "engine/layout/vectors.h"

namespace weft {

/// A vertex and where it is to be. In the plane, z is ignored.
struct Pin {
  Vertex vertex = kNoVertex;
  Point3 at{};
};

/// A layout by forces, one iteration at a time. The graph and the context must outlive it.
class ForceLayout {
 public:
  virtual ~ForceLayout() = default;

  /// Queues one iteration. If it is cancelled, the positions stay usable.
  virtual void step() = 0;
  /// Synchronize the context before another one reads these.
  virtual const Buffer<Point>& positions() const = 0;
  /// Empty in the plane.
  virtual const Buffer<float>& depths() const = 0;
  virtual std::uint64_t iterations() const = 0;

  /// Puts every vertex somewhere else, at rest. In space, missing depths are seeded.
  virtual void place(const Arrangement& arrangement) = 0;
  /// Puts these vertices there at once, and keeps them and no others from moving.
  virtual void pin(const std::vector<Pin>& pins) = 0;
  /// The same for one more, under a pointer. A pinned one stays wherever it is released.
  virtual void hold(const Pin& held) = 0;
  virtual void release() = 0;

  /// How near the layout is to rest, from 0 to 1. At 1, more steps would hardly change it.
  virtual double completion() const = 0;
  bool settled() const { return completion() >= 1; }
  /// Forgets that the layout had settled, as after a drag.
  virtual void wake() = 0;
};

/// With the forces of the plan. If `start` has no positions, they come from the plan's seed.
WEFT_ON_EACH_BACKEND(create_layout, std::unique_ptr<ForceLayout>(Context& context, GraphView graph,
                                                                 const Arrangement& start));

}  // namespace weft
