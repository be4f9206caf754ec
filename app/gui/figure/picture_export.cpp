#include "app/gui/figure/picture_export.h"

#include <QDir>
#include <QFileInfo>
#include <QPainter>
#include <algorithm>
#include <future>

#include "app/gui/canvas/canvas.h"
#include "app/gui/figure/drawing_job.h"
#include "app/gui/figure/figure.h"
#include "app/gui/figure/pages.h"
#include "app/gui/model/document.h"
#include "app/gui/project/output_device.h"

namespace weft {
namespace {

/// The look's, unless there is a `size` in pixels.
Page page_for(const Document& document, QSize size) {
  Page page = document.appearance().page;
  if (!size.isValid()) return page;
  return {.width = static_cast<double>(size.width()),
          .height = static_cast<double>(size.height()),
          .crop = page.crop};
}

Figure::Medium medium_for(const QString& path) {
  if (path.endsWith(".svg", Qt::CaseInsensitive)) return Figure::Medium::kSvg;
  return path.endsWith(".pdf", Qt::CaseInsensitive) ? Figure::Medium::kPdf
                                                    : Figure::Medium::kPixels;
}

/// A figure on its way into its file, a portion at a time.
class Picture {
 public:
  Picture(Document& document, Canvas& canvas, const QString& path, const Page& page)
      : figure_(document, canvas, page, medium_for(path)),
        dots_per_inch_(page.in_millimetres ? static_cast<int>(std::lround(page.dots_per_inch))
                                           : kPixelsPerInch),
        file_(path, document.inputs()) {
    if (medium_for(path) == Figure::Medium::kPixels) return;
    if (medium_for(path) == Figure::Medium::kSvg) {
      page_ = open_svg(file_, figure_.size(), dots_per_inch_, document.appearance().title);
    } else {
      page_ = open_pdf(file_, figure_.size(), dots_per_inch_);
    }
    file_.check(painter_.begin(page_.get()));
    painter_.setRenderHint(QPainter::LosslessImageRendering);
  }

  Picture(const Picture&) = delete;
  Picture& operator=(const Picture&) = delete;
  ~Picture() { file_.abandon(); }

  /// Returns the share that is done. At 1, the file is whole and in place.
  double advance() {
    constexpr double kShareOfDrawing = 0.7;
    if (!writing_.valid()) {
      const double drawn = figure_.draw(page_ ? &painter_ : nullptr);
      if (drawn < 1) return kShareOfDrawing * drawn;
      // Compressing takes seconds for a large picture.
      writing_ = std::async(std::launch::async, &Picture::write, this);
    }
    if (writing_.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
      return kShareOfDrawing;
    writing_.get();
    file_.commit();
    return 1;
  }

 private:
  void write() {
    if (page_) {
      figure_.finish_page(painter_);
      painter_.end();
      return;
    }
    QImage image = figure_.finish_image();
    const auto dots_per_metre = static_cast<int>(std::lround(dots_per_inch_ / 0.0254));
    image.setDotsPerMeterX(dots_per_metre);
    image.setDotsPerMeterY(dots_per_metre);
    file_.write_png(image);
  }

  Figure figure_;
  int dots_per_inch_;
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
    if (!picture_)
      picture_.emplace(document_, canvas_, path_of(taken_), page_for(document_, size_));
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
  const auto begin = [=, &document, &canvas] {
    if (!is_picture_path(path))
      throw InputError(path.toStdString(), "a picture's name must end in .png, .svg or .pdf");
    return std::make_shared<Picture>(document, canvas, path, page_for(document, size));
  };
  return start_drawing(document.jobs(), "Exporting " + QFileInfo(path).fileName().toStdString(),
                       begin);
}

std::shared_ptr<Job> export_frames(Document& document, Canvas& canvas, const QString& folder,
                                   int count) {
  const auto film = std::make_shared<Film>(document, canvas, folder, count);
  return document.jobs().start_in_steps(
      "Exporting frames", [film](Progress& progress) { return film->advance(progress); });
}

}  // namespace weft
