#include "render/offscreen_view.h"

#include <QOpenGLFramebufferObject>
#include <QOpenGLFunctions>
#include <algorithm>
#include <vector>

#include "engine/core/error.h"
#include "render/gl_format.h"
#include "render/renderer.h"

namespace weft {

OffscreenView::OffscreenView(const Scene& scene, const Projection& projection,
                             const RenderOptions& options)
    : projection_(projection) {
  surface_.setFormat(required_gl_format());
  surface_.create();
  gl_.setFormat(required_gl_format());
  if (!gl_.create() || !gl_.makeCurrent(&surface_)) {
    throw ResourceError("this display does not offer OpenGL 3.3");
  }
  RenderOptions once = options;
  once.keeps_picture = false;
  renderer_ = std::make_unique<Renderer>(scene, once);
  target_ = std::make_unique<QOpenGLFramebufferObject>(projection.width, projection.height);
  if (!target_->isValid()) {
    throw ResourceError("OpenGL cannot draw a picture of " + std::to_string(projection.width) +
                        "x" + std::to_string(projection.height) + " pixels here");
  }
}

OffscreenView::~OffscreenView() { gl_.makeCurrent(&surface_); }

double OffscreenView::advance() {
  gl_.makeCurrent(&surface_);
  target_->bind();
  return renderer_->draw({projection_});
}

bool OffscreenView::read_strip() {
  constexpr int kPixelsInAStrip = 1 << 22;
  const int width = projection_.width;
  const int height = projection_.height;
  if (rows_read_ == 0) image_ = QImage(width, height, QImage::Format_RGB32);
  if (image_.isNull()) throw std::bad_alloc();
  gl_.makeCurrent(&surface_);
  target_->bind();
  const int rows = std::min(kPixelsInAStrip / width, height - rows_read_);
  std::vector<QRgb> strip(static_cast<std::size_t>(width) * rows);
  gl_.functions()->glReadPixels(0, rows_read_, width, rows, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV,
                                strip.data());
  for (auto row = strip.begin(); row != strip.end(); row += width) {
    std::transform(row, row + width,
                   reinterpret_cast<QRgb*>(image_.scanLine(height - ++rows_read_)),
                   [](QRgb pixel) { return pixel | 0xff000000; });
  }
  return rows_read_ == height;
}

QImage OffscreenView::image() {
  while (rows_read_ < projection_.height) read_strip();
  rows_read_ = 0;
  return std::move(image_);
}

const DisplayPath& OffscreenView::path() const { return renderer_->path(); }

}  // namespace weft
