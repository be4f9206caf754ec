#include "app/gui/mining/pattern_drawing.h"

#include <QPainter>
#include <QTransform>
#include <algorithm>
#include <cmath>
#include <numbers>

#include "app/gui/model/text.h"
#include "app/gui/theme.h"
#include "engine/core/hash.h"
#include "engine/mining/labels.h"
#include "render/palette.h"

namespace weft {
namespace {

using Places = std::vector<QPointF>;
using Distances = std::vector<std::vector<double>>;

double length(QPointF offset) { return std::hypot(offset.x(), offset.y()); }

/// Pieces that no path joins count as two steps apart.
Distances hop_distances(const Pattern& pattern) {
  constexpr double kFar = 1000;
  Distances hops(pattern.size(), std::vector(pattern.size(), kFar));
  // Ends that must not be joined are drawn near each other, so that their gap crosses nothing.
  for (const PatternEdge& gap : pattern.gaps) hops[gap.from][gap.to] = hops[gap.to][gap.from] = 1.5;
  for (const PatternEdge& edge : pattern.edges)
    hops[edge.from][edge.to] = hops[edge.to][edge.from] = 1;
  for (unsigned via = 0; via < pattern.size(); ++via) {
    for (std::vector<double>& from : hops) {
      for (unsigned to = 0; to < pattern.size(); ++to)
        from[to] = std::min(from[to], from[via] + hops[via][to]);
    }
  }
  for (std::vector<double>& from : hops) {
    std::ranges::replace(from, kFar, 2);
    // Somewhat under the hops, so that rings come out round and long chains bend to fit.
    for (double& way : from) way = std::pow(way, pattern.size() > 5 ? 0.88 : 1);
  }
  return hops;
}

/// Stress majorisation (Gansner, Koren and North 2004), a vertex at a time.
void relax(const Distances& hops, Places& places) {
  // Paths straighten slowly, and a small pattern can afford to wait for them.
  const std::size_t moves = std::max<std::size_t>(2000, 60 * places.size());
  for (std::size_t move = 0; places.size() > 1 && move < moves; ++move) {
    const std::size_t moved = move % places.size();
    QPointF sum;
    double weights = 0;
    for (std::size_t other = 0; other < places.size(); ++other) {
      if (other == moved) continue;
      const double wanted = hops[moved][other];
      const QPointF offset = places[moved] - places[other];
      sum += (places[other] + offset * wanted / (length(offset) + 1e-9)) / (wanted * wanted);
      weights += 1 / (wanted * wanted);
    }
    places[moved] = sum / weights;
  }
}

double ugliness(const Pattern& pattern, const Distances& hops, const Places& places) {
  constexpr double kClearance = 0.3;
  double total = 0;
  for (unsigned vertex = 0; vertex < places.size(); ++vertex) {
    for (unsigned other = 0; other < vertex; ++other) {
      total += std::pow(length(places[vertex] - places[other]) / hops[vertex][other] - 1, 2);
    }
    for (const PatternEdge& edge : pattern.edges) {
      if (edge.from == vertex || edge.to == vertex) continue;
      total += 10 * std::max(0.0, kClearance - distance_to_line(places[vertex], places[edge.from],
                                                                places[edge.to]));
    }
  }
  return total;
}

/// Turns it so that it lies flat, with one of its edges level or upright, and scales it to fit.
Places fit(const Pattern& pattern, const Places& places, const QRectF& area) {
  constexpr double kLongestEdge = 70;
  QPolygonF best(QList<QPointF>(places.begin(), places.end()));
  const QPolygonF given = best;
  const auto scale_of = [&](const QPolygonF& shape) {
    const QRectF box = shape.boundingRect();
    return std::min(area.width() / (box.width() + 1e-6), area.height() / (box.height() + 1e-6));
  };
  double best_scale = 0;
  for (unsigned to = 1; to < pattern.size(); ++to) {
    for (unsigned from = 0; from < to; ++from) {
      const QPointF along = places[to] - places[from];
      const QPolygonF turned =
          QTransform().rotateRadians(-std::atan2(along.y(), along.x())).map(given);
      // A level edge looks tidier, so it is worth a little size.
      const double scale = scale_of(turned) * (pattern.edge(from, to) != nullptr ? 1.05 : 1);
      if (scale > 1.01 * best_scale) std::tie(best, best_scale) = std::pair(turned, scale);
    }
  }
  const double scale = std::min(scale_of(best), kLongestEdge);
  Places fitted;
  for (const QPointF& place : std::as_const(best)) {
    fitted.push_back(area.center() + (place - best.boundingRect().center()) * scale);
  }
  return fitted;
}

/// Its place among the graph's labels if those are known, and else among the pattern's choices.
Label number_for(const LabelChoice& choice, Label own, const Column* labels) {
  if (labels == nullptr || labels->name.empty()) return own;
  const std::vector<std::string> names = labels->category_names();
  return std::ranges::find(names, choice[0]) - names.begin();
}

QColor colour_of(const NamedPattern& pattern, unsigned vertex, const Labels* labels) {
  const LabelChoice choice = pattern.labels_of(vertex);
  if (choice.empty())
    return pattern.label_names.empty() ? to_qt(canvas_palette().plain) : theme::kFaintText;
  return vertex_label_colour(
      number_for(choice, pattern.shape.labels[vertex], labels ? &labels->vertices : nullptr));
}

/// Its tip touches the disc at the line's end.
void paint_arrowhead(QPainter& painter, const QLineF& line, double radius) {
  const QPointF along = (line.p2() - line.p1()) / std::max(line.length(), 1.0);
  const QPointF across(-along.y(), along.x());
  const double size = std::min(4 + radius * 0.6, (line.length() - 2 * radius) * 0.45);
  const QPointF tip = line.p2() - along * radius;
  const QPen pen = painter.pen();
  painter.setPen(Qt::NoPen);
  painter.setBrush(pen.color());
  painter.drawPolygon(
      QPolygonF({tip, tip - (along + across * 0.5) * size, tip - (along - across * 0.5) * size}));
  painter.setPen(pen);
}

/// Moved aside if the same two vertices have another line that must show too.
QLineF line_of(const std::vector<QPointF>& places, const PatternEdge& edge, double aside) {
  QLineF line(places[edge.from], places[edge.to]);
  if (edge.way == kBackward) line = {line.p2(), line.p1()};
  return line.translated(QPointF(-line.dy(), line.dx()) * aside / std::max(line.length(), 1.0));
}

void paint_gap(QPainter& painter, const QLineF& line, bool has_arrow, double radius) {
  constexpr double kArm = 4;
  const QColor red(0xE0, 0x5A, 0x4F);
  painter.setPen(QPen(red, 1.4, Qt::DotLine));
  painter.drawLine(line);
  if (has_arrow) paint_arrowhead(painter, line, radius);
  painter.setPen(QPen(red, 2));
  for (const QPointF arm : {QPointF(kArm, kArm), QPointF(kArm, -kArm)}) {
    painter.drawLine(line.center() - arm, line.center() + arm);
  }
}

/// So that no two discs touch.
double fitting_radius(const std::vector<QPointF>& places, double most) {
  for (std::size_t one = 0; one < places.size(); ++one) {
    for (std::size_t other = 0; other < one; ++other)
      most = std::min(most, 0.34 * length(places[one] - places[other]));
  }
  return std::max(most, 2.0);
}

}  // namespace

double distance_to_line(QPointF point, QPointF from, QPointF to) {
  const QPointF along = to - from;
  const double share = QPointF::dotProduct(point - from, along) / QPointF::dotProduct(along, along);
  return length(point - from - along * std::clamp(share, 0.0, 1.0));
}

QColor vertex_label_colour(Label label) { return to_qt(canvas_palette().category(label)); }

QPen edge_label_pen(Label label) {
  constexpr Qt::PenStyle kStyles[] = {Qt::SolidLine, Qt::DashLine, Qt::DotLine, Qt::DashDotLine};
  const QColor colours[] = {theme::kFaintText, theme::kWarning, theme::kAccent, QColor(0xCC79A7),
                            QColor(0x009E73)};
  return {colours[label % std::size(colours)], 1.8, kStyles[label % std::size(kStyles)],
          Qt::FlatCap};
}

std::vector<QPointF> arrange_pattern(const Pattern& pattern, const QRectF& area) {
  constexpr unsigned kStarts = 8;
  const Distances hops = hop_distances(pattern);
  Places best;
  double least = 0;
  for (unsigned start = 0; start < kStarts; ++start) {
    Places places;
    for (unsigned vertex = 0; vertex < pattern.size(); ++vertex) {
      const double turns = start == 0 ? 1.0 * vertex / pattern.size() : random_unit(start, vertex);
      places.emplace_back(std::cos(2 * std::numbers::pi * turns),
                          std::sin(2 * std::numbers::pi * turns));
    }
    relax(hops, places);
    const double found = ugliness(pattern, hops, places);
    if (start == 0 || found < least - 1e-3) std::tie(best, least) = std::pair(places, found);
  }
  return fit(pattern, best, area);
}

void paint_pattern(QPainter& painter, const NamedPattern& pattern,
                   const std::vector<QPointF>& places, const PatternLook& look) {
  constexpr int kWidestLabel = 70;
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing);
  set_font(painter, std::max(9, static_cast<int>(look.radius * 1.2)));
  const auto write_label = [&](QPointF centre, const std::string& name) {
    const QString text =
        painter.fontMetrics().elidedText(one_line(to_qt(name)), Qt::ElideRight, kWidestLabel);
    QRectF box = painter.fontMetrics().boundingRect(text).adjusted(-2, 0, 2, 0);
    box.moveCenter(centre);
    painter.fillRect(box, theme::kRaised);
    painter.setPen(theme::kText);
    painter.drawText(box, Qt::AlignCenter | Qt::TextDontClip, text);
  };
  // Where labels are written out, the discs have room and carry names.
  const double radius = look.names_labels ? look.radius : fitting_radius(places, look.radius);
  const Pattern& shape = pattern.shape;
  for (const PatternEdge& gap : shape.gaps) {
    paint_gap(painter, line_of(places, gap, shape.edge(gap.from, gap.to) ? radius * 0.7 : 0),
              gap.way != kBothWays, radius);
  }
  for (const PatternEdge& edge : shape.edges) {
    const LabelChoice choice = pattern.labels_of(edge);
    const PatternEdge* const back = shape.edge(edge.from, edge.to, turned(edge.way));
    const QLineF line = line_of(places, edge, back && back->label != edge.label ? radius * 0.6 : 0);
    painter.setPen(choice.empty()
                       ? QPen(theme::kFaintText, 1.6)
                       : edge_label_pen(number_for(choice, edge.label,
                                                   look.labels ? &look.labels->arcs : nullptr)));
    painter.drawLine(line);
    if (edge.way != kEitherWay) paint_arrowhead(painter, line, radius);
    if (look.names_labels && !choice.empty()) {
      write_label(line_of(places, edge, back && back->label != edge.label ? 12 : 0).center(),
                  choice_text(choice));
    }
  }
  for (unsigned vertex = 0; vertex < shape.size(); ++vertex) {
    if (look.names_labels && !pattern.labels_of(vertex).empty()) {
      write_label(places[vertex] + QPointF(0, radius + 8), choice_text(pattern.labels_of(vertex)));
    }
    const QColor colour = colour_of(pattern, vertex, look.labels);
    const QRectF disc(places[vertex] - QPointF(radius, radius), 2 * QSizeF(radius, radius));
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawEllipse(disc);
    if (radius < 0.8 * look.radius) continue;
    painter.setPen(qGray(colour.rgb()) > 130 ? Qt::black : Qt::white);
    painter.drawText(disc, Qt::AlignCenter | Qt::TextDontClip, look.badges.value(vertex).left(2));
  }
  painter.restore();
}

}  // namespace weft
