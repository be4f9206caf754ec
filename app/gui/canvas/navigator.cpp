#include "app/gui/canvas/navigator.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace weft {
namespace {

// As multiples of the scale that shows the whole graph.
constexpr float kFarthest = 0.125F;
constexpr float kNearest = 4000;
constexpr float kNearestFlight = 60;

}  // namespace

Navigator::Navigator() {
  flight_.setStartValue(0.0F);
  flight_.setEndValue(1.0F);
  flight_.setDuration(280);
  flight_.setEasingCurve(QEasingCurve::OutCubic);
  connect(&flight_, &QVariantAnimation::valueChanged, this, [this](const QVariant& share) {
    camera_ = Camera::between(departure_, following_ ? overview_ : destination_, share.toFloat());
    emit moved();
  });
}

void Navigator::frame(const Bounds& graph, const Viewport& viewport, Point corner) {
  viewport_ = viewport;
  overview_ = Camera::fitting(graph, viewport, corner);
  if (following_ && !flying()) camera_ = overview_;
}

void Navigator::set_view(const View& view) {
  flight_.stop();
  camera_ = view.camera;
  orbit_ = view.orbit;
  following_ = view.following;
  emit moved();
}

void Navigator::follow() {
  fly_to(overview_);
  following_ = true;
}

void Navigator::reset() {
  flight_.stop();
  following_ = true;
  orbit_ = {};
  emit moved();
}

void Navigator::take_over() {
  flight_.stop();
  following_ = false;
}

void Navigator::pan(Point screen_offset) {
  take_over();
  camera_.pan(screen_offset);
  emit moved();
}

void Navigator::turn(Point screen_offset) {
  constexpr float kHalfTurn = std::numbers::pi_v<float>;
  constexpr float kRadiansPerPixel = kHalfTurn / 480;
  take_over();  // or the picture would swell and shrink as it turns
  orbit_ = {
      std::remainder(orbit_.yaw + screen_offset.x * kRadiansPerPixel, 2 * kHalfTurn),
      std::clamp(orbit_.pitch + screen_offset.y * kRadiansPerPixel, -kHalfTurn / 2, kHalfTurn / 2)};
  emit moved();
}

void Navigator::zoom(float factor, Point screen_anchor) {
  take_over();
  // The graph may have grown or shrunk past a limit, and that is no reason to jump.
  const float lowest = std::min(camera_.scale, overview_.scale * kFarthest);
  const float highest = std::max(camera_.scale, overview_.scale * kNearest);
  camera_.zoom_about(screen_anchor, std::clamp(camera_.scale * factor, lowest, highest), viewport_);
  emit moved();
}

void Navigator::centre_on(Point position) { fly_to({position, camera_.scale}); }

void Navigator::close_in_on(const Bounds& part) {
  constexpr float kShareOfView = 0.45F;
  const bool single_point = part.width() <= 0 && part.height() <= 0;
  const float scale =
      single_point ? camera_.scale : Camera::fitting(part, viewport_).scale * kShareOfView;
  fly_to({part.centre(), std::clamp(scale, overview_.scale, overview_.scale * kNearestFlight)});
}

void Navigator::fly_to(const Camera& destination) {
  take_over();
  departure_ = camera_;
  destination_ = destination;
  flight_.start();
}

}  // namespace weft
