#pragma once

// Arithmetic that reads the same in the plane and in space.

#include <cmath>

#include "engine/core/types.h"

namespace weft {

struct alignas(16) Point3 {
  float x;
  float y;
  float z;
};

WEFT_HOST_DEVICE inline Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
WEFT_HOST_DEVICE inline Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
WEFT_HOST_DEVICE inline Point operator*(float factor, Point a) {
  return {factor * a.x, factor * a.y};
}
WEFT_HOST_DEVICE inline Point operator/(Point a, float divisor) {
  return {a.x / divisor, a.y / divisor};
}
WEFT_HOST_DEVICE inline float dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
WEFT_HOST_DEVICE inline float norm(Point a) { return std::sqrt(dot(a, a)); }

WEFT_HOST_DEVICE inline Point3 operator+(Point3 a, Point3 b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
WEFT_HOST_DEVICE inline Point3 operator-(Point3 a, Point3 b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}
WEFT_HOST_DEVICE inline Point3 operator*(float factor, Point3 a) {
  return {factor * a.x, factor * a.y, factor * a.z};
}
WEFT_HOST_DEVICE inline Point3 operator/(Point3 a, float divisor) {
  return {a.x / divisor, a.y / divisor, a.z / divisor};
}
WEFT_HOST_DEVICE inline float dot(Point3 a, Point3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
WEFT_HOST_DEVICE inline float norm(Point3 a) { return std::sqrt(dot(a, a)); }

}  // namespace weft
