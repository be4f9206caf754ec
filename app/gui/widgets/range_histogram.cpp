#include "app/gui/widgets/range_histogram.h"

#include <QDateTime>
#include <QMouseEvent>
#include <QPainter>
#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "app/gui/model/text.h"
#include "app/gui/theme.h"

namespace weft {

namespace {

/// The lower, the rounder: years before months and days, midnights before noons and hours, and
/// numbers by their zeros.
int roughness(const QString& time) {
  const QDateTime moment = QDateTime::fromString(time, Qt::ISODate);
  if (time.count('-') < 2 || !moment.isValid()) {
    const auto last =
        std::find_if(time.rbegin(), time.rend(), [](QChar digit) { return digit != '0'; });
    return last == time.rend()
               ? -100
               : -2 * static_cast<int>(last - time.rbegin()) - (*last == '5' ? 1 : 0);
  }
  const int second = moment.time().msecsSinceStartOfDay() / 1000;
  const std::array conditions{moment.date().dayOfYear() == 1 && second == 0,
                              moment.date().day() == 1 && second == 0,
                              second == 0,
                              second % 43'200 == 0,
                              second % 21'600 == 0,
                              second % 3600 == 0,
                              second % 600 == 0};
  return static_cast<int>(std::ranges::find(conditions, true) - conditions.begin());
}

}  // namespace

std::vector<RangeHistogram::Tick> time_ticks(const std::vector<QString>& bounds) {
  std::multimap<int, RangeHistogram::Tick> ranked;
  for (std::size_t place = 0; place < bounds.size(); ++place) {
    QString text = QString(bounds[place]).replace('T', ' ');
    // The dates at the midnights tell the day.
    if (place != 0) text = text.section(' ', -1);
    ranked.insert({roughness(bounds[place]), {place, text}});
  }
  std::vector<RangeHistogram::Tick> ticks;
  ticks.reserve(ranked.size());
  for (const auto& [rank, tick] : ranked) ticks.push_back(tick);
  return ticks;
}

RangeHistogram::RangeHistogram(const QString& name) {
  setAccessibleName(name);
  setAccessibleDescription("The arrow keys move the range, and with Shift its end.");
  setFocusPolicy(Qt::StrongFocus);
  setMouseTracking(true);
  setMinimumSize(120, fontMetrics().height() + 40);
}

void RangeHistogram::set_bars(std::vector<double> heights, std::vector<Tick> ticks) {
  heights_ = std::move(heights);
  ticks_ = std::move(ticks);
  grip_.reset();
  set_range(std::nullopt);
}

void RangeHistogram::set_range(std::optional<StepRange> range) {
  if (!grip_) range_ = range;
  update();
}

QRectF RangeHistogram::frame() const {
  const double line = fontMetrics().height();
  return QRectF(rect()).adjusted(shows_values_ ? 3.4 * line : 3, shows_values_ ? line / 2 : 2, -3,
                                 -line - 4);
}

double RangeHistogram::x_of(std::size_t place) const {
  return frame().left() +
         frame().width() * static_cast<double>(place) / static_cast<double>(heights_.size());
}

std::size_t RangeHistogram::bar_at(double x) const {
  const auto count = static_cast<double>(heights_.size());
  return static_cast<std::size_t>(
      std::clamp((x - frame().left()) / frame().width() * count, 0.0, count - 1));
}

std::optional<RangeHistogram::Grip> RangeHistogram::grip_at(double x) const {
  constexpr double kReach = 4;
  if (!range_) return std::nullopt;
  const double left = x_of(range_->first);
  const double right = x_of(range_->end);
  const double inside = right - left > 4 * kReach ? kReach : 0;
  if (x < left - kReach || x > right + kReach) return std::nullopt;
  if (x < left + inside) return Grip{range_->end - 1, false};
  if (x > right - inside) return Grip{range_->first, false};
  return Grip{std::clamp(bar_at(x), range_->first, range_->end - 1) - range_->first, true};
}

void RangeHistogram::choose(StepRange range) {
  if (std::exchange(range_, range) == range) return;
  update();
  emit range_chosen(range);
}

void RangeHistogram::mousePressEvent(QMouseEvent* event) {
  if (heights_.empty()) return;
  grip_ = grip_at(event->position().x()).value_or(Grip{bar_at(event->position().x()), false});
}

void RangeHistogram::mouseMoveEvent(QMouseEvent* event) {
  if (heights_.empty()) return;
  if (!grip_) {
    const std::optional<Grip> grip = grip_at(event->position().x());
    return setCursor(!grip         ? Qt::CrossCursor
                     : grip->moves ? Qt::OpenHandCursor
                                   : Qt::SizeHorCursor);
  }
  const std::size_t bar = bar_at(event->position().x());
  grip_->has_dragged = true;
  if (!grip_->moves || !range_)
    return choose({std::min(bar, grip_->bar), std::max(bar, grip_->bar) + 1});
  const std::size_t width = range_->end - range_->first;
  const std::size_t first = std::min(bar - std::min(bar, grip_->bar), heights_.size() - width);
  choose({first, first + width});
}

void RangeHistogram::mouseReleaseEvent(QMouseEvent* event) {
  const std::optional<Grip> grip = std::exchange(grip_, std::nullopt);
  if (!grip || grip->has_dragged) return;
  const std::size_t bar = bar_at(event->position().x());
  choose({bar, bar + 1});
}

void RangeHistogram::keyPressEvent(QKeyEvent* event) {
  if (heights_.empty() || (event->key() != Qt::Key_Left && event->key() != Qt::Key_Right))
    return QWidget::keyPressEvent(event);
  if (!range_) return choose({0, 1});
  const bool onward = event->key() == Qt::Key_Right;
  const std::size_t shift = event->modifiers().testFlag(Qt::ShiftModifier) ? 0 : 1;
  const auto [first, end] = *range_;
  if (onward && end < heights_.size()) choose({first + shift, end + 1});
  if (!onward && (shift == 1 ? first > 0 : end - first > 1)) choose({first - shift, end - 1});
}

void RangeHistogram::paint_ticks(QPainter& painter) const {
  const double line = fontMetrics().height();
  std::vector<QRectF> taken;
  for (const auto& [place, text] : ticks_) {
    const double x = std::round(x_of(place));
    const QRectF room(x - line, 0, 2 * line, 1);
    const auto is_free = [&](const QRectF& box) {
      return std::ranges::none_of(taken,
                                  [&](const QRectF& other) { return other.intersects(box); });
    };
    if (!is_free(room)) continue;
    const double wide = fontMetrics().horizontalAdvance(text);
    const double left = std::max(0.0, std::min(x - wide / 2, width() - wide));
    if (!is_free({left, 0, wide, 1})) continue;
    taken.emplace_back(left - line, 0, wide + 2 * line, 1);
    painter.fillRect(QRectF(x, frame().bottom(), 1, 4), theme::kFaintText);
    painter.drawText(QRectF(left, height() - line, wide, line), Qt::AlignCenter | Qt::TextDontClip,
                     text);
  }
}

void RangeHistogram::paintEvent(QPaintEvent* /*event*/) {
  if (heights_.empty()) return;
  QPainter painter(this);
  const QRectF area = frame();
  double lowest = 0;
  double highest = 0;
  for (const double value : heights_) {
    lowest = std::fmin(lowest, value);
    highest = std::fmax(highest, value);
  }
  const auto level = [&](double value) {
    return area.bottom() -
           (highest > lowest ? (value - lowest) / (highest - lowest) * area.height() : 0);
  };
  const StepRange shown = range_.value_or(StepRange{0, heights_.size()});
  const QRectF band(QPointF(x_of(shown.first), area.top()),
                    QPointF(x_of(shown.end), area.bottom()));
  if (range_) painter.fillRect(band, theme::kSelection);
  const double gap = x_of(1) - x_of(0) > 4 ? 1 : 0;
  for (std::size_t bar = 0; bar < heights_.size(); ++bar) {
    if (std::isnan(heights_[bar]) || heights_[bar] == 0) continue;
    QRectF box =
        QRectF(QPointF(x_of(bar), level(heights_[bar])), QPointF(x_of(bar + 1) - gap, level(0)))
            .normalized();
    box.setTop(std::min(box.top(), box.bottom() - 1));
    box.setWidth(std::max(box.width(), 1.0));
    painter.fillRect(box,
                     bar >= shown.first && bar < shown.end ? theme::kAccent : theme::kFaintText);
  }
  painter.fillRect(QRectF(area.left(), level(0), area.width(), 1),
                   hasFocus() ? theme::kAccent : theme::kBorder);
  for (const double x : {band.left() - 2, band.right()}) {
    if (range_) painter.fillRect(QRectF(x, area.top(), 2, area.height()), theme::kText);
  }
  painter.setPen(theme::kFaintText);
  paint_ticks(painter);
  for (const double value : {lowest, highest}) {
    if (shows_values_)
      painter.drawText(QRectF(0, level(value), area.left() - 6, 0),
                       Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip, short_text(value));
  }
}

}  // namespace weft
