#pragma once

#include <QRect>

#include "engine/trace/trace.h"

class QPainter;

namespace weft {

/// As many of the step's rows as fit, the first marked one among them, and a line that says so. A
/// table that is too wide is set smaller before anything is cut short.
void paint_table(QPainter& painter, const QRect& area, const TraceStep& step);

}  // namespace weft
