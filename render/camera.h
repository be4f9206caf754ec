#pragma once

#include "render/geometry.h"

namespace weft {

/// A view's size in logical pixels, and the device pixels to each.
struct Viewport {
  float width = 1;
  float height = 1;
  float pixel_ratio = 1;
};

/// Which part of the layout's plane is shown. Screen points are logical pixels from the top left.
struct Camera {
  Point centre{0, 0};
  float scale = 1;  ///< Logical pixels to a unit of the layout.

  /// Shows all of `bounds`, with a margin, beside or below a `corner` of that size at the top
  /// right.
  static Camera fitting(const Bounds& bounds, const Viewport& viewport, Point corner = {0, 0});
  /// The camera `share` of the way along a flight.
  static Camera between(const Camera& from, const Camera& to, float share);

  Point to_layout(Point screen, const Viewport& viewport) const;
  void pan(Point screen_offset);
  /// Changes the scale, keeping whatever is at `screen` in its place.
  void zoom_about(Point screen, float new_scale, const Viewport& viewport);

  /// Vertices are sized for a graph of `vertex_count` that fills `bounds`.
  Projection projection(const Viewport& viewport, const Bounds& bounds, Vertex vertex_count) const;
};

/// From where a layout in three dimensions is seen, in radians. At 0 and 0, z points at the eye.
struct Orbit {
  float yaw = 0;    ///< About the upward axis.
  float pitch = 0;  ///< Above the horizon.

  bool operator==(const Orbit&) const = default;
};

/// All that it takes to come back to a view.
struct View {
  Camera camera{};
  Orbit orbit{};
  bool following = true;  ///< Whether the camera keeps the whole graph in view.
};

}  // namespace weft
