#pragma once

// The earth, as a globe and in Mercator's projection. Angles are in degrees.

#include <cmath>

#include "engine/layout/vectors.h"

namespace weft {

inline constexpr float kGlobeRadius = 100;
inline constexpr float kRadiansPerDegree = 0.017453292F;

WEFT_HOST_DEVICE inline float mercator(float latitude) {
  constexpr float kFarthest = 85;
  return asinhf(tanf(fminf(fmaxf(latitude, -kFarthest), kFarthest) * kRadiansPerDegree)) /
         kRadiansPerDegree;
}

WEFT_HOST_DEVICE inline float latitude_at(float mercator_y) {
  return atanf(sinhf(mercator_y * kRadiansPerDegree)) / kRadiansPerDegree;
}

/// On a sphere of radius 1, whose longitude 0 faces along z.
WEFT_HOST_DEVICE inline Point3 on_sphere(float longitude, float latitude) {
  const float across = longitude * kRadiansPerDegree;
  const float up = latitude * kRadiansPerDegree;
  return {cosf(up) * sinf(across), sinf(up), cosf(up) * cosf(across)};
}

}  // namespace weft
