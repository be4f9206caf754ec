#pragma once

#include <vector>

#include "render/scene.h"

class QPainter;

namespace weft {

struct EdgeLines;

/// Draws a scene as lines and shapes, for SVG and PDF. The land, and the density of a large graph's
/// edges, must already be there.
class VectorView {
 public:
  /// More than this many vertices make a file that viewers choke on.
  static constexpr std::size_t kMostShapes = 200'000;

  VectorView(const Scene& scene, const Projection& projection);

  /// Draws a portion, in device pixels. Returns how much of the graph is now drawn, up to 1.
  double advance(QPainter& painter);

 private:
  struct Shape {
    enum class Kind { kLine, kDisc, kRing };

    Kind kind;
    Mark mark;  ///< A line's start, colour, opacity and half its width.
    Mark target{};
    std::vector<Point> bends{};  ///< Between the two.
    float arrow_length = 0;
  };

  void add_lines(const Scene& scene, VertexArrays arrays, const EdgeLines& lines);
  void add_vertices(const Scene& scene, const std::vector<Vertex>& vertices, Shape::Kind kind);
  void draw(QPainter& painter, const Shape& shape) const;

  Projection projection_;
  std::vector<Shape> shapes_;  // from back to front
  std::size_t drawn_ = 0;
};

}  // namespace weft
