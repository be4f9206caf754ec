#pragma once

// Masses that push each other away, springs that pull them together, and gravity.

#include "engine/layout/attraction.h"

namespace weft::WEFT_BACKEND {

/// Two masses push by this times their product, over their distance.
inline constexpr float kRepulsion = 10;

/// The vertices that the forces do not move.
struct Fixed {
  Vertex held = kNoVertex;
  const std::uint8_t* pinned = nullptr;  ///< Null if none is.

  WEFT_HOST_DEVICE bool holds(Vertex vertex) const {
    return vertex == held || (pinned != nullptr && pinned[vertex] != 0);
  }
};

/// The pull towards the centre, which grows with a vertex's mass and distance.
struct Gravity {
  float strength;  ///< For each unit of both.
  /// Each vertex's mass if it is in the largest component, and else 0. Unless this is empty, the
  /// other components are drawn in as hard as it takes to keep them near that one.
  Buffer<float> largest{};
};

/// For Point and Point3.
template <class Vector>
class Simulation {
 public:
  Simulation(Context& context, Springs its_springs, Buffer<float> its_masses, Gravity its_gravity);

  /// Puts the vertices there, at rest.
  void place(Buffer<Vector> start);
  /// Queues one iteration. If it is cancelled, the positions stay usable.
  void step(Fixed fixed = {});

  Springs springs;
  Buffer<float> masses;
  Gravity gravity;
  Buffer<Vector> positions;

 private:
  Context* context_;
  Buffer<Vector> last_drives_;
  Buffer<Vector> velocities_;
  Buffer<float> speed_;
};

}  // namespace weft::WEFT_BACKEND
