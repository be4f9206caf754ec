#include "render/camera.h"

#include <algorithm>
#include <cmath>

#include "engine/layout/vertex_size.h"

namespace weft {
namespace {

float longer_side(const Bounds& bounds) {
  const float side = std::max(bounds.width(), bounds.height());
  return side > 0 ? side : 1;
}

}  // namespace

Camera Camera::fitting(const Bounds& bounds, const Viewport& viewport, Point corner) {
  constexpr float kFilledShare = 0.88F;
  const float thinnest = longer_side(bounds) * 1e-3F;
  const bool single_point = bounds.width() <= 0 && bounds.height() <= 0;
  const auto scale_clear_of = [&](float right, float top) {
    return std::min(
        (viewport.width - right) / std::max(bounds.width(), single_point ? 1 : thinnest),
        (viewport.height - top) / std::max(bounds.height(), single_point ? 1 : thinnest));
  };
  const float beside = scale_clear_of(corner.x, 0);
  const float below = scale_clear_of(0, corner.y);
  Camera camera{bounds.centre(), kFilledShare * std::max(beside, below)};
  camera.pan(beside >= below ? Point{-corner.x / 2, 0} : Point{0, corner.y / 2});
  return camera;
}

Camera Camera::between(const Camera& from, const Camera& to, float share) {
  // Blending the visible width, not the scale, moves every point on screen in a straight line.
  return {
      {std::lerp(from.centre.x, to.centre.x, share), std::lerp(from.centre.y, to.centre.y, share)},
      1 / std::lerp(1 / from.scale, 1 / to.scale, share)};
}

Point Camera::to_layout(Point screen, const Viewport& viewport) const {
  return {centre.x + (screen.x - viewport.width / 2) / scale,
          centre.y - (screen.y - viewport.height / 2) / scale};
}

void Camera::pan(Point screen_offset) {
  centre.x -= screen_offset.x / scale;
  centre.y += screen_offset.y / scale;
}

void Camera::zoom_about(Point screen, float new_scale, const Viewport& viewport) {
  centre = to_layout(screen, viewport);
  scale = new_scale;
  pan({screen.x - viewport.width / 2, screen.y - viewport.height / 2});
}

Projection Camera::projection(const Viewport& viewport, const Bounds& bounds,
                              Vertex vertex_count) const {
  const float ratio = viewport.pixel_ratio;
  const float spacing =
      longer_side(bounds) * scale / std::sqrt(static_cast<float>(std::max(vertex_count, 1U)));
  return {.centre_x = centre.x,
          .centre_y = centre.y,
          .scale = scale * ratio,
          .width = std::max(1, static_cast<int>(std::lround(viewport.width * ratio))),
          .height = std::max(1, static_cast<int>(std::lround(viewport.height * ratio))),
          .pixel_ratio = ratio,
          .vertex_radius = radius_for_spacing(spacing) * ratio};
}

}  // namespace weft
