#include "render/mark_pass.h"

#include <QOpenGLFunctions>
#include <QVector2D>
#include <cstddef>

#include "engine/layout/vertex_size.h"
#include "render/edge_lines.h"
#include "render/geometry_kernels.h"
#include "render/palette.h"
#include "render/shader.h"
#include "render/shapes.h"

namespace weft {
namespace {

void bind_for_view(QOpenGLShaderProgram& program, const Projection& projection) {
  program.bind();
  program.setUniformValue("view_size", QVector2D(static_cast<float>(projection.width),
                                                 static_cast<float>(projection.height)));
  program.setUniformValue("pixel_ratio", projection.pixel_ratio);
  program.setUniformValue("background", to_vector(canvas_palette().background));
  program.setUniformValue("highlight", to_vector(canvas_palette().highlight));
}

}  // namespace

MarkBuffer::MarkBuffer(Context& context, DisplayPath& path)
    : context_(context), buffer_(context, path, QOpenGLBuffer::VertexBuffer) {
  QOpenGLFunctions& gl = *QOpenGLContext::currentContext()->functions();
  const QOpenGLVertexArrayObject::Binder bound(&layout_);
  buffer_.gl().bind();
  gl.glEnableVertexAttribArray(0);
  gl.glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(Mark), nullptr);
  gl.glEnableVertexAttribArray(1);
  // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer.
  const auto* const colour_offset = reinterpret_cast<const void*>(offsetof(Mark, colour));
  gl.glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(Mark), colour_offset);
  buffer_.gl().release();
}

void MarkBuffer::set_vertices(VertexArrays arrays, Slice<Vertex> vertices,
                              const Projection& projection) {
  count_ = vertices.count;
  buffer_.fill<Mark>(count_, [&](Mark* marks) {
    write_vertex_marks(context_, arrays, vertices, projection, marks);
  });
}

void MarkBuffer::set_edges(VertexArrays arrays, const EdgeLines& lines,
                           const Projection& projection) {
  count_ = lines.mark_count();
  buffer_.fill<Mark>(count_, [&](Mark* marks) {
    write_edge_marks(context_, arrays, lines.edges, lines.looks, lines.routing, projection, marks);
  });
}

void MarkBuffer::draw(GLenum primitive, std::size_t begin, std::size_t end) {
  if (begin == end) return;
  const QOpenGLVertexArrayObject::Binder bound(&layout_);
  QOpenGLContext::currentContext()->functions()->glDrawArrays(primitive, static_cast<GLint>(begin),
                                                              static_cast<GLsizei>(end - begin));
}

MarkPass::MarkPass() {
  build_program(discs_, {"point.vert", "disc.frag"});
  build_program(large_discs_, {"point.vert", "square.geom", "disc.frag"});
  build_program(rings_, {"point.vert", "square.geom", "ring.frag"});
  build_program(lines_, {"line.vert", "line.geom", "line.frag"});
}

void MarkPass::draw_discs(MarkBuffer& marks, const Projection& projection, std::size_t begin,
                          std::size_t end) {
  // Every OpenGL has points of 64 pixels. Near ones in space are half as large again.
  const bool fit_points = 4.5F * kLargestSize * projection.vertex_radius < 64;
  QOpenGLShaderProgram& program = fit_points ? discs_ : large_discs_;
  bind_for_view(program, projection);
  program.setUniformValue("margin", 0.0F);
  std::array<QVector3D, kShapeCount> polygons;
  for (unsigned shape = 1; shape < kShapeCount; ++shape) {
    const RegularPolygon polygon = polygon_of(shape);
    const auto step = static_cast<float>(polygon.step());
    polygons.at(shape) = {step, static_cast<float>(polygon.turn) * step,
                          static_cast<float>(polygon.reach()) * std::cos(step / 2)};
  }
  program.setUniformValueArray("polygons", polygons.data(), kShapeCount);
  marks.draw(GL_POINTS, begin, end);
}

void MarkPass::draw_rings(MarkBuffer& marks, const Projection& projection) {
  bind_for_view(rings_, projection);
  rings_.setUniformValue("margin", 3.5F * projection.pixel_ratio);
  marks.draw(GL_POINTS, 0, marks.count());
}

void MarkPass::draw_lines(MarkBuffer& marks, const Projection& projection, const LineStyle& style) {
  bind_for_view(lines_, projection);
  lines_.setUniformValue("half_width", style.width * projection.pixel_ratio / 2);
  lines_.setUniformValue("opacity", style.opacity);
  lines_.setUniformValue("lightening", style.lightening);
  lines_.setUniformValue("arrow_length", style.arrow_length * projection.pixel_ratio);
  marks.draw(GL_LINES, 0, marks.count());
}

}  // namespace weft
