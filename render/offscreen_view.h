#pragma once

#include <QImage>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <memory>

#include "render/render_options.h"
#include "render/scene.h"

class QOpenGLFramebufferObject;

namespace weft {

class Renderer;

/// Draws a scene into an image, with a GL context of its own. The scene must outlive it.
class OffscreenView {
 public:
  /// Throws ResourceError if OpenGL cannot draw a picture of this size.
  OffscreenView(const Scene& scene, const Projection& projection, const RenderOptions& options);
  ~OffscreenView();

  /// Draws for about a frame's time. Returns how much of the graph the picture now holds, up to 1.
  double advance();
  /// Reads for about a frame's time. Returns whether image() has nothing left to read.
  bool read_strip();
  QImage image();
  const DisplayPath& path() const;

 private:
  Projection projection_;
  QOffscreenSurface surface_;
  QOpenGLContext gl_;
  std::unique_ptr<QOpenGLFramebufferObject> target_;
  std::unique_ptr<Renderer> renderer_;
  QImage image_;
  int rows_read_ = 0;
};

}  // namespace weft
