#include "app/gui/teaching/run_export.h"

#include <QDir>
#include <QPainter>

#include "app/gui/canvas/canvas.h"
#include "app/gui/figure/drawing_job.h"
#include "app/gui/figure/gif_file.h"
#include "app/gui/model/text.h"
#include "app/gui/teaching/playback.h"
#include "app/gui/teaching/slides.h"
#include "app/gui/theme.h"

namespace weft {
namespace {

/// A slide is laid out in units of which it is at least this wide and tall.
constexpr QSizeF kLeastSlide(960, 540);
constexpr int kCaptionHeight = 64;
constexpr int kGlideFrames = 10;

class RunPictures {
 public:
  RunPictures(Document& document, Canvas& canvas, Playback& playback, const QString& path,
              QSize size)
      : document_(document),
        playback_(playback),
        font_(canvas.font()),
        folder_(path),
        size_(size),
        ratio_(std::min(size.width() / kLeastSlide.width(), size.height() / kLeastSlide.height())),
        slide_((QSizeF(size) / ratio_).toSize() - QSize(0, kCaptionHeight)),
        slides_(document, canvas, playback, slide_, ratio_) {
    if (path.endsWith(".gif", Qt::CaseInsensitive)) {
      gif_.emplace(path, document.inputs());
      return;
    }
    for (std::size_t index = 0; index < steps().size(); ++index) {
      if (QFile::exists(path_of(index)))
        throw InputError(path_of(index).toStdString(), "it exists; choose another folder");
    }
  }

  /// Saves one picture, or a part of one. Returns the share that is done.
  double advance() {
    const auto done = [this] {
      return static_cast<double>(index_) / static_cast<double>(steps().size());
    };
    if (!slides_.prepare(index_)) return done();
    const bool reshapes =
        gif_ && index_ != 0 && steps()[index_ - 1].merged_into != steps()[index_].merged_into;
    const double share = reshapes ? QEasingCurve(QEasingCurve::InOutQuad)
                                        .valueForProgress(++glided_ / double{kGlideFrames})
                                  : 1;
    const bool arrived = !reshapes || glided_ == kGlideFrames;
    save(picture(share), arrived);
    if (!arrived) return done();
    glided_ = 0;
    if (++index_ == steps().size() && gif_) gif_->commit();
    return done();
  }

 private:
  const std::vector<TraceStep>& steps() const { return slides_.trace().steps; }

  QString path_of(std::size_t index) const {
    return folder_.filePath(QString::asprintf("step-%03zu.png", index + 1));
  }

  QImage picture(double share) const {
    QImage image(size_, QImage::Format_RGB32);
    image.fill(theme::kChrome);
    QPainter painter(&image);
    painter.scale(ratio_, ratio_);
    painter.setFont(font_);
    slides_.paint(painter, index_, share);
    paint_caption(painter, {0, slide_.height(), slide_.width(), kCaptionHeight},
                  to_qt(steps()[index_].sentence), 17);
    return image;
  }

  void save(const QImage& image, bool lingers) {
    constexpr int kGlideMilliseconds = 60;
    constexpr int kLastMilliseconds = 3000;
    if (gif_) {
      const bool last = index_ + 1 == steps().size();
      return gif_->add(image, !lingers ? kGlideMilliseconds
                                       : std::max(playback_.milliseconds_per_step(),
                                                  last ? kLastMilliseconds : 0));
    }
    OutputDevice file(path_of(index_), document_.inputs());
    file.write_png(image);
    file.commit();
  }

  Document& document_;
  Playback& playback_;
  QFont font_;
  QDir folder_;
  QSize size_;
  double ratio_;
  QSize slide_;
  Slides slides_;
  std::optional<GifFile> gif_;
  std::size_t index_ = 0;
  int glided_ = 0;
};

}  // namespace

std::shared_ptr<Job> export_run(Document& document, Canvas& canvas, Playback& playback,
                                const QString& path, QSize size) {
  if (!size.isValid())
    size = path.endsWith(".gif", Qt::CaseInsensitive) ? QSize(960, 540) : QSize(1920, 1080);
  return start_drawing(document.jobs(), "Exporting the steps", [=, &document, &canvas, &playback] {
    return std::make_shared<RunPictures>(document, canvas, playback, path, size);
  });
}

}  // namespace weft
