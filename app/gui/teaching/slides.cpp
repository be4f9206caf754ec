#include "app/gui/teaching/slides.h"

#include <QPainter>

#include "app/gui/canvas/canvas.h"
#include "app/gui/model/text.h"
#include "app/gui/teaching/diagram_painter.h"
#include "app/gui/teaching/playback.h"
#include "app/gui/teaching/slide_table.h"
#include "app/gui/teaching/step_panel.h"
#include "app/gui/theme.h"
#include "render/palette.h"

namespace weft {
namespace {

constexpr int kSideWidth = 300;
constexpr int kMargin = 14;

}  // namespace

Slides::Slides(Document& document, Canvas& canvas, Playback& playback, QSize size, double ratio)
    : document_(document),
      canvas_(canvas),
      playback_(playback),
      trace_(playback.trace()),
      size_(size),
      ratio_(ratio) {
  if (!trace_) throw InputError("there are no steps to save");
  playback.pause();
  document.layout().deliver();
  if (!document.scene().ready()) throw InputError("the vertices have no places yet");
  picture_ = {QPoint(), size - QSize(kSideWidth, static_cast<int>(diagram_height(*trace_, 19)))};
  if (trace_->detailed)
    board_.emplace(trace_, document.presentation(), document.scene(), projection(document.scene()));
}

Projection Slides::projection(const Scene& scene) const {
  const Viewport viewport{static_cast<float>(picture_.width()),
                          static_cast<float>(picture_.height()), static_cast<float>(ratio_)};
  return scene.projection(Camera::fitting(scene.bounds(), viewport), viewport);
}

bool Slides::prepare(std::size_t index) {
  if (board_) return true;
  if (!view_) {
    if (playback_.trace() != trace_) throw Cancelled();
    playback_.go_to(index);
    scene_ = document_.scene().snapshot();
    view_.emplace(*scene_, projection(*scene_), canvas_.options());
  }
  if (view_->advance() < 1) return false;
  image_ = view_->image();
  view_.reset();
  return true;
}

void Slides::paint(QPainter& painter, std::size_t index, double share) const {
  const TraceStep& step = trace_->steps[index];
  painter.save();
  painter.fillRect(QRect({}, size_), theme::kChrome);
  set_font(painter, 13);
  painter.fillRect(picture_, to_qt(canvas_palette().background));
  board_ ? board_->paint(painter, index - (share < 1 ? 1 : 0), index, share)
         : painter.drawImage(picture_, image_);
  paint_diagram(painter,
                QRect(0, picture_.height(), size_.width(), size_.height() - picture_.height()),
                *trace_, step.diagram);

  QRect side(picture_.right() + kMargin, kMargin, kSideWidth - 2 * kMargin,
             picture_.height() - kMargin);
  const QString number = QString("%1 / %2").arg(index + 1).arg(trace_->steps.size());
  painter.setPen(theme::kFaintText);
  painter.drawText(side.adjusted(0, 3, 0, 0), Qt::AlignRight, number);
  set_font(painter, 16, true);
  painter.setPen(theme::kText);
  painter.drawText(side, Qt::AlignLeft, capitalised(to_qt(trace_->title).section(": ", -1)));
  set_font(painter, 13);
  side.setTop(side.top() + 30);
  side.setTop(side.top() + paint_pseudocode(painter, side, *trace_, step.line) + kMargin);
  paint_table(painter, side, step);
  painter.restore();
}

void paint_caption(QPainter& painter, const QRect& area, const QString& text, int pixels) {
  constexpr int kLeastPixels = 6;
  constexpr int kFlags = Qt::AlignVCenter | Qt::TextWordWrap;
  const QRect inside = area.adjusted(kMargin, 0, -kMargin, 0);
  set_font(painter, pixels);
  while (pixels > kLeastPixels &&
         painter.boundingRect(inside, kFlags, one_line(text)).height() > inside.height())
    set_font(painter, --pixels);
  painter.setPen(theme::kText);
  painter.drawText(inside, kFlags, one_line(text));
}

}  // namespace weft
