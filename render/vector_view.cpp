#include "render/vector_view.h"

#include <QPainter>
#include <algorithm>
#include <cmath>

#include "render/edge_lines.h"
#include "render/palette.h"
#include "render/shapes.h"

namespace weft {
namespace {

QColor to_colour(Rgba colour) { return {colour.red, colour.green, colour.blue, colour.alpha}; }

QPointF centre_of(const Mark& mark) { return {mark.at.x, mark.at.y}; }

/// Each change of pen costs an SVG file more than a line does.
void use_pen(QPainter& painter, const QPen& pen) {
  if (painter.pen() != pen) painter.setPen(pen);
}

}  // namespace

VectorView::VectorView(const Scene& scene, const Projection& projection) : projection_(projection) {
  add_lines(scene, scene.unlit_arrays(),
            lines_in(scene, projection, scene.edges().count <= kMostLines));
  const std::vector<Vertex> stack =
      download(scene.context(), scene.stack().first, scene.stack().count);
  const auto first_lit = stack.end() - static_cast<std::ptrdiff_t>(scene.highlight().lit.size());
  add_vertices(scene, {stack.begin(), first_lit}, Shape::Kind::kDisc);
  add_lines(scene, scene.arrays(), lit_lines(scene, scene.lit_edges(), projection));
  add_vertices(scene, {first_lit, stack.end()}, Shape::Kind::kDisc);
  add_vertices(scene, scene.highlight().ringed, Shape::Kind::kRing);
}

void VectorView::add_lines(const Scene& scene, VertexArrays arrays, const EdgeLines& lines) {
  const LineStyle& style = lines.style;
  const std::vector<Mark> marks =
      download(scene.context(), lines.marks(scene.context(), arrays, projection_));
  const QRectF view(0, 0, projection_.width, projection_.height);
  const std::size_t per_edge = 2 * std::size_t{lines.routing.pieces()};
  bool goes_on = false;  // whether the last shape is the piece before, of the same edge
  for (std::size_t index = 0; index < marks.size(); index += 2) {
    Mark from = marks[index];
    const Mark& to = marks[index + 1];
    const QRectF extent = QRectF(centre_of(from), centre_of(to)).normalized();
    const bool is_seen =
        centre_of(from) != centre_of(to) && extent.adjusted(-1, -1, 1, 1).intersects(view);
    const bool joins = std::exchange(goes_on, is_seen) && index % per_edge != 0 &&
                       centre_of(shapes_.back().target) == centre_of(from);
    if (!is_seen) continue;
    if (joins) {
      shapes_.back().bends.push_back(from.at);
      shapes_.back().target = to;
      continue;
    }
    const std::size_t first = index - index % per_edge;
    const std::uint8_t alpha = blend(0, from.colour.alpha, style.opacity);
    from.colour = blend(blend(marks[first].colour, marks[first + per_edge - 1].colour, 0.5F),
                        canvas_palette().highlight, style.lightening);
    from.colour.alpha = alpha;
    from.radius *= style.width * projection_.pixel_ratio / 2;
    shapes_.push_back(
        {Shape::Kind::kLine, from, to, {}, style.arrow_length * projection_.pixel_ratio});
  }
}

void VectorView::add_vertices(const Scene& scene, const std::vector<Vertex>& vertices,
                              Shape::Kind kind) {
  const QRectF view(0, 0, projection_.width, projection_.height);
  for (const Mark& mark : scene.locate(vertices, projection_)) {
    const double reach = mark.radius;
    if (reach > 0 && view.adjusted(-reach, -reach, reach, reach).contains(centre_of(mark))) {
      shapes_.push_back({kind, mark});
    }
  }
}

double VectorView::advance(QPainter& painter) {
  constexpr std::size_t kPortion = 1000;
  for (const std::size_t end = std::min(drawn_ + kPortion, shapes_.size()); drawn_ < end;
       ++drawn_) {
    draw(painter, shapes_[drawn_]);
  }
  return shapes_.empty() ? 1 : static_cast<double>(drawn_) / static_cast<double>(shapes_.size());
}

// The measures are those of the shaders.
void VectorView::draw(QPainter& painter, const Shape& shape) const {
  const double ratio = projection_.pixel_ratio;
  const double radius = shape.mark.radius;
  const QPointF centre = centre_of(shape.mark);
  const QColor colour = to_colour(shape.mark.colour);
  if (shape.kind == Shape::Kind::kRing) {
    use_pen(painter, QPen(to_colour(canvas_palette().highlight), 2 * ratio));
    painter.setBrush(Qt::NoBrush);
    return painter.drawEllipse(centre, radius + 2.5 * ratio, radius + 2.5 * ratio);
  }
  if (shape.kind == Shape::Kind::kDisc) {
    const bool rimmed = radius > 2.5 * ratio;
    use_pen(painter,
            rimmed ? QPen(to_colour(canvas_palette().background), 0.6 * ratio) : QPen(Qt::NoPen));
    if (painter.brush() != QBrush(colour)) painter.setBrush(colour);
    if (shape.mark.shape() != 0)
      return painter.drawPolygon(polygon_of(shape.mark.shape()).outline(centre, radius));
    return painter.drawEllipse(centre, radius, radius);
  }
  QPolygonF way{{centre}};
  for (const Point bend : shape.bends) way << QPointF(bend.x, bend.y);
  QLineF line(way.back(), centre_of(shape.target));
  const double head = shape.arrow_length + 4 * radius;
  if (shape.arrow_length > 0 && shape.target.radius >= 0 &&
      line.length() > shape.target.radius + 1.5 * head) {
    const QPointF along = (line.p2() - line.p1()) / line.length();
    const QPointF tip = line.p2() - along * shape.target.radius;
    const QPointF wing = QPointF(-along.y(), along.x()) * (0.36 * head + 0.5 * radius);
    line.setP2(tip - along * head);
    use_pen(painter, QPen(Qt::NoPen));
    painter.setBrush(colour);
    painter.drawPolygon(QPolygonF({tip, line.p2() + wing, line.p2() - wing}));
  }
  use_pen(painter, QPen(colour, 2 * radius, Qt::SolidLine, Qt::FlatCap, Qt::BevelJoin));
  painter.drawPolyline(way << line.p2());
}

}  // namespace weft
