#include "app/gui/figure/figure.h"

#include <QPainter>
#include <algorithm>

#include "app/gui/canvas/canvas.h"
#include "app/gui/model/document.h"
#include "app/gui/theme.h"
#include "engine/session/look.h"
#include "render/earth.h"
#include "render/palette.h"

namespace weft {
namespace {

/// A picture larger than a screen is the same picture with finer pixels. On paper, the usual text
/// has about 8 points.
Viewport viewport_for(const Page& page, const Viewport& canvas, bool is_preview) {
  constexpr double kLogicalPixelsPerInch = 120;
  if (page.width == 0) return canvas;
  check_page(page);
  const auto width = static_cast<float>(pixels_of(page)[0]);
  const auto height = static_cast<float>(pixels_of(page)[1]);
  const float ratio = page.in_millimetres
                          ? static_cast<float>(page.dots_per_inch / kLogicalPixelsPerInch)
                          : std::max(1.0F, std::min(width / 1920, height / 1080));
  const float coarse = std::min(ratio, 1920 * ratio / std::max(width, height));
  return {width / ratio, height / ratio, is_preview ? coarse : ratio};
}

}  // namespace

Scene current_scene(Document& document, Canvas& canvas) {
  document.scene().set_orbit(canvas.navigator().orbit());
  document.layout().deliver();
  if (!document.scene().ready()) throw InputError("there are no vertices to draw");
  return document.scene().snapshot();
}

Figure::Figure(Document& document, Canvas& canvas, const Page& page, Medium medium)
    : scene_(current_scene(document, canvas)),
      font_(picture_font(canvas.font(), document.appearance().text_scale)),
      viewport_(viewport_for(page, canvas.viewport(), medium == Medium::kPreview)),
      projection_(scene_.projection(choose_camera(canvas, page), viewport_)) {
  // The one name that every viewer of SVG has a font for.
  if (medium == Medium::kSvg) font_.setFamily("sans-serif");
  if (canvas.cover() != nullptr) {
    covered_ = &canvas;
    return;
  }
  // Hinted text is not as wide at one resolution as at another.
  font_.setHintingPreference(QFont::PreferNoHinting);
  // The legend's size moves the camera, and the camera sizes the legend's discs.
  for (int round = 0; round < 2; ++round) {
    projection_ = scene_.projection(choose_camera(canvas, page), viewport_);
    legend_ =
        describe_picture(document.presentation(), scene_, projection_, LegendScope::kWithFacts);
  }
  labels_ = choose_labels(document.presentation(), scene_, projection_);
  label_marks_ = locate_labels(labels_, scene_, projection_);
  const Appearance& look = scene_.appearance();
  annotations_ = place_annotations(look, noted_vertices(look, scene_), scene_, projection_, font_,
                                   legend_area());

  RenderOptions options = canvas.options();
  options.only_density = (medium == Medium::kPdf || medium == Medium::kSvg) &&
                         scene_.stack().count <= VectorView::kMostShapes;
  if (options.only_density) shapes_.emplace(scene_, projection_);
  if (!shapes_ || scene_.edges().count > kMostLines) pixels_.emplace(scene_, projection_, options);
}

double Figure::draw(QPainter* page) {
  const QRect extent({}, size());
  if (covered_ != nullptr) {
    QPainter on_image;
    if (page == nullptr) image_ = QImage(size(), QImage::Format_RGB32);
    if (page == nullptr && !on_image.begin(&image_)) throw std::bad_alloc();
    QPainter& painter = page != nullptr ? *page : on_image;
    painter.fillRect(extent, to_qt(canvas_palette().background));
    painter.scale(viewport_.pixel_ratio, viewport_.pixel_ratio);
    painter.setFont(font_);
    if (covered_->cover() != nullptr) covered_->cover()->paint(painter, projection_);
    covered_->update();  // the cover remembers where it last drew
    return 1;
  }
  const double share_of_pixels = !pixels_ && image_.isNull() ? 0 : shapes_ ? 0.5 : 1;
  if (pixels_) {
    if (drawn_ < 1) drawn_ = pixels_->advance();
    if (drawn_ < 1 || !pixels_->read_strip()) return 0.95 * share_of_pixels * drawn_;
    image_ = pixels_->image();
    pixels_.reset();
    return share_of_pixels;
  }
  if (!shapes_ || page == nullptr) return 1;
  if (!std::exchange(has_ground_, true)) {
    page->fillRect(extent, to_qt(canvas_palette().background));
    image_.isNull() ? paint_earth(*page, scene_, projection_) : page->drawImage(extent, image_);
  }
  return std::lerp(share_of_pixels, 1, shapes_->advance(*page));
}

QImage Figure::finish_image() {
  QPainter painter(&image_);
  annotate(painter);
  painter.end();
  return std::move(image_);
}

void Figure::finish_page(QPainter& page) {
  if (!shapes_ && !image_.isNull()) page.drawImage(QRect({}, size()), image_);
  annotate(page);
}

void Figure::annotate(QPainter& painter) const {
  painter.scale(viewport_.pixel_ratio, viewport_.pixel_ratio);
  painter.setFont(font_);
  std::vector<QRectF> covered = annotations_.boxes();
  covered.push_back(legend_area());
  paint_labels(painter, labels_, label_marks_, projection_, covered);
  paint_annotations(painter, annotations_);
  if (legend_.empty()) return;
  painter.translate(legend_area().topLeft());
  painter.scale(legend_scale(), legend_scale());
  painter.setFont(font_);
  paint_legend(painter, legend_);
}

double Figure::legend_scale() const {
  return legend_shrinkage(legend_size(legend_, font_), {viewport_.width, viewport_.height});
}

QRectF Figure::legend_area() const {
  if (legend_.empty()) return {};
  const QSizeF size = legend_size(legend_, font_) * legend_scale();
  return {{viewport_.width - size.width(), 0}, size};
}

Camera Figure::choose_camera(Canvas& canvas, const Page& page) const {
  if (page.crop) {
    const auto [left, bottom, right, top] = *page.crop;
    return {Bounds{{left, bottom}, {right, top}}.centre(),
            std::min(viewport_.width / (right - left), viewport_.height / (top - bottom))};
  }
  if (canvas.navigator().following()) {
    const QSizeF corner = legend_area().size();
    return Camera::fitting(
        with_room_for_title(scene_.bounds(), scene_.appearance(), font_, viewport_), viewport_,
        to_point({corner.width(), corner.height()}));
  }
  Camera camera = canvas.navigator().camera();
  camera.scale *= std::min(viewport_.width / canvas.viewport().width,
                           viewport_.height / canvas.viewport().height);
  return camera;
}

}  // namespace weft
