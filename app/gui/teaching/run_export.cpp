#include "app/gui/teaching/run_export.h"

#include <QDir>

#include "app/gui/canvas/canvas.h"
#include "app/gui/figure/gif_file.h"
#include "app/gui/model/text.h"
#include "app/gui/teaching/board.h"
#include "app/gui/teaching/playback.h"
#include "app/gui/teaching/slide_table.h"
#include "app/gui/teaching/step_panel.h"
#include "app/gui/theme.h"
#include "render/offscreen_view.h"
#include "render/palette.h"

namespace weft {
namespace {

/// A slide is laid out in units of which it is at least this wide and tall.
constexpr QSizeF kLeastSlide(960, 540);
constexpr int kSideWidth = 300;
constexpr int kCaptionHeight = 64;
constexpr int kMargin = 14;
constexpr int kGlideFrames = 10;

class Slides {
 public:
  Slides(Document& document, Canvas& canvas, Playback& playback, const QString& path, QSize size)
      : document_(document),
        canvas_(canvas),
        playback_(playback),
        trace_(playback.trace()),
        folder_(path),
        size_(size),
        ratio_(std::min(size.width() / kLeastSlide.width(), size.height() / kLeastSlide.height())),
        picture_(QPoint(), (QSizeF(size) / ratio_).toSize() - QSize(kSideWidth, kCaptionHeight)) {
    if (!trace_) throw InputError("there are no steps to save");
    playback.pause();
    document.layout().deliver();
    if (!document.scene().ready()) throw InputError("the vertices have no places yet");
    if (trace_->detailed)
      board_.emplace(trace_, document.presentation(), document.scene(),
                     projection(document.scene()));
    if (path.endsWith(".gif", Qt::CaseInsensitive)) {
      gif_.emplace(path, document.inputs());
      return;
    }
    for (std::size_t index = 0; index < trace_->steps.size(); ++index) {
      if (QFile::exists(path_of(index)))
        throw InputError(path_of(index).toStdString(), "it exists; choose another folder");
    }
  }

  /// Saves one picture, or a part of one. Returns the share that is done.
  double advance() {
    const auto done = [this] {
      return static_cast<double>(index_) / static_cast<double>(trace_->steps.size());
    };
    if (!board_ && !draw_graph()) return done();
    const bool reshapes =
        gif_ && index_ != 0 &&
        trace_->steps[index_ - 1].merged_into != trace_->steps[index_].merged_into;
    const double share = reshapes ? QEasingCurve(QEasingCurve::InOutQuad)
                                        .valueForProgress(++glided_ / double{kGlideFrames})
                                  : 1;
    const bool arrived = !reshapes || glided_ == kGlideFrames;
    save(slide(share), arrived);
    if (!arrived) return done();
    glided_ = 0;
    view_.reset();
    if (++index_ == trace_->steps.size() && gif_) gif_->commit();
    return done();
  }

 private:
  QString path_of(std::size_t index) const {
    return folder_.filePath(QString::asprintf("step-%03zu.png", index + 1));
  }

  Projection projection(const Scene& scene) const {
    const Viewport viewport{static_cast<float>(picture_.width()),
                            static_cast<float>(picture_.height()), static_cast<float>(ratio_)};
    return scene.projection(Camera::fitting(scene.bounds(), viewport), viewport);
  }

  /// A large graph's steps are the canvas's picture. Returns whether that is whole.
  bool draw_graph() {
    if (!view_) {
      if (playback_.trace() != trace_) throw Cancelled();
      playback_.go_to(index_);
      scene_ = document_.scene().snapshot();
      view_.emplace(*scene_, projection(*scene_), canvas_.options());
    }
    return view_->advance() >= 1;
  }

  QImage slide(double share) {
    const TraceStep& step = trace_->steps[index_];
    QImage image(size_, QImage::Format_RGB32);
    image.fill(theme::kChrome);
    QPainter painter(&image);
    painter.scale(ratio_, ratio_);
    painter.setFont(canvas_.font());
    set_font(painter, 13);
    painter.fillRect(picture_, to_qt(canvas_palette().background));
    painter.setClipRect(picture_);
    if (board_) board_->paint(painter, index_ - (share < 1 ? 1 : 0), index_, share);
    if (view_) painter.drawImage(picture_, view_->image());
    painter.setClipping(false);

    QRect side(picture_.right() + kMargin, kMargin, kSideWidth - 2 * kMargin,
               picture_.height() - kMargin);
    painter.setPen(theme::kFaintText);
    painter.drawText(side.adjusted(0, 3, 0, 0), Qt::AlignRight,
                     QString("%1 / %2").arg(index_ + 1).arg(trace_->steps.size()));
    set_font(painter, 16, true);
    painter.setPen(theme::kText);
    painter.drawText(side, Qt::AlignLeft, to_qt(trace_->title));
    set_font(painter, 13);
    side.setTop(side.top() + 30);
    side.setTop(side.top() + paint_pseudocode(painter, side, *trace_, step.line) + kMargin);
    paint_table(painter, side, step);

    set_font(painter, 17);
    painter.setPen(theme::kText);
    painter.drawText(QRect(kMargin, picture_.height(), picture_.width() + kSideWidth - 2 * kMargin,
                           kCaptionHeight),
                     Qt::AlignVCenter | Qt::TextWordWrap, one_line(to_qt(step.sentence)));
    return image;
  }

  void save(const QImage& image, bool lingers) {
    constexpr int kGlideMilliseconds = 60;
    constexpr int kLastMilliseconds = 3000;
    if (gif_) {
      const bool last = index_ + 1 == trace_->steps.size();
      return gif_->add(image, !lingers ? kGlideMilliseconds
                                       : std::max(playback_.milliseconds_per_step(),
                                                  last ? kLastMilliseconds : 0));
    }
    OutputDevice file(path_of(index_), document_.inputs());
    file.write_png(image);
    file.commit();
  }

  Document& document_;
  Canvas& canvas_;
  Playback& playback_;
  std::shared_ptr<const Trace> trace_;
  QDir folder_;
  QSize size_;
  double ratio_;
  QRect picture_;
  std::optional<Board> board_;
  std::optional<Scene> scene_;
  std::optional<OffscreenView> view_;
  std::optional<GifFile> gif_;
  std::size_t index_ = 0;
  int glided_ = 0;
};

}  // namespace

std::shared_ptr<Job> export_run(Document& document, Canvas& canvas, Playback& playback,
                                const QString& path, QSize size) {
  if (!size.isValid())
    size = path.endsWith(".gif", Qt::CaseInsensitive) ? QSize(960, 540) : QSize(1920, 1080);
  auto step = [=, &document, &canvas, &playback,
               slides = std::shared_ptr<Slides>()](Progress& progress) mutable {
    if (!slides) {
      progress.begin_phase("Drawing", 0, 1);
      slides = std::make_shared<Slides>(document, canvas, playback, path, size);
    }
    const double share = slides->advance();
    if (share < 1) progress.advance(share);
    return share >= 1;
  };
  return document.jobs().start_in_steps("Exporting the steps", std::move(step));
}

}  // namespace weft
