#pragma once

#include <QFont>
#include <QPointF>
#include <QSizeF>
#include <QString>
#include <vector>

#include "render/colouring.h"
#include "render/geometry.h"

class QPainter;

namespace weft {

class Presentation;
class Scene;

/// One line of a legend, as plain values.
struct LegendLine {
  enum class Kind { kFact, kHeading, kSwatch, kColourBar, kDiscs, kStrokes };

  Kind kind;
  QString text{};
  QString value{};
  Rgba swatch{};
  Vertex group = kNoVertex;  ///< The vertices that it stands for, if they are a group.
  std::string column{};      ///< Of a heading or a swatch.
  unsigned shape = 0;
  Colouring ramp{};  ///< Its scale is that of discs and strokes too.
  float unit = 1;    ///< The radius of a disc, or the width of a stroke, of size 1.
};

/// What a picture's colours and sizes mean. Empty if they mean nothing.
using Legend = std::vector<LegendLine>;

enum class LegendScope {
  kWithFacts,  ///< With those of the result that is drawn.
  kWhole,
  kBesideResults,  ///< Without what the panel of results explains.
};

Legend describe_picture(const Presentation& presentation, const Scene& scene,
                        const Projection& projection, LegendScope scope);

/// The size of the card in logical pixels, with its margin.
QSizeF legend_size(const Legend& legend, const QFont& font);
/// The scale, 1 at most, at which a card of that size leaves enough of the `room` to the graph.
double legend_shrinkage(QSizeF size, QSizeF room);
/// With its top left corner at the origin.
void paint_legend(QPainter& painter, const Legend& legend);
/// The line at that height of the card, or null.
const LegendLine* legend_line_at(const Legend& legend, const QFont& font, double y);

}  // namespace weft
