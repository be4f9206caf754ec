#include "render/kept_picture.h"

#include <QOpenGLContext>
#include <QOpenGLExtraFunctions>
#include <QOpenGLFramebufferObject>

namespace weft {
namespace {

QOpenGLExtraFunctions& gl() { return *QOpenGLContext::currentContext()->extraFunctions(); }

GLint bound_framebuffer() {
  GLint framebuffer = 0;
  gl().glGetIntegerv(GL_FRAMEBUFFER_BINDING, &framebuffer);
  return framebuffer;
}

}  // namespace

KeptPicture::KeptPicture() = default;
KeptPicture::~KeptPicture() = default;

void KeptPicture::begin_draft(const Projection& projection) {
  outer_framebuffer_ = bound_framebuffer();
  const QSize size(projection.width, projection.height);
  if (!draft_ || draft_->size() != size) draft_ = std::make_unique<QOpenGLFramebufferObject>(size);
  gl().glBindFramebuffer(GL_FRAMEBUFFER, draft_->handle());
}

void KeptPicture::end_draft() { gl().glBindFramebuffer(GL_FRAMEBUFFER, outer_framebuffer_); }

void KeptPicture::keep_draft(std::uint64_t revision, const Projection& projection) {
  std::swap(picture_, draft_);
  revision_ = revision;
  projection_ = projection;
}

bool KeptPicture::serves(std::uint64_t revision, const Projection& projection) const {
  constexpr float kMostZoom = 3;
  const float zoom = projection.scale / projection_.scale;
  const Point centre = projection({projection_.centre_x, projection_.centre_y});
  constexpr float kFarthest = 1e6F;  // in pixels, which must fit an int
  return picture_ && revision == revision_ && zoom <= kMostZoom && zoom >= 1 / kMostZoom &&
         std::abs(centre.x) + std::abs(centre.y) < kFarthest;
}

QRect KeptPicture::place_in(const Projection& projection) const {
  if (projection == projection_) return {0, 0, projection.width, projection.height};
  const Point corner = projection(projection_.position_at({0, 0}));
  return {QPointF(corner.x, corner.y).toPoint(),
          picture_->size() * (projection.scale / projection_.scale)};
}

bool KeptPicture::covers(const Projection& projection, const Bounds& bounds) const {
  return (projection_.shows(projection_(bounds.low)) &&
          projection_.shows(projection_(bounds.high))) ||
         place_in(projection).contains(QRect(0, 0, projection.width, projection.height));
}

void KeptPicture::show(const Projection& projection) const {
  const GLint target = bound_framebuffer();
  const QRect place = place_in(projection);
  const int bottom = projection.height - place.y() - place.height();
  gl().glBindFramebuffer(GL_READ_FRAMEBUFFER, picture_->handle());
  gl().glBlitFramebuffer(0, 0, picture_->width(), picture_->height(), place.x(), bottom,
                         place.x() + place.width(), bottom + place.height(), GL_COLOR_BUFFER_BIT,
                         GL_LINEAR);
  gl().glBindFramebuffer(GL_READ_FRAMEBUFFER, target);
}

}  // namespace weft
