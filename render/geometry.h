#pragma once

// The plain values that the drawing kernels read and write.

#include <cstring>
#include "engine/core/types.h"
#include "render/rgba.h"

namespace weft {

struct alignas(8) Edge {
  Vertex from;
  Vertex to;

  bool operator==(const Edge&) const = default;
};

struct Bounds {
  Point low;
  Point high;

  float width() const { return high.x - low.x; }
  float height() const { return high.y - low.y; }
  Point centre() const { return {(low.x + high.x) / 2, (low.y + high.y) / 2}; }
};

/// An order of the edges in which every prefix is a fair sample.
struct Shuffle {
  Offset count = 0;
  Offset stride = 1;
  Offset inverse_stride = 1;

  WEFT_HOST_DEVICE Offset place_of(Offset number) const { return number * stride % count; }
  /// Right for up to 2^32 edges, which is also the most that a column can rank.
  WEFT_HOST_DEVICE Offset number_at(Offset place) const { return place * inverse_stride % count; }
};

/// A vertex that is not opaque is muted: it stays in the background, and so do its edges. An edge
/// whose alpha is 0 takes the colours of its ends.
struct alignas(8) Look {
  Rgba colour;
  float size;  ///< 1 for a typical vertex or edge.
};

/// A disc, or one end of a line, in device pixels from the top left. The GL buffers hold these.
struct alignas(16) Mark {
  Point at;
  float radius;
  Rgba colour;

  // A vertex's shape rides in the lowest bits of its radius.
  WEFT_HOST_DEVICE unsigned shape() const { return radius_bits() & kShapeMask; }
  WEFT_HOST_DEVICE void set_shape(unsigned shape) {
    const std::uint32_t bits = (radius_bits() & ~kShapeMask) | (radius > 0 ? shape : 0);
    memcpy(&radius, &bits, sizeof bits);
  }

 private:
  static constexpr std::uint32_t kShapeMask = 7;

  WEFT_HOST_DEVICE std::uint32_t radius_bits() const {
    std::uint32_t bits = 0;
    memcpy(&bits, &radius, sizeof bits);
    return bits;
  }
};

/// The circle, and then regular polygons: square, triangle, diamond, wedge, pentagon.
inline constexpr unsigned kShapeCount = 6;

struct EdgeMarks {
  Mark from;
  Mark to;
};

/// From the layout's plane to the device pixels of one view.
struct Projection {
  float centre_x = 0;
  float centre_y = 0;
  float scale = 1;
  int width = 1;
  int height = 1;
  float pixel_ratio = 1;
  float vertex_radius = 1;  ///< Of a vertex of size 1.

  WEFT_HOST_DEVICE Point operator()(Point position) const {
    return {0.5F * static_cast<float>(width) + (position.x - centre_x) * scale,
            0.5F * static_cast<float>(height) - (position.y - centre_y) * scale};
  }
  WEFT_HOST_DEVICE bool shows(Point pixel) const {
    return pixel.x >= 0 && pixel.y >= 0 && pixel.x < static_cast<float>(width) &&
           pixel.y < static_cast<float>(height);
  }
  /// The other way.
  Point position_at(Point pixel) const {
    return {centre_x + (pixel.x - 0.5F * static_cast<float>(width)) / scale,
            centre_y - (pixel.y - 0.5F * static_cast<float>(height)) / scale};
  }
  bool operator==(const Projection&) const = default;
};

/// Each vertex's place and look, in back-end memory.
struct VertexArrays {
  const Point* positions;
  const Look* looks;
  const std::uint8_t* shapes = nullptr;  ///< Null if all are circles.
  Rgba edge_colour{};  ///< Unless its alpha is 0, for the edges that have none of their own.

  WEFT_HOST_DEVICE Mark mark(Vertex vertex, const Projection& projection) const {
    const Look look = looks[vertex];
    Mark mark{projection(positions[vertex]), look.size * projection.vertex_radius, look.colour};
    mark.set_shape(shapes != nullptr ? shapes[vertex] : 0);
    return mark;
  }

  /// `edge_looks` may be null.
  WEFT_HOST_DEVICE EdgeMarks ends(Edge edge, const Look* edge_looks, std::size_t index,
                                  const Projection& projection) const {
    EdgeMarks marks{mark(edge.from, projection), mark(edge.to, projection)};
    const bool has_own = edge_looks != nullptr && edge_looks[index].colour.alpha != 0;
    const Rgba colour = has_own ? edge_looks[index].colour : edge_colour;
    if (colour.alpha != 0 && marks.from.colour.opaque() && marks.to.colour.opaque())
      marks.from.colour = marks.to.colour = colour;
    return marks;
  }
};

/// A run of elements in back-end memory.
template <class T>
struct Slice {
  const T* first;
  std::size_t count;
};

}  // namespace weft
