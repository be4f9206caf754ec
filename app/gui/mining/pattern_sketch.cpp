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

QString menu_text(const std::string& text) { return one_line(to_qt(text)).replace('&', "&&"); }

/// The number of a choice, in a pattern that may have had no such labels so far.
Label number_choice(std::vector<LabelChoice>& choices, const LabelChoice& choice) {
  if (choices.empty() && choice.empty()) return 0;
  if (choices.empty()) choices.emplace_back();
  return number_of(choices, choice);
}

/// An entry for each label, which adds it to the choice or takes it out.
void add_label_entries(QMenu& menu, const Column& labels, const LabelChoice& chosen,
                       const std::function<void(const LabelChoice&)>& choose) {
  constexpr std::size_t kMostChoices = 24;
  std::vector<std::string> names = labels.category_names();
  names.resize(std::min(names.size(), kMostChoices));
  menu.addSeparator();
  for (const std::string& name : names) {
    LabelChoice changed = chosen;
    if (std::erase(changed, name) == 0)
      changed.insert(std::ranges::lower_bound(changed, name), name);
    QAction* const entry =
        menu.addAction("Label " + menu_text(name), &menu, [=] { choose(changed); });
    entry->setCheckable(true);
    entry->setChecked(changed.size() < chosen.size());
  }
}

}  // namespace

PatternSketch::PatternSketch(std::function<void()> edited, std::function<Labels()> graph_labels,
                             bool directed)
    : edited_(std::move(edited)), graph_labels_(std::move(graph_labels)), directed_(directed) {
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
                     "Ctrl-drag forbids an edge. Shift-drag moves a vertex.\nRight-click a vertex "
                     "or an edge to change it.");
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

std::optional<std::pair<unsigned, unsigned>> PatternSketch::pair_at(QPointF point) const {
  std::optional<std::pair<unsigned, unsigned>> nearest;
  double least = kRadius;
  for (const std::vector<PatternEdge>* lines : {&pattern_.shape.edges, &pattern_.shape.gaps}) {
    for (const PatternEdge& line : *lines) {
      const double distance = distance_to_line(point, places_[line.from], places_[line.to]);
      if (distance < least)
        std::tie(least, nearest) = std::pair(distance, std::pair(line.from, line.to));
    }
  }
  return nearest;
}

std::optional<unsigned> PatternSketch::vertex_for(QPointF point) {
  const std::optional<unsigned> existing = vertex_at(point);
  if (existing || places_.size() == kMaxPatternSize) return existing;
  for (const std::string& name :
       with_letters({std::vector<Label>(kMaxPatternSize), {}}).vertex_names) {
    if (number_of(pattern_.vertex_names, name) == places_.size()) break;
  }
  pattern_.shape.labels.push_back(number_choice(pattern_.label_names, {}));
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
  if (to && *to != *from) toggle_edge(*from, *to, event->modifiers().testFlag(Qt::ControlModifier));
  announce();
}

void PatternSketch::toggle_edge(unsigned from, unsigned to, bool forbids) {
  Pattern& shape = pattern_.shape;
  const Ways way = directed_ ? kForward : kEitherWay;
  const bool was_so = forbids ? shape.gap(from, to) != 0 : shape.edge(from, to, way) != nullptr;
  if (was_so || forbids || shape.arcs(from, to) != kBackward || shape.gap(from, to) != 0)
    shape.part(from, to);
  if (was_so) return;
  forbids ? shape.forbid(from, to)
          : shape.join(from, to, number_choice(pattern_.edge_label_names, {}), way);
}

void PatternSketch::contextMenuEvent(QContextMenuEvent* event) {
  const std::optional<unsigned> vertex = vertex_at(event->pos());
  const auto pair = pair_at(event->pos());
  pressed_.reset();
  if (!vertex && !pair) return;
  auto* const menu = new QMenu(this);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  if (vertex) {
    fill_vertex_menu(*menu, *vertex);
  } else if (pair) {
    fill_pair_menu(*menu, pair->first, pair->second);
  }
  menu->popup(event->globalPos());
}

void PatternSketch::fill_vertex_menu(QMenu& menu, unsigned vertex) {
  menu.addAction("Delete", this, [this, vertex] { remove_vertex(vertex); });
  add_label_entries(menu, graph_labels_().vertices, pattern_.labels_of(vertex),
                    [this, vertex](const LabelChoice& choice) {
                      pattern_.shape.labels[vertex] = number_choice(pattern_.label_names, choice);
                      announce();
                    });
}

void PatternSketch::fill_pair_menu(QMenu& menu, unsigned a, unsigned b) {
  const PatternEdge* const edge = pattern_.shape.edge(a, b);
  const LabelChoice chosen = edge != nullptr ? pattern_.labels_of(*edge) : LabelChoice();
  const auto replace = [this, a, b](std::optional<Ways> way, Ways gap, const LabelChoice& choice) {
    pattern_.shape.part(a, b);
    if (way) pattern_.shape.join(a, b, number_choice(pattern_.edge_label_names, choice), *way);
    if (gap != 0) pattern_.shape.forbid(a, b, gap);
    announce();
  };
  const auto add = [&](const QString& text, std::optional<Ways> way, Ways gap) {
    menu.addAction(text.contains('%') ? text.arg(menu_text(pattern_.vertex_names[a]),
                                                 menu_text(pattern_.vertex_names[b]))
                                      : text,
                   this, [=] { replace(way, gap, chosen); });
  };
  add("Delete", std::nullopt, 0);
  add("Join %1 – %2", kEitherWay, 0);
  if (directed_) {
    add("Join %1 → %2", kForward, 0);
    add("Join %1 ← %2", kBackward, 0);
    add("Join %1 ↔ %2", kBothWays, 0);
    add("Forbid %1 → %2", std::nullopt, kForward);
    add("Forbid %1 ← %2", std::nullopt, kBackward);
  }
  add("Forbid %1 – %2", std::nullopt, kBothWays);
  if (edge == nullptr) return;
  add_label_entries(menu, graph_labels_().arcs, chosen,
                    [replace, way = pattern_.shape.arcs(a, b), gap = pattern_.shape.gap(a, b)](
                        const LabelChoice& choice) { replace(way, gap, choice); });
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

void PatternSketch::announce() {
  update();
  edited_();
}

}  // namespace weft
