#pragma once

// The title and the notes of a figure. Everything here is in logical pixels.

#include <QFont>
#include <QRectF>
#include <QString>
#include <vector>

#include "render/camera.h"

class QPainter;

namespace weft {

struct Appearance;
class Scene;

struct PlacedNote {
  std::size_t number;  ///< In the appearance's list.
  QString text;
  QRectF box;
  QPointF target;
  double gap;  ///< Between the arrow's tip and the target.
};

struct Annotations {
  QString title;
  QRectF title_box;
  std::vector<PlacedNote> notes;  ///< Those whose targets are in view.

  /// Where no label may go.
  std::vector<QRectF> boxes() const;
};

/// The vertex of each note, or kNoVertex if it has none or that is not visible.
std::vector<Vertex> noted_vertices(const Appearance& look, const Scene& scene);

/// The title keeps clear of a `legend` at the top right.
Annotations place_annotations(const Appearance& look, const std::vector<Vertex>& vertices,
                              const Scene& scene, const Projection& projection, const QFont& font,
                              const QRectF& legend);

/// What to fit into a view so that the graph stays below the title.
Bounds with_room_for_title(Bounds graph, const Appearance& look, const QFont& font,
                           const Viewport& viewport);

/// The painter's font is the one that they were placed for.
void paint_annotations(QPainter& painter, const Annotations& annotations);

}  // namespace weft
