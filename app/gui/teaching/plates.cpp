#include "app/gui/teaching/plates.h"

#include <QPainter>
#include <algorithm>
#include <cmath>

#include "app/gui/theme.h"
#include "render/palette.h"

namespace weft {
namespace {

/// How far a plate reaches from end to end in the direction of the unit vector `way`.
double extent(QSizeF plate, QPointF way) {
  return std::abs(way.x()) * plate.width() + std::abs(way.y()) * plate.height();
}

bool crosses(const QLineF& line, QSizeF plate, QPointF centre) {
  if (line.isNull()) return false;
  const QPointF way = (line.p2() - line.p1()) / line.length();
  const QPointF across(-way.y(), way.x());
  const QPointF offset = 2 * (centre - line.center());
  return std::abs(QPointF::dotProduct(offset, across)) < extent(plate, across) &&
         std::abs(QPointF::dotProduct(offset, way)) < extent(plate, way) + line.length();
}

}  // namespace

QSizeF plate_size(const QPainter& painter, const QString& text) {
  const QFontMetricsF metrics(painter.font());
  return {metrics.horizontalAdvance(text) + 6, metrics.height()};
}

void paint_plate(QPainter& painter, const std::vector<QPointF>& centres, const QString& text,
                 const QColor& colour, std::vector<QRectF>& taken) {
  QRectF box({}, plate_size(painter, text));
  box.moveCenter(std::ranges::min(centres, {}, [&](QPointF centre) {
    box.moveCenter(centre);
    double covered = 0;
    for (const QRectF& other : taken) covered += (box & other).width() * (box & other).height();
    return covered;
  }));
  taken.push_back(box);
  QColor plate = to_qt(canvas_palette().background);
  plate.setAlpha(225);
  painter.setPen(Qt::NoPen);
  painter.setBrush(plate);
  painter.drawRoundedRect(box, 4, 4);
  painter.setPen(colour);
  painter.drawText(box, Qt::AlignCenter | Qt::TextDontClip, text);
}

std::vector<QPointF> along(const QLineF& line) {
  return {line.pointAt(0.5), line.pointAt(0.35), line.pointAt(0.65), line.pointAt(0.2),
          line.pointAt(0.8)};
}

std::vector<QPointF> along_or_beside(const QLineF& line, QSizeF plate, double spare) {
  const QPointF way = (line.p2() - line.p1()) / line.length();
  const QPointF across(-way.y(), way.x());
  std::vector<QPointF> centres = along(line);
  std::erase_if(centres, [&](QPointF centre) {
    return 2 * (QLineF(centre, line.center()).length() + spare) + extent(plate, way) >
           line.length();
  });
  for (const double gap : {0.4, 1.0, 1.6, 2.8}) {
    const QPointF aside = across * (extent(plate, across) / 2 + gap * spare);
    centres.insert(centres.end(), {line.center() + aside, line.center() - aside});
  }
  return centres;
}

std::vector<QPointF> clear_ones_first(std::vector<QPointF> centres, QSizeF plate,
                                      const std::vector<QLineF>& lines, const QLineF& own) {
  std::ranges::stable_partition(centres, [&](QPointF centre) {
    return std::ranges::none_of(
        lines, [&](const QLineF& line) { return line != own && crosses(line, plate, centre); });
  });
  return centres;
}

}  // namespace weft
