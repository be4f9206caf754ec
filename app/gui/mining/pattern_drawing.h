#pragma once

#include <QColor>
#include <QPen>
#include <QPointF>
#include <QStringList>
#include <vector>

#include "engine/mining/pattern/pattern.h"

class QPainter;
class QRectF;

namespace weft {

struct Labels;

/// Places within `area`, with edges of about one length and no vertex on another's edge.
std::vector<QPointF> arrange_pattern(const Pattern& pattern, const QRectF& area);

double distance_to_line(QPointF point, QPointF from, QPointF to);

struct PatternLook {
  double radius;
  QStringList badges{};       ///< Written in the discs, if there are any.
  bool names_labels = false;  ///< Otherwise only colours and line styles show them.
  /// Colours the labels as the graph's own order has them. Null: as the pattern's has.
  const Labels* labels = nullptr;
};

/// How a label of the graph, or of a pattern that stands alone, is drawn.
QColor vertex_label_colour(Label label);
QPen edge_label_pen(Label label);

void paint_pattern(QPainter& painter, const NamedPattern& pattern,
                   const std::vector<QPointF>& places, const PatternLook& look);

}  // namespace weft
