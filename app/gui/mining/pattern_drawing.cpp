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
  for (const PatternEdge& edge : pattern.edges)
    hops[edge.from][edge.to] = hops[edge.to][edge.from] = 1;
  for (unsigned via = 0; via < pattern.size(); ++via) {
    for (std::vector<double>& from : hops) {
      for (unsigned to = 0; to < pattern.size(); ++to)
        from[to] = std::min(from[to], from[via] + hops[via][to]);
    }
  }
  for (std::vector<double>& from : hops) std::ranges::replace(from, kFar, 2);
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
      const QPointF along = places[edge.to] - places[edge.from];
      const QPointF offset = places[vertex] - places[edge.from];
      const double share = QPointF::dotProduct(offset, along) / QPointF::dotProduct(along, along);
      total +=
          10 * std::max(0.0, kClearance - length(offset - along * std::clamp(share, 0.0, 1.0)));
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

QColor colour_of(const NamedPattern& pattern, unsigned vertex, const Labels* labels) {
  if (pattern.label_names.empty()) return to_qt(canvas_palette().plain);
  Label label = pattern.shape.labels[vertex];
  if (labels != nullptr) {
    const std::vector<std::string> names = labels->vertices.category_names();
    label = std::ranges::find(names, pattern.label_names[label]) - names.begin();
  }
  return to_qt(canvas_palette().category(label));
}

}  // namespace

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
  for (const PatternEdge& edge : pattern.shape.edges) {
    painter.setPen(QPen(theme::kFaintText, 1.6));
    painter.drawLine(places[edge.from], places[edge.to]);
    if (!pattern.edge_label_names.empty()) {
      write_label((places[edge.from] + places[edge.to]) / 2, pattern.edge_label_names[edge.label]);
    }
  }
  for (unsigned vertex = 0; vertex < pattern.shape.size(); ++vertex) {
    if (look.names_labels && !pattern.label_names.empty()) {
      write_label(places[vertex] + QPointF(0, look.radius + 8),
                  pattern.label_names[pattern.shape.labels[vertex]]);
    }
    const QColor colour = colour_of(pattern, vertex, look.labels);
    const QRectF disc(places[vertex] - QPointF(look.radius, look.radius),
                      2 * QSizeF(look.radius, look.radius));
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawEllipse(disc);
    painter.setPen(qGray(colour.rgb()) > 130 ? Qt::black : Qt::white);
    painter.drawText(disc, Qt::AlignCenter | Qt::TextDontClip, look.badges.value(vertex).left(2));
  }
  painter.restore();
}

}  // namespace weft
