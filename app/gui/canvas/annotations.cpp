#include "app/gui/canvas/annotations.h"

#include <QPainter>
#include <algorithm>

#include "app/gui/canvas/vertex_labels.h"
#include "app/gui/model/text.h"
#include "app/gui/theme.h"
#include "render/palette.h"
#include "render/scene.h"

namespace weft {
namespace {

constexpr double kMargin = 16;
constexpr QMarginsF kPadding(7, 4, 7, 4);

QFont title_font(const QFont& font) {
  QFont large = picture_font(font, 1.6F);
  large.setBold(true);
  return large;
}

QRectF wrapped(const QFont& font, const QString& text, double width) {
  return QFontMetricsF(font)
      .boundingRect({0, 0, width, 0}, Qt::TextWordWrap, text)
      .adjusted(0, 0, 2, 0);
}

void paint_plate(QPainter& painter, const QRectF& box, const QString& text, const QPen& rim) {
  QColor plate = to_qt(canvas_palette().background);
  plate.setAlpha(225);
  painter.setPen(rim);
  painter.setBrush(plate);
  painter.drawRoundedRect(box, 5, 5);
  painter.setPen(theme::kText);
  painter.drawText(box - kPadding, Qt::TextWordWrap | Qt::TextDontClip, text);
}

void paint_arrow(QPainter& painter, const PlacedNote& note) {
  constexpr double kHead = 9;
  const QPointF start(std::clamp(note.target.x(), note.box.left() + 4, note.box.right() - 4),
                      std::clamp(note.target.y(), note.box.top(), note.box.bottom()));
  const QLineF line(start, note.target);
  if (line.length() < note.gap + kHead) return;
  const QPointF along = (line.p2() - line.p1()) / line.length();
  const QPointF tip = note.target - along * note.gap;
  const QPointF neck = tip - along * kHead;
  const QPointF wing = QPointF(-along.y(), along.x()) * 0.38 * kHead;
  painter.setPen(QPen(theme::kText, 1.3));
  painter.drawLine(start, neck);
  painter.setPen(Qt::NoPen);
  painter.setBrush(theme::kText);
  painter.drawPolygon(QPolygonF({tip, neck + wing, neck - wing}));
}

}  // namespace

std::vector<QRectF> Annotations::boxes() const {
  std::vector<QRectF> all{title_box};
  for (const PlacedNote& note : notes) all.push_back(note.box);
  return all;
}

std::vector<Vertex> noted_vertices(const Appearance& look, const Scene& scene) {
  std::vector<Vertex> vertices(look.notes.size(), kNoVertex);
  for (std::size_t note = 0; note < vertices.size(); ++note) {
    const std::string& id = look.notes[note].vertex;
    for (Vertex vertex = 0; !id.empty() && vertex < scene.graph().vertex_count(); ++vertex) {
      if (scene.graph().ids[vertex] != id) continue;
      vertices[note] = vertex;
      break;
    }
  }
  return vertices;
}

Annotations place_annotations(const Appearance& look, const std::vector<Vertex>& vertices,
                              const Scene& scene, const Projection& projection, const QFont& font,
                              const QRectF& legend) {
  const double ratio = projection.pixel_ratio;
  const QRectF view(0, 0, projection.width / ratio, projection.height / ratio);
  Annotations placed;
  placed.title = one_line(to_qt(look.title));
  if (!placed.title.isEmpty()) {
    placed.title_box =
        wrapped(title_font(font), placed.title, view.width() - legend.width() - 2 * kMargin) +
        kPadding;
    placed.title_box.moveTopLeft({kMargin - kPadding.left(), kMargin - kPadding.top()});
  }
  for (std::size_t number = 0; number < look.notes.size(); ++number) {
    const Annotation& note = look.notes[number];
    Mark mark{projection({note.x, note.y}), 0, {}};
    if (!note.vertex.empty()) {
      if (vertices[number] == kNoVertex) continue;
      mark = scene.locate({vertices[number]}, projection)[0];
      if (mark.radius <= 0) continue;  // behind the globe
    }
    if (!projection.shows(mark.at)) continue;
    const QString text = one_line(to_qt(note.text));
    const QPointF target = QPointF(mark.at.x, mark.at.y) / ratio;
    QRectF box = wrapped(font, text, 13 * QFontMetricsF(font).height()) + kPadding;
    box.moveCenter(target + QPointF(note.right, note.down));
    box.moveTo(std::max(2.0, std::min(box.left(), view.width() - box.width() - 2)),
               std::max(2.0, std::min(box.top(), view.height() - box.height() - 2)));
    if (box.intersects(legend)) box.moveRight(legend.left());
    placed.notes.push_back({number, text, box, target, mark.radius / ratio + 2});
  }
  return placed;
}

Bounds with_room_for_title(Bounds graph, const Appearance& look, const QFont& font,
                           const Viewport& viewport) {
  if (look.title.empty()) return graph;
  const auto band = static_cast<float>(QFontMetricsF(title_font(font)).height());
  graph.high.y += band * std::max(graph.width() / viewport.width, graph.height() / viewport.height);
  return graph;
}

void paint_annotations(QPainter& painter, const Annotations& annotations) {
  for (const PlacedNote& note : annotations.notes) {
    const QRectF tip(note.target - QPointF(6, 6), QSizeF(12, 12));
    paint_smoothly(painter, note.box | tip, [&](QPainter& on) {
      paint_arrow(on, note);
      paint_plate(on, note.box, note.text, QPen(theme::kFaintText, 1));
    });
  }
  if (annotations.title.isEmpty()) return;
  paint_smoothly(painter, annotations.title_box, [&](QPainter& on) {
    const QFont usual = on.font();
    on.setFont(title_font(usual));
    paint_plate(on, annotations.title_box, annotations.title, Qt::NoPen);
    on.setFont(usual);
  });
}

}  // namespace weft
