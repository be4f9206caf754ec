#pragma once

#include <QPolygonF>
#include <array>
#include <cmath>
#include <numbers>

#include "render/geometry.h"

namespace weft {

/// A vertex's shape other than the circle, of the same area.
struct RegularPolygon {
  int corners;
  double turn;  ///< Of its first corner from the top, as a share of the way to the next.

  double step() const { return 2 * std::numbers::pi / corners; }
  /// From the centre to a corner, against the circle's radius.
  double reach() const { return std::min(1.42, std::sqrt(step() / std::sin(step()))); }

  QPolygonF outline(QPointF centre, double radius) const {
    QPolygonF points;
    for (int corner = 0; corner < corners; ++corner) {
      const double angle = (corner + turn) * step();
      points << centre + radius * reach() * QPointF(std::sin(angle), -std::cos(angle));
    }
    return points;
  }
};

/// `shape` is not 0.
inline RegularPolygon polygon_of(unsigned shape) {
  constexpr std::array<RegularPolygon, kShapeCount - 1> kPolygons{
      {{4, 0.5}, {3, 0}, {4, 0}, {3, 0.5}, {5, 0}}};
  return kPolygons.at(shape - 1);
}

}  // namespace weft
