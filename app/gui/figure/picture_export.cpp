#include "app/gui/canvas/picture_export.h"

#include <QDir>
#include <QFileInfo>
#include <QPainter>
#include <QPdfWriter>
#include <QScopeGuard>
#include <QSvgGenerator>
#include <algorithm>
#include <future>

#include "app/gui/canvas/canvas.h"
#include "app/gui/canvas/legend_painter.h"
#include "app/gui/model/document.h"
#include "app/gui/project/output_device.h"
#include "app/gui/theme.h"
#include "render/offscreen_view.h"
#include "render/palette.h"
#include "render/vector_view.h"

namespace weft {
namespace {

constexpr int kPixelsPerInch = 96;

Scene current_scene(Document& document, const Orbit& orbit) {
  document.scene().set_orbit(orbit);
  document.layout().deliver();
  if (!document.scene().ready()) throw InputError("there are no vertices to draw");
  return document.scene().snapshot();
}

/// A picture larger than a screen is the same picture with finer pixels.
Viewport viewport_for(QSize size, const Viewport& canvas) {
  if (!size.isValid()) return canvas;
  const auto width = static_cast<float>(size.width());
  const auto height = static_cast<float>(size.height());
  const float ratio = std::max(1.0F, std::min(width / 1920, height / 1080));
  return {width / ratio, height / ratio, ratio};
}

/// Null for a picture of pixels.
std::unique_ptr<QPaintDevice> open_page(QIODevice& file, const QString& path, QSize size) {
  if (path.endsWith(".svg", Qt::CaseInsensitive)) {
    auto page = std::make_unique<QSvgGenerator>();
    page->setOutputDevice(&file);
    page->setResolution(kPixelsPerInch);
    page->setSize(size);
    page->setViewBox(QRect({}, size));
    page->setTitle("Graph");
    page->setDescription("Drawn by Weft");
    return page;
  }
  if (!path.endsWith(".pdf", Qt::CaseInsensitive)) return nullptr;
  auto page = std::make_unique<QPdfWriter>(&file);
  page->setResolution(kPixelsPerInch);
  page->setPageSize(
      QPageSize(QSizeF(size) / kPixelsPerInch, QPageSize::Inch, {}, QPageSize::ExactMatch));
  page->setPageMargins({});
  page->setCreator("Weft");
  return page;
}

/// The view at one moment, drawn into its file a portion at a time.
class Picture {
 public:
  Picture(Document& document, Canvas& canvas, const QString& path, QSize size)
      : scene_(current_scene(document, canvas.navigator().orbit())),
        font_(picture_font(canvas.font(), document.appearance().text_scale)),
        viewport_(viewport_for(size, canvas.viewport())),
        file_(path, document.inputs()) {
    // The one name that every viewer of SVG has a font for.
    if (path.endsWith(".svg", Qt::CaseInsensitive)) font_.setFamily("sans-serif");
    projection_ = scene_.projection(choose_camera(canvas), viewport_);
    page_ = open_page(file_, path, extent().size());
    if (page_) file_.check(painter_.begin(page_.get()));
    if (canvas.cover() != nullptr) {
      writing_ = std::async(std::launch::async, &Picture::write, this, paint_cover(canvas));
      return;
    }
    // The legend's size moves the camera, and the camera sizes the legend's discs.
    for (int round = 0; round < 2; ++round) {
      projection_ = scene_.projection(choose_camera(canvas), viewport_);
      legend_ =
          describe_picture(document.presentation(), scene_, projection_, LegendScope::kWithFacts);
    }
    labels_ = choose_labels(document.presentation(), scene_, projection_);
    label_marks_ = locate_labels(labels_, scene_, projection_);
    if (page_ && scene_.edges().count + scene_.stack().count <= VectorView::kMostShapes) {
      painter_.fillRect(extent(), to_qt(canvas_palette().background));
      shapes_.emplace(scene_, projection_);
    } else {
      pixels_.emplace(scene_, projection_, canvas.options());
    }
  }

  Picture(const Picture&) = delete;
  Picture& operator=(const Picture&) = delete;
  ~Picture() { file_.abandon(); }

