#pragma once

#include <QOpenGLShaderProgram>
#include <QOpenGLVertexArrayObject>

#include "render/geometry.h"
#include "render/line_style.h"
#include "render/shared_buffer.h"

namespace weft {

struct EdgeLines;

/// A GL buffer of marks, written by kernels.
class MarkBuffer {
 public:
  MarkBuffer(Context& context, DisplayPath& path);

  void set_vertices(VertexArrays arrays, Slice<Vertex> vertices, const Projection& projection);
  void set_edges(VertexArrays arrays, const EdgeLines& lines, const Projection& projection);
  std::size_t count() const { return count_; }
  /// Draws those from `begin` up to `end` with the program that is bound.
  void draw(GLenum primitive, std::size_t begin, std::size_t end);

 private:
  Context& context_;
  SharedBuffer buffer_;
  QOpenGLVertexArrayObject layout_;
  std::size_t count_ = 0;
};

/// Draws marks as anti-aliased discs, rings or lines.
class MarkPass {
 public:
  MarkPass();

  void draw_discs(MarkBuffer& marks, const Projection& projection, std::size_t begin,
                  std::size_t end);
  void draw_rings(MarkBuffer& marks, const Projection& projection);
  void draw_lines(MarkBuffer& marks, const Projection& projection, const LineStyle& style);

 private:
  QOpenGLShaderProgram discs_;
  QOpenGLShaderProgram large_discs_;
  QOpenGLShaderProgram rings_;
  QOpenGLShaderProgram lines_;
};

}  // namespace weft
