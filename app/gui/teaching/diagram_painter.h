#pragma once

#include <QRectF>

#include "engine/trace/trace.h"

class QPainter;

namespace weft {

/// For all the steps alike, so that the graph above keeps its size. 0 if it has no diagrams.
double diagram_height(const Trace& trace, double line_height);

/// With the trace's word on what is a model.
void paint_diagram(QPainter& painter, const QRectF& area, const Trace& trace,
                   const Diagram& diagram);

}  // namespace weft
