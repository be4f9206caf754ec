#pragma once

// The way that an edge takes across the picture, as a line of straight pieces.

#include <optional>

#include "engine/layout/layout_plan.h"
#include "render/bundles.h"
#include "render/space.h"

namespace weft {

struct Routing {
  enum Kind : std::uint8_t { kStraight, kCurved, kBundled, kGreatCircles };

  Kind kind = kStraight;
  bool is_on_map = false;
  MapFrame map{};
  Space globe{};  ///< Empty unless the map is one.
  Eye eye{{}, {}};
  BundleFields bundles{};
  /// For each edge, how far it bows out beside its parallel rows, in logical pixels. May be null.
  const float* bows = nullptr;

  bool is_plain() const { return kind == kStraight && !is_on_map && bows == nullptr; }
  WEFT_HOST_DEVICE unsigned pieces() const {
    return kind == kStraight && bows == nullptr ? 1 : kMostPieces;
  }
};

/// Two marks for each piece of each of `edges`. The first one's radius is the edge's width. The
/// second's is that of the target, or below 0 if the piece does not reach it. A piece that is not
/// to be seen has no length. `looks` may be null.
WEFT_ON_EACH_BACKEND(write_edge_marks,
                     void(Context& context, VertexArrays arrays, Slice<Edge> edges,
                          const Look* looks, const Routing& routing, const Projection& projection,
                          Mark* marks));

/// The number of the piece that is nearest to `pixel` and within `reach`, else kNoVertex.
WEFT_ON_EACH_BACKEND(pick_piece,
                     Vertex(Context& context, const Buffer<Mark>& marks, Point pixel, float reach));

/// The edges' total length over the area that most of them are in.
WEFT_ON_EACH_BACKEND(length_per_area,
                     float(Context& context, const Point* positions, Slice<Edge> edges));

}  // namespace weft
