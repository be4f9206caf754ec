#include "app/gui/canvas/vertex_labels.h"

#include <QPaintEngine>
#include <QPainter>
#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "app/gui/model/presentation.h"
#include "app/gui/model/text.h"
#include "app/gui/theme.h"
#include "engine/core/text.h"
#include "render/palette.h"

namespace weft {
namespace {

constexpr std::size_t kMostLabels = 120;
constexpr int kWidestLabel = 14;  // in lines' heights

/// `count` of the `ranked` vertices: the first few, and then the first in each part of the view.
std::vector<Vertex> spread_out(const std::vector<Vertex>& ranked, std::size_t count,
                               const Scene& scene, const Projection& projection) {
  const std::vector<Mark> marks = scene.locate(ranked, projection);
  std::vector<std::size_t> chosen(count / 3);
  std::iota(chosen.begin(), chosen.end(), 0);
  const auto widest = static_cast<int>(std::max(projection.width, projection.height));
  for (int gap = widest / 8; chosen.size() < count && gap >= 1; gap /= 2) {
    for (std::size_t index = 0; index < ranked.size() && chosen.size() < count; ++index) {
      const auto is_near = [&](std::size_t other) {
        return norm(marks[other].at - marks[index].at) < static_cast<float>(gap);
      };
      if (std::ranges::none_of(chosen, is_near)) chosen.push_back(index);
    }
  }
  std::vector<Vertex> vertices(chosen.size());
  std::ranges::transform(chosen, vertices.begin(),
                         [&](std::size_t index) { return ranked[index]; });
  return vertices;
}

/// Those in view are all named once they are few, and before that ever more of them.
std::vector<Vertex> notable_vertices(const Appearance& appearance, const Scene& scene,
                                     const Projection& projection) {
  constexpr std::size_t kFewestLabels = 12;
  constexpr std::size_t kMostCandidates = 2000;
  if (appearance.labels == LabelRule::kNone) return {};
  if (appearance.labels == LabelRule::kTop) return scene.foremost(appearance.label_count);
  // A lit part is usually a crowd in a corner of the view.
  const std::size_t most = scene.highlight().lit.empty() ? kMostLabels : kMostLabels / 3;
  std::size_t total = 0;
  std::vector<Vertex> vertices = scene.foremost_in_view(kMostCandidates, projection, total);
  if (total <= most) return vertices;
  const std::size_t count = std::max(kFewestLabels, most * most * most / total / total);
  // A vertex is not worth a name just for standing alone.
  vertices.resize(std::min(vertices.size(), std::max(count, total / 5)));
  return spread_out(vertices, count, scene, projection);
}

/// Its title; or, if that is just a number, its best connected member's name if that is none.
QString group_name(const Presentation& presentation, Vertex group) {
  const ListedColumn& column = presentation.mappings().colour.column;
  const std::string title = column.group_title(group);
  if (!parse_real(title)) return to_qt(title);
  const std::string top = presentation.graph().display_name(presentation.group_places()[group].top);
  const bool is_found = column.origin != ListedColumn::Origin::kAttribute;
  return is_found && !parse_real(top) ? "Around " + to_qt(top)
                                      : plain_name(column) + ' ' + to_qt(title);
}

/// The largest groups that lie together in view, unless the vertices are few enough to speak for
/// themselves.
void add_group_names(std::vector<VertexLabel>& labels, const Presentation& presentation,
                     const Scene& scene, const Projection& projection) {
  constexpr std::size_t kMostNames = 12;
  constexpr Vertex kLeastGroup = 20;
  constexpr float kLeastRadius = 9;  // or its name would hide it
  const Appearance& look = presentation.appearance();
  const std::vector<GroupPlace>& places = presentation.group_places();
  if (!look.group_names || look.labels == LabelRule::kNone || presentation.colouring().is_literal ||
      presentation.graph().vertex_count() <= 2 * kMostLabels || !scene.highlight().lit.empty() ||
      scene.in_space())
    return;
  const Vertex only = presentation.colouring().only_category;
  std::size_t named = 0;
  for (Vertex group = 0; group < places.size() && named < kMostNames; ++group) {
    const GroupPlace& place = places[group];
    const float radius = place.radius * projection.scale;
    if (!place.is_compact || place.size < kLeastGroup || (only != kNoVertex && group != only) ||
        !projection.shows(projection(place.centre)) ||
        radius > static_cast<float>(projection.height) / 3 ||
        radius < kLeastRadius * projection.pixel_ratio)
      continue;
    labels.push_back({.vertex = place.middle,
                      .text = one_line(group_name(presentation, group)),
                      .prominent = false,
                      .names_group = true});
    ++named;
  }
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
  plate.setAlpha(label.prominent || label.names_group || label.other_end != kNoVertex ? 215 : 165);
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
  paint_smoothly(painter, plate, [&](QPainter& on) {
    on.setPen(QPen(to_qt(canvas_palette().background), 1.5));
    on.setBrush(to_qt(canvas_palette().highlight));
    on.drawRoundedRect(plate, plate.height() / 2, plate.height() / 2);
  });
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
    labels.push_back({.vertex = vertex,
                      .text = one_line(text),
                      .prominent = prominent,
                      .grows = presentation.appearance().labels_grow});
  };
  for (const Vertex vertex : ringed) add(vertex, true);
  const std::vector<std::string>& badges = presentation.highlight().badges;
  for (std::size_t index = 0; index < std::min(badges.size(), labels.size()); ++index) {
    labels[index].badge = to_qt(badges[index]);
  }
  add_group_names(labels, presentation, scene, projection);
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

void paint_smoothly(QPainter& painter, const QRectF& area,
                    const std::function<void(QPainter&)>& paint) {
  if (painter.paintEngine()->type() != QPaintEngine::OpenGL2) {
    painter.setRenderHint(QPainter::Antialiasing);
    return paint(painter);
  }
  const QRect pixels = area.toAlignedRect().adjusted(-2, -2, 2, 2) & painter.window();
  if (pixels.isEmpty()) return;
  const double ratio = painter.device()->devicePixelRatioF();
  QImage image(pixels.size() * ratio, QImage::Format_ARGB32_Premultiplied);
  image.setDevicePixelRatio(ratio);
  image.fill(Qt::transparent);
  QPainter smooth(&image);
  smooth.setRenderHint(QPainter::Antialiasing);
  smooth.setFont(painter.font());
  smooth.translate(-pixels.topLeft());
  paint(smooth);
  smooth.end();
  painter.drawImage(pixels.topLeft(), image);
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
                  const std::vector<QRectF>& covered) {
  const double ratio = projection.pixel_ratio;
  const QRectF view(0, 0, projection.width / ratio, projection.height / ratio);

  const QFont usual = painter.font();
  QFont font = usual;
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
    if (labels[index].names_group) taken.back() = {};
    if (const QString& badge = labels[index].badge; !badge.isEmpty()) {
      taken.back() = badge_plate(taken.back(), badge, QFontMetricsF(font));
      paint_badge(painter, taken.back(), badge);
    }
    mean_x += centre.x() / static_cast<double>(named);
  }
  const auto is_free = [&](const QRectF& box) {
    const QRectF inside = box.adjusted(0.5, 0.5, -0.5, -0.5);
    const auto meets = [&](const QRectF& other) { return other.intersects(inside); };
    return view.contains(box) && std::ranges::none_of(covered, meets) &&
           std::ranges::none_of(taken, meets);
  };

