#include "app/gui/widgets/timeline_view.h"

#include <QHelpEvent>
#include <QToolTip>
#include <map>

#include "app/gui/model/text.h"
#include "app/gui/theme.h"
#include "engine/core/text.h"
#include "render/palette.h"

namespace weft {
namespace {

QString size_text(const Timeline::Span& span) {
  if (span.activity == Activity::kCopy) return ", " + to_qt(format_bytes(span.size));
  if (span.activity == Activity::kMany) return ", " + count_text(span.size) + " of them";
  if (span.activity == Activity::kPhase) return {};
  return ", " + (span.on_gpu ? counted_text(span.size, "thread or item", "threads or items")
                             : counted_text(span.size, "item", "items"));
}

}  // namespace

TimelineView::TimelineView(const QString& name) {
  setAccessibleName(name);
  setFocusPolicy(Qt::StrongFocus);
  hide();
}

void TimelineView::set_timeline(std::shared_ptr<const Timeline> timeline) {
  setVisible(timeline != nullptr);
  if (timeline == timeline_) return;
  timeline_ = std::move(timeline);
  lanes_.clear();
  if (!timeline_) return;
  const bool on_gpu = std::ranges::any_of(timeline_->spans, &Timeline::Span::on_gpu);
  lanes_ = {{"Phases"}, {on_gpu ? "Kernels" : "Parallel loops"}, {"Copies"}};
  std::map<std::string, Vertex> colours;
  Timeline::Gauge memory{"Memory", {}};
  for (const Timeline::Span& span : timeline_->spans) {
    const bool is_phase = span.activity == Activity::kPhase;
    const QColor colour = is_phase ? QColor()
                                   : to_qt(canvas_palette().category(
                                         colours.emplace(span.name, colours.size()).first->second));
    lanes_[is_phase                           ? 0
           : span.activity == Activity::kCopy ? 2
                                              : 1]
        .bars.push_back({span.begin, span.end, 1, colour, to_qt(span.name),
                         capitalised(span.name) + size_text(span) + ": " +
                             duration_text(span.end - span.begin)});
    if (is_phase) continue;
    if (!memory.readings.empty()) memory.readings.back().end = span.begin;
    memory.readings.push_back({span.begin, span.end, span.bytes_held});
  }
  std::erase_if(lanes_, [](const Lane& lane) { return lane.bars.empty(); });
  add_gauge(memory, true);
  for (const Timeline::Gauge& gauge : timeline_->gauges) add_gauge(gauge, false);
  show_range(timeline_->seconds, 0, 0);
}

void TimelineView::add_gauge(const Timeline::Gauge& gauge, bool of_bytes) {
  if (gauge.readings.empty()) return;
  const auto text = [of_bytes](std::uint64_t value) {
    return to_qt(of_bytes ? format_bytes(value) : format_count(value));
  };
  const std::uint64_t most =
      std::ranges::max(gauge.readings, {}, &Timeline::Gauge::Reading::value).value;
  Lane& lane = lanes_.emplace_back(Lane{to_qt(gauge.name), "up to " + text(most)});
  for (const Timeline::Gauge::Reading& reading : gauge.readings) {
    lane.bars.push_back({reading.begin,
                         reading.end,
                         static_cast<double>(reading.value) / std::max<double>(most, 1),
                         to_qt(canvas_palette().plain),
                         {},
                         lane.name + ": " + text(reading.value)});
  }
}

QRectF TimelineView::plot() const {
  int names = 0;
  for (const Lane& lane : lanes_)
    names = std::max({names, fontMetrics().horizontalAdvance(lane.name),
                      fontMetrics().horizontalAdvance(lane.most)});
  return QRectF(rect()).adjusted(names + 12, 0, -4, -fontMetrics().height() - 4);
}

double TimelineView::time_at(double x) const {
  return first_ + (x - plot().left()) / plot().width() * length_;
}

void TimelineView::show_range(double seconds, double time, double x) {
  const double whole = std::max(timeline_->seconds, 1e-6);
  length_ = std::clamp(seconds, 1e-6, whole);
  first_ = std::clamp(time - (x - plot().left()) / plot().width() * length_, 0.0, whole - length_);
  update();
}

QRectF TimelineView::box_of(const QRectF& area, std::size_t lane, const Bar& bar) const {
  const double pitch = area.height() / static_cast<double>(lanes_.size());
  const double height = std::max((pitch - 5) * bar.height, 1.0);
  const double scale = area.width() / length_;
  return {area.left() + (bar.begin - first_) * scale,
          area.top() + pitch * static_cast<double>(lane + 1) - 3 - height,
          std::max((bar.end - bar.begin) * scale, 1.0), height};
}

QString TimelineView::describe(QPoint point) const {
  const QRectF area = plot();
  if (!area.contains(point) || lanes_.empty()) return {};
  const auto lane = std::min(
      static_cast<std::size_t>(point.y() / area.height() * static_cast<double>(lanes_.size())),
      lanes_.size() - 1);
  for (const Bar& bar : lanes_[lane].bars) {
    const QRectF box = box_of(area, lane, bar);
    if (point.x() >= box.left() - 1 && point.x() <= box.right() + 1) return bar.details;
  }
  return {};
}

void TimelineView::paint_axis(QPainter& painter) const {
  const QRectF area = plot();
  const double least = length_ * 90 / std::max(area.width(), 90.0);
  double step = std::pow(10.0, std::floor(std::log10(least)));
  for (const double factor : {2.0, 2.5, 2.0}) step *= step < least ? factor : 1;
  for (auto tick = static_cast<std::int64_t>(std::ceil(first_ / step));
       static_cast<double>(tick) * step <= first_ + length_; ++tick) {
    const double time = static_cast<double>(tick) * step;
    const double x = area.left() + (time - first_) / length_ * area.width();
    painter.setPen(theme::kBorder);
    painter.drawLine(QLineF(x, area.top(), x, height()));
    painter.setPen(theme::kFaintText);
    const QString text =
        QString::number(time * (step < 1 ? 1000 : 1), 'g', 8) + (step < 1 ? " ms" : " s");
    if (x + 4 + fontMetrics().horizontalAdvance(text) < width())
      painter.drawText(QPointF(x + 4, height() - fontMetrics().descent()), text);
  }
}

void TimelineView::paintEvent(QPaintEvent* /*event*/) {
  if (lanes_.empty()) return;
  QPainter painter(this);
  const QRectF area = plot();
  paint_axis(painter);
  for (std::size_t index = 0; index < lanes_.size(); ++index) {
    const Lane& lane = lanes_[index];
    QRectF heading = box_of(area, index, {0, 0, 1, {}, {}, {}});
    heading.setLeft(0);
    heading.setRight(area.left());
    const bool roomy = !lane.most.isEmpty() && heading.height() >= 2 * fontMetrics().height() - 6;
    const double half = roomy ? fontMetrics().height() / 2.0 - 1 : 0;
    painter.setPen(theme::kText);
    painter.drawText(heading.translated(0, -half), Qt::AlignVCenter, lane.name);
    painter.setPen(theme::kFaintText);
    if (roomy) painter.drawText(heading.translated(0, half), Qt::AlignVCenter, lane.most);
    for (const Bar& bar : lane.bars) {
      QRectF box = box_of(area, index, bar) & area;
      if (box.isEmpty()) continue;
      if (box.width() > 4 && !bar.label.isEmpty()) box.adjust(0, 0, -1, 0);
      const QColor colour = bar.colour.isValid() ? bar.colour : theme::kSelection;
      painter.fillRect(box, colour);
      if (box.width() < 36 || bar.label.isEmpty()) continue;
      painter.setPen(qGray(colour.rgb()) > 135 ? QColor(Qt::black) : QColor(Qt::white));
      painter.drawText(
          box.adjusted(4, 0, 0, 0), Qt::AlignVCenter,
          fontMetrics().elidedText(bar.label, Qt::ElideRight, static_cast<int>(box.width()) - 6));
    }
  }
}

bool TimelineView::event(QEvent* event) {
  if (event->type() != QEvent::ToolTip) return QWidget::event(event);
  const auto& help = static_cast<QHelpEvent&>(*event);
  const QString text = describe(help.pos());
  QToolTip::showText(help.globalPos(), text.isEmpty() ? text : "<qt><nobr>" + text.toHtmlEscaped(),
                     this);
  return true;
}

void TimelineView::wheelEvent(QWheelEvent* event) {
  const double x = event->position().x();
  show_range(length_ * std::pow(0.7, event->angleDelta().y() / 120.0), time_at(x), x);
}

void TimelineView::mousePressEvent(QMouseEvent* event) {
  grabbed_ = time_at(event->position().x());
}

void TimelineView::mouseMoveEvent(QMouseEvent* event) {
  show_range(length_, grabbed_, event->position().x());
}

void TimelineView::keyPressEvent(QKeyEvent* event) {
  const double middle = plot().center().x();
  const int key = event->key();
  if (key == Qt::Key_Up || key == Qt::Key_Down)
    return show_range(length_ * (key == Qt::Key_Up ? 0.5 : 2), time_at(middle), middle);
  if (key == Qt::Key_Left || key == Qt::Key_Right)
    return show_range(length_, time_at(middle) + length_ * (key == Qt::Key_Left ? -0.2 : 0.2),
                      middle);
  QWidget::keyPressEvent(event);
}

}  // namespace weft
