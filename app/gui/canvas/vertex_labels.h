#pragma once

#include <QFont>
#include <QRectF>
#include <QString>
#include <vector>

#include "render/geometry.h"

class QPainter;

namespace weft {

class Presentation;
class Scene;

struct VertexLabel {
  Vertex vertex;
  QString text;
  bool prominent;
  QString badge{};  ///< Written on the vertex itself.
};

/// The few vertices worth naming, the worthiest first: the ringed ones, then those that the
/// appearance asks for. `scene` is the presentation's, or a snapshot of it.
std::vector<VertexLabel> choose_labels(const Presentation& presentation, const Scene& scene,
                                       const Projection& projection);

/// `font` at that scale, sized in pixels so that it is the same on any device.
QFont picture_font(const QFont& font, float scale);

std::vector<Mark> locate_labels(const std::vector<VertexLabel>& labels, const Scene& scene,
                                const Projection& projection);

/// Leaves out those that find no free place outside `covered`. The painter works in logical pixels.
void paint_labels(QPainter& painter, const std::vector<VertexLabel>& labels,
                  const std::vector<Mark>& marks, const Projection& projection,
                  const QRectF& covered);

/// Sticks a pin in those that are in view, up to a few hundred.
void paint_pins(QPainter& painter, const std::vector<Vertex>& pinned, const Scene& scene,
                const Projection& projection);

}  // namespace weft
