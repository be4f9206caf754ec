#pragma once

#include <cmath>

#include "engine/core/types.h"

namespace weft {

/// A number with a double's precision and an exponent that cannot overflow. Counts of shortest
/// paths pass 1e308 on a 600 x 600 grid, and one level of a search there also holds a count of 1,
/// so no common scale would do.
struct alignas(16) WideNumber {
  static constexpr int kZeroExponent = -(1 << 30);

  double fraction;  ///< In [0.5, 1), or 0.
  int exponent;

  WideNumber() = default;
  WEFT_HOST_DEVICE explicit WideNumber(double value, int scale = 0) {
    fraction = frexp(value, &exponent);
    exponent = value == 0 ? kZeroExponent : exponent + scale;
  }

  WEFT_HOST_DEVICE WideNumber& operator+=(WideNumber other) {
    if (other.fraction == 0) return *this;
    const int larger = exponent > other.exponent ? exponent : other.exponent;
    return *this = WideNumber(aligned_to(larger) + other.aligned_to(larger), larger);
  }

  WEFT_HOST_DEVICE double aligned_to(int larger) const {
    return exponent < larger - 64 ? 0 : ldexp(fraction, exponent - larger);
  }
};

// What Brandes's algorithm needs of a number, beside adding.

WEFT_HOST_DEVICE inline float share_of(float pairs, float paths) { return pairs / paths; }
WEFT_HOST_DEVICE inline double share_of(double pairs, double paths) { return pairs / paths; }
WEFT_HOST_DEVICE inline WideNumber share_of(double pairs, WideNumber paths) {
  return WideNumber(pairs / paths.fraction, -paths.exponent);
}

/// A product that is known to be of ordinary size.
WEFT_HOST_DEVICE inline float product(float a, float b) { return a * b; }
WEFT_HOST_DEVICE inline double product(double a, double b) { return a * b; }
WEFT_HOST_DEVICE inline double product(WideNumber a, WideNumber b) {
  return b.fraction == 0 ? 0 : ldexp(a.fraction * b.fraction, a.exponent + b.exponent);
}

/// Whether a count leaves too little room for its reciprocal to stay precise.
WEFT_HOST_DEVICE inline bool outgrown(float count) { return count > 0x1p100F; }
WEFT_HOST_DEVICE inline bool outgrown(double count) { return count > 0x1p1000; }
WEFT_HOST_DEVICE inline bool outgrown(WideNumber /*count*/) { return false; }

/// A difference of sums of about `scale`, or 0 if rounding alone may have left it.
inline double without_rounding(double difference, double scale) {
  return difference < 1e-12 * scale ? 0 : difference;
}

}  // namespace weft
