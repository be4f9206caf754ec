#pragma once

// A plate is a short text on a patch of the background, placed so that it hides little.

#include <QColor>
#include <QLineF>
#include <QRectF>
#include <QString>
#include <vector>

class QPainter;

namespace weft {

QSizeF plate_size(const QPainter& painter, const QString& text);

/// At the first of `centres` where it covers nothing that is `taken`, or else where it covers
/// least.
void paint_plate(QPainter& painter, const std::vector<QPointF>& centres, const QString& text,
                 const QColor& colour, std::vector<QRectF>& taken);

/// Centres on the line, from its middle outwards.
std::vector<QPointF> along(const QLineF& line);

/// On the line, as far as that leaves `spare` in sight at each end, and then to either side.
std::vector<QPointF> along_or_beside(const QLineF& line, QSizeF plate, double spare);

/// Moves the centres at which a line would cross the plate to the end. Its `own` line may cross it.
std::vector<QPointF> clear_ones_first(std::vector<QPointF> centres, QSizeF plate,
                                      const std::vector<QLineF>& lines, const QLineF& own = {});

}  // namespace weft