  /// Returns the share that is done. At 1, the file is whole and in place.
  double advance() {
    constexpr double kShareOfDrawing = 0.7;
    if (!writing_.valid()) {
      if (shapes_) drawn_ = shapes_->advance(painter_);
      if (pixels_ && drawn_ < 1) drawn_ = pixels_->advance();
      if (drawn_ < 1 || (pixels_ && !pixels_->read_strip())) return kShareOfDrawing * drawn_;
      // Compressing takes seconds for a large picture, and needs neither OpenGL nor the scene.
      writing_ = std::async(std::launch::async, &Picture::write, this,
                            pixels_ ? pixels_->image() : QImage());
      pixels_.reset();
    }
    if (writing_.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
      return kShareOfDrawing;
    writing_.get();
    file_.commit();
    return 1;
  }

 private:
  /// Onto the page, or else into the image that it returns.
  QImage paint_cover(Canvas& canvas) {
    QImage image(page_ ? QSize() : extent().size(), QImage::Format_RGB32);
    QPainter on_image;
    if (!page_ && !on_image.begin(&image)) throw std::bad_alloc();
    QPainter& painter = page_ ? painter_ : on_image;
    painter.fillRect(extent(), to_qt(canvas_palette().background));
    painter.scale(viewport_.pixel_ratio, viewport_.pixel_ratio);
    painter.setFont(font_);
    canvas.cover()->paint(painter, projection_);
    canvas.update();  // the cover remembers where it last drew
    return image;
  }

  void write(QImage image) {
    image.convertTo(QImage::Format_RGB32);
    // The painter must not outlive the image if annotating fails.
    const auto ending = qScopeGuard([this] {
      if (painter_.isActive()) painter_.end();
    });
    if (!page_) painter_.begin(&image);
    if (page_ && !image.isNull()) painter_.drawImage(extent(), image);
    annotate();
    painter_.end();
    if (!page_) file_.write_png(image);
  }

  QRect extent() const { return {0, 0, projection_.width, projection_.height}; }

  void annotate() {
    painter_.scale(viewport_.pixel_ratio, viewport_.pixel_ratio);
    painter_.setFont(font_);
    paint_labels(painter_, labels_, label_marks_, projection_, legend_area());
    if (legend_.empty()) return;
    painter_.translate(legend_area().topLeft());
    painter_.scale(legend_scale(), legend_scale());
    painter_.setFont(font_);
    paint_legend(painter_, legend_);
  }

  double legend_scale() const {
    return legend_shrinkage(legend_size(legend_, font_), {viewport_.width, viewport_.height});
  }

  QRectF legend_area() const {
    if (legend_.empty()) return {};
    const QSizeF size = legend_size(legend_, font_) * legend_scale();
    return {{viewport_.width - size.width(), 0}, size};
  }

  Camera choose_camera(Canvas& canvas) const {
    if (canvas.navigator().following()) {
      const QSizeF corner = legend_area().size();
      return Camera::fitting(
          scene_.bounds(), viewport_,
          {static_cast<float>(corner.width()), static_cast<float>(corner.height())});
    }
    Camera camera = canvas.navigator().camera();
    camera.scale *= std::min(viewport_.width / canvas.viewport().width,
                             viewport_.height / canvas.viewport().height);
    return camera;
  }

  Scene scene_;
  QFont font_;
  Viewport viewport_;
  Projection projection_;
  Legend legend_;
  std::vector<VertexLabel> labels_;
  std::vector<Mark> label_marks_;
  std::optional<OffscreenView> pixels_;
  std::optional<VectorView> shapes_;
  double drawn_ = 0;
  OutputDevice file_;
  std::unique_ptr<QPaintDevice> page_;
  QPainter painter_;
  std::future<void> writing_;  // last, so that it is waited for first
};

/// Runs the layout and takes pictures by turns.
class Film {
 public:
  Film(Document& document, Canvas& canvas, const QString& folder, int count)
      : document_(document),
        canvas_(canvas),
        folder_(folder),
        size_(canvas.size()),
        count_(count) {}

  /// Returns whether all are saved.
  bool advance(Progress& progress) {
    constexpr std::uint64_t kIterationsApart = 3;
    LiveLayout& layout = document_.layout();
    if (!places_) begin(progress);
    if (document_.places() != places_) throw Cancelled();  // another graph was opened
    if (!picture_ && layout.state() == LiveLayout::State::kRunning) return false;
    if (!picture_) picture_.emplace(document_, canvas_, path_of(taken_), size_);
    if (picture_->advance() < 1) return false;
    picture_.reset();
    if (++taken_ > count_) return true;
    progress.advance(static_cast<double>(taken_) / count_);
    layout.run_until(taken_ < count_ ? std::optional(taken_ * kIterationsApart) : std::nullopt);
    return false;
  }

 private:
  QString path_of(int frame) const {
    return folder_.filePath(QString::asprintf("frame-%03d.png", frame));
  }

  void begin(Progress& progress) {
    for (int frame = 0; frame <= count_; ++frame) {
      if (QFile::exists(path_of(frame)))
        throw InputError(path_of(frame).toStdString(), "it exists; choose another folder");
    }
    progress.begin_phase("Drawing", 0, 1);
    places_ = document_.places();
    LayoutPlan plan = document_.layout().plan();
    if (plan.method != LayoutMethod::kForces)
      plan = {.seed = plan.seed, .dimensions = plan.dimensions};
    document_.layout().restart(plan, true);
  }

  Document& document_;
  Canvas& canvas_;
  QDir folder_;
  QSize size_;
  int count_;
  int taken_ = 0;
  std::shared_ptr<const Places> places_;
  std::optional<Picture> picture_;
};

}  // namespace

bool is_picture_path(const QString& path) {
  return QStringList{"png", "svg", "pdf"}.contains(QFileInfo(path).suffix(), Qt::CaseInsensitive);
}

std::shared_ptr<Job> export_picture(Document& document, Canvas& canvas, const QString& path,
                                    QSize size) {
  auto step = [&document, &canvas, path, size,
               picture = std::shared_ptr<Picture>()](Progress& progress) mutable {
    if (!picture) {
      progress.begin_phase("Drawing", 0, 1);
      if (!is_picture_path(path)) {
        throw InputError(path.toStdString(), "a picture's name must end in .png, .svg or .pdf");
      }
      picture = std::make_shared<Picture>(document, canvas, path, size);
    }
    const double share = picture->advance();
    progress.advance(share);
    if (share < 1) return false;
    picture.reset();
    return true;
  };
  return document.jobs().start_in_steps("Exporting " + QFileInfo(path).fileName().toStdString(),
                                        std::move(step));
}

std::shared_ptr<Job> export_frames(Document& document, Canvas& canvas, const QString& folder,
                                   int count) {
  const auto film = std::make_shared<Film>(document, canvas, folder, count);
  return document.jobs().start_in_steps(
      "Exporting frames", [film](Progress& progress) { return film->advance(progress); });
}

}  // namespace weft
