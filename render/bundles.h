#pragma once

// Edges are bundled by moving their points up the density of all edges, at ever finer scales
// (Hurter, Ersoy and Telea 2012). Here a sample of the edges gives each round's field of moves, and
// any edge follows those fields as it is drawn, so nothing is stored for it.

#include "engine/exec/buffer.h"
#include "engine/exec/dispatch.h"
#include "engine/layout/vectors.h"
#include "render/geometry.h"

namespace weft {

inline constexpr unsigned kMostPieces = 20;
inline constexpr unsigned kBundlingRounds = 9;

struct BundleFields {
  static constexpr int kSide = 200;
  static constexpr std::size_t kCells = std::size_t{kSide} * kSide;

  const Point* moves = nullptr;  ///< A square grid for each round.
  Point corner{0, 0};
  float cell = 1;  ///< Its width in the layout.

  WEFT_HOST_DEVICE Point in_cells(Point at) const {
    const Point place = (at - corner) / cell;
    return {fminf(fmaxf(place.x, 0), kSide - 1.001F), fminf(fmaxf(place.y, 0), kSide - 1.001F)};
  }

  WEFT_HOST_DEVICE Point move_at(unsigned round, Point at) const {
    const Point place = in_cells(at);
    const float right = place.x - floorf(place.x);
    const float up = place.y - floorf(place.y);
    const Point* const low = moves + round * kCells + static_cast<std::size_t>(place.y) * kSide +
                             static_cast<std::size_t>(place.x);
    return (1 - up) * ((1 - right) * low[0] + right * low[1]) +
           up * ((1 - right) * low[kSide] + right * low[kSide + 1]);
  }

  /// One round for the kMostPieces + 1 points of an edge. They move only across it, and are
  /// smoothed.
  WEFT_HOST_DEVICE void draw_together(unsigned round, Point* knots) const {
    const Point along = knots[kMostPieces] - knots[0];
    const float length = norm(along);
    if (length == 0) return;
    const Point across = Point{along.y, -along.x} / length;
    for (unsigned knot = 1; knot < kMostPieces; ++knot) {
      const float move = dot(move_at(round, knots[knot]), across);
      knots[knot] = knots[knot] + fminf(fmaxf(move, -length / 20), length / 20) * across;
    }
    Point before = knots[0];
    for (unsigned knot = 1; knot < kMostPieces; ++knot) {
      const Point own = knots[knot];
      knots[knot] = 0.5F * own + 0.25F * (before + knots[knot + 1]);
      before = own;
    }
  }
};

struct Bundles {
  Buffer<Point> moves;
  BundleFields fields;
};

/// Any prefix of `edges` must be a fair sample.
WEFT_ON_EACH_BACKEND(find_bundles, Bundles(Context& context, const Point* positions,
                                           Slice<Edge> edges, Bounds bounds));

}  // namespace weft
