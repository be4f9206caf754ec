#include "app/gui/widgets/plot_view.h"

#include <QMouseEvent>
#include <QPainter>

#include "app/gui/model/text.h"
#include "app/gui/theme.h"

namespace weft {

PlotView::PlotView(std::function<void(std::vector<Vertex>)> brushed)
    : brushed_(std::move(brushed)) {
  setAccessibleName("Plot view");
  setMinimumSize(200, 150);
  setCursor(Qt::CrossCursor);
}

void PlotView::show_plot(std::shared_ptr<const Plot> plot, const QString& x_title,
                         const QString& y_title) {
  plot_ = std::move(plot);
  x_title_ = one_line(x_title);
  y_title_ = one_line(y_title);
  if (plot_ && plot_->left_out != 0) {
    x_title_ += "  (" + counted_text(plot_->left_out, "vertex", "vertices") + " not on these axes)";
  }
  forget_brush();
}

void PlotView::forget_brush() {
  brush_.reset();
  update();
}

QRectF PlotView::frame() const {
  const double line = fontMetrics().height();
  return QRectF(rect()).adjusted(4.6 * line, line / 2, -line, -2.4 * line);
}

QPointF PlotView::place_of(double x, double y) const {
  return frame().bottomLeft() +
         QPointF(plot_->x.position(x) * frame().width(), -plot_->y.position(y) * frame().height());
}

void PlotView::paint_axes(QPainter& painter) const {
  const QRectF area = frame();
  const double line = fontMetrics().height();
  const auto write = [&](QPointF at, int alignment, const QString& text) {
    painter.drawText(QRectF(at, QSizeF(0, 0)), alignment | Qt::TextDontClip, text);
  };
  painter.setPen(theme::kFaintText);
  for (const double y : plot_->y.ticks()) {
    if (plot_->ys.empty() && y != std::trunc(y)) continue;
    const double level = std::round(place_of(plot_->x.low, y).y());
    painter.fillRect(QRectF(area.left(), level, area.width(), 1), theme::kBorder);
    write({area.left() - 6, level}, Qt::AlignRight | Qt::AlignVCenter, short_text(y));
  }
  for (const double x : plot_->x.ticks()) {
    const double along = std::round(place_of(x, plot_->y.low).x());
    painter.fillRect(QRectF(along, area.bottom(), 1, 4), theme::kFaintText);
    write({along, area.bottom() + 4}, Qt::AlignHCenter | Qt::AlignTop, short_text(x));
  }
  painter.fillRect(QRectF(area.bottomLeft(), QSizeF(area.width(), 1)), theme::kFaintText);
  painter.setPen(theme::kText);
  write({area.center().x(), area.bottom() + line + 4}, Qt::AlignHCenter | Qt::AlignTop, x_title_);
  painter.save();
  painter.rotate(-90);
  write({-area.center().y(), line}, Qt::AlignCenter, y_title_);
  painter.restore();
}

void PlotView::paintEvent(QPaintEvent* /*event*/) {
  if (!plot_) return;
  QPainter painter(this);
  if (brush_) painter.fillRect(brush_->normalized() & frame(), theme::kSelection);
  paint_axes(painter);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(Qt::NoPen);
  painter.setBrush(theme::kAccent);
  const double radius = plot_->marks.size() > 500 ? 1.5 : 3;
  for (const Plot::Mark& mark : plot_->marks) {
    const QPointF corner = place_of(mark.from, mark.y);
    if (mark.from == mark.to) {
      painter.drawEllipse(corner, radius, radius);
    } else {
      painter.drawRect(
          QRectF(corner, place_of(mark.to, plot_->y.low)).adjusted(0.5, -0.5, -0.5, 0));
    }
  }
}

void PlotView::mousePressEvent(QMouseEvent* event) {
  if (!plot_) return;
  brush_ = QRectF(event->position(), event->position());
  mouseMoveEvent(event);
}

void PlotView::mouseMoveEvent(QMouseEvent* event) {
  if (!brush_) return;
  brush_->setBottomRight(event->position());
  if (plot_->ys.empty()) {
    brush_->setTop(frame().top());
    brush_->setBottom(frame().bottom());
  }
  update();
}

void PlotView::mouseReleaseEvent(QMouseEvent* /*event*/) {
  if (!brush_) return;
  const QRectF area = frame();
  const QRectF drawn = brush_->normalized();
  // A click reaches as far as a dot does.
  const double reach = drawn.width() < 1 ? 3 : 0;
  const QRectF box = drawn.adjusted(-reach, -reach, reach, reach).translated(-area.bottomLeft());
  brushed_(plot_->within(box.left() / area.width(), box.right() / area.width(),
                         -box.bottom() / area.height(), -box.top() / area.height()));
  brush_ = drawn;  // the change of selection has just wiped it
  update();
}

}  // namespace weft
