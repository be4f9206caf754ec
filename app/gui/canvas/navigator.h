#pragma once

#include <QObject>
#include <QVariantAnimation>

#include "render/camera.h"

namespace weft {

/// Moves the camera. It keeps the whole graph in view until the user takes over.
class Navigator : public QObject {
  Q_OBJECT

 public:
  Navigator();

  /// To be called before each frame. The whole graph keeps clear of a `corner` of that size.
  void frame(const Bounds& graph, const Viewport& viewport, Point corner);

  const Camera& camera() const { return camera_; }
  const Orbit& orbit() const { return orbit_; }
  View view() const { return {camera_, orbit_, following_}; }
  void set_view(const View& view);
  bool following() const { return following_; }
  bool flying() const { return flight_.state() == QAbstractAnimation::Running; }

  /// Goes back to keeping the whole graph in view, by a flight or at once.
  void follow();
  void reset();
  /// Leaves the camera where it is.
  void take_over();

  void pan(Point screen_offset);
  /// Turns a layout in three dimensions, as if its near side were dragged.
  void turn(Point screen_offset);
  void zoom(float factor, Point screen_anchor);
  void zoom(float factor) { zoom(factor, {viewport_.width / 2, viewport_.height / 2}); }
  void centre_on(Point position);
  /// Flies to show `part` in the middle, with some of its surroundings.
  void close_in_on(const Bounds& part);

 signals:
  void moved();

 private:
  void fly_to(const Camera& destination);

  Viewport viewport_;
  Camera overview_;
  Camera camera_;
  Orbit orbit_;
  Camera departure_;
  Camera destination_;
  bool following_ = true;
  QVariantAnimation flight_;
};

}  // namespace weft