  for (std::size_t index = 0; index < labels.size(); ++index) {
    if (!marks[index].colour.opaque() || labels[index].text.isEmpty()) continue;
    const VertexLabel& label = labels[index];
    const float size_of_vertex = marks[index].radius / projection.vertex_radius;
    font = picture_font(usual, label.grows ? std::clamp(std::sqrt(size_of_vertex), 0.75F, 2.F) : 1);
    font.setBold(label.prominent || label.names_group);
    const QFontMetricsF metrics(font);
    const QString text =
        metrics.elidedText(label.text, Qt::ElideRight, kWidestLabel * metrics.height());
    const QSizeF size(metrics.horizontalAdvance(text) + 5, metrics.height());
    QRectF centred({}, size);
    centred.moveCenter(QPointF(marks[index].at.x, marks[index].at.y) / ratio);
    std::vector<QRectF> places;
    if (label.names_group) {
      for (const double lines : {0, -1, 1, -2, 2})
        places.push_back(centred.translated(0, lines * size.height()));
    } else if (label.other_end == kNoVertex) {
      // Labels point away from the others, which is where the edges are fewest.
      std::ranges::copy(places_around(taken[index], size, taken[index].center().x() < mean_x),
                        std::back_inserter(places));
    } else if (2 * marks[index].radius / ratio >= size.width() + 2 * size.height()) {
      places = {centred};  // some of the edge shows on both sides
    }
    const auto place = std::ranges::find_if(places, is_free);
    if (place == places.end()) continue;
    taken.push_back(*place);
    painter.setFont(font);
    paint_label(painter, place->toRect(), text, label);
  }
  painter.setFont(usual);
}

}  // namespace weft
