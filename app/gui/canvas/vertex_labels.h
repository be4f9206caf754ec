#pragma once

#include <QFont>
#include <QRectF>
#include <QString>
#include <functional>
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
  QString badge{};               ///< Written on the vertex itself.
  Vertex other_end = kNoVertex;  ///< If set, it labels the edge between the two.
  bool names_group = false;      ///< Then it lies on the vertex, which is in the group's middle.
  bool grows = false;            ///< With the vertex.
};

/// The few vertices worth naming, the worthiest first: the ringed ones, the large groups, those
/// that the appearance asks for, then the longest edges if those have labels. `scene` is the
/// presentation's, or a snapshot of it.
std::vector<VertexLabel> choose_labels(const Presentation& presentation, const Scene& scene,
                                       const Projection& projection);

/// `font` at that scale, sized in pixels so that it is the same on any device.
QFont picture_font(const QFont& font, float scale);

/// An edge's mark is at its middle, and reaches as far as the edge does.
std::vector<Mark> locate_labels(const std::vector<VertexLabel>& labels, const Scene& scene,
                                const Projection& projection);

/// Leaves out those that find no free place outside `covered`. The painter works in logical pixels.
void paint_labels(QPainter& painter, const std::vector<VertexLabel>& labels,
                  const std::vector<Mark>& marks, const Projection& projection,
                  const std::vector<QRectF>& covered);

/// Has `paint` draw with smooth curves inside `area`, which OpenGL's painter cannot by itself.
void paint_smoothly(QPainter& painter, const QRectF& area,
                    const std::function<void(QPainter&)>& paint);

/// Sticks a pin in those that are in view, up to a few hundred.
void paint_pins(QPainter& painter, const std::vector<Vertex>& pinned, const Scene& scene,
                const Projection& projection);

}  // namespace weft
