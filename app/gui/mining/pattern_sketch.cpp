#include "app/gui/mining/pattern_sketch.h"

#include <QMenu>
#include <QMouseEvent>
#include <QPainter>
#include <algorithm>
#include <utility>

#include "app/gui/mining/pattern_drawing.h"
#include "app/gui/model/text.h"
#include "app/gui/theme.h"

namespace weft {
namespace {

constexpr double kRadius = 10;

}  // namespace

PatternSketch::PatternSketch(std::function<void()> edited,
                             std::function<std::vector<std::string>()> label_choices)
    : edited_(std::move(edited)), label_choices_(std::move(label_choices)) {
  setAccessibleName("Pattern sketch");
  setMinimumSize(380, 150);
  setCursor(Qt::CrossCursor);
}

void PatternSketch::set_pattern(NamedPattern pattern) {
  pattern_ = std::move(pattern);
  places_ = arrange_pattern(pattern_.shape, drawing_area());
  pressed_.reset();
  update();
}

QRectF PatternSketch::drawing_area() const { return QRectF(rect()).adjusted(24, 18, -24, -30); }

QPointF PatternSketch::within_area(QPointF point) const {
  return {std::clamp(point.x(), kRadius, width() - kRadius),
          std::clamp(point.y(), kRadius, height() - kRadius)};
}

void PatternSketch::resizeEvent(QResizeEvent* /*event*/) { set_pattern(pattern_); }

void PatternSketch::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(theme::kBorder);
  painter.setBrush(theme::kRaised);
  painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
  if (places_.empty()) {
    painter.setPen(theme::kFaintText);
    painter.drawText(rect(), Qt::AlignCenter,
                     "Click to add a vertex.\nDrag to join two, or to part them.\n"
                     "Shift-drag moves a vertex.\nRight-click labels or deletes it.");
  }
  if (pressed_) {
    painter.setPen(QPen(theme::kAccent, 1.6, Qt::DashLine));
    painter.drawLine(places_[*pressed_], pointer_);
  }
  QStringList names;
  for (const std::string& name : pattern_.vertex_names) names << to_qt(name);
  paint_pattern(painter, pattern_, places_,
                {places_.size() > 12 ? 7 : kRadius, names, places_.size() <= 12});
}

std::optional<unsigned> PatternSketch::vertex_at(QPointF point) const {
  const auto distance = [&](QPointF place) { return QLineF(place, point).length(); };
  const auto nearest = std::ranges::min_element(places_, {}, distance);
  if (nearest == places_.end() || distance(*nearest) > 2 * kRadius) return std::nullopt;
  return nearest - places_.begin();
}

std::optional<unsigned> PatternSketch::vertex_for(QPointF point) {
  const std::optional<unsigned> existing = vertex_at(point);
  if (existing || places_.size() == kMaxPatternSize) return existing;
  for (const std::string& name :
       with_letters({std::vector<Label>(kMaxPatternSize), {}}).vertex_names) {
    if (number_of(pattern_.vertex_names, name) == places_.size()) break;
  }
  pattern_.shape.labels.push_back(places_.empty() ? 0 : pattern_.shape.labels.back());
  places_.push_back(point);
  return places_.size() - 1;
}

void PatternSketch::mousePressEvent(QMouseEvent* event) {
  if (event->button() != Qt::LeftButton) return;
  pointer_ = within_area(event->position());
  pressed_ = vertex_for(pointer_);
  update();
}

void PatternSketch::mouseMoveEvent(QMouseEvent* event) {
  pointer_ = within_area(event->position());
  if (pressed_ && event->modifiers().testFlag(Qt::ShiftModifier)) places_[*pressed_] = pointer_;
  update();
}

void PatternSketch::mouseReleaseEvent(QMouseEvent* event) {
  const std::optional<unsigned> from = std::exchange(pressed_, std::nullopt);
  if (!from) return;
  const std::optional<unsigned> to = vertex_for(within_area(event->position()));
  Pattern& shape = pattern_.shape;
  if (to && *to != *from) {
    if (const PatternEdge* const edge = shape.edge(*from, *to)) {
      shape.edges.erase(shape.edges.begin() + (edge - shape.edges.data()));
    } else {
      shape.join(*from, *to);
    }
  }
  announce();
}

void PatternSketch::contextMenuEvent(QContextMenuEvent* event) {
  constexpr std::size_t kMostChoices = 24;
  const std::optional<unsigned> found = vertex_at(event->pos());
  pressed_.reset();
  if (!found) return;
  auto* const menu = new QMenu(this);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  menu->addAction("Delete", this, [this, vertex = *found] { remove_vertex(vertex); });
  menu->addSeparator();
  std::vector<std::string> labels = label_choices_();
  labels.resize(std::min(labels.size(), kMostChoices));
  for (const std::string& label : labels) {
    menu->addAction("Label " + one_line(to_qt(label)).replace('&', "&&"), this,
                    [this, label, vertex = *found] { label_vertex(vertex, label); });
  }
  menu->popup(event->globalPos());
}

void PatternSketch::remove_vertex(unsigned vertex) {
  std::vector<unsigned> others;
  for (unsigned other = 0; other < places_.size(); ++other) {
    if (other != vertex) others.push_back(other);
  }
  pattern_.shape = pattern_.shape.reordered(others);
  pattern_.vertex_names.erase(pattern_.vertex_names.begin() + vertex);
  places_.erase(places_.begin() + vertex);
  announce();
}

// The first label goes to every vertex, since they all have one or none has.
void PatternSketch::label_vertex(unsigned vertex, const std::string& label) {
  pattern_.shape.labels[vertex] = number_of(pattern_.label_names, label);
  announce();
}

void PatternSketch::announce() {
  update();
  edited_();
}

}  // namespace weft
