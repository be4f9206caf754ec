#pragma once

// A layout in three dimensions reaches the renderer as an ordinary one in the plane, which these
// kernels project and shade anew whenever it moves or is turned.

#include "engine/exec/buffer.h"
#include "engine/exec/dispatch.h"
#include "engine/layout/vectors.h"
#include "render/camera.h"

namespace weft {

/// The room that the vertices take.
struct Ball {
  Point3 centre{};
  float radius = 1;
  float spread = 1;  ///< Their root-mean-square distance from the centre.
};

/// A view in perspective of a ball, whose centre it shows at the origin.
class Eye {
 public:
  Eye(const Ball& ball, const Orbit& orbit) : ball_(ball) {
    const Point3 level{-std::sin(orbit.yaw), 0, std::cos(orbit.yaw)};
    right_ = {level.z, 0, -level.x};
    up_ = std::cos(orbit.pitch) * Point3{0, 1, 0} - std::sin(orbit.pitch) * level;
    toward_ = std::sin(orbit.pitch) * Point3{0, 1, 0} + std::cos(orbit.pitch) * level;
  }

  /// How much nearer to the eye than the centre a place is.
  WEFT_HOST_DEVICE float nearness(Point3 at) const { return dot(at - ball_.centre, toward_); }
  WEFT_HOST_DEVICE float magnification(float near) const {
    return kRadiiAway / (kRadiiAway - fminf(near / ball_.radius, 1));
  }
  WEFT_HOST_DEVICE Point project(Point3 at) const {
    return magnification(nearness(at)) *
           Point{dot(at - ball_.centre, right_), dot(at - ball_.centre, up_)};
  }
  /// The place that is as `near` and is seen `at`.
  Point3 unproject(Point at, float near) const {
    const Point flat = at / magnification(near);
    return ball_.centre + flat.x * right_ + flat.y * up_ + near * toward_;
  }
  WEFT_HOST_DEVICE const Ball& ball() const { return ball_; }
  /// The nearness beyond which the ball hides its own surface.
  WEFT_HOST_DEVICE float horizon() const { return ball_.radius / kRadiiAway; }
  /// The radius of the ball as it is seen.
  float outline() const {
    return ball_.radius * kRadiiAway / std::sqrt(kRadiiAway * kRadiiAway - 1);
  }

 private:
  static constexpr float kRadiiAway = 3;

  Ball ball_;
  Point3 right_{};
  Point3 up_{};
  Point3 toward_{};
};

/// Vertices in three dimensions, in back-end memory.
struct Space {
  const Point* plane;
  const float* depths;
  std::size_t count;

  WEFT_HOST_DEVICE Point3 operator[](std::size_t vertex) const {
    return {plane[vertex].x, plane[vertex].y, depths[vertex]};
  }
};

WEFT_ON_EACH_BACKEND(measure_ball, Ball(Context& context, Space space));

WEFT_ON_EACH_BACKEND(project_space, Buffer<Point>(Context& context, Space space, const Eye& eye));

/// A copy of `looks` in which far vertices are smaller, and fade into the `background`.
WEFT_ON_EACH_BACKEND(shade_by_depth, Buffer<Look>(Context& context, Space space, const Eye& eye,
                                                  const Look* looks, Rgba background));

/// A copy of `looks` in which those behind a globe have no size. Nor have those below
/// `floor`, which are not on it.
WEFT_ON_EACH_BACKEND(hide_far_side, Buffer<Look>(Context& context, Space space, const Eye& eye,
                                                 const Look* looks, float floor));

/// The vertices from back to front: muted before the rest, and far before near.
WEFT_ON_EACH_BACKEND(depth_order, Buffer<Vertex>(Context& context, Space space, const Eye& eye,
                                                 const Look* looks));

}  // namespace weft
