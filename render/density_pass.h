#pragma once

#include <QOpenGLShaderProgram>
#include <QOpenGLVertexArrayObject>
#include <QSize>

#include "render/shared_buffer.h"
#include "render/stroke.h"

namespace weft {

/// Shows the rasterised edges, exposed so that single edges and dense cores both keep their shape.
class DensityPass {
 public:
  DensityPass(Context& context, DisplayPath& path);
  ~DensityPass();

  void set_cells(Slice<InkCell> cells, const Projection& projection);
  void draw(float opacity);

 private:
  Context& context_;
  SharedBuffer texels_;
  QOpenGLShaderProgram program_;
  QOpenGLVertexArrayObject no_attributes_;
  GLuint texture_ = 0;
  QSize size_;
  float typical_log_density_ = 0;
  float gain_ = 1;
};

}  // namespace weft
