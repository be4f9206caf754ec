#include "app/gui/figure/playback_export.h"

#include <QPainter>

#include "app/gui/canvas/canvas.h"
#include "app/gui/figure/drawing_job.h"
#include "app/gui/figure/figure.h"
#include "app/gui/figure/gif_file.h"
#include "app/gui/model/text.h"
#include "app/gui/model/time_range.h"
#include "app/gui/theme.h"

namespace weft {
namespace {

constexpr std::size_t kMostFrames = 1000;
constexpr int kMillisecondsAFrame = 250;

class TimeFilm {
 public:
  TimeFilm(Document& document, Canvas& canvas, TimeRange& range, const QString& path, QSize size)
      : document_(document),
        canvas_(canvas),
        range_(range),
        places_(document.places()),
        before_(range.period()),
        steps_(range.activity().counts.size()),
        page_{.width = static_cast<double>(size.width()),
              .height = static_cast<double>(size.height()),
              .crop = document.appearance().page.crop},
        file_(path, document.inputs()) {
    if (steps_ == 0) throw InputError("the graph has no times to play");
    const StepRange now = range.range().value_or(StepRange{0, 1});
    shown_ = {0, now.end - now.first};
    if (steps_ - shown_.end >= kMostFrames)
      throw UsageError("that would be more than " + std::to_string(kMostFrames) +
                       " frames; take a longer step");
    range.pause();
    range.set_range(shown_);
  }

  /// Returns the share that is done.
  double advance() {
    const double done = static_cast<double>(shown_.first) / static_cast<double>(steps_);
    if (range_.is_busy()) return done;
    const std::optional<Filter> period = range_.period();
    if (document_.places() != places_ || range_.activity().counts.size() != steps_ || !period ||
        range_.range() != shown_)
      throw InputError("the range of time could not be moved, or was moved by hand");
    if (!figure_) figure_.emplace(document_, canvas_, page_, Figure::Medium::kPixels);
    if (figure_->draw(nullptr) < 1) return done;
    file_.add(with_clock(figure_->finish_image(), period_words(*period)), kMillisecondsAFrame);
    // Later legends may be of other sizes.
    const Projection& view = figure_->projection();
    const Point low = view.position_at({0, static_cast<float>(view.height)});
    const Point high = view.position_at({static_cast<float>(view.width), 0});
    page_.crop = {low.x, low.y, high.x, high.y};
    figure_.reset();
    if (shown_.end == steps_) {
      file_.commit();
      range_.set_period(before_);
      return 1;
    }
    range_.set_range(shown_ = {shown_.first + 1, shown_.end + 1});
    return done;
  }

 private:
  QImage with_clock(QImage image, const QString& words) const {
    QPainter painter(&image);
    painter.setFont(canvas_.font());
    set_font(painter, 15, true);
    painter.setPen(theme::kText);
    painter.drawText(image.rect().adjusted(14, 0, 0, -14), Qt::AlignBottom, words);
    const double step = image.width() / static_cast<double>(steps_);
    painter.fillRect(QRectF(0, image.height() - 5, image.width(), 5), theme::kBorder);
    painter.fillRect(
        QRectF(step * static_cast<double>(shown_.first), image.height() - 5,
               std::max(2.0, step * static_cast<double>(shown_.end - shown_.first)), 5),
        theme::kAccent);
    painter.end();
    return image;
  }

  Document& document_;
  Canvas& canvas_;
  TimeRange& range_;
  std::shared_ptr<const Places> places_;
  std::optional<Filter> before_;
  std::size_t steps_;
  Page page_;
  GifFile file_;
  StepRange shown_;
  std::optional<Figure> figure_;
};

}  // namespace

std::shared_ptr<Job> export_playback(Document& document, Canvas& canvas, TimeRange& range,
                                     const QString& path, QSize size) {
  if (!size.isValid()) size = QSize(960, 600);
  return start_drawing(document.jobs(), "Exporting the playback", [=, &document, &canvas, &range] {
    return range.is_busy() ? nullptr
                           : std::make_shared<TimeFilm>(document, canvas, range, path, size);
  });
}

}  // namespace weft
