#pragma once

#include <QRect>
#include <cstdint>
#include <memory>

#include "render/geometry.h"

class QOpenGLFramebufferObject;

namespace weft {

/// A whole picture of a scene that takes many frames to draw. While only the camera moves, it is
/// shifted and scaled instead, so the graph never thins out. Its GL context must be current.
class KeptPicture {
 public:
  KeptPicture();
  ~KeptPicture();

  /// Until end_draft(), drawing goes into the next picture.
  void begin_draft(const Projection& projection);
  void end_draft();
  /// The draft becomes the picture.
  void keep_draft(std::uint64_t revision, const Projection& projection);

  bool is_of(std::uint64_t revision, const Projection& projection) const {
    return picture_ && revision == revision_ && projection == projection_;
  }
  /// Whether it can stand in for that view, which it would blur too much if that is far nearer.
  bool serves(std::uint64_t revision, const Projection& projection) const;
  /// Whether it has all of that view, or all of `bounds`.
  bool covers(const Projection& projection, const Bounds& bounds) const;
  /// Copies it into the current framebuffer, to where the projection has what it shows.
  void show(const Projection& projection) const;

 private:
  QRect place_in(const Projection& projection) const;

  std::unique_ptr<QOpenGLFramebufferObject> picture_;
  std::unique_ptr<QOpenGLFramebufferObject> draft_;
  std::uint64_t revision_ = 0;
  Projection projection_;
  int outer_framebuffer_ = 0;
};

}  // namespace weft
