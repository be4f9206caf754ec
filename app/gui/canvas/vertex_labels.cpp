#include "app/gui/canvas/vertex_labels.h"

#include <QPaintEngine>
#include <QPainter>
#include <algorithm>
#include <array>
#include <cmath>

#include "app/gui/model/presentation.h"
#include "app/gui/model/text.h"
#include "app/gui/theme.h"
#include "render/palette.h"

namespace weft {
namespace {

constexpr std::size_t kMostLabels = 120;
constexpr int kWidestLabel = 14;  // in lines' heights

/// Those in view are all named once they are few, and before that ever more of them.
std::vector<Vertex> notable_vertices(const Appearance& appearance, const Scene& scene,
                                     const Projection& projection) {
  constexpr std::size_t kFewestLabels = 10;
  if (appearance.labels == LabelRule::kNone) return {};
  if (appearance.labels == LabelRule::kTop) return scene.foremost(appearance.label_count);
  // A lit part is usually a crowd in a corner of the view.
  const std::size_t most = scene.highlight().lit.empty() ? kMostLabels : kMostLabels / 3;
  std::size_t total = 0;
  std::vector<Vertex> vertices = scene.foremost_in_view(most, projection, total);
  if (total > most) vertices.resize(std::max(kFewestLabels, most * most * most / total / total));
  return vertices;
}

void add_edge_labels(std::vector<VertexLabel>& labels, const Presentation& presentation,
                     const Scene& scene, const Projection& projection) {
  const ListedColumn* const texts = find_column(presentation.columns(), Element::kEdge,
                                                presentation.appearance().edge_label_text);
  if (texts == nullptr) return;
  const std::vector<Vertex> numbers = scene.edges_in_view(projection);
  std::vector<VertexLabel> edges;
  for (const Vertex number : numbers) {
    const auto [source, target] = scene.edge_numbers().ends(number);
    edges.push_back({source, {}, false, {}, target});
  }
  const std::vector<Mark> marks = locate_labels(edges, scene, projection);
  std::vector<std::size_t> shown;
  for (std::size_t index = 0; index < marks.size(); ++index) {
    if (marks[index].colour.opaque() && projection.shows(marks[index].at)) shown.push_back(index);
  }
  std::ranges::stable_sort(shown, std::greater(),
                           [&](std::size_t index) { return marks[index].radius; });
  shown.resize(std::min(shown.size(), kMostLabels));
  const ListedColumn of_edges(
      texts->per_element(presentation.graph(), scene.context().backend().host_threads()),
      Element::kEdge, texts->origin);
  for (const std::size_t index : shown) {
    labels.push_back(edges[index]);
    labels.back().text = one_line(cell_text(of_edges, numbers[index]));
  }
}

/// Places for a label around a vertex, the best first.
std::array<QRectF, 8> places_around(const QRectF& disc, QSizeF size, bool leftward) {
  const QPointF centred = disc.center() - QPointF(size.width(), size.height()) / 2;
  const QRectF right({disc.right(), centred.y()}, size);
  const QRectF left({disc.left() - size.width(), centred.y()}, size);
  return {leftward ? left : right,
          leftward ? right : left,
          QRectF({centred.x(), disc.top() - size.height()}, size),
          QRectF({centred.x(), disc.bottom()}, size),
          right.translated(0, -size.height()),
          right.translated(0, size.height()),
          left.translated(0, -size.height()),
          left.translated(0, size.height())};
}

void paint_label(QPainter& painter, const QRect& box, const QString& text,
                 const VertexLabel& label) {
  QColor plate = to_qt(canvas_palette().background);
  plate.setAlpha(label.prominent || label.other_end != kNoVertex ? 215 : 165);
  painter.fillRect(box, plate);
  const QColor usual = label.other_end != kNoVertex ? theme::kFaintText : theme::kText;
  painter.setPen(label.prominent ? to_qt(canvas_palette().highlight) : usual);
  painter.drawText(box, Qt::AlignCenter | Qt::TextSingleLine | Qt::TextDontClip, text);
}

/// A plate that covers the vertex and is wide enough for the text.
QRectF badge_plate(const QRectF& disc, const QString& text, const QFontMetricsF& metrics) {
  const double height = std::max(disc.height(), metrics.height() + 4);
  QRectF plate(0, 0, std::max(height, metrics.horizontalAdvance(text) + 10), height);
  plate.moveCenter(disc.center());
  return plate;
}

void paint_badge(QPainter& painter, const QRectF& plate, const QString& text) {
  // Drawn as an image on OpenGL, whose painter cannot smooth a curve.
  const auto paint_plate = [&](QPainter& on) {
    on.setRenderHint(QPainter::Antialiasing);
    on.setPen(QPen(to_qt(canvas_palette().background), 1.5));
    on.setBrush(to_qt(canvas_palette().highlight));
    on.drawRoundedRect(plate, plate.height() / 2, plate.height() / 2);
  };
  if (painter.paintEngine()->type() == QPaintEngine::OpenGL2) {
    const QRect area = plate.toAlignedRect().adjusted(-1, -1, 1, 1);
    const double ratio = painter.device()->devicePixelRatioF();
    QImage image(area.size() * ratio, QImage::Format_ARGB32_Premultiplied);
    image.setDevicePixelRatio(ratio);
    image.fill(Qt::transparent);
    QPainter smooth(&image);
    smooth.translate(-area.topLeft());
    paint_plate(smooth);
    smooth.end();
    painter.drawImage(area.topLeft(), image);
  } else {
    paint_plate(painter);
  }
  painter.setPen(to_qt(canvas_palette().background));
  painter.drawText(plate, Qt::AlignCenter | Qt::TextSingleLine | Qt::TextDontClip, text);
}

}  // namespace

std::vector<VertexLabel> choose_labels(const Presentation& presentation, const Scene& scene,
                                       const Projection& projection) {
  const std::vector<Vertex>& ringed = presentation.highlight().ringed;
  const ListedColumn* const texts =
      find_column(presentation.columns(), Element::kVertex, presentation.appearance().label_text);
  std::vector<VertexLabel> labels;
  // The inspector's tables go by ids, and a mined graph's labels seldom tell vertices apart.
  const Graph& graph = presentation.graph();
  const bool is_mining = presentation.finding() != nullptr && presentation.finding()->result.mined;
  const auto add = [&](Vertex vertex, bool prominent) {
    const QString text = texts != nullptr         ? cell_text(*texts, vertex)
                         : is_mining && prominent ? to_qt(graph.ids[vertex])
                                                  : to_qt(graph.display_name(vertex));
    labels.push_back({vertex, one_line(text), prominent});
  };
  for (const Vertex vertex : ringed) add(vertex, true);
  const std::vector<std::string>& badges = presentation.highlight().badges;
  for (std::size_t index = 0; index < std::min(badges.size(), labels.size()); ++index) {
    labels[index].badge = to_qt(badges[index]);
  }
  for (const Vertex vertex : notable_vertices(presentation.appearance(), scene, projection)) {
    if (std::ranges::count(ringed, vertex) == 0) add(vertex, false);
  }
  add_edge_labels(labels, presentation, scene, projection);
  return labels;
}

QFont picture_font(const QFont& font, float scale) {
  QFont sized = font;
  sized.setPixelSize(
      static_cast<int>(std::lround(static_cast<float>(QFontInfo(font).pixelSize()) * scale)));
  return sized;
}

std::vector<Mark> locate_labels(const std::vector<VertexLabel>& labels, const Scene& scene,
                                const Projection& projection) {
  std::vector<Vertex> vertices(labels.size());
  std::ranges::transform(labels, vertices.begin(), &VertexLabel::vertex);
  for (const VertexLabel& label : labels) {
    if (label.other_end != kNoVertex) vertices.push_back(label.other_end);
  }
  std::vector<Mark> marks = scene.locate(vertices, projection);
  for (std::size_t index = 0, next_end = labels.size(); index < labels.size(); ++index) {
    if (labels[index].other_end == kNoVertex) continue;
    const Mark from = marks[index];
    const Mark to = marks[next_end++];
    marks[index] = {(from.at + to.at) / 2, norm(to.at - from.at) / 2,
                    from.colour.opaque() ? to.colour : from.colour};
  }
  marks.resize(labels.size());
  return marks;
}

void paint_pins(QPainter& painter, const std::vector<Vertex>& pinned, const Scene& scene,
                const Projection& projection) {
  constexpr int kMostPins = 400;
  constexpr double kSide = 20;
  constexpr QPointF kTip(kSide / 8, kSide * 7 / 8);
  if (pinned.empty()) return;
  const double ratio = projection.pixel_ratio;
  QPixmap pin((QSizeF(kSide, kSide) * ratio).toSize());
  pin.fill(Qt::transparent);
  QPainter drawing(&pin);
  icon("pin").paint(&drawing, pin.rect());
  drawing.end();
  pin.setDevicePixelRatio(ratio);
  int drawn = 0;
  for (const Mark& mark : scene.locate(pinned, projection)) {
    if (!projection.shows(mark.at)) continue;
    painter.drawPixmap((QPointF(mark.at.x, mark.at.y) / ratio - kTip).toPoint(), pin);
    if (++drawn == kMostPins) return;
  }
}

void paint_labels(QPainter& painter, const std::vector<VertexLabel>& labels,
                  const std::vector<Mark>& marks, const Projection& projection,
                  const QRectF& covered) {
  const double ratio = projection.pixel_ratio;
  const QRectF view(0, 0, projection.width / ratio, projection.height / ratio);

  QFont font = painter.font();
  font.setBold(true);
  painter.setFont(font);
  std::vector<QRectF> taken;  // first each labelled vertex, then the labels so far
  double mean_x = 0;
  const auto named =
      static_cast<std::size_t>(std::ranges::count(labels, kNoVertex, &VertexLabel::other_end));
  for (std::size_t index = 0; index < named; ++index) {
    const QPointF centre(marks[index].at.x / ratio, marks[index].at.y / ratio);
    const double reach = marks[index].radius / ratio + (labels[index].prominent ? 5 : 1);
    taken.emplace_back(centre - QPointF(reach, reach), centre + QPointF(reach, reach));
    if (const QString& badge = labels[index].badge; !badge.isEmpty()) {
      taken.back() = badge_plate(taken.back(), badge, QFontMetricsF(font));
      paint_badge(painter, taken.back(), badge);
    }
    mean_x += centre.x() / static_cast<double>(named);
  }
  const auto is_free = [&](const QRectF& box) {
    const QRectF inside = box.adjusted(0.5, 0.5, -0.5, -0.5);
    return view.contains(box) && !covered.intersects(box) &&
           std::ranges::none_of(taken,
                                [&](const QRectF& other) { return other.intersects(inside); });
  };

  for (std::size_t index = 0; index < labels.size(); ++index) {
    if (!marks[index].colour.opaque() || labels[index].text.isEmpty()) continue;
    const VertexLabel& label = labels[index];
    font.setBold(label.prominent);
    const QFontMetricsF metrics(font);
    const QString text =
        metrics.elidedText(label.text, Qt::ElideRight, kWidestLabel * metrics.height());
    const QSizeF size(metrics.horizontalAdvance(text) + 5, metrics.height());
    if (label.other_end != kNoVertex) {
      QRectF box({}, size);
      box.moveCenter(QPointF(marks[index].at.x, marks[index].at.y) / ratio);
      // Some of the edge must show on both sides.
      if (2 * marks[index].radius / ratio < size.width() + 2 * size.height() || !is_free(box))
        continue;
      taken.push_back(box);
      painter.setFont(font);
      paint_label(painter, box.toRect(), text, label);
      continue;
    }
    // Labels point away from the others, which is where the edges are fewest.
    const auto places = places_around(taken[index], size, taken[index].center().x() < mean_x);
    const auto* const place = std::ranges::find_if(places, is_free);
    if (place == places.end()) continue;
    taken.push_back(*place);
    painter.setFont(font);
    paint_label(painter, place->toRect(), text, label);
  }
}

}  // namespace weft
