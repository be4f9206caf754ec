#pragma once

// The land under a map, from Natural Earth.

#include <QOpenGLShaderProgram>
#include <QOpenGLTexture>
#include <QOpenGLVertexArrayObject>
#include <QPainterPath>
#include <memory>

#include "render/geometry.h"

class QPainter;

namespace weft {

class Scene;

/// False too if this build has no coastlines.
bool shows_earth(const Scene& scene);

/// In device pixels, as far as it is in view.
QPainterPath land_in(const Scene& scene, const Projection& projection);

/// Does nothing unless it shows_earth(). The painter works in device pixels.
void paint_earth(QPainter& painter, const Scene& scene, const Projection& projection);

/// The same for OpenGL. It paints anew only when the view has changed.
class EarthPass {
 public:
  EarthPass();
  void draw(const Scene& scene, const Projection& projection);

 private:
  QOpenGLShaderProgram program_;
  QOpenGLVertexArrayObject no_attributes_;
  std::unique_ptr<QOpenGLTexture> texture_;
  Projection projection_;
  std::uint64_t revision_ = 0;
};

}  // namespace weft
